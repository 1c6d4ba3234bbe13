//! A set of capsules, indexed for the questions that sight and feet ask.

use bevy::math::{Rect, Vec2};
use fixedbitset::FixedBitSet;

use super::{Capsule, Grid, Segment};

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    shapes: Vec<Capsule>,
    grid: Grid<u32>,
}

impl Obstacles {
    pub fn new(shapes: Vec<Capsule>) -> Self {
        let bounds = shapes.iter().map(|shape| shape.bounds()).reduce(|all, one| all.union(one));
        // Large shapes are filed under many cells each, so they get a coarser grid.
        let bounds = bounds.unwrap_or_default();
        let cover: f32 = shapes.iter().map(|shape| 4.0 * shape.radius * shape.radius).sum();
        let layers = (cover / bounds.size().element_product().max(1.0)).max(1.0);
        let cell_count = (4.0 * shapes.len() as f32 / layers) as usize;
        let lines = shapes.iter().zip(0..).map(|(shape, index)| (shape.core, shape.radius, index));
        Self { grid: Grid::of_lines(bounds, cell_count, lines), shapes }
    }

    pub fn shapes(&self) -> &[Capsule] {
        &self.shapes
    }

    /// Every shape that may touch `area`, once each and in the order given.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = Capsule> + use<'_> {
        let mut found: Vec<u32> = Vec::new();
        if self.crowd(area) < 64 + self.shapes.len() / 64 {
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

    /// At least as many shapes as may touch `area`: a measure of the work of listing them.
    pub fn crowd(&self, area: Rect) -> usize {
        self.grid.rows_within(area).map(<[u32]>::len).sum()
    }

    /// Every shape that may lie within `pad` of `line`. Some come more than once.
    #[inline]
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = &Capsule> {
        self.grid.along(line, pad).map(|&index| &self.shapes[index as usize])
    }

    /// Every shape that may lie within `reach` of `point`. Some come more than once.
    #[inline]
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Capsule> {
        self.indices_around(point, reach).map(|index| &self.shapes[index as usize])
    }

    #[inline]
    pub(super) fn indices_around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = u32> {
        self.grid.within(Rect { min: point - reach, max: point + reach }).copied()
    }

    /// The distance from `point` to the nearest shape, or `limit` if that is less.
    pub fn clearance(&self, point: Vec2, limit: f32) -> f32 {
        self.around(point, limit).fold(limit, |least, shape| least.min(shape.distance(point)))
    }

    /// Whether a disc of `radius` can travel `line` without overlapping anything.
    pub fn is_clear(&self, line: Segment, radius: f32) -> bool {
        self.along(line, radius).all(|shape| shape.core.gap(line) >= shape.radius + radius)
    }

    /// How far, up to `limit`, a disc of `radius` gets from `from` along the unit vector `ahead`.
    pub fn cast(&self, from: Vec2, ahead: Vec2, radius: f32, limit: f32) -> f32 {
        self.along(Segment::new(from, from + ahead * limit), radius)
            .filter_map(|shape| shape.cast(from, ahead, radius))
            .fold(limit, f32::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{angle, samples::Dice};

    #[test]
    fn a_cast_stops_where_small_steps_first_touch() {
        let mut dice = Dice::new(2);
        let mut stopped = 0;
        for _ in 0..300 {
            let obstacles = Obstacles::new(dice.scene(400.0, 12, 5));
            let (from, ahead) = (dice.point(400.0), angle::direction(dice.between(0.0, 360.0)));
            let room = |at| {
                obstacles.shapes().iter().map(|shape| shape.distance(at)).fold(f32::MAX, f32::min)
            };
            if room(from) <= 5.0 {
                continue;
            }
            let travel = obstacles.cast(from, ahead, 5.0, 150.0);
            assert!(
                Segment::new(from, from + ahead * travel).samples(0.5).all(|at| room(at) > 4.99)
            );
            if travel < 150.0 {
                assert!(room(from + ahead * travel) < 5.01);
                stopped += 1;
            }
        }
        assert!(stopped > 50);
    }
}
