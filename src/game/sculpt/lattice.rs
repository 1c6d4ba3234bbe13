//! The square cells that a picture divides part of the field into.

use std::ops::Range;

use bevy::prelude::*;

/// Cells are numbered row by row from the top-left one, as an image's texels are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// The top-left corner of the first cell.
    pub corner: Vec2,
    /// The side of a cell.
    pub step: f32,
    pub size: UVec2,
}

impl Lattice {
    pub fn covering(area: Rect, step: f32) -> Self {
        let size = (area.size() / step).ceil().as_uvec2().max(UVec2::ONE);
        Self { corner: vec2(area.min.x, area.max.y), step, size }
    }

    pub fn area(&self) -> Rect {
        Rect::from_corners(self.corner, self.point_at(self.size.as_vec2()))
    }

    pub fn cell_count(&self) -> usize {
        self.size.element_product() as usize
    }

    /// The column and row of every cell, in order.
    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |row| (0..size.x).map(move |column| uvec2(column, row)))
    }

    #[inline]
    pub fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    #[inline]
    pub fn centre(&self, cell: UVec2) -> Vec2 {
        self.point_at(vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5))
    }

    /// How many cells `point` is to the right of the corner, and below it.
    #[inline]
    pub fn locate(&self, point: Vec2) -> Vec2 {
        vec2((point.x - self.corner.x) / self.step, (self.corner.y - point.y) / self.step)
    }

    /// The inverse of [`Self::locate`].
    #[inline]
    fn point_at(&self, cells: Vec2) -> Vec2 {
        vec2(self.corner.x + cells.x * self.step, self.corner.y - cells.y * self.step)
    }

    /// The part of it that is in these rows.
    pub fn rows(&self, rows: Range<u32>) -> Self {
        let corner = self.point_at(vec2(0.0, rows.start as f32));
        Self { corner, size: uvec2(self.size.x, rows.len() as u32), ..*self }
    }

    /// The same area, with each cell cut into `parts` by `parts`.
    pub fn subdivided(&self, parts: u32) -> Self {
        Self { step: self.step / parts as f32, size: self.size * parts, ..*self }
    }
}
