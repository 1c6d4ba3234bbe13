//! A list of points, indexed by place.

use bevy::math::{Rect, Vec2};

use super::Grid;

const POINTS_PER_CELL: usize = 2;

pub struct Scatter {
    points: Vec<Vec2>,
    grid: Grid<u32>,
}

impl Scatter {
    pub fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let (points, mut grid): (Vec<_>, _) = (points.collect(), Grid::default());
        let first = Rect::from_center_size(points.first().copied().unwrap_or_default(), Vec2::ZERO);
        let bounds = points.iter().fold(first, |bounds, &point| bounds.union_point(point));
        grid.refill(bounds, points.len() / POINTS_PER_CELL, &points);
        Self { points, grid }
    }

    /// The index and place of each point within `reach` of `centre`, or a hair more, in no promised
    /// order.
    #[inline]
    pub fn near(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = (usize, Vec2)> {
        let reach = 1.001 * reach + 0.01;
        self.grid
            .within(Rect { min: centre - reach, max: centre + reach })
            .map(|&index| (index as usize, self.points[index as usize]))
            .filter(move |(_, point)| point.distance_squared(centre) <= reach * reach)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::samples::Dice;

    #[test]
    fn it_finds_what_a_full_scan_does() {
        let mut dice = Dice::new(13);
        for count in 0..80 {
            let points: Vec<_> = (0..count).map(|_| dice.point(500.0)).collect();
            let (centre, reach) = (dice.point(700.0) - 100.0, dice.between(0.0, 400.0));
            let found: Vec<_> = Scatter::new(points.iter().copied()).near(centre, reach).collect();
            for (index, &point) in points.iter().enumerate() {
                let (is_found, spare) =
                    (found.contains(&(index, point)), reach - point.distance(centre));
                assert!(if is_found { spare > -0.5 } else { spare < 0.0 });
            }
        }
    }
}
