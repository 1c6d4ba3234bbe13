//! Finds which solid is seen in each cell of a picture.

use bevy::prelude::*;

use super::{Lattice, Solid};

pub struct DepthBuffer<'a> {
    pub lattice: Lattice,
    lean: f32,
    /// For each cell, the height of what is seen there. The higher of two things is the nearer.
    pub heights: Vec<f32>,
    solids: Vec<Option<&'a Solid>>,
}

impl<'a> DepthBuffer<'a> {
    /// Nothing below `floor` is seen. A `lean` of 0 looks straight down.
    pub fn new(lattice: Lattice, lean: f32, floor: f32) -> Self {
        let count = lattice.cell_count();
        Self { lattice, lean, heights: vec![floor; count], solids: vec![None; count] }
    }

    pub fn draw(&mut self, solids: impl IntoIterator<Item = &'a Solid>) {
        for solid in solids {
            solid.rasterize(&self.lattice, self.lean, |index, height| {
                if height > self.heights[index] {
                    (self.heights[index], self.solids[index]) = (height, Some(solid));
                }
            });
        }
    }

    /// The solid that is seen in `cell`, and the point of it.
    #[inline]
    pub fn seen(&self, cell: UVec2) -> Option<(&'a Solid, Vec3A)> {
        let index = self.lattice.index(cell);
        let solid = self.solids[index]?;
        let (at, height) = (self.lattice.centre(cell), self.heights[index]);
        Some((solid, vec3a(at.x, at.y - self.lean * height, height)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::sculpt::{LEAN, Model, Shape, Surface};

    #[test]
    fn a_tower_keeps_its_foot_in_place_and_leans_up_the_screen() {
        let mut model = Model::default();
        model.stand(
            Shape::BOX,
            vec3(50.0, 30.0, 0.0),
            vec2(10.0, 5.0),
            40.0,
            Surface::new(Vec3::ONE),
        );
        let lattice = Lattice::covering(Rect::new(0.0, 0.0, 100.0, 100.0), 1.0);
        let mut buffer = DepthBuffer::new(lattice, LEAN, 0.0);
        buffer.draw(&model.solids);
        let normal_at = |x, y| {
            let (solid, point) = buffer.seen(lattice.locate(vec2(x, y)).as_uvec2())?;
            Some(solid.sample(point).normal)
        };
        let top = 35.0 + 40.0 * LEAN;
        assert_eq!(normal_at(50.0, 25.5), Some(Vec3A::NEG_Y));
        assert_eq!(normal_at(50.0, top - 1.0), Some(Vec3A::Z));
        for (x, y) in [(50.0, 24.5), (39.5, 40.0), (60.5, 40.0), (50.0, top + 1.0)] {
            assert_eq!(normal_at(x, y), None, "at {x}, {y}");
        }
    }
}
