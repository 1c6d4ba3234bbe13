//! The pathfinding data for one gate, shared by every route that passes through that gate.

use std::{collections::BTreeSet, sync::OnceLock};

use bevy::math::Vec2;

use super::{FlowField, NavGrid, Region, flow_field::Goal};
use crate::geometry::Segment;

/// The cache key of a [`GatePaths`]: the bits of its grid radius and of the ends of its gate.
pub(super) type GatePathsKey = [u32; 5];

/// The paths to one gate over one set of tiles: which regions can reach the gate, and how.
#[derive(Debug)]
pub(super) struct GatePaths {
    /// The nav grid for the largest troop that its tiles allow, so that the paths suit every troop
    /// that shares them.
    nav_grid: NavGrid,
    /// The line of the gate at which every path ends.
    gate: Segment,
    /// The regions from which the gate can be reached.
    pub regions: BTreeSet<Region>,
    /// The shortest paths to the gate. Most troops never need them, so they are computed on first
    /// use.
    flow_field: OnceLock<FlowField>,
}

impl GatePaths {
    /// Finds the regions of `nav_grid` that can reach `gate`. The paths are computed on first use.
    pub fn new(nav_grid: &NavGrid, gate: Segment) -> Self {
        let nav_grid = NavGrid { radius: nav_grid.grid_radius, ..nav_grid.clone() };
        let regions = nav_grid
            .sparse_samples(gate, nav_grid.grid_radius / 2.0)
            .filter_map(|position| goal_at(&nav_grid, position))
            .map(|goal| nav_grid.tile(goal.tile).region)
            .collect();
        Self { nav_grid, gate, regions, flow_field: OnceLock::new() }
    }

    /// Returns the cache key of the paths to a gate over the tiles built for `grid_radius`.
    pub fn key_for(grid_radius: f32, Segment { a, b }: Segment) -> GatePathsKey {
        [grid_radius, a.x, a.y, b.x, b.y].map(f32::to_bits)
    }

    /// Returns the key under which these paths are cached.
    pub fn key(&self) -> GatePathsKey {
        Self::key_for(self.nav_grid.grid_radius, self.gate)
    }

    /// Returns the shortest paths to the gate, computing them on the first call.
    pub fn flow_field(&self) -> &FlowField {
        self.flow_field.get_or_init(|| FlowField::shortest(&self.nav_grid, &self.goals()))
    }

    /// Computes the cheapest paths to the gate, where `weights` is the cost of walking one unit on
    /// each tile.
    pub fn weighted_flow_field(&self, weights: &[f32]) -> FlowField {
        FlowField::cheapest(&self.nav_grid, &self.goals(), weights)
    }

    /// Returns closely spaced points along the gate at which a path may end.
    fn goals(&self) -> Vec<Goal> {
        let samples = self.gate.samples(self.nav_grid.grid_radius / 2.0);
        samples.filter_map(|position| goal_at(&self.nav_grid, position)).collect()
    }
}

/// Returns a goal at `position`, or `None` if a troop cannot stand there or cannot walk there from
/// a nearby tile.
fn goal_at(nav_grid: &NavGrid, position: Vec2) -> Option<Goal> {
    let find_tile =
        || nav_grid.nearest_reachable_tile(position, nav_grid.max_tile_distance(), |_| true);
    Some(Goal { position, tile: nav_grid.is_clear(position, position).then(find_tile)?? })
}
