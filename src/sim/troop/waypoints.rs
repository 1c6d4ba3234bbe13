//! The gates that a troop passes on its way out.

use bevy::prelude::*;

use super::{
    components::{Intent, Troop},
    spawn_queue::{SpawnGroup, SpawnQueue},
};
use crate::{
    geometry::Segment,
    ground::{NavRoute, Region},
    level::Group,
    sim::core::Position,
};

#[derive(Component, Clone, Copy, Reflect)]
#[reflect(Component)]

pub struct Waypoints {
    /// The next gate.
    gate: Segment,
    /// How far along its exit lies the point that it heads for under `spread`.
    share: f32,
    is_spread: bool,
    /// The part of the nav grid that a walker keeps to.
    pub region: Region,
    /// How many gates it has passed.
    pub leg: u8,
    pub has_arrived: bool,
}

impl Waypoints {
    pub fn new(group: &Group, region: Region, share: f32) -> Self {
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

    /// Whether a walker at `at` would be down a crack, from which no way on is known.
    pub fn is_lost(&self, spawn_group: &SpawnGroup, at: Vec2) -> bool {
        let Some(NavRoute { nav_grid, .. }) = spawn_group.nav_route.as_deref() else {
            return false;
        };
        !self.has_arrived
            && nav_grid.foothold(at, nav_grid.near(), |region| region == self.region).is_none()
    }

    /// The distance still to go from `at`, round any obstacles.
    pub fn distance_left(&self, spawn_group: &SpawnGroup, mut at: Vec2) -> f32 {
        let mut total = 0.0;
        for leg in self.leg..spawn_group.group.gates.len() as u8 {
            let end = self.on_leg(&spawn_group.group, leg).goal().nearest(at);
            let blocked = spawn_group
                .nav_route
                .as_ref()
                .filter(|nav_route| !nav_route.nav_grid.is_clear(at, end));
            let round = blocked.and_then(|nav_route| {
                Some(
                    nav_route
                        .shortest(leg.into())
                        .cost(at, nav_route.first_hop(leg.into(), at, self.region)?),
                )
            });
            total += round.unwrap_or(at.distance(end));
            at = end;
        }
        total
    }
}

/// A gate within one step is stepped onto, unless that step would cross something.
pub fn step_onto_gates(
    mut troops: Query<(&Troop, &Position, &mut Intent, &mut Waypoints)>,
    spawn_queue: Res<SpawnQueue>,
) {
    for (troop, at, mut intent, mut waypoints) in &mut troops {
        let offset = waypoints.gate.offset(at.0);
        if offset.length_squared() > intent.speed * intent.speed + 1e-6 {
            continue;
        }
        let spawn_group = spawn_queue.group_of(troop);
        if spawn_group
            .nav_route
            .as_ref()
            .is_none_or(|nav_route| nav_route.nav_grid.is_clear(at.0, at.0 - offset))
        {
            let speed = intent.speed.abs();
            intent.head_along(-offset, speed);
            *waypoints = waypoints.on_leg(&spawn_group.group, waypoints.leg + 1);
        }
    }
}
