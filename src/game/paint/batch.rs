//! Draws any number of instances in one draw call. The mesh is a list of identical quads that is
//! rebuilt only when its capacity changes, and the vertex shader looks up the instance for each
//! quad in a storage buffer.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::storage::ShaderBuffer,
};
use bytemuck::Pod;

/// A batch's capacity is a multiple of this, so that small changes do not rebuild its mesh.
const MIN_CAPACITY: usize = 64;

/// The mesh and the storage buffer for one instanced draw call.
pub(super) struct InstanceBatch {
    /// A mesh with one quad for each instance that there is room for.
    pub mesh: Handle<Mesh>,
    /// The storage buffer that holds the data of each instance.
    pub buffer: Handle<ShaderBuffer>,
    /// How many instances the mesh and the buffer have room for.
    capacity: usize,
}

impl InstanceBatch {
    /// Reserves the two handles. Their assets do not exist until the first [`Self::upload`].
    pub fn new(meshes: &Assets<Mesh>, buffers: &Assets<ShaderBuffer>) -> Self {
        Self { mesh: meshes.reserve_handle(), buffer: buffers.reserve_handle(), capacity: 0 }
    }

    /// Uploads `instances`, and resizes the mesh if it is too small or far too large. Spare
    /// capacity is filled with zeros, which the shader must draw as nothing.
    pub fn upload<T: Pod>(
        &mut self,
        instances: &[T],
        meshes: &mut Assets<Mesh>,
        buffers: &mut Assets<ShaderBuffer>,
    ) -> Result {
        let new_capacity = (instances.len() + instances.len() / 4).next_multiple_of(MIN_CAPACITY);
        let new_capacity = new_capacity.max(MIN_CAPACITY);
        if instances.len() > self.capacity || self.capacity == 0 || 3 * new_capacity < self.capacity
        {
            self.capacity = new_capacity;
            meshes.insert(&self.mesh, quad_mesh(new_capacity))?;
        }
        let mut bytes = bytemuck::cast_slice(instances).to_vec();
        bytes.resize(self.capacity * size_of::<T>(), 0);
        let asset_usage = RenderAssetUsages::RENDER_WORLD;
        buffers
            .insert(&self.buffer, ShaderBuffer { data: Some(bytes), asset_usage, ..default() })?;
        Ok(())
    }
}

/// Builds a mesh of `count` quads. The position of each vertex holds its corner, from -1 to 1 in x
/// and y, and the index of its instance in z.
pub(super) fn quad_mesh(count: usize) -> Mesh {
    let corners = |quad| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| [x, y, quad as f32])
    };
    let indices =
        (0..count as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            Vec::from_iter((0..count).flat_map(corners)),
        )
        .with_inserted_indices(Indices::U32(indices.collect()))
}
