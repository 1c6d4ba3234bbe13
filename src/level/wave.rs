//! Waves, their groups of troops, and the gates that those walk between.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::Vec2;

use super::{Formation, TICKS_PER_SECOND, Ticks, TroopKind, TroopKindId, Units, format, limits};
use crate::geometry::Segment;

#[derive(Clone, Debug, Default)]
pub struct Wave {
    /// Credits that arrive when it ends.
    pub pay: u32,
    pub hint: String,
    pub groups: Vec<Group>,
    /// How many offers there are to pick from before it.
    pub open_offers: usize,
}

impl Wave {
    pub fn troop_count(&self) -> u32 {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub fn is_endless(&self) -> bool {
        self.groups.iter().any(|group| group.respawn.is_some() && group.count > 0)
    }
}

/// Troops of one kind that enter together and go the same way.
#[derive(Clone, Debug)]
pub struct Group {
    pub troop: TroopKindId,
    pub count: u32,
    pub from: Gate,
    /// The gates of `via`, then the exit: never empty.
    pub gates: Vec<Gate>,
    pub delay: Ticks,
    pub every: Ticks,
    pub formation: Formation,
    /// Multiplies the kind's speed.
    pub pace: f32,
    /// Each troop heads for a random point of the exit.
    pub spread: bool,
    pub respawn: Option<Gate>,
}

impl Group {
    /// One troop, which enters at once.
    pub fn single(troop: TroopKindId, from: Gate, gates: Vec<Gate>) -> Self {
        Self {
            troop,
            count: 1,
            from,
            gates,
            delay: Ticks(0),
            every: Ticks(0),
            formation: Formation::Scatter,
            pace: 1.0,
            spread: false,
            respawn: None,
        }
    }

    /// As a file would have it.
    pub fn written(&self, units: &Units) -> format::Group {
        let name = |gate: &Gate| gate.name.to_string();
        let mut via = Vec::from_iter(self.gates.iter().map(name));
        format::Group {
            troop: units.troop(self.troop).name.clone(),
            count: Some(self.count.into()),
            from: Some(name(&self.from)),
            to: via.pop(),
            via,
            delay: self.delay.seconds(),
            every: Some(self.every.seconds()),
            formation: self.formation,
            pace: Some(self.pace).filter(|&pace| pace != 1.0),
            spread: self.spread,
            respawn: self.respawn.as_ref().map(name),
        }
    }

    pub fn lines(&self) -> Vec<Segment> {
        self.gates.iter().map(|gate| gate.line).collect()
    }

    pub fn exit(&self) -> Segment {
        self.gates[self.gates.len() - 1].line
    }

    /// Itself, then the groups that its offspring walk in: the same way, and never coming back.
    pub fn with_offspring(&self, units: &Units) -> impl Iterator<Item = Self> {
        let offspring = units.descendants(self.troop);
        let offspring = offspring.map(|troop| Self { troop, respawn: None, ..self.clone() });
        [self.clone()].into_iter().chain(offspring)
    }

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

    /// Units a second, on dry ground.
    pub fn speed(&self, kind: &TroopKind) -> f32 {
        if kind.speed > 0.0 { (kind.speed * self.pace).max(limits::MIN_SPEED) } else { 0.0 }
    }

    /// Equal for groups whose ways are open or closed together.
    pub fn route_key(&self, kind: &TroopKind) -> String {
        let count = if matches!(self.formation, Formation::Scatter | Formation::Column) {
            self.count.min(1)
        } else {
            self.count
        };
        let gates: Vec<_> =
            [&self.from].into_iter().chain(&self.gates).map(|gate| &gate.name).collect();
        format!(
            "{:?}",
            (
                kind.radius,
                kind.gait,
                self.formation,
                count,
                gates,
                self.respawn.as_ref().map(|gate| &gate.name)
            )
        )
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub name: Arc<str>,
    pub line: Segment,
}

/// By name. One that was written wrongly has no line.
pub type Gates = BTreeMap<Arc<str>, Option<Segment>>;
