//! Where and when the troops of a group enter.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Group, TICKS_PER_SECOND, Ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Formation {
    #[default]
    Scatter,
    Column,
    Rank,
    Wedge {
        side: f32,
        back: f32,
    },
}

impl Group {
    /// Where the troop numbered `index` enters a field of `size`, and how long after the wave's
    /// start. It walks at `speed` units a second. Only `Scatter` asks for a `random` share.
    pub fn entry(
        &self,
        index: u32,
        size: Vec2,
        speed: f32,
        random: impl FnOnce() -> f32,
    ) -> (Vec2, Ticks) {
        let gate = self.from.line;
        let in_turn = self.delay + self.every.times(index);
        let (place, when) = match self.formation {
            Formation::Scatter => (gate.at(random()), in_turn),
            Formation::Column => (gate.at(0.5), in_turn),
            Formation::Rank => (gate.at((index as f32 + 0.5) / self.count as f32), self.delay),
            Formation::Wedge { side, back } => {
                let tip = gate.at(0.5);
                let ahead = (-self.gates[0].line.offset(tip)).normalize_or(Vec2::NEG_Y);
                let pair = index.div_ceil(2) as f32;
                let flank = if index % 2 == 1 { -ahead.perp() } else { ahead.perp() };
                let place = tip + flank * side * pair - ahead * back * pair;
                // One that is off to the side never walks in: it enters when level with the tip.
                let outside = place.clamp(Vec2::ZERO, size) - place;
                let to_walk = |axis: usize| {
                    if outside[axis] * ahead[axis] > 0.0 {
                        outside[axis] / ahead[axis]
                    } else {
                        0.0
                    }
                };
                let step = speed / TICKS_PER_SECOND;
                let wait = if step > 0.0 {
                    (to_walk(0).max(to_walk(1)).min(back * pair) / step - 1e-3).ceil()
                } else {
                    0.0
                };
                (place + ahead * step * wait, self.delay + Ticks(wait as u32))
            }
        };
        (place.clamp(Vec2::ZERO, size), when)
    }
}
