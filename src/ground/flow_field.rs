//! The best way from every tile of a nav grid to one gate.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::math::Vec2;

use super::{NavGrid, Region, tiling::TileId};
use crate::geometry::Segment;

/// Short cuts keep this many radii from obstacles.
const SHORT_CUT_CLEARANCE: f32 = 1.05;

/// A point of a gate that troops can reach, and the tile that they reach it from.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    pub at: Vec2,
    pub tile: TileId,
}

/// A straight walk: to the centre of a tile or, at the last, to the gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub to: Vec2,
    tile: Option<TileId>,
}

#[derive(Debug)]
pub struct FlowField {
    /// By tile: what it costs from there to the gate. Infinite where there is no way.
    costs: Vec<f32>,
    hops: Vec<Hop>,
}

impl FlowField {
    /// The shortest ways, at any angle.
    pub fn shortest(nav_grid: &NavGrid, doors: &[Door]) -> Self {
        Self::spread(nav_grid, doors, None)
    }

    /// The cheapest ways from tile to tile, where a unit walked on a tile costs its weight.
    pub fn cheapest(nav_grid: &NavGrid, doors: &[Door], weights: &[f32]) -> Self {
        Self::spread(nav_grid, doors, Some(weights))
    }

    /// Dijkstra's search outward from the doors. Without weights it is Theta*: a tile takes over its
    /// neighbour's hop when it can walk there directly.
    fn spread(nav_grid: &NavGrid, doors: &[Door], weights: Option<&[f32]>) -> Self {
        let count = nav_grid.tiles().len();
        let mut field = Self {
            costs: vec![f32::INFINITY; count],
            hops: vec![Hop { to: Vec2::ZERO, tile: None }; count],
        };
        let weight = |tile: TileId| weights.map_or(1.0, |weights| weights[tile as usize]);
        // Positive floats sort like their bits.
        let mut open = BinaryHeap::new();
        let offer =
            |field: &mut Self, open: &mut BinaryHeap<_>, tile: TileId, hop: Hop, cost: f32| {
                if cost < field.costs[tile as usize] {
                    (field.costs[tile as usize], field.hops[tile as usize]) = (cost, hop);
                    open.push(Reverse((cost.to_bits(), tile)));
                }
            };
        for door in doors {
            let cost = door.at.distance(nav_grid.tile(door.tile).centre) * weight(door.tile);
            offer(&mut field, &mut open, door.tile, Hop { to: door.at, tile: None }, cost);
        }
        let mut is_settled = vec![false; count];
        while let Some(Reverse((_, tile))) = open.pop() {
            if std::mem::replace(&mut is_settled[tile as usize], true) {
                continue;
            }
            let centre = nav_grid.tile(tile).centre;
            if weights.is_none()
                && let Some(short_cut) = field.after(field.hops[tile as usize])
                && nav_grid.solid.is_clear(
                    Segment::new(centre, short_cut.to),
                    nav_grid.radius * SHORT_CUT_CLEARANCE,
                )
            {
                field.hops[tile as usize] = short_cut;
                field.costs[tile as usize] = field.cost(centre, short_cut);
            }
            for &next in
                nav_grid.neighbours(tile).iter().filter(|&&next| !is_settled[next as usize])
            {
                let stride = centre.distance(nav_grid.tile(next).centre)
                    * (weight(tile) + weight(next))
                    / 2.0;
                let cost = field.costs[tile as usize] + stride;
                offer(&mut field, &mut open, next, Hop { to: centre, tile: Some(tile) }, cost);
            }
        }
        field
    }

    /// The first hop for a troop at `point`, which belongs to `region`.
    pub fn first(&self, nav_grid: &NavGrid, point: Vec2, region: Region) -> Option<Hop> {
        let tile = nav_grid.foothold(point, f32::INFINITY, |found| found == region)?;
        let to_tile = Hop { to: nav_grid.tile(tile).centre, tile: Some(tile) };
        let onward = self.costs[tile as usize].is_finite().then(|| self.hops[tile as usize])?;
        Some(if nav_grid.is_clear(point, onward.to) { onward } else { to_tile })
    }

    /// The hop that follows `hop`; none after the last.
    pub fn after(&self, hop: Hop) -> Option<Hop> {
        hop.tile.map(|tile| self.hops[tile as usize])
    }

    /// The cost from `point` to the gate by way of `hop`, with no weight on that first stretch.
    pub fn cost(&self, point: Vec2, hop: Hop) -> f32 {
        point.distance(hop.to) + hop.tile.map_or(0.0, |tile| self.costs[tile as usize])
    }
}
