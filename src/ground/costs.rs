//! Routes over ground where some tiles cost more than others.

use std::{collections::HashMap, sync::Arc};

use bevy::math::Vec2;

use super::{FlowField, NavRoute, Region, leg::LegKey};
use crate::geometry::Segment;

/// What has been worked out under one weighing of one ground, for routes to share.
#[derive(Default)]
pub struct Weights {
    /// By the bits of the grain.
    tilings: HashMap<u32, Arc<[f32]>>,
    fields: HashMap<LegKey, Arc<FlowField>>,
}

impl Weights {
    /// `weight` is what a unit walked at a point costs. It must be the same at every call.
    pub fn weigh(
        &mut self,
        nav_route: &Arc<NavRoute>,
        weight: impl Fn(Vec2) -> f32,
    ) -> WeightedRoute {
        let nav_grid = &nav_route.nav_grid;
        let weights = self
            .tilings
            .entry(nav_grid.grain.to_bits())
            .or_insert_with(|| nav_grid.tiles().iter().map(|tile| weight(tile.centre)).collect());
        let fields = nav_route.legs.iter().map(|leg| {
            self.fields.entry(leg.key()).or_insert_with(|| Arc::new(leg.cheapest(weights))).clone()
        });
        WeightedRoute {
            fields: fields.collect(),
            weights: weights.clone(),
            nav_route: nav_route.clone(),
        }
    }
}

pub struct WeightedRoute {
    nav_route: Arc<NavRoute>,
    /// By tile: what a unit walked there costs.
    weights: Arc<[f32]>,
    /// By leg.
    fields: Vec<Arc<FlowField>>,
}

impl WeightedRoute {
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
