//! The best way from every tile of a floor to one gate.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::math::Vec2;

use super::floor::{Floor, Region, TileId};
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
pub struct Flow {
    /// By tile: what it costs from there to the gate. Infinite where there is no way.
    costs: Vec<f32>,
    hops: Vec<Hop>,
}

impl Flow {
    pub fn doors(floor: &Floor, gate: Segment) -> Vec<Door> {
        let door = |at| Some(Door { at, tile: floor.foothold(at, floor.near(), |_| true)? });
        gate.samples(floor.radius / 2.0)
            .filter(|&at| floor.is_clear(at, at))
            .filter_map(door)
            .collect()
    }

    /// The shortest ways, at any angle.
    pub fn shortest(floor: &Floor, doors: &[Door]) -> Self {
        Self::spread(floor, doors, None)
    }

    /// The cheapest ways from tile to tile, where a unit walked on a tile costs its toll.
    pub fn cheapest(floor: &Floor, doors: &[Door], tolls: &[f32]) -> Self {
        Self::spread(floor, doors, Some(tolls))
    }

    /// Dijkstra's search outward from the doors. Without tolls it is Theta*: a tile takes over its
    /// neighbour's hop when it can walk there directly.
    fn spread(floor: &Floor, doors: &[Door], tolls: Option<&[f32]>) -> Self {
        let count = floor.tiles().len();
        let mut flow = Self {
            costs: vec![f32::INFINITY; count],
            hops: vec![Hop { to: Vec2::ZERO, tile: None }; count],
        };
        let toll = |tile: TileId| tolls.map_or(1.0, |tolls| tolls[tile as usize]);
        // Positive floats sort like their bits.
        let mut open = BinaryHeap::new();
        let offer =
            |flow: &mut Self, open: &mut BinaryHeap<_>, tile: TileId, hop: Hop, cost: f32| {
                if cost < flow.costs[tile as usize] {
                    (flow.costs[tile as usize], flow.hops[tile as usize]) = (cost, hop);
                    open.push(Reverse((cost.to_bits(), tile)));
                }
            };
        for door in doors {
            let cost = door.at.distance(floor.tile(door.tile).centre) * toll(door.tile);
            offer(&mut flow, &mut open, door.tile, Hop { to: door.at, tile: None }, cost);
        }
        let mut is_settled = vec![false; count];
        while let Some(Reverse((_, tile))) = open.pop() {
            if std::mem::replace(&mut is_settled[tile as usize], true) {
                continue;
            }
            let centre = floor.tile(tile).centre;
            if tolls.is_none()
                && let Some(short_cut) = flow.after(flow.hops[tile as usize])
                && floor.solid.is_clear(
                    Segment::new(centre, short_cut.to),
                    floor.radius * SHORT_CUT_CLEARANCE,
                )
            {
                flow.hops[tile as usize] = short_cut;
                flow.costs[tile as usize] = flow.cost(centre, short_cut);
            }
            for &next in floor.neighbours(tile).iter().filter(|&&next| !is_settled[next as usize]) {
                let stride =
                    centre.distance(floor.tile(next).centre) * (toll(tile) + toll(next)) / 2.0;
                let cost = flow.costs[tile as usize] + stride;
                offer(&mut flow, &mut open, next, Hop { to: centre, tile: Some(tile) }, cost);
            }
        }
        flow
    }

    /// The first hop for a troop at `point`, which belongs to `region`.
    pub fn first(&self, floor: &Floor, point: Vec2, region: Region) -> Option<Hop> {
        let tile = floor.foothold(point, f32::INFINITY, |found| found == region)?;
        let to_tile = Hop { to: floor.tile(tile).centre, tile: Some(tile) };
        let onward = self.costs[tile as usize].is_finite().then(|| self.hops[tile as usize])?;
        Some(if floor.is_clear(point, onward.to) { onward } else { to_tile })
    }

    /// The hop that follows `hop`; none after the last.
    pub fn after(&self, hop: Hop) -> Option<Hop> {
        hop.tile.map(|tile| self.hops[tile as usize])
    }

    /// The cost from `point` to the gate by way of `hop`, with no toll on that first stretch.
    pub fn cost(&self, point: Vec2, hop: Hop) -> f32 {
        point.distance(hop.to) + hop.tile.map_or(0.0, |tile| self.costs[tile as usize])
    }
}
