//! A software depth buffer, which finds the solid that is visible in each cell of a grid.

use bevy::prelude::*;

use super::{Solid, TexelGrid};

/// Records the nearest solid in each cell of a grid, and the height at which it was hit.
pub struct DepthBuffer<'a> {
    pub grid: TexelGrid,
    /// How far up the screen one unit of height moves a point. With 0, the view is straight down.
    shear: f32,
    /// The height of the visible point in each cell. Height serves as depth: of two points in one
    /// cell, the higher is nearer to the viewer.
    pub heights: Vec<f32>,
    /// The solid that is visible in each cell, or `None` where there is none.
    solids: Vec<Option<&'a Solid>>,
}

impl<'a> DepthBuffer<'a> {
    /// Creates an empty buffer that hides everything below the height `floor`. A `shear` of 0 looks
    /// straight down.
    pub fn new(grid: TexelGrid, shear: f32, floor: f32) -> Self {
        let count = grid.cell_count();
        Self { grid, shear, heights: vec![floor; count], solids: vec![None; count] }
    }

    /// Rasterises `solids` into the buffer, keeping the nearest in each cell.
    pub fn draw(&mut self, solids: impl IntoIterator<Item = &'a Solid>) {
        for solid in solids {
            solid.rasterize(&self.grid, self.shear, |index, height| {
                if height > self.heights[index] {
                    (self.heights[index], self.solids[index]) = (height, Some(solid));
                }
            });
        }
    }

    /// Returns the solid that is visible in `cell`, if any, and the visible point on its surface.
    #[inline]
    pub fn visible_solid(&self, cell: UVec2) -> Option<(&'a Solid, Vec3A)> {
        let index = self.grid.index(cell);
        let solid = self.solids[index]?;
        let (position, height) = (self.grid.centre(cell), self.heights[index]);
        Some((solid, vec3a(position.x, position.y - self.shear * height, height)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::sculpt::{HEIGHT_SHEAR, Model, Shape, Surface};

    #[test]
    fn the_base_of_a_tower_stays_in_place_and_its_top_shifts_up_the_screen() {
        let mut model = Model::default();
        model.add_standing(
            Shape::BOX,
            vec3(50.0, 30.0, 0.0),
            vec2(10.0, 5.0),
            40.0,
            Surface::new(Vec3::ONE),
        );
        let grid = TexelGrid::covering(Rect::new(0.0, 0.0, 100.0, 100.0), 1.0);
        let mut buffer = DepthBuffer::new(grid, HEIGHT_SHEAR, 0.0);
        buffer.draw(&model.solids);
        let normal_at = |x, y| {
            let (solid, point) = buffer.visible_solid(grid.grid_position(vec2(x, y)).as_uvec2())?;
            Some(solid.sample(point).normal)
        };
        let top = 35.0 + 40.0 * HEIGHT_SHEAR;
        assert_eq!(normal_at(50.0, 25.5), Some(Vec3A::NEG_Y));
        assert_eq!(normal_at(50.0, top - 1.0), Some(Vec3A::Z));
        for (x, y) in [(50.0, 24.5), (39.5, 40.0), (60.5, 40.0), (50.0, top + 1.0)] {
            assert_eq!(normal_at(x, y), None, "at {x}, {y}");
        }
    }
}
