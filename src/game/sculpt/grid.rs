//! A grid of square cells over part of the field, with one cell for each texel of an image.

use std::ops::Range;

use bevy::prelude::*;

/// A rectangle of the field divided into square cells. Cells are numbered row by row from the top
/// left, like an image's texels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexelGrid {
    /// The position on the field of the top-left corner of the first cell.
    pub top_left: Vec2,
    /// The side of a cell, in field units.
    pub cell_size: f32,
    /// The number of columns and rows.
    pub size: UVec2,
}

impl TexelGrid {
    /// Returns the smallest grid that starts at the top left of `area` and covers all of it. It has
    /// at least one cell.
    pub fn covering(area: Rect, cell_size: f32) -> Self {
        let size = (area.size() / cell_size).ceil().as_uvec2().max(UVec2::ONE);
        Self { top_left: vec2(area.min.x, area.max.y), cell_size, size }
    }

    /// Returns the rectangle of the field that the grid covers.
    pub fn area(&self) -> Rect {
        Rect::from_corners(self.top_left, self.field_position(self.size.as_vec2()))
    }

    pub fn cell_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// Iterates over the column and row of every cell, in index order.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |row| (0..size.x).map(move |column| uvec2(column, row)))
    }

    /// Returns the index of `cell` in a row-by-row array.
    #[inline]
    pub fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    /// Returns the position on the field of the centre of `cell`.
    #[inline]
    pub fn centre(&self, cell: UVec2) -> Vec2 {
        self.field_position(vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5))
    }

    /// Converts a position on the field to grid coordinates: how many cells it lies to the right of
    /// the top-left corner, and how many below.
    #[inline]
    pub fn grid_position(&self, point: Vec2) -> Vec2 {
        vec2(
            (point.x - self.top_left.x) / self.cell_size,
            (self.top_left.y - point.y) / self.cell_size,
        )
    }

    /// Converts grid coordinates to a position on the field. This is the inverse of
    /// [`Self::grid_position`].
    #[inline]
    fn field_position(&self, cells: Vec2) -> Vec2 {
        vec2(self.top_left.x + cells.x * self.cell_size, self.top_left.y - cells.y * self.cell_size)
    }

    /// Returns the part of the grid that consists of the given `rows`.
    pub fn rows(&self, rows: Range<u32>) -> Self {
        let top_left = self.field_position(vec2(0.0, rows.start as f32));
        Self { top_left, size: uvec2(self.size.x, rows.len() as u32), ..*self }
    }

    /// Returns a grid over the same area, with each cell cut into `parts` by `parts` smaller cells.
    pub fn subdivided(&self, parts: u32) -> Self {
        Self { cell_size: self.cell_size / parts as f32, size: self.size * parts, ..*self }
    }
}
