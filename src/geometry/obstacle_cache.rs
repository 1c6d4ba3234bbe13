//! A cache that speeds up finding the obstacles near something that moves a little at a time.
//!
//! After searching the grid, the cache remembers where it searched, which obstacle was nearest, and
//! the distances to the nearest and the second nearest. Moving by some distance brings no obstacle
//! closer by more than that distance, so these remain valid lower bounds once the movement is
//! subtracted. While the first bound exceeds the query's radius, nothing can be in range. While the
//! second does, only the remembered obstacle needs testing. The grid is searched again only when
//! both bounds have run out.

use bevy::math::Vec2;

use super::{Capsule, Obstacles};

/// How far beyond the query's radius a search looks, in units, so that its result stays useful for
/// many later queries.
const EXTRA_SEARCH_RADIUS: f32 = 64.0;
/// A safety margin on the cached distances, which covers rounding errors at the far side of the
/// largest field.
const ROUNDING_MARGIN: f32 = 0.02;

/// Remembers the obstacles around the last position queried, so that most queries need no search.
///
/// Results are correct however far apart the queries are, but a cache must always be used with the
/// same [`Obstacles`].
#[derive(Clone, Copy, Default)]
pub struct ObstacleCache {
    /// The position from which the distances below were measured.
    centre: Vec2,
    /// A lower bound on the distance from `centre` to any obstacle.
    nearest_distance: f32,
    /// A lower bound on the distance from `centre` to any obstacle other than `nearest`.
    second_distance: f32,
    /// The index of the nearest obstacle in [`Obstacles::shapes`]. It is out of range if the last
    /// search found none.
    nearest: u32,
}

impl ObstacleCache {
    /// Returns `true` if the cache alone proves that no obstacle is within `radius` of `position`.
    /// A result of `false` means only that [`Self::find`] must be called to tell.
    #[inline]
    pub fn is_clear(&self, position: Vec2, radius: f32) -> bool {
        let slack = self.nearest_distance - radius - ROUNDING_MARGIN;
        self.centre.distance_squared(position) < slack * slack.abs()
    }

    /// Replaces the contents of `found` with the obstacles within `radius` of `position`. An
    /// obstacle may be listed more than once.
    #[inline(never)]
    pub fn find(
        &mut self,
        obstacles: &Obstacles,
        position: Vec2,
        radius: f32,
        found: &mut Vec<Capsule>,
    ) {
        found.clear();
        let second_distance =
            self.second_distance - self.centre.distance(position) - ROUNDING_MARGIN;
        if second_distance < radius {
            return self.search(obstacles, position, radius, found);
        }
        let nearest = obstacles.shapes().get(self.nearest as usize);
        let distance = nearest.map_or(second_distance, |shape| shape.distance(position));
        found.extend(nearest.filter(|_| distance < radius));
        *self = Self {
            centre: position,
            nearest_distance: distance.min(second_distance),
            second_distance,
            ..*self
        };
    }

    /// Searches the grid, appends the obstacles within `radius` to `found`, and refreshes the
    /// cache.
    fn search(
        &mut self,
        obstacles: &Obstacles,
        position: Vec2,
        radius: f32,
        found: &mut Vec<Capsule>,
    ) {
        // With two obstacles in range, the next query will have to search again anyway, so a wider
        // search would be wasted.
        let is_crowded = self.second_distance > 0.0 && self.second_distance < radius;
        let limit = radius + if is_crowded { 1.0 } else { EXTRA_SEARCH_RADIUS };
        *self = Self {
            centre: position,
            nearest_distance: limit,
            second_distance: limit,
            nearest: u32::MAX,
        };
        for index in obstacles.indices_around(position, limit) {
            let shape = obstacles.shapes()[index as usize];
            let distance = shape.distance(position);
            if distance < self.nearest_distance {
                (self.second_distance, self.nearest_distance, self.nearest) =
                    (self.nearest_distance, distance, index);
            } else if index != self.nearest {
                self.second_distance = self.second_distance.min(distance);
            }
            found.extend((distance < radius).then_some(shape));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{angle, test_rng::TestRng};

    #[test]
    fn the_cache_matches_a_brute_force_scan_after_small_steps_and_large_jumps() {
        let (mut rng, mut found, mut case_counts) = (TestRng::new(9), Vec::new(), [0; 4]);
        for _ in 0..40 {
            let obstacles = Obstacles::new(rng.scene(600.0, 12, 5));
            let (mut cache, mut position) = (ObstacleCache::default(), rng.point(600.0));
            let mut step = Vec2::ZERO;
            for tick in 0..600 {
                if tick % 100 == 0 {
                    (position, step) =
                        (rng.point(600.0), angle::direction(rng.between(0.0, 360.0)));
                }
                position += step;
                let radius = rng.between(10.0, 25.0);
                let is_clear = cache.is_clear(position, radius);
                cache.find(&obstacles, position, radius, &mut found);
                assert!(!is_clear || found.is_empty());
                for shape in obstacles.shapes() {
                    assert_eq!(
                        found.contains(shape),
                        shape.distance(position) < radius,
                        "{shape:?} at {position}"
                    );
                }
                case_counts[if is_clear { 3 } else { found.len().min(2) }] += 1;
            }
        }
        assert!(case_counts.iter().all(|&count| count > 100), "{case_counts:?}");
    }
}
