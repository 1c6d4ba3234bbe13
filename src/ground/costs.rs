//! Routes over ground where some tiles cost more than others.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{FlowField, NavRoute, Region};
use crate::geometry::Segment;

pub struct WeightedRoute {
    nav_route: Arc<NavRoute>,
    /// By tile: what a unit walked there costs.
    weights: Vec<f32>,
    /// By leg.
    fields: Vec<FlowField>,
}

impl WeightedRoute {
    pub fn new(nav_route: Arc<NavRoute>, weight: impl Fn(Vec2) -> f32) -> Self {
        let weights: Vec<f32> =
            nav_route.nav_grid.tiles().iter().map(|tile| weight(tile.centre)).collect();
        Self { fields: nav_route.cheapest(&weights), weights, nav_route }
    }

    /// The corners of the cheapest route from `start` through every gate from `leg` on.
    pub fn route(&self, leg: usize, start: Vec2, region: Region) -> Vec<Vec2> {
        let mut route = vec![start];
        for field in &self.fields[leg..] {
            let from = route[route.len() - 1];
            let hops = std::iter::successors(
                field.first(&self.nav_route.nav_grid, from, region),
                |&hop| field.after(hop),
            );
            self.straighten(from, hops.map(|hop| hop.to), &mut route);
        }
        route
    }

    /// Appends `corners`, less those that can be cut at no extra cost.
    fn straighten(
        &self,
        mut anchor: Vec2,
        corners: impl Iterator<Item = Vec2>,
        route: &mut Vec<Vec2>,
    ) {
        let (mut last, mut cost) = (anchor, 0.0);
        for corner in corners {
            let onward = self.cost(last, corner);
            let direct = self.cost(anchor, corner);
            // Weights are sampled, so a cut may seem to cost a sample more than it does.
            if last == anchor
                || direct <= cost + onward + 0.5 && self.nav_route.nav_grid.is_clear(anchor, corner)
            {
                cost = direct;
            } else {
                route.push(last);
                (anchor, cost) = (last, onward);
            }
            last = corner;
        }
        route.push(last);
    }

    fn cost(&self, from: Vec2, to: Vec2) -> f32 {
        let (line, nav_grid) = (Segment::new(from, to), &self.nav_route.nav_grid);
        let count = (line.length() / nav_grid.radius).ceil().clamp(1.0, 200.0);
        let tiles = (0..count as u32)
            .filter_map(|sample| nav_grid.tile_at(line.at((sample as f32 + 0.5) / count)));
        let extra: f32 = tiles.map(|tile| self.weights[tile as usize] - 1.0).sum();
        line.length() * (1.0 + extra / count)
    }
}
