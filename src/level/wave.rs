//! Waves, their groups of troops, and the gates that troops walk between.

use std::{
    collections::BTreeMap,
    mem::{Discriminant, discriminant},
    sync::Arc,
};

use bevy::math::Vec2;

use super::{
    Formation, Gait, TICKS_PER_SECOND, Ticks, TroopKind, TroopKindId, Units, format, limits,
};
use crate::geometry::Segment;

/// One wave of a level: the troops that enter, and the reward for surviving them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wave {
    /// The credits that the player gets when the wave ends.
    pub pay: u32,
    /// Advice that is shown to the player for this wave.
    pub hint: String,
    pub groups: Vec<Group>,
}

impl Wave {
    /// Returns the total size of the wave's groups. Offspring and respawns are not counted.
    pub fn troop_count(&self) -> u32 {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// Whether the wave never ends, because some of its troops respawn.
    pub fn is_endless(&self) -> bool {
        self.groups.iter().any(|group| group.respawn.is_some() && group.count > 0)
    }
}

/// Troops of one kind that enter together and follow the same route.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub troop: TroopKindId,
    pub count: u32,
    /// The gate at which the troops enter.
    pub from: Gate,
    /// The gates to pass through in order, ending with the exit. Never empty.
    pub gates: Vec<Gate>,
    /// The time from the wave's start until the first troop enters.
    pub delay: Ticks,
    /// The time between one troop entering and the next.
    pub interval: Ticks,
    /// How the troops are arranged as they enter.
    pub formation: Formation,
    /// A multiplier of the troop kind's speed.
    pub pace: f32,
    /// Whether each troop heads for a random point of the exit, instead of the nearest.
    pub spread: bool,
    /// The gate at which each troop comes back after it dies or leaks.
    pub respawn: Option<Gate>,
}

impl Group {
    /// Returns a group of one troop, which enters with no delay.
    pub fn single(troop: TroopKindId, from: Gate, gates: Vec<Gate>) -> Self {
        Self {
            troop,
            count: 1,
            from,
            gates,
            delay: Ticks(0),
            interval: Ticks(0),
            formation: Formation::Scatter,
            pace: 1.0,
            spread: false,
            respawn: None,
        }
    }

    /// Converts the group back to the form in which a file stores it.
    pub fn to_file_format(&self, units: &Units) -> format::Group {
        let name = |gate: &Gate| gate.name.to_string();
        let mut via = Vec::from_iter(self.gates.iter().map(name));
        format::Group {
            troop: units.troop(self.troop).name.clone(),
            count: Some(self.count.into()),
            from: Some(name(&self.from)),
            to: via.pop(),
            via,
            delay: self.delay.seconds(),
            every: Some(self.interval.seconds()),
            formation: self.formation,
            pace: Some(self.pace).filter(|&pace| pace != 1.0),
            spread: self.spread,
            respawn: self.respawn.as_ref().map(name),
        }
    }

    /// Returns the line of each gate in `gates`, in order.
    pub fn gate_lines(&self) -> Vec<Segment> {
        self.gates.iter().map(|gate| gate.line).collect()
    }

    /// Returns the line of the last gate, at which the troops leave.
    pub fn exit(&self) -> Segment {
        self.gates[self.gates.len() - 1].line
    }

    /// Returns this group, then one group for each kind that can descend from its troops. Offspring
    /// follow the same route, and never respawn.
    pub fn with_offspring(&self, units: &Units) -> impl Iterator<Item = Self> {
        let offspring = units.descendants(self.troop);
        let offspring = offspring.map(|troop| Self { troop, respawn: None, ..self.clone() });
        [self.clone()].into_iter().chain(offspring)
    }

