//! The ways to one gate over one tiling, shared by every route that passes it.

use std::{collections::BTreeSet, sync::OnceLock};

use bevy::math::Vec2;

use super::{FlowField, NavGrid, Region, flow_field::Door};
use crate::geometry::Segment;

/// The bits of a grain and of a gate's ends.
pub(super) type LegKey = [u32; 5];

#[derive(Debug)]
pub(super) struct Leg {
    /// For the largest troop that the tiling serves.
    nav_grid: NavGrid,
    gate: Segment,
    /// The regions from which the gate can be reached.
    pub regions: BTreeSet<Region>,
    /// Most troops never need it, so it is found when one first does.
    shortest: OnceLock<FlowField>,
}

impl Leg {
    pub fn new(nav_grid: &NavGrid, gate: Segment) -> Self {
        let nav_grid = NavGrid { radius: nav_grid.grain, ..nav_grid.clone() };
        let regions = nav_grid
            .landmarks(gate, nav_grid.grain / 2.0)
            .filter_map(|at| door(&nav_grid, at))
            .map(|door| nav_grid.tile(door.tile).region)
            .collect();
        Self { nav_grid, gate, regions, shortest: OnceLock::new() }
    }

    pub fn key_of(grain: f32, Segment { a, b }: Segment) -> LegKey {
        [grain, a.x, a.y, b.x, b.y].map(f32::to_bits)
    }

    pub fn key(&self) -> LegKey {
        Self::key_of(self.nav_grid.grain, self.gate)
    }

    pub fn shortest(&self) -> &FlowField {
        self.shortest.get_or_init(|| FlowField::shortest(&self.nav_grid, &self.doors()))
    }

    /// `weights` are by tile.
    pub fn cheapest(&self, weights: &[f32]) -> FlowField {
        FlowField::cheapest(&self.nav_grid, &self.doors(), weights)
    }

    fn doors(&self) -> Vec<Door> {
        let samples = self.gate.samples(self.nav_grid.grain / 2.0);
        samples.filter_map(|at| door(&self.nav_grid, at)).collect()
    }
}

fn door(nav_grid: &NavGrid, at: Vec2) -> Option<Door> {
    let foothold = || nav_grid.foothold(at, nav_grid.near(), |_| true);
    Some(Door { at, tile: nav_grid.is_clear(at, at).then(foothold)?? })
}
