//! Routes over ground where some tiles cost more than others.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{Flow, Region, Way};
use crate::geometry::Segment;

pub struct TolledWay {
    way: Arc<Way>,
    /// By tile: what a unit walked there costs.
    tolls: Vec<f32>,
    /// By leg.
    flows: Vec<Flow>,
}

impl TolledWay {
    pub fn new(way: Arc<Way>, toll: impl Fn(Vec2) -> f32) -> Self {
        let tolls: Vec<f32> = way.floor.tiles().iter().map(|tile| toll(tile.centre)).collect();
        Self { flows: way.cheapest(&tolls), tolls, way }
    }

    /// The corners of the cheapest route from `start` through every gate from `leg` on.
    pub fn route(&self, leg: usize, start: Vec2, region: Region) -> Vec<Vec2> {
        let mut route = vec![start];
        for flow in &self.flows[leg..] {
            let from = route[route.len() - 1];
            let hops = std::iter::successors(flow.first(&self.way.floor, from, region), |&hop| {
                flow.after(hop)
            });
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
            // Tolls are sampled, so a cut may seem to cost a sample more than it does.
            if last == anchor
                || direct <= cost + onward + 0.5 && self.way.floor.is_clear(anchor, corner)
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
        let (line, floor) = (Segment::new(from, to), &self.way.floor);
        let count = (line.length() / floor.radius).ceil().clamp(1.0, 200.0);
        let tiles = (0..count as u32)
            .filter_map(|sample| floor.tile_at(line.at((sample as f32 + 0.5) / count)));
        let extra: f32 = tiles.map(|tile| self.tolls[tile as usize] - 1.0).sum();
        line.length() * (1.0 + extra / count)
    }
}