    /// Returns where the troop numbered `index` enters a field of `size`, and how long after the
    /// wave's start. `speed` is in units a second. `random` returns a fraction from 0 to 1, and is
    /// called only for `Scatter`.
    pub fn entry(
        &self,
        index: u32,
        size: Vec2,
        speed: f32,
        random: impl FnOnce() -> f32,
    ) -> (Vec2, Ticks) {
        let gate = self.from.line;
        let queued_time = self.delay + self.interval.times(index);
        let (position, time) = match self.formation {
            Formation::Scatter => (gate.point_at(random()), queued_time),
            Formation::Column => (gate.point_at(0.5), queued_time),
            Formation::Rank => {
                (gate.point_at((index as f32 + 0.5) / self.count as f32), self.delay)
            }
            Formation::Wedge { side, back } => {
                let tip = gate.point_at(0.5);
                let ahead = (-self.gates[0].line.offset_to(tip)).normalize_or(Vec2::NEG_Y);
                let pair = index.div_ceil(2) as f32;
                let flank = if index % 2 == 1 { -ahead.perp() } else { ahead.perp() };
                let position = tip + flank * side * pair - ahead * back * pair;
                // A troop that starts off the field waits until the advancing wedge brings it in.
                // One that is too far to the side for that enters when it is level with the gate.
                let outside = position.clamp(Vec2::ZERO, size) - position;
                let distance_to_field = |axis: usize| {
                    if outside[axis] * ahead[axis] > 0.0 {
                        outside[axis] / ahead[axis]
                    } else {
                        0.0
                    }
                };
                let step = speed / TICKS_PER_SECOND;
                let wait = if step > 0.0 {
                    (distance_to_field(0).max(distance_to_field(1)).min(back * pair) / step - 1e-3)
                        .ceil()
                } else {
                    0.0
                };
                (position + ahead * step * wait, self.delay + Ticks(wait as u32))
            }
        };
        (position.clamp(Vec2::ZERO, size), time)
    }

    /// Returns the speed of the group's troops on dry ground, in units a second.
    pub fn speed(&self, kind: &TroopKind) -> f32 {
        if kind.speed > 0.0 { (kind.speed * self.pace).max(limits::MIN_SPEED) } else { 0.0 }
    }

    /// Returns a key that is equal for groups whose routes are always open or blocked together, so
    /// that only one of them needs to be checked.
    pub fn route_key(&self, kind: &TroopKind) -> RouteKey {
        // In a rank or a wedge, the places where troops enter depend on how many there are.
        let (count, spacing) = match self.formation {
            Formation::Scatter | Formation::Column => (self.count.min(1), [0.0; 2]),
            Formation::Rank => (self.count, [0.0; 2]),
            Formation::Wedge { side, back } => (self.count, [side, back]),
        };
        let gates = [&self.from].into_iter().chain(&self.gates);
        RouteKey {
            radius_bits: kind.radius.to_bits(),
            gait: discriminant(&kind.gait),
            formation: discriminant(&self.formation),
            spacing_bits: spacing.map(f32::to_bits),
            count,
            gates: gates.map(|gate| gate.name.clone()).collect(),
            respawn: self.respawn.as_ref().map(|gate| gate.name.clone()),
        }
    }
}

/// Everything about a group that decides whether its route is open. See [`Group::route_key`].
#[derive(PartialEq, Eq, Hash)]
pub struct RouteKey {
    /// The bits of the troop's `f32` radius, which unlike a float can be a key.
    radius_bits: u32,
    gait: Discriminant<Gait>,
    formation: Discriminant<Formation>,
    /// The bits of a wedge's `side` and `back`. Zero for any other formation.
    spacing_bits: [u32; 2],
    /// The group's size for a rank or a wedge. Otherwise 1, or 0 if the group is empty.
    count: u32,
    /// The names of the route's gates in order, from the entrance to the exit.
    gates: Vec<Arc<str>>,
    /// The name of the gate at which troops come back, if they do.
    respawn: Option<Arc<str>>,
}

/// A named line or point at which troops enter, pass through or leave.
#[derive(Clone, Debug, PartialEq)]
pub struct Gate {
    pub name: Arc<str>,
    /// Where the gate is. It has zero length if the gate is a point.
    pub line: Segment,
}

/// A level's gates, by name. A gate that has a mistake in the file has no line.
pub type Gates = BTreeMap<Arc<str>, Option<Segment>>;
