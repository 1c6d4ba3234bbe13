//! A uniform grid: the broad phase that finds the items near a rectangle or a line segment.
//!
//! The grid divides a rectangle into square cells. A point is stored in the cell that contains it,
//! and a segment in every cell that it passes near. Anything outside the rectangle is stored in the
//! nearest border cell, so nothing is ever lost.
//!
//! Each cell is one of the grid's [`Buckets`], row after row. They are cheap enough to fill with
//! every troop in every tick, and a query reads just one slice for each row that it touches.
//!
//! Queries are conservative. They return every item in the cells that they touch, and the caller
//! applies the exact test.

use bevy::math::{Rect, Vec2};

use super::{Buckets, Segment, cell_layout::CellLayout};

/// A spatial index that stores items in square cells of equal size.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// Where the cells are. Their contents are in `items`.
    cells: CellLayout,
    /// The items of each cell.
    items: Buckets<T>,
    /// A scratch buffer for [`Grid::rebuild`], which holds the cell of each point. It is kept to
    /// avoid allocating on every call.
    point_cells: Vec<u32>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { cells: CellLayout::default(), items: Buckets::default(), point_cells: Vec::new() }
    }
}

impl Grid<u32> {
    /// Replaces the grid's contents with the index of each of `points`, reusing its allocations.
    /// The new grid covers `bounds` with about `cell_count` cells.
    pub fn rebuild(&mut self, bounds: Rect, cell_count: usize, points: &[Vec2]) {
        let cells = CellLayout::new(bounds, cell_count);
        self.point_cells.clear();
        self.point_cells.extend(points.iter().map(|&point| cells.index(point) as u32));
        let entries = self.point_cells.iter().zip(0..).map(|(&cell, index)| (cell as usize, index));
        self.items.refill(cells.len(), entries);
        self.cells = cells;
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
        Self::from_entries(cells, &entries)
    }

    /// Builds a grid from pairs of a cell's index and an item.
    pub(super) fn from_entries(cells: CellLayout, entries: &[(usize, T)]) -> Self {
        let items = Buckets::new(cells.len(), entries.iter().copied());
        Self { cells, items, point_cells: Vec::new() }
    }

    /// Returns the items in the cell that contains `point`.
    #[inline]
    pub fn at(&self, point: Vec2) -> &[T] {
        self.items.get(self.cells.index(point))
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
        self.cells.within(area).map(|cells| self.items.span(cells))
    }

    /// Returns the items in all the cells within `padding` of `line`, in no particular order. An
    /// item that is stored in several of those cells is repeated.
    #[inline]
    pub fn along(&self, line: Segment, padding: f32) -> impl Iterator<Item = &T> {
        self.cells.along(line, padding).flat_map(|cells| self.items.span(cells))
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
