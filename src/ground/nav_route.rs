//! The gates that one size of troop passes in turn.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{FlowField, Hop, NavGrid, Region, leg::Leg};

#[derive(Debug)]
pub struct NavRoute {
    pub nav_grid: NavGrid,
    pub(super) legs: Vec<Arc<Leg>>,
}

impl NavRoute {
    /// Whether a troop can stand anywhere on the gate of `leg`.
    pub fn has_door(&self, leg: usize) -> bool {
        !self.legs[leg].regions.is_empty()
    }

    pub fn shortest(&self, leg: usize) -> &FlowField {
        self.legs[leg].shortest()
    }

    /// The first hop of the shortest way from `point` to the gate of `leg`.
    pub fn first_hop(&self, leg: usize, point: Vec2, region: Region) -> Option<Hop> {
        self.shortest(leg).first(&self.nav_grid, point, region)
    }
}
