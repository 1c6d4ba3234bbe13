//! Following the shortest way until an obstacle is behind.

use bevy::prelude::*;

use crate::{
    ground::{Hop, NavRoute},
    sim::troop::waypoints::Waypoints,
};

/// Within this many units, a hop's end has been reached.
pub const ARRIVED: f32 = 0.02;

/// A detour ends only when the troop is nearer its gate, as the crow flies, than where it was
/// stopped. So each begins nearer than the last, and no maze can hold a troop for ever.
#[derive(Clone, Copy, Debug)]
pub struct Detour {
    pub hop: Hop,
    /// The distance from the gate to beat.
    pub record: f32,
    leg: u8,
}

impl Detour {
    pub fn begin(
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        at: Vec2,
        record: f32,
    ) -> Option<Self> {
        Some(Self {
            hop: nav_route.first_hop(waypoints.leg.into(), at, waypoints.region)?,
            record,
            leg: waypoints.leg,
        })
    }

    pub fn is_over(&self, nav_route: &NavRoute, waypoints: &Waypoints, at: Vec2) -> bool {
        let nav_grid = &nav_route.nav_grid;
        self.leg != waypoints.leg
            || waypoints.goal().distance(at) < self.record - nav_grid.radius
                && nav_grid
                    .foothold(at, nav_grid.near(), |region| region == waypoints.region)
                    .is_some()
    }

    /// Finds the way again after being pushed off it.
    pub fn resume(&mut self, nav_route: &NavRoute, waypoints: &Waypoints, at: Vec2) {
        *self = Self::begin(nav_route, waypoints, at, self.record).unwrap_or(*self);
    }

    pub fn next_hop(&self, nav_route: &NavRoute) -> Option<Hop> {
        nav_route.shortest(self.leg.into()).after(self.hop)
    }

    /// The point to walk straight to, corner by corner.
    pub fn follow(
        &mut self,
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        at: Vec2,
        has_stalled: bool,
    ) -> Vec2 {
        if has_stalled {
            self.resume(nav_route, waypoints, at);
        }
        if at.distance(self.hop.to) < ARRIVED {
            self.hop = self.next_hop(nav_route).unwrap_or(self.hop);
        }
        self.hop.to
    }
}
