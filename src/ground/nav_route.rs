//! The pathfinding data for a troop that must pass a sequence of gates.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{FlowField, Hop, NavGrid, Region, gate_paths::GatePaths};

/// The paths that lead one size of troop through a sequence of gates.
///
/// The route is divided into legs, counting from 0, each of which ends at one gate.
#[derive(Debug)]
pub struct NavRoute {
    /// Where a troop of this route's size can walk.
    pub nav_grid: NavGrid,
    /// The paths to the gate at the end of each leg.
    pub(super) legs: Vec<Arc<GatePaths>>,
}

impl NavRoute {
    /// Returns whether there is any point on the gate of `leg` where the troop can stand.
    pub fn is_gate_usable(&self, leg: usize) -> bool {
        !self.legs[leg].regions.is_empty()
    }

    /// Returns the shortest paths to the gate of `leg`, computing them on first use.
    pub fn flow_field(&self, leg: usize) -> &FlowField {
        self.legs[leg].flow_field()
    }

    /// Returns the first hop of the shortest path from `point`, which is in `region`, to the gate
    /// of `leg`. Returns `None` if there is no path.
    pub fn first_hop(&self, leg: usize, point: Vec2, region: Region) -> Option<Hop> {
        self.flow_field(leg).first_hop(&self.nav_grid, point, region)
    }
}
