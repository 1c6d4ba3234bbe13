//! Flow fields, which store the best path from every tile of a nav grid to one gate.
//!
//! A flow field is built once by Dijkstra's algorithm, searching outward from the gate. Each tile
//! records its total cost to the gate and the next point to walk to, which is called a hop. Any
//! number of troops can then find their way by following hops, with no search of their own.
//!
//! Paths that go from each tile to a neighbour zigzag. So an unweighted field uses the any-angle
//! rule of Theta*: when a tile is visited, it skips its neighbour and takes over that neighbour's
//! hop if the straight line there is clear. The resulting paths turn only near the corners of
//! obstacles. A weighted field does not take these shortcuts, because a straight line might cross
//! expensive ground.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::math::Vec2;

use super::{NavGrid, Region, tile_tree::TileId};
use crate::geometry::Segment;

/// The distance that a shortcut keeps from obstacles, in troop radii. It is just over 1, so that a
/// troop that is slightly off the line still fits.
const SHORTCUT_CLEARANCE: f32 = 1.05;

/// A point on a gate where a path may end, and the tile from which troops walk to it.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The point on the gate, in field units.
    pub position: Vec2,
    /// The tile from which troops walk straight to `position`.
    pub tile: TileId,
}

/// One straight step of a path, which leads to the centre of a tile or, if it is the last, to the
/// gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    /// The point to walk to.
    pub to: Vec2,
    /// The tile whose centre is `to`, or `None` if `to` is on the gate.
    tile: Option<TileId>,
}

/// The best path from every tile of a [`NavGrid`] to one gate.
#[derive(Debug)]
pub struct FlowField {
    /// The cost of the best path to the gate, indexed by tile. It is infinite where there is no
    /// path.
    costs: Vec<f32>,
    /// The first hop of the best path, indexed by tile.
    hops: Vec<Hop>,
}

impl FlowField {
    /// Builds the field of shortest paths to any of `goals`. Its hops may run at any angle.
    pub fn shortest(nav_grid: &NavGrid, goals: &[Goal]) -> Self {
        Self::build(nav_grid, goals, None)
    }

    /// Builds the field of cheapest paths to any of `goals`, where `weights` gives the cost of
    /// walking one unit on each tile. Its hops lead only to neighbouring tiles.
    pub fn cheapest(nav_grid: &NavGrid, goals: &[Goal], weights: &[f32]) -> Self {
        Self::build(nav_grid, goals, Some(weights))
    }

    /// Runs Dijkstra's algorithm outward from `goals`, taking any-angle shortcuts if there are no
    /// `weights`.
    fn build(nav_grid: &NavGrid, goals: &[Goal], weights: Option<&[f32]>) -> Self {
        let count = nav_grid.tiles().len();
        let mut field = Self {
            costs: vec![f32::INFINITY; count],
            hops: vec![Hop { to: Vec2::ZERO, tile: None }; count],
        };
        let weight = |tile: TileId| weights.map_or(1.0, |weights| weights[tile as usize]);
        // Non-negative floats have the same order as their bits, so the bits serve as the heap's
        // key.
        let mut open = BinaryHeap::new();
        let relax =
            |field: &mut Self, open: &mut BinaryHeap<_>, tile: TileId, hop: Hop, cost: f32| {
                if cost < field.costs[tile as usize] {
                    (field.costs[tile as usize], field.hops[tile as usize]) = (cost, hop);
                    open.push(Reverse((cost.to_bits(), tile)));
                }
            };
        for goal in goals {
            let cost = goal.position.distance(nav_grid.tile(goal.tile).centre) * weight(goal.tile);
            relax(&mut field, &mut open, goal.tile, Hop { to: goal.position, tile: None }, cost);
        }
        let mut is_visited = vec![false; count];
        while let Some(Reverse((_, tile))) = open.pop() {
            if std::mem::replace(&mut is_visited[tile as usize], true) {
                continue;
            }
            let centre = nav_grid.tile(tile).centre;
            if weights.is_none()
                && let Some(shortcut) = field.next_hop(field.hops[tile as usize])
                && nav_grid.obstacles.is_clear(
                    Segment::new(centre, shortcut.to),
                    nav_grid.radius * SHORTCUT_CLEARANCE,
                )
            {
                field.hops[tile as usize] = shortcut;
                field.costs[tile as usize] = field.cost(centre, shortcut);
            }
            for &next in
                nav_grid.neighbours(tile).iter().filter(|&&next| !is_visited[next as usize])
            {
                let step_cost = centre.distance(nav_grid.tile(next).centre)
                    * (weight(tile) + weight(next))
                    / 2.0;
                let cost = field.costs[tile as usize] + step_cost;
                relax(&mut field, &mut open, next, Hop { to: centre, tile: Some(tile) }, cost);
            }
        }
        field
    }

    /// Returns the first hop for a troop at `point`, using only the tiles of `region`. Returns
    /// `None` if the troop cannot reach any of those tiles, or if they have no path to the gate.
    pub fn first_hop(&self, nav_grid: &NavGrid, point: Vec2, region: Region) -> Option<Hop> {
        let tile =
            nav_grid.nearest_reachable_tile(point, f32::INFINITY, |found| found == region)?;
        let to_tile = Hop { to: nav_grid.tile(tile).centre, tile: Some(tile) };
        let next = self.costs[tile as usize].is_finite().then(|| self.hops[tile as usize])?;
        Some(if nav_grid.is_clear(point, next.to) { next } else { to_tile })
    }

    /// Returns the hop that follows `hop`, or `None` if `hop` ends at the gate.
    pub fn next_hop(&self, hop: Hop) -> Option<Hop> {
        hop.tile.map(|tile| self.hops[tile as usize])
    }

    /// Returns the cost of walking from `point` to the end of `hop`, and from there to the gate.
    /// The first stretch counts at its plain length, with no weight.
    pub fn cost(&self, point: Vec2, hop: Hop) -> f32 {
        point.distance(hop.to) + hop.tile.map_or(0.0, |tile| self.costs[tile as usize])
    }
}
