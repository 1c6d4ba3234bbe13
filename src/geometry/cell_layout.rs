//! The square cells of a [`Grid`](super::Grid), and which of them a point, box or segment touches.

use std::ops::Range;

use bevy::math::{Rect, UVec2, Vec2};

use super::Segment;

/// Extra padding for every segment, so that rounding never skips a cell that it barely touches.
const ROUNDING_MARGIN: f32 = 0.05;

/// The position, size and number of a grid's cells. Cells are numbered row by row from the bottom
/// left.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellLayout {
    /// The bottom-left corner of the first cell.
    origin: Vec2,
    /// The side of one cell, in field units.
    cell_size: f32,
    /// The reciprocal of `cell_size`, stored to avoid a division.
    cells_per_unit: f32,
    /// The number of columns and rows.
    count: UVec2,
}

impl Default for CellLayout {
    fn default() -> Self {
        Self::new(Rect::default(), 1)
    }
}

impl CellLayout {
    /// The minimum width of a cell. Smaller cells would only increase the number that a query
    /// visits.
    const MIN_CELL_SIZE: f32 = 16.0;

    /// Covers `bounds` with about `target_count` square cells.
    pub fn new(bounds: Rect, target_count: usize) -> Self {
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

    /// Returns the number of cells.
    pub fn len(&self) -> usize {
        self.count.element_product() as usize
    }

    /// Returns the middle of the cell with this index.
    pub fn centre(&self, index: usize) -> Vec2 {
        let cell = UVec2::new(index as u32 % self.count.x, index as u32 / self.count.x);
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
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
    pub fn index(&self, point: Vec2) -> usize {
        (self.row(point.y) * self.count.x + self.column(point.x)) as usize
    }

    /// Returns the indices of the cells in `row` between the x coordinates `left` and `right`.
    #[inline(always)]
    fn row_range(&self, row: u32, left: f32, right: f32) -> Range<usize> {
        let first = row * self.count.x;
        (first + self.column(left)) as usize..(first + self.column(right) + 1) as usize
    }

    /// Returns the cells that `area` touches, as one range of indices for each row.
    #[inline]
    pub fn within(self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        (self.row(area.min.y)..self.row(area.max.y) + 1)
            .map(move |row| self.row_range(row, area.min.x, area.max.x))
    }

    /// Returns the cells within `padding` of a segment, as one range of indices for each row. Each
    /// range spans the x coordinates at which the segment enters and leaves the padded row.
    #[inline]
    pub fn along(
        self,
        Segment { a, b }: Segment,
        padding: f32,
    ) -> impl Iterator<Item = Range<usize>> {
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
