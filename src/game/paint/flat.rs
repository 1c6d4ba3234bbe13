//! Opaque colour with no smooth edge, which is far cheaper to draw than a canvas's shapes.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};

use crate::geometry::Segment;

const FAR_AWAY: Vec2 = Vec2::splat(-1e9);

/// All motes or all threads.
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

    /// One physical pixel wide.
    pub fn thread(&mut self, line: Segment, color: Color) {
        for end in [line.a, line.b] {
            self.vertex(end, color.into());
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
        self.thread(Segment::point(FAR_AWAY), Color::NONE);
        Mesh::new(topology, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, std::mem::take(&mut self.places))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, std::mem::take(&mut self.colors))
    }
}
