//! Chooses the grid radius, which is the troop radius that a nav grid's tiles are built for.
//!
//! Tiles built for one radius are safe for any smaller troop, and a larger radius needs fewer
//! tiles. The drawback is that it may close a narrow gap which the troop could really pass. So a
//! troop's radius is first rounded up slightly to a size class, which lets similar troops share
//! their tiles. If that would still need too many tiles, the radius is doubled for as long as the
//! level has no gap that the doubling could close.

use bevy::math::Vec2;

use super::Ground;
use crate::geometry::{Capsule, Segment};

/// The grid radius is increased to save tiles only while [`Ground::estimated_tile_count`] is above
/// this number.
const TILE_BUDGET: f32 = 100_000.0;
/// The maximum number of pairs of obstacles to measure when looking for narrow gaps. If there are
/// more, a narrow gap is assumed to exist, which bounds the time that the search takes.
const MAX_PAIRS: usize = 1_000_000;

/// Rounds `radius` up to one of 16 sizes between each power of two and the next, so that similar
/// troops share their tiles.
///
/// At worst, a gap must be 3.7 grid radii wide to contain a path. The rounding is small enough that
/// a gap of two troop diameters always stays open.
fn size_class(radius: f32) -> f32 {
    const DROPPED_BITS: u32 = (1 << (f32::MANTISSA_DIGITS - 1 - 4)) - 1;
    f32::from_bits((radius.to_bits() + DROPPED_BITS) & !DROPPED_BITS)
}

impl Ground {
    /// Returns the radius to build tiles for, chosen so that troops of `radius` need few tiles and
    /// can share them with other troops.
    ///
    /// The result is at least `radius`, and never closes a gap between obstacles that is two troop
    /// diameters wide or more.
    pub fn grid_radius_for(&self, radius: f32) -> f32 {
        let class = size_class(radius);
        self.grid_radii.get_or_insert_with(class.to_bits(), || self.coarsest_grid_radius(class))
    }

    /// Doubles the size class `class` while there would be too many tiles, stopping before any gap
    /// that its troops fit through could close.
    fn coarsest_grid_radius(&self, class: f32) -> f32 {
        let mut grid_radius = class;
        while self.estimated_tile_count(grid_radius) > TILE_BUDGET
            && self.has_no_gap_between(0.9 * class, 8.0 * grid_radius)
        {
            grid_radius *= 2.0;
        }
        grid_radius
    }

    /// Returns whether every gap between two obstacles, or between an obstacle and the field's
    /// edge, is narrower than `min` or wider than `max`. Returns `false` if there are too many
    /// pairs to check.
    fn has_no_gap_between(&self, min: f32, max: f32) -> bool {
        let corners = [Vec2::ZERO, self.size.with_y(0.0), self.size, self.size.with_x(0.0)];
        let edges = Segment::polygon_edges(&corners).map(Capsule::wall);
        let mut gaps = self.obstacles.shapes().iter().copied().chain(edges).flat_map(|shape| {
            let nearby = self.obstacles.along(shape.core, shape.radius + max);
            nearby.map(move |other| {
                shape.core.distance_to_segment(other.core) - shape.radius - other.radius
            })
        });
        gaps.by_ref().take(MAX_PAIRS).all(|gap| !(min..=max).contains(&gap))
            && gaps.next().is_none()
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Areas, angle, test_rng::TestRng};

    fn ground(side: f32, walls: impl IntoIterator<Item = Segment>) -> Ground {
        let walls = walls.into_iter().map(Capsule::wall).collect();
        Ground::new(Vec2::splat(side), walls, Areas::new(Vec::new()))
    }

    #[test]
    fn similar_radii_share_a_size_class_and_round_radii_are_unchanged() {
        assert_eq!([0.5, 4.5, 7.0, 31.0].map(size_class), [0.5, 4.5, 7.0, 31.0]);
        assert_eq!([4.001, 4.25, 4.251].map(size_class), [4.25, 4.25, 4.5]);
    }

    #[test]
    fn a_gap_of_two_diameters_stays_open_for_the_smallest_radius_in_a_class() {
        let (mut rng, radius) = (TestRng::new(12), 4.001);
        for _ in 0..60 {
            let (middle, along) =
                (rng.point(60.0) + 170.0, angle::direction(rng.between(0.0, 360.0)));
            let wall = |direction: Vec2| {
                Segment::new(middle + direction * 2.0 * radius, middle + direction * 900.0)
            };
            let ground = ground(400.0, [wall(along), wall(-along)]);
            let gate = Segment::point(middle + along.perp() * 100.0);
            let nav_route = ground.nav_route(radius, ground.grid_radius_for(radius), &[gate]);
            assert_eq!(nav_route.first_blocked_leg(&ground, middle - along.perp() * 100.0), None);
        }
    }

    #[test]
    fn the_grid_around_long_walls_is_no_finer_than_their_narrowest_gap_needs() {
        let grid_radius_for_gap = |gap: f32| {
            let wall = |row| Segment::new(vec2(500.0, row), vec2(19_500.0, row));
            ground(20_000.0, (0..20).map(|row| wall(1000.0 + row as f32 * gap)))
                .grid_radius_for(0.5)
        };
        assert_eq!([2.0, 9.0, 60.0].map(grid_radius_for_gap), [0.5, 2.0, 8.0]);
    }
}
