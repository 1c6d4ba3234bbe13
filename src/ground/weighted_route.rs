//! Pathfinding where some ground costs more to cross than other ground, such as where turrets look.
//!
//! Each tile is given a weight, which is the cost of walking one unit on it. A weighted flow field
//! then gives the cheapest path from tile centre to tile centre. That path zigzags, so it is
//! smoothed by string pulling: a corner is dropped if the straight line that skips it is clear of
//! obstacles and costs no more.

use std::{collections::HashMap, sync::Arc};

use bevy::math::Vec2;

use super::{FlowField, NavRoute, Region, gate_paths::GatePathsKey};
use crate::geometry::Segment;

/// Caches the tile weights and flow fields for one weight function on one ground, so that routes
/// can share them. It must be replaced when either changes.
#[derive(Default)]
pub struct WeightCache {
    /// The weight of every tile, for each tile tree. The key is the bits of its grid radius.
    tile_weights: HashMap<u32, Arc<[f32]>>,
    /// The cheapest paths computed so far, keyed by grid radius and gate.
    fields: HashMap<GatePathsKey, Arc<FlowField>>,
}

impl WeightCache {
    /// Returns `nav_route` with costs applied. `weight` gives the cost of walking one unit at a
    /// point, and must be the same function in every call on this cache.
    pub fn weighted_route(
        &mut self,
        nav_route: &Arc<NavRoute>,
        weight: impl Fn(Vec2) -> f32,
    ) -> WeightedRoute {
        let nav_grid = &nav_route.nav_grid;
        let weights = self
            .tile_weights
            .entry(nav_grid.grid_radius.to_bits())
            .or_insert_with(|| nav_grid.tiles().iter().map(|tile| weight(tile.centre)).collect());
        let fields = nav_route.legs.iter().map(|leg| {
            self.fields
                .entry(leg.key())
                .or_insert_with(|| Arc::new(leg.weighted_flow_field(weights)))
                .clone()
        });
        WeightedRoute {
            fields: fields.collect(),
            weights: weights.clone(),
            nav_route: nav_route.clone(),
        }
    }
}

/// A [`NavRoute`] with a cost for each tile, which finds the cheapest paths rather than the
/// shortest.
pub struct WeightedRoute {
    /// The same route without costs.
    nav_route: Arc<NavRoute>,
    /// The cost of walking one unit on each tile, indexed by tile.
    weights: Arc<[f32]>,
    /// The flow field toward each gate, indexed by leg.
    fields: Vec<Arc<FlowField>>,
}

impl WeightedRoute {
    /// Returns the corners of the cheapest path from `start`, which is in `region`, through the
    /// gate of `leg` and every later gate. The first corner is `start`.
    pub fn cheapest_path(&self, leg: usize, start: Vec2, region: Region) -> Vec<Vec2> {
        let mut route = vec![start];
        for field in &self.fields[leg..] {
            let from = route[route.len() - 1];
            let hops = std::iter::successors(
                field.first_hop(&self.nav_route.nav_grid, from, region),
                |&hop| field.next_hop(hop),
            );
            self.append_smoothed(from, hops.map(|hop| hop.to), &mut route);
        }
        route
    }

    /// Appends to `route` the path from `anchor` through `corners`, leaving out each corner that
    /// can be skipped without hitting an obstacle or raising the cost.
    fn append_smoothed(
        &self,
        mut anchor: Vec2,
        corners: impl Iterator<Item = Vec2>,
        route: &mut Vec<Vec2>,
    ) {
        let (mut last, mut cost) = (anchor, 0.0);
        for corner in corners {
            let next_cost = self.cost(last, corner);
            let direct_cost = self.cost(anchor, corner);
            // Costs are estimated by sampling, so allow a shortcut to appear slightly more
            // expensive than the path that it replaces.
            if last == anchor
                || direct_cost <= cost + next_cost + 0.5
                    && self.nav_route.nav_grid.is_clear(anchor, corner)
            {
                cost = direct_cost;
            } else {
                route.push(last);
                (anchor, cost) = (last, next_cost);
            }
            last = corner;
        }
        route.push(last);
    }

    /// Estimates the cost of walking straight from `from` to `to`, by sampling the weights about
    /// once per troop radius, at most 200 times.
    fn cost(&self, from: Vec2, to: Vec2) -> f32 {
        let (line, nav_grid) = (Segment::new(from, to), &self.nav_route.nav_grid);
        let count = (line.length() / nav_grid.radius).ceil().clamp(1.0, 200.0);
        let tiles = (0..count as u32)
            .filter_map(|sample| nav_grid.tile_at(line.point_at((sample as f32 + 0.5) / count)));
        let extra_weight: f32 = tiles.map(|tile| self.weights[tile as usize] - 1.0).sum();
        line.length() * (1.0 + extra_weight / count)
    }
}
