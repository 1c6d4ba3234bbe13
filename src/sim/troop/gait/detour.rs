//! Detours: a blocked troop follows the shortest path until it is past the obstacle.

use bevy::prelude::*;

use crate::{
    ground::{Hop, NavRoute},
    sim::troop::waypoints::Waypoints,
};

/// A troop within this many units of a point on its route has reached that point.
pub const ARRIVAL_DISTANCE: f32 = 0.02;

/// The state of a troop that is following the shortest path around an obstacle.
///
/// A detour ends only when the troop is nearer its gate, in a straight line, than where it was
/// stopped. Each detour therefore starts nearer than the last, so no maze can trap a troop for
/// ever.
#[derive(Clone, Copy, Debug)]
pub struct Detour {
    /// The straight section of the path that the troop is walking now.
    pub hop: Hop,
    /// The detour can end once the troop is nearer its gate than this.
    pub distance_to_beat: f32,
    /// The leg (number of gates passed) on which the detour began.
    leg: u8,
}

impl Detour {
    /// Starts a detour from `position`. Returns `None` if there is no path to the gate.
    pub fn begin(
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        position: Vec2,
        distance_to_beat: f32,
    ) -> Option<Self> {
        Some(Self {
            hop: nav_route.first_hop(waypoints.leg.into(), position, waypoints.region)?,
            distance_to_beat,
            leg: waypoints.leg,
        })
    }

    /// Returns whether the troop has passed its gate, or is back on the nav grid and at least its
    /// radius nearer the gate than `distance_to_beat`.
    pub fn is_over(&self, nav_route: &NavRoute, waypoints: &Waypoints, position: Vec2) -> bool {
        let nav_grid = &nav_route.nav_grid;
        self.leg != waypoints.leg
            || waypoints.goal().distance(position) < self.distance_to_beat - nav_grid.radius
                && nav_grid
                    .nearest_reachable_tile(position, nav_grid.max_tile_distance(), |region| {
                        region == waypoints.region
                    })
                    .is_some()
    }

    /// Finds the path again from `position`, after the troop has been pushed off it.
    pub fn replan(&mut self, nav_route: &NavRoute, waypoints: &Waypoints, position: Vec2) {
        *self = Self::begin(nav_route, waypoints, position, self.distance_to_beat).unwrap_or(*self);
    }

    /// Returns the hop after the current one, or `None` if the current one ends at the gate.
    pub fn next_hop(&self, nav_route: &NavRoute) -> Option<Hop> {
        nav_route.flow_field(self.leg.into()).next_hop(self.hop)
    }

    /// Returns the point to walk straight toward, advancing to the next corner once the current one
    /// is reached. Within `arrival_radius`, it is enough that the way to the next is clear.
    pub fn follow(
        &mut self,
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        position: Vec2,
        is_off_route: bool,
        arrival_radius: f32,
    ) -> Vec2 {
        if is_off_route {
            self.replan(nav_route, waypoints, position);
        }
        let distance = position.distance(self.hop.to);
        if distance < arrival_radius.max(ARRIVAL_DISTANCE)
            && let Some(next) = self.next_hop(nav_route)
            && (distance < ARRIVAL_DISTANCE || nav_route.nav_grid.is_clear(position, next.to))
        {
            self.hop = next;
        }
        self.hop.to
    }
}
