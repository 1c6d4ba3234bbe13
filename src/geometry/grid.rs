//! A uniform grid: the broad phase that finds the items near a rectangle or a line segment.
//!
//! The grid divides a rectangle into square cells. A point is stored in the cell that contains it,
//! and a segment in every cell that it passes near. Anything outside the rectangle is stored in the
//! nearest border cell, so nothing is ever lost.
//!
//! All the items are kept in one array, ordered by cell, row after row. A second array records
//! where each cell's items start. A counting sort builds both in linear time, which is cheap enough
//! to do for every troop in every tick. Because of the ordering, the items of adjacent cells in a
//! row form one contiguous slice, so a query reads just one slice for each row that it touches.
//!
//! Queries are conservative. They return every item in the cells that they touch, and the caller
//! applies the exact test.

use std::ops::Range;

use bevy::math::{Rect, UVec2, Vec2};

use super::Segment;

/// Extra padding for every segment, so that rounding never skips a cell that it barely touches.
const ROUNDING_MARGIN: f32 = 0.05;

/// A spatial index that stores items in square cells of equal size.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// Where the cells are. Their contents are in `items`.
    cells: CellLayout,
    /// The index in `items` at which each cell's items start, followed by the total number of
    /// items.
    starts: Vec<u32>,
    /// All the items, ordered by cell.
    items: Vec<T>,
    /// A scratch buffer for [`Grid::rebuild`], which holds the cell of each point. It is kept to
    /// avoid allocating on every call.
    point_cells: Vec<u32>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            cells: CellLayout::default(),
            starts: vec![0, 0],
            items: Vec::new(),
            point_cells: Vec::new(),
        }
    }
}

impl Grid<u32> {
    /// Replaces the grid's contents with the index of each of `points`, reusing its allocations.
    /// The new grid covers `bounds` with about `cell_count` cells.
    pub fn rebuild(&mut self, bounds: Rect, cell_count: usize, points: &[Vec2]) {
        let (cells, mut point_cells) =
            (CellLayout::new(bounds, cell_count), std::mem::take(&mut self.point_cells));
        point_cells.clear();
        point_cells.extend(points.iter().map(|&point| cells.index(point) as u32));
        self.cells = cells;
        self.sort_by_cell(point_cells.iter().zip(0..).map(|(&cell, index)| (cell as usize, index)));
        self.point_cells = point_cells;
    }
}

impl<T: Copy> Grid<T> {
    /// Builds a grid that covers `bounds` with about `cell_count` cells. Each of `lines` is a
    /// segment, a padding and an item, and the item is stored in every cell within that padding of
    /// the segment.
    pub fn from_segments(
        bounds: Rect,
        cell_count: usize,
        lines: impl Iterator<Item = (Segment, f32, T)>,
    ) -> Self {
        let cells = CellLayout::new(bounds, cell_count);
        let entries: Vec<_> = lines
            .flat_map(|(line, padding, item)| {
                cells.along(line, padding).flatten().map(move |cell| (cell, item))
            })
            .collect();
        let mut grid = Self { cells, ..Self::default() };
        grid.sort_by_cell(entries.iter().copied());
        grid
    }

    /// Fills `starts` and `items` from pairs of a cell index and an item, using a counting sort.
    fn sort_by_cell(&mut self, entries: impl Iterator<Item = (usize, T)> + Clone) {
        self.starts.clear();
        self.starts.resize(self.cells.count.element_product() as usize + 1, 0);
        entries.clone().for_each(|(cell, _)| self.starts[cell] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        match entries.clone().next() {
            Some((_, filler)) => self.items.resize(total as usize, filler),
            None => self.items.clear(),
        }
        entries.for_each(|(cell, item)| {
            self.starts[cell] -= 1;
            self.items[self.starts[cell] as usize] = item;
        });
    }

    /// Returns the items in all the cells that `area` touches, in no particular order. An item that
    /// is stored in several of those cells is repeated.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &T> {
        self.rows_within(area).flatten()
    }

    /// Returns the same items as [`Self::within`], as one slice for each row of cells.
    #[inline]
    pub fn rows_within(&self, area: Rect) -> impl Iterator<Item = &[T]> {
        self.cells.within(area).map(|cells| self.items_in(cells))
    }

    /// Returns the items in all the cells within `padding` of `line`, in no particular order. An
    /// item that is stored in several of those cells is repeated.
    #[inline]
    pub fn along(&self, line: Segment, padding: f32) -> impl Iterator<Item = &T> {
        self.cells.along(line, padding).flat_map(|cells| self.items_in(cells))
    }

