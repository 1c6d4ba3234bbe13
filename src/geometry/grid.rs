//! A uniform grid that finds what lies near a box or a line.

use std::ops::Range;

use bevy::math::{Rect, UVec2, Vec2};

use super::Segment;

/// Widens every line a little, so that rounding never skips a cell that it grazes.
const GRAZE: f32 = 0.05;

/// Items sorted by cell, row after row, so that a run of cells in a row is one slice.
/// Whatever lies outside the bounds belongs to the nearest border cell.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    cells: Cells,
    /// Where each cell's items begin, and at the end their count.
    starts: Vec<u32>,
    items: Vec<T>,
    /// The cell of each point, kept for its memory.
    filed: Vec<u32>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { cells: Cells::default(), starts: vec![0, 0], items: Vec::new(), filed: Vec::new() }
    }
}

impl Grid<u32> {
    /// Replaces the contents with the index of each of `points`, reusing the memory.
    pub fn refill(&mut self, bounds: Rect, cell_count: usize, points: &[Vec2]) {
        let (cells, mut filed) = (Cells::new(bounds, cell_count), std::mem::take(&mut self.filed));
        filed.clear();
        filed.extend(points.iter().map(|&point| cells.index(point) as u32));
        self.cells = cells;
        self.sort(filed.iter().zip(0..).map(|(&cell, index)| (cell as usize, index)));
        self.filed = filed;
    }
}

impl<T: Copy> Grid<T> {
    /// Files each item under every cell within `pad` of its line, in about `cell_count` cells.
    pub fn of_lines(
        bounds: Rect,
        cell_count: usize,
        lines: impl Iterator<Item = (Segment, f32, T)>,
    ) -> Self {
        let cells = Cells::new(bounds, cell_count);
        let filed: Vec<_> = lines
            .flat_map(|(line, pad, item)| {
                cells.along(line, pad).flatten().map(move |cell| (cell, item))
            })
            .collect();
        let mut grid = Self { cells, ..Self::default() };
        grid.sort(filed.iter().copied());
        grid
    }

    /// A counting sort by cell.
    fn sort(&mut self, filed: impl Iterator<Item = (usize, T)> + Clone) {
        self.starts.clear();
        self.starts.resize(self.cells.count.element_product() as usize + 1, 0);
        filed.clone().for_each(|(cell, _)| self.starts[cell] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        match filed.clone().next() {
            Some((_, filler)) => self.items.resize(total as usize, filler),
            None => self.items.clear(),
        }
        filed.for_each(|(cell, item)| {
            self.starts[cell] -= 1;
            self.items[self.starts[cell] as usize] = item;
        });
    }

    /// Everything in the cells that `area` touches, in no promised order. A line may repeat.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &T> {
        self.rows_within(area).flatten()
    }

    /// The same, as a slice for each row of cells.
    #[inline]
    pub fn rows_within(&self, area: Rect) -> impl Iterator<Item = &[T]> {
        self.cells.within(area).map(|run| self.run(run))
    }

    /// Everything in the cells within `pad` of `line`, in no promised order. A line may repeat.
    #[inline]
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = &T> {
        self.cells.along(line, pad).flat_map(|run| self.run(run))
    }

    #[inline]
    fn run(&self, cells: Range<usize>) -> &[T] {
        &self.items[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::new(Rect::default(), 1)
    }
}

/// How a grid divides the plane.
#[derive(Clone, Copy, Debug)]
struct Cells {
    origin: Vec2,
    side: f32,
    per_unit: f32,
    count: UVec2,
}

impl Cells {
    /// Smaller cells than this only add to the number that a query visits.
    const MIN_SIDE: f32 = 16.0;

    fn new(bounds: Rect, wanted: usize) -> Self {
        let size = bounds.size().max(Vec2::ONE);
        let wanted = wanted.max(1) as f32;
        let side = (size.element_product() / wanted)
            .sqrt()
            .max(size.max_element() / wanted)
            .max(Self::MIN_SIDE);
        Self {
            origin: bounds.min,
            side,
            per_unit: side.recip(),
            count: (size / side).ceil().as_uvec2().max(UVec2::ONE),
        }
    }

    /// Rounds `place` down to one of `count` cells. On a border it may give either.
    #[inline]
    fn cell(place: f32, count: u32) -> u32 {
        // Adding 2^23 leaves a float's nearest whole number in its low bits. That takes half the
        // time of a cast, and this runs for every troop in every tick.
        const SHIFT: f32 = 8_388_608.0;
        let inside = if place > 0.5 { place - 0.5 } else { 0.0 };
        ((inside + SHIFT).to_bits() - SHIFT.to_bits()).min(count - 1)
    }

    #[inline]
    fn column(&self, x: f32) -> u32 {
        Self::cell((x - self.origin.x) * self.per_unit, self.count.x)
    }

    #[inline]
    fn row(&self, y: f32) -> u32 {
        Self::cell((y - self.origin.y) * self.per_unit, self.count.y)
    }

    #[inline]
    fn index(&self, point: Vec2) -> usize {
        (self.row(point.y) * self.count.x + self.column(point.x)) as usize
    }

    #[inline]
    fn run(&self, row: u32, left: f32, right: f32) -> Range<usize> {
        let first = row * self.count.x;
        (first + self.column(left)) as usize..(first + self.column(right) + 1) as usize
    }

    #[inline]
    fn within(self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        (self.row(area.min.y)..self.row(area.max.y) + 1)
            .map(move |row| self.run(row, area.min.x, area.max.x))
    }

    #[inline]
    fn along(self, Segment { a, b }: Segment, pad: f32) -> impl Iterator<Item = Range<usize>> {
        let pad = pad + GRAZE;
        let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
        let (first, last) = (self.row(low.y - pad), self.row(high.y + pad));
        let is_level = high.y - low.y < GRAZE;
        let slope = (high.x - low.x) / (high.y - low.y);
        let x_at = move |y: f32| low.x + (y.max(low.y).min(high.y) - low.y) * slope;
        (first..last + 1).map(move |row| {
            let floor = self.origin.y + row as f32 * self.side;
            let enters = if row == first || is_level { low.x } else { x_at(floor - pad) };
            let leaves =
                if row == last || is_level { high.x } else { x_at(floor + self.side + pad) };
            self.run(row, enters.min(leaves) - pad, enters.max(leaves) + pad)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::samples::Dice;

    #[test]
    fn queries_miss_nothing_that_a_full_scan_finds() {
        let mut dice = Dice::new(1);
        let mut grid = Grid::default();
        for round in 0..60 {
            // Some points lie outside the bounds.
            let points: Vec<Vec2> = (0..round * 7).map(|_| dice.point(700.0) - 100.0).collect();
            grid.refill(Rect::new(0.0, 0.0, 500.0, 400.0), 200, &points);
            let line = Segment::new(dice.point(700.0) - 100.0, dice.point(700.0) - 100.0);
            let pad = dice.between(0.0, 60.0);
            let along: Vec<_> = grid.along(line, pad).collect();
            let within: Vec<_> = grid.within(line.bounds()).collect();
            for (point, index) in points.iter().zip(0..) {
                assert!(line.distance(*point) > pad || along.contains(&&index));
                assert!(!line.bounds().contains(*point) || within.contains(&&index));
            }
        }
    }
}
