//! Draws any number of instances in one call. The mesh is a list of blank squares that is built once,
//! and the vertex shader looks up each square's instance in a storage buffer.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::storage::ShaderBuffer,
};
use bytemuck::Pod;

const MIN_CAPACITY: usize = 64;

pub(super) struct Batch {
    pub mesh: Handle<Mesh>,
    pub buffer: Handle<ShaderBuffer>,
    /// How many instances the mesh and the buffer have room for.
    capacity: usize,
}

impl Batch {
    pub fn new(meshes: &Assets<Mesh>, buffers: &Assets<ShaderBuffer>) -> Self {
        Self { mesh: meshes.reserve_handle(), buffer: buffers.reserve_handle(), capacity: 0 }
    }

    /// The spare room is filled with zeros, which the shader must draw as nothing.
    pub fn fill<T: Pod>(
        &mut self,
        instances: &[T],
        meshes: &mut Assets<Mesh>,
        buffers: &mut Assets<ShaderBuffer>,
    ) -> Result {
        let wanted = (instances.len() + instances.len() / 4).next_multiple_of(MIN_CAPACITY);
        let wanted = wanted.max(MIN_CAPACITY);
        if instances.len() > self.capacity || self.capacity == 0 || 3 * wanted < self.capacity {
            self.capacity = wanted;
            meshes.insert(&self.mesh, squares(wanted))?;
        }
        let mut bytes = bytemuck::cast_slice(instances).to_vec();
        bytes.resize(self.capacity * size_of::<T>(), 0);
        let asset_usage = RenderAssetUsages::RENDER_WORLD;
        buffers
            .insert(&self.buffer, ShaderBuffer { data: Some(bytes), asset_usage, ..default() })?;
        Ok(())
    }
}

/// Each vertex is a corner from -1 to 1, and the index of its instance.
pub(super) fn squares(count: usize) -> Mesh {
    let corners =
        |nth| [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| [x, y, nth as f32]);
    let indices = (0..count as u32).flat_map(|nth| [0, 1, 2, 0, 2, 3].map(|it| 4 * nth + it));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter((0..count).flat_map(corners)),
        )
        .with_inserted_indices(Indices::U32(indices.collect()))
}
