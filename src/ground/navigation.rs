//! The obstacles that block walking, and the caches of pathfinding data built from them.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use bevy::{math::Vec2, tasks::ParallelSlice};

use super::{
    NavGrid, NavRoute,
    gate_paths::{GatePaths, GatePathsKey},
    tile_tree::TileTree,
};
use crate::{
    geometry::{Areas, Capsule, Obstacles, Segment},
    job::new_worker_pool,
};

/// Fewer tiles than this, by estimate, are built in a few milliseconds on one thread.
const MIN_PARALLEL_TILES: f32 = 50_000.0;

/// The field as walking troops meet it: its size and obstacles, with pathfinding data that is
/// computed on demand and cached.
#[derive(Debug)]
pub(crate) struct Ground {
    /// The width and height of the field.
    pub size: Vec2,
    /// The obstacles that block walking, such as walls, rocks and the edges of terraces.
    pub obstacles: Arc<Obstacles>,
    /// The raised areas that turrets are built on, where troops cannot stand.
    terraces: Areas<()>,
    /// The grid radius chosen for each size class, keyed by the bits of the class.
    pub(super) grid_radii: Memo<u32, f32>,
    /// The tile trees built so far, keyed by the bits of their grid radius.
    tile_trees: Memo<u32, Arc<TileTree>>,
    /// The paths to single gates built so far, keyed by grid radius and gate. Routes share them.
    gate_paths: Memo<GatePathsKey, Arc<GatePaths>>,
    /// The routes built so far, keyed by the bits of their gates, troop radius and grid radius.
    routes: Memo<Vec<u32>, Arc<NavRoute>>,
}

impl Ground {
    /// Creates the ground for a field of `size`, blocked by `shapes` and by the edges of
    /// `terraces`.
    pub fn new(size: Vec2, mut shapes: Vec<Capsule>, terraces: Areas<()>) -> Self {
        shapes.extend(terraces.iter().flat_map(|(area, ())| area.edges().map(Capsule::wall)));
        Self {
            size,
            obstacles: Arc::new(Obstacles::new(shapes)),
            terraces,
            grid_radii: Memo::new(),
            tile_trees: Memo::new(),
            gate_paths: Memo::new(),
            routes: Memo::new(),
        }
    }

    /// Returns the route through `gates`, in order, for a troop of `radius`, on tiles built for
    /// `grid_radius`. The result is cached.
    pub fn nav_route(&self, radius: f32, grid_radius: f32, gates: &[Segment]) -> Arc<NavRoute> {
        let coordinates = gates.iter().flat_map(|gate| [gate.a.x, gate.a.y, gate.b.x, gate.b.y]);
        self.routes.get_or_insert_with(
            coordinates.chain([radius, grid_radius]).map(f32::to_bits).collect(),
            || {
                let nav_grid = self.nav_grid(radius, grid_radius);
                let leg = |&gate| {
                    self.gate_paths
                        .get_or_insert_with(GatePaths::key_for(grid_radius, gate), || {
                            Arc::new(GatePaths::new(&nav_grid, gate))
                        })
                };
                Arc::new(NavRoute { legs: gates.iter().map(leg).collect(), nav_grid })
            },
        )
    }

    /// Builds the tiles for troops of each of `radii` on all cores, so that routes need not wait
    /// for them one by one. It does nothing if they are too few to be worth starting threads for.
    pub fn build_tiles_in_parallel(&self, radii: &[f32]) {
        let tile_count: f32 = radii.iter().map(|&radius| self.estimated_tile_count(radius)).sum();
        if radii.len() > 1 && tile_count > MIN_PARALLEL_TILES {
            radii.par_chunk_map(&new_worker_pool(), 1, |_, radius| {
                self.nav_grid(radius[0], self.grid_radius_for(radius[0]))
            });
        }
    }

    /// Returns the nav grid for a troop of `radius`, building the tiles for `grid_radius` if they
    /// are not yet cached.
    pub(super) fn nav_grid(&self, radius: f32, grid_radius: f32) -> NavGrid {
        let build =
            || Arc::new(TileTree::new(self.size, &self.obstacles, &self.terraces, grid_radius));
        NavGrid {
            radius,
            obstacles: self.obstacles.clone(),
            tile_tree: self.tile_trees.get_or_insert_with(grid_radius.to_bits(), build),
        }
    }

    /// Returns a rough upper bound on the number of tiles in the nav grid for `radius`, without
    /// building it. Small tiles are needed only beside obstacles, so the estimate is based on their
    /// total perimeter.
    pub fn estimated_tile_count(&self, radius: f32) -> f32 {
        let total_perimeter: f32 = self
            .obstacles
            .shapes()
            .iter()
            .map(|shape| 2.0 * shape.core.length() + 6.3 * (shape.radius + radius))
            .sum();
        (2.0 * total_perimeter / radius).min(self.size.element_product() / (radius * radius))
    }

    /// Returns whether a troop of `radius` can stand at `point` without overlapping an obstacle or
    /// being on a terrace.
    pub fn is_free(&self, point: Vec2, radius: f32) -> bool {
        self.obstacles.clearance(point, radius) >= radius && !self.terraces.contains(point)
    }
}

/// A thread-safe cache whose values are computed when they are first requested.
#[derive(Debug)]
pub(super) struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    /// Returns the value for `key`, calling `compute` if there is none yet. Threads that ask for
    /// the same key wait for one result, and those that ask for different keys do not wait.
    pub fn get_or_insert_with(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let cell =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        cell.get_or_init(compute).clone()
    }
}
