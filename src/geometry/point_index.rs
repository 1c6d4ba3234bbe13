//! A spatial index over a fixed list of points.

use bevy::math::{Rect, Vec2};

use super::Grid;

/// The average number of points in a cell of the grid, which balances the cells that a query visits
/// against the points that it tests.
const POINTS_PER_CELL: usize = 2;

/// An immutable list of points that can quickly find those within a circle.
pub struct PointIndex {
    points: Vec<Vec2>,
    /// A spatial index of positions in `points`.
    grid: Grid<u32>,
}

impl PointIndex {
    /// Builds a spatial index of `points`. Queries identify each by its place in this sequence.
    pub fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let (points, mut grid): (Vec<_>, _) = (points.collect(), Grid::default());
        let first = Rect::from_center_size(points.first().copied().unwrap_or_default(), Vec2::ZERO);
        let bounds = points.iter().fold(first, |bounds, &point| bounds.union_point(point));
        grid.rebuild(bounds, points.len() / POINTS_PER_CELL, &points);
        Self { points, grid }
    }

    /// Returns the index and position of each point within `radius` of `centre`, in no particular
    /// order. To allow for rounding, points very slightly further away may be included.
    #[inline]
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = (usize, Vec2)> {
        let radius = 1.001 * radius + 0.01;
        self.grid
            .within(Rect { min: centre - radius, max: centre + radius })
            .map(|&index| (index as usize, self.points[index as usize]))
            .filter(move |(_, point)| point.distance_squared(centre) <= radius * radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::test_rng::TestRng;

    #[test]
    fn near_matches_a_brute_force_scan() {
        let mut rng = TestRng::new(13);
        for count in 0..80 {
            let points: Vec<_> = (0..count).map(|_| rng.point(500.0)).collect();
            let (centre, radius) = (rng.point(700.0) - 100.0, rng.between(0.0, 400.0));
            let found: Vec<_> =
                PointIndex::new(points.iter().copied()).near(centre, radius).collect();
            for (index, &point) in points.iter().enumerate() {
                let (is_found, slack) =
                    (found.contains(&(index, point)), radius - point.distance(centre));
                assert!(if is_found { slack > -0.5 } else { slack < 0.0 });
            }
        }
    }
}
