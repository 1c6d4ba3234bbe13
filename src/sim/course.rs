//! The gates that a troop passes on its way out.

use bevy::prelude::*;

use super::{
    movement::{Intent, Position},
    roster::{Party, Roster},
    stride::Batch,
    troop::Troop,
};
use crate::{geometry::Segment, ground::Region, level::Group};

#[derive(Component, Clone, Copy)]
pub struct Course {
    /// The next gate.
    gate: Segment,
    /// How far along its exit lies the point that it heads for under `spread`.
    share: f32,
    is_spread: bool,
    /// The part of the floor that a walker keeps to.
    pub region: Region,
    /// How many gates it has passed.
    pub leg: u8,
    pub has_arrived: bool,
}

impl Course {
    pub(super) fn new(group: &Group, region: Region, share: f32) -> Self {
        Self { gate: group.exit(), share, is_spread: false, region, leg: 0, has_arrived: false }
            .on_leg(group, 0)
    }

    fn on_leg(self, group: &Group, leg: u8) -> Self {
        let Some(gate) = group.gates.get(usize::from(leg)).map(|gate| gate.line) else {
            return Self { has_arrived: true, ..self };
        };
        let is_exit = usize::from(leg) + 1 == group.gates.len();
        Self { gate, is_spread: is_exit && group.spread, leg, ..self }
    }

    /// The part of its gate that it heads for: all of it, or one point.
    #[inline]
    pub fn goal(&self) -> Segment {
        if self.is_spread { Segment::point(self.gate.at(self.share)) } else { self.gate }
    }

    pub fn gate_distance(&self, at: Vec2) -> f32 {
        self.gate.distance(at)
    }

    /// The distance still to go from `at`, round any obstacles.
    pub fn way_left(&self, party: &Party, mut at: Vec2) -> f32 {
        let mut total = 0.0;
        for leg in self.leg..party.group.gates.len() as u8 {
            let end = self.on_leg(&party.group, leg).goal().nearest(at);
            let blocked = party.way.as_ref().filter(|way| !way.floor.is_clear(at, end));
            let round = blocked.and_then(|way| {
                Some(way.shortest(leg.into()).cost(at, way.first_hop(leg.into(), at, self.region)?))
            });
            total += round.unwrap_or(at.distance(end));
            at = end;
        }
        total
    }
}

/// The troops that reached their exits in this tick.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Arrivals(Vec<Entity>);

/// A gate within one step is stepped onto, unless that step would cross something.
pub(super) fn reach_gates(
    mut troops: Query<(Entity, &Troop, &Position, &mut Intent, &mut Course)>,
    roster: Res<Roster>,
    batch: Res<Batch>,
    mut arrivals: ResMut<Arrivals>,
) {
    let mut troops = troops.iter_many_mut(batch.iter());
    while let Some((entity, troop, at, mut intent, mut course)) = troops.fetch_next() {
        let offset = course.gate.offset(at.0);
        if offset.length_squared() > intent.speed * intent.speed + 1e-6 {
            continue;
        }
        let party = roster.party(troop);
        if party.way.as_ref().is_none_or(|way| way.floor.is_clear(at.0, at.0 - offset)) {
            let speed = intent.speed.abs();
            intent.head_along(-offset, speed);
            *course = course.on_leg(&party.group, course.leg + 1);
            arrivals.0.extend(course.has_arrived.then_some(entity));
        }
    }
}
