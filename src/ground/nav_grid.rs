//! The navigation grid, which connects a troop's exact position to the tiles used for pathfinding.
//!
//! A [`TileTree`] is built for a grid radius, and is shared by troops of that radius or less. It
//! covers only the ground that is certainly free, so a troop that is touching a wall may be on no
//! tile at all. A [`NavGrid`] pairs the tiles with one troop's true radius and the exact obstacles.
//! With those it finds a nearby tile that the troop can walk to in a straight line, which is where
//! the troop joins a flow field.

use std::{ops::Deref, sync::Arc};

use bevy::math::Vec2;

use super::tile_tree::{Region, TileId, TileTree};
use crate::geometry::{Obstacles, Segment};

/// A point that is at least this many grid radii from every obstacle is certain to be on a free
/// tile.
const OPEN_GROUND_CLEARANCE: f32 = 2.0;

/// The tiles used for pathfinding, together with the radius of one troop and the obstacles that it
/// must avoid.
#[derive(Clone, Debug)]
pub struct NavGrid {
    /// The radius of the troop, which is at most the grid radius that the tiles were built for.
    pub radius: f32,
    /// The obstacles that block walking.
    pub obstacles: Arc<Obstacles>,
    /// The free tiles, which are shared by all troops that use the same grid radius.
    pub(super) tile_tree: Arc<TileTree>,
}

impl Deref for NavGrid {
    type Target = TileTree;

    fn deref(&self) -> &TileTree {
        &self.tile_tree
    }
}

impl NavGrid {
    /// Returns the nearest tile within `max_distance` whose region passes `accept`, and whose
    /// centre a troop at `point` can walk to in a straight line.
    pub fn nearest_reachable_tile(
        &self,
        point: Vec2,
        max_distance: f32,
        accept: impl Fn(Region) -> bool,
    ) -> Option<TileId> {
        self.nearest_tile(point, max_distance, |tile| {
            accept(tile.region) && self.is_clear(point, tile.centre)
        })
    }

    /// Returns how close a troop must be to a tile to count as being on the grid. A troop that is
    /// further away is in a gap too narrow to contain tiles.
    pub fn max_tile_distance(&self) -> f32 {
        2.0 * self.grid_radius + (self.grid_radius - self.radius)
    }

    /// Returns whether the troop can walk straight from `from` to `to` without overlapping an
    /// obstacle.
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.obstacles.is_clear(Segment::new(from, to), self.radius)
    }

    /// Returns enough of the points of `line.samples(spacing)` to visit every region that they do.
    /// Consecutive points on open ground must share a region, so only the first of them is
    /// returned.
    pub fn sparse_samples(&self, line: Segment, spacing: f32) -> impl Iterator<Item = Vec2> {
        let steps = (line.length() / spacing).ceil() as u32;
        let (mut step, mut clearance) = (0, 0.0_f32);
        std::iter::from_fn(move || {
            let point =
                (step <= steps).then(|| line.point_at(step as f32 / steps.max(1) as f32))?;
            let open_clearance = OPEN_GROUND_CLEARANCE * self.grid_radius;
            // Search only twice as far as the last clearance, which keeps the search small among
            // dense obstacles.
            clearance = self.obstacles.clearance(point, 2.0 * clearance.max(open_clearance));
            step += (((clearance - open_clearance) / spacing) as u32).max(1);
            Some(point)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{
        geometry::{Areas, Segment, test_rng::TestRng},
        ground::Ground,
    };

    use super::*;

    #[test]
    fn sparse_samples_find_the_same_regions_as_dense_samples() {
        let (mut rng, mut multi_region_count, mut counts) = (TestRng::new(11), 0, [0; 2]);
        for _ in 0..60 {
            let ground =
                Ground::new(Vec2::splat(400.0), rng.scene(400.0, 40, 5), Areas::new(Vec::new()));
            let nav_grid = ground.nav_grid(2.0, 2.0);
            let line = Segment::new(rng.point(400.0), rng.point(400.0));
            let points: [Vec<_>; 2] =
                [line.samples(1.0).collect(), nav_grid.sparse_samples(line, 1.0).collect()];
            let [all, sparse] = [0, 1].map(|which| {
                counts[which] += points[which].len();
                let tiles = points[which].iter().filter_map(|&point| {
                    nav_grid.nearest_reachable_tile(point, nav_grid.max_tile_distance(), |_| true)
                });
                tiles.map(|tile| nav_grid.tile(tile).region).collect::<BTreeSet<_>>()
            });
            assert_eq!(all, sparse);
            multi_region_count += usize::from(all.len() > 1);
        }
        assert!(
            multi_region_count > 10 && counts[1] < counts[0] * 2 / 3,
            "{multi_region_count} {counts:?}"
        );
    }
}
