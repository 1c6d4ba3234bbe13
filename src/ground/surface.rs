//! What stops feet, and all that has been worked out about the ways round it.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::math::Vec2;

use super::{
    NavGrid, NavRoute,
    leg::{Leg, LegKey},
    tiling::Tiling,
};
use crate::geometry::{Areas, Capsule, Obstacles, Segment};

#[derive(Debug)]
pub(crate) struct Ground {
    pub size: Vec2,
    /// Walls, rocks and the edges of terraces.
    pub solid: Arc<Obstacles>,
    terraces: Areas<()>,
    /// By the bits of a class of radius.
    pub(super) grains: Memo<u32, f32>,
    /// By the bits of the grain.
    tilings: Memo<u32, Arc<Tiling>>,
    legs: Memo<LegKey, Arc<Leg>>,
    /// By the bits of the gates, the radius and the grain.
    routes: Memo<Vec<u32>, Arc<NavRoute>>,
}

impl Ground {
    pub fn new(size: Vec2, mut shapes: Vec<Capsule>, terraces: Areas<()>) -> Self {
        shapes.extend(terraces.iter().flat_map(|(area, ())| area.edges().map(Capsule::wall)));
        Self {
            size,
            solid: Arc::new(Obstacles::new(shapes)),
            terraces,
            grains: Memo::new(),
            tilings: Memo::new(),
            legs: Memo::new(),
            routes: Memo::new(),
        }
    }

    /// The way through `gates` in turn for a troop of `radius`, on tiles cut for `grain`.
    pub fn nav_route(&self, radius: f32, grain: f32, gates: &[Segment]) -> Arc<NavRoute> {
        let numbers = gates.iter().flat_map(|gate| [gate.a.x, gate.a.y, gate.b.x, gate.b.y]);
        self.routes.get(numbers.chain([radius, grain]).map(f32::to_bits).collect(), || {
            let nav_grid = self.nav_grid(radius, grain);
            let leg = |&gate| {
                self.legs.get(Leg::key_of(grain, gate), || Arc::new(Leg::new(&nav_grid, gate)))
            };
            Arc::new(NavRoute { legs: gates.iter().map(leg).collect(), nav_grid })
        })
    }

    pub(super) fn nav_grid(&self, radius: f32, grain: f32) -> NavGrid {
        let cut = || Arc::new(Tiling::new(self.size, &self.solid, &self.terraces, grain));
        NavGrid {
            radius,
            solid: self.solid.clone(),
            tiling: self.tilings.get(grain.to_bits(), cut),
        }
    }

    /// Roughly the most tiles that the nav grid for `radius` can have, without cutting it.
    pub fn intricacy(&self, radius: f32) -> f32 {
        let rims: f32 = self
            .solid
            .shapes()
            .iter()
            .map(|shape| 2.0 * shape.core.length() + 6.3 * (shape.radius + radius))
            .sum();
        (2.0 * rims / radius).min(self.size.element_product() / (radius * radius))
    }

    /// Whether a troop of `radius` can stand at `point`.
    pub fn is_free(&self, point: Vec2, radius: f32) -> bool {
        self.solid.clearance(point, radius) >= radius && !self.terraces.contains(point)
    }
}

/// Values that are worked out when first asked for.
#[derive(Debug)]
pub(super) struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(key).or_insert_with(make).clone()
    }
}
