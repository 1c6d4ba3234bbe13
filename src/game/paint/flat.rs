//! Opaque colour with no smooth edge, which is far cheaper to draw than a canvas's shapes.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};

const FAR_AWAY: Vec2 = Vec2::splat(-1e9);

/// All motes or all rectangles.
#[derive(Default)]
pub struct Flat {
    places: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
}

impl Flat {
    /// One physical pixel.
    #[inline]
    pub fn mote(&mut self, at: Vec2, color: LinearRgba) {
        self.vertex(at, color);
    }

    /// For the ground, whose material gives it its colour.
    pub fn rectangle(&mut self, Rect { min, max }: Rect) {
        for corner in [min, max.with_y(min.y), max, min, max, min.with_y(max.y)] {
            self.vertex(corner, LinearRgba::WHITE);
        }
    }

    #[inline]
    fn vertex(&mut self, at: Vec2, color: LinearRgba) {
        self.places.push([at.x, at.y, 0.0]);
        self.colors.push(color.to_f32_array());
    }

    /// Leaves it blank.
    pub(super) fn take_mesh(&mut self, topology: PrimitiveTopology) -> Mesh {
        // The renderer cannot hold a mesh with no vertices.
        self.rectangle(Rect::from_corners(FAR_AWAY, FAR_AWAY));
        Mesh::new(topology, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, std::mem::take(&mut self.places))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, std::mem::take(&mut self.colors))
    }
}