    /// Returns the items of a range of consecutive cells.
    #[inline]
    fn items_in(&self, cells: Range<usize>) -> &[T] {
        &self.items[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}

impl Default for CellLayout {
    fn default() -> Self {
        Self::new(Rect::default(), 1)
    }
}

/// The position, size and number of a grid's cells. Cells are numbered row by row from the bottom
/// left.
#[derive(Clone, Copy, Debug)]
struct CellLayout {
    /// The bottom-left corner of the first cell.
    origin: Vec2,
    /// The side of one cell, in field units.
    cell_size: f32,
    /// The reciprocal of `cell_size`, stored to avoid a division.
    cells_per_unit: f32,
    /// The number of columns and rows.
    count: UVec2,
}

impl CellLayout {
    /// The minimum width of a cell. Smaller cells would only increase the number that a query
    /// visits.
    const MIN_CELL_SIZE: f32 = 16.0;

    /// Covers `bounds` with about `target_count` square cells.
    fn new(bounds: Rect, target_count: usize) -> Self {
        let size = bounds.size().max(Vec2::ONE);
        let target_count = target_count.max(1) as f32;
        let cell_size = (size.element_product() / target_count)
            .sqrt()
            .max(size.max_element() / target_count)
            .max(Self::MIN_CELL_SIZE);
        Self {
            origin: bounds.min,
            cell_size,
            cells_per_unit: cell_size.recip(),
            count: (size / cell_size).ceil().as_uvec2().max(UVec2::ONE),
        }
    }

    /// Rounds `coordinate`, which is measured in cells, down to an index in `0..count`. Exactly on
    /// the border between two cells, it may return either.
    #[inline]
    fn cell(coordinate: f32, count: u32) -> u32 {
        // Adding 2^23 to a float leaves the nearest whole number in its low bits, and subtracting
        // 0.5 first makes that round down. This takes half the time of a cast, which matters
        // because it runs for every troop in every tick.
        const ROUNDING_BIAS: f32 = 8_388_608.0;
        let shifted = if coordinate > 0.5 { coordinate - 0.5 } else { 0.0 };
        ((shifted + ROUNDING_BIAS).to_bits() - ROUNDING_BIAS.to_bits()).min(count - 1)
    }

    /// Returns the column that contains `x`, counting from 0, or the nearest if `x` is outside.
    #[inline]
    fn column(&self, x: f32) -> u32 {
        Self::cell((x - self.origin.x) * self.cells_per_unit, self.count.x)
    }

    /// Returns the row that contains `y`, counting from 0, or the nearest if `y` is outside.
    #[inline]
    fn row(&self, y: f32) -> u32 {
        Self::cell((y - self.origin.y) * self.cells_per_unit, self.count.y)
    }

    /// Returns the index of the cell that contains `point`.
    #[inline]
    fn index(&self, point: Vec2) -> usize {
        (self.row(point.y) * self.count.x + self.column(point.x)) as usize
    }

    /// Returns the indices of the cells in `row` between the x coordinates `left` and `right`.
    #[inline]
    fn row_range(&self, row: u32, left: f32, right: f32) -> Range<usize> {
        let first = row * self.count.x;
        (first + self.column(left)) as usize..(first + self.column(right) + 1) as usize
    }

    /// Returns the cells that `area` touches, as one range of indices for each row.
    #[inline]
    fn within(self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        (self.row(area.min.y)..self.row(area.max.y) + 1)
            .map(move |row| self.row_range(row, area.min.x, area.max.x))
    }

    /// Returns the cells within `padding` of a segment, as one range of indices for each row. Each
    /// range spans the x coordinates at which the segment enters and leaves the padded row.
    #[inline]
    fn along(self, Segment { a, b }: Segment, padding: f32) -> impl Iterator<Item = Range<usize>> {
        let padding = padding + ROUNDING_MARGIN;
        let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
        let (first, last) = (self.row(low.y - padding), self.row(high.y + padding));
        let is_horizontal = high.y - low.y < ROUNDING_MARGIN;
        let slope = (high.x - low.x) / (high.y - low.y);
        let x_at = move |y: f32| low.x + (y.max(low.y).min(high.y) - low.y) * slope;
        (first..last + 1).map(move |row| {
            let row_bottom = self.origin.y + row as f32 * self.cell_size;
            let entry_x =
                if row == first || is_horizontal { low.x } else { x_at(row_bottom - padding) };
            let exit_x = if row == last || is_horizontal {
                high.x
            } else {
                x_at(row_bottom + self.cell_size + padding)
            };
            self.row_range(row, entry_x.min(exit_x) - padding, entry_x.max(exit_x) + padding)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::test_rng::TestRng;

    #[test]
    fn queries_find_everything_that_a_brute_force_scan_finds() {
        let mut rng = TestRng::new(1);
        let mut grid = Grid::default();
        for round in 0..60 {
            // Some points lie outside the bounds.
            let points: Vec<Vec2> = (0..round * 7).map(|_| rng.point(700.0) - 100.0).collect();
            grid.rebuild(Rect::new(0.0, 0.0, 500.0, 400.0), 200, &points);
            let line = Segment::new(rng.point(700.0) - 100.0, rng.point(700.0) - 100.0);
            let padding = rng.between(0.0, 60.0);
            let along: Vec<_> = grid.along(line, padding).collect();
            let within: Vec<_> = grid.within(line.bounds()).collect();
            for (point, index) in points.iter().zip(0..) {
                assert!(line.distance(*point) > padding || along.contains(&&index));
                assert!(!line.bounds().contains(*point) || within.contains(&&index));
            }
        }
    }
}
