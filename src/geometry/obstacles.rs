//! A set of obstacles with a spatial index, used for both line-of-sight and movement queries.

use bevy::math::{Rect, Vec2};
use fixedbitset::FixedBitSet;

use super::{Capsule, Grid, Segment};

/// An immutable set of capsules, indexed by a grid so that those near a point or a line can be
/// found quickly.
#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    shapes: Vec<Capsule>,
    /// A spatial index of positions in `shapes`.
    grid: Grid<u32>,
}

impl Obstacles {
    /// Builds a spatial index of `shapes`, which keep their order.
    pub fn new(shapes: Vec<Capsule>) -> Self {
        let bounds =
            shapes.iter().map(|shape| shape.bounds()).reduce(|total, next| total.union(next));
        // A large shape is stored in many cells, so the more the shapes overlap, the coarser the
        // grid is made.
        let bounds = bounds.unwrap_or_default();
        let covered_area: f32 = shapes.iter().map(|shape| 4.0 * shape.radius * shape.radius).sum();
        let overlap = (covered_area / bounds.size().element_product().max(1.0)).max(1.0);
        let cell_count = (4.0 * shapes.len() as f32 / overlap) as usize;
        let lines = shapes.iter().zip(0..).map(|(shape, index)| (shape.core, shape.radius, index));
        Self { grid: Grid::from_segments(bounds, cell_count, lines), shapes }
    }

    pub fn shapes(&self) -> &[Capsule] {
        &self.shapes
    }

    /// Returns every shape that may touch `area`, and possibly some that do not. Each appears once,
    /// in the order in which it was given to [`Self::new`].
    pub fn within(&self, area: Rect) -> impl Iterator<Item = Capsule> + use<'_> {
        let mut found: Vec<u32> = Vec::new();
        // Sorting is the quicker way to remove duplicates from a short list, and a bit set from a
        // long one.
        if self.max_count_within(area) < 64 + self.shapes.len() / 64 {
            found.extend(self.grid.within(area));
            found.sort_unstable();
            found.dedup();
        } else {
            let mut is_found = FixedBitSet::with_capacity(self.shapes.len());
            self.grid.within(area).for_each(|&index| is_found.insert(index as usize));
            found.extend(is_found.ones().map(|index| index as u32));
        }
        found.into_iter().map(|index| self.shapes[index as usize])
    }

    /// Returns an upper bound on the number of shapes that touch `area`. It is cheap, and estimates
    /// the work that [`Self::within`] would do.
    pub fn max_count_within(&self, area: Rect) -> usize {
        self.grid.rows_within(area).map(<[u32]>::len).sum()
    }

    /// Returns every shape within `padding` of `line`, and possibly some that are further away. A
    /// shape may be repeated.
    #[inline]
    pub fn along(&self, line: Segment, padding: f32) -> impl Iterator<Item = &Capsule> {
        self.grid.along(line, padding).map(|&index| &self.shapes[index as usize])
    }

    /// Returns every shape within `radius` of `point`, and possibly some that are further away. A
    /// shape may be repeated.
    #[inline]
    pub fn around(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &Capsule> {
        self.indices_around(point, radius).map(|index| &self.shapes[index as usize])
    }

    /// Returns the indices in [`Self::shapes`] of the shapes that [`Self::around`] returns.
    #[inline]
    pub(super) fn indices_around(&self, point: Vec2, radius: f32) -> impl Iterator<Item = u32> {
        self.grid.within(Rect { min: point - radius, max: point + radius }).copied()
    }

    /// Returns the distance from `point` to the nearest shape, capped at `max_distance`. It is
    /// negative inside a shape.
    pub fn clearance(&self, point: Vec2, max_distance: f32) -> f32 {
        self.around(point, max_distance)
            .fold(max_distance, |nearest, shape| nearest.min(shape.distance(point)))
    }

    /// Returns whether a disc of `radius` can move along `line` without overlapping any shape.
    pub fn is_clear(&self, line: Segment, radius: f32) -> bool {
        self.along(line, radius).all(|shape| shape.core.keeps_distance(line, shape.radius + radius))
    }

    /// Sweeps a disc of `radius` from `from` along the unit vector `direction`, and returns how far
    /// it travels before it touches a shape, capped at `max_distance`.
    pub fn cast(&self, from: Vec2, direction: Vec2, radius: f32, max_distance: f32) -> f32 {
        self.along(Segment::new(from, from + direction * max_distance), radius)
            .filter_map(|shape| shape.cast(from, direction, radius))
            .fold(max_distance, f32::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{angle, test_rng::TestRng};

    #[test]
    fn a_cast_stops_at_the_first_contact_found_by_small_steps() {
        let mut rng = TestRng::new(2);
        let mut hit_count = 0;
        for _ in 0..300 {
            let obstacles = Obstacles::new(rng.scene(400.0, 12, 5));
            let (from, direction) = (rng.point(400.0), angle::direction(rng.between(0.0, 360.0)));
            let clearance_at = |point| {
                obstacles
                    .shapes()
                    .iter()
                    .map(|shape| shape.distance(point))
                    .fold(f32::MAX, f32::min)
            };
            if clearance_at(from) <= 5.0 {
                continue;
            }
            let travel = obstacles.cast(from, direction, 5.0, 150.0);
            assert!(
                Segment::new(from, from + direction * travel)
                    .samples(0.5)
                    .all(|point| clearance_at(point) > 4.99)
            );
            if travel < 150.0 {
                assert!(clearance_at(from + direction * travel) < 5.01);
                hit_count += 1;
            }
        }
        assert!(hit_count > 50);
    }
}
