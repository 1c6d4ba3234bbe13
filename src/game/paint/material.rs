//! Helpers that the materials share: shader paths, blending, and the encoding of texels.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

/// Implements the two shader functions of `Material2d`, using one embedded file for both the vertex
/// and the fragment shader.
macro_rules! shaders_from {
    ($file:literal) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            let path = bevy::asset::embedded_path!($file);
            bevy::asset::AssetPath::from_path_buf(path).with_source("embedded").into()
        }

        fn fragment_shader() -> bevy::shader::ShaderRef {
            Self::vertex_shader()
        }
    };
}
pub(super) use shaders_from;

/// Implements the functions of `Material2d` that make a material blend by the given `BlendState`.
macro_rules! blended_by {
    ($blend:expr) => {
        fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
            bevy::sprite_render::AlphaMode2d::Blend
        }

        fn specialize(
            descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor,
            _: &bevy::mesh::MeshVertexBufferLayoutRef,
            _: bevy::sprite_render::Material2dKey<Self>,
        ) -> Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
            let targets = descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
            targets.flatten().for_each(|target| target.blend = Some($blend));
            Ok(())
        }
    };
}
pub(super) use blended_by;

/// Creates a texture with four bytes for each texel, which the shader reads with no sRGB
/// conversion.
pub(super) fn data_texture(size: UVec2, bytes: Vec<u8>) -> Image {
    Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    )
}

/// Packs four numbers from 0 to 1 into the bytes of a texel.
#[inline]
pub(super) fn to_bytes(values: Vec4) -> [u8; 4] {
    let scaled = values * 255.0 + 0.5;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
}

/// Maps the range -1 to 1 onto 0 to 1, in such a way that 0 is stored exactly in a byte.
/// `from_signed` in lighting.wgsl reverses it.
#[inline]
pub(super) fn to_unsigned(values: Vec2) -> Vec2 {
    (values * 127.0 + 128.0) / 255.0
}

/// Encodes a linear colour as its square root, which keeps dark colours precise as sRGB does, but
/// is cheaper to decode.
#[inline]
pub(super) fn to_stored_color(color: Vec3A) -> Vec3 {
    vec3(color.x.sqrt(), color.y.sqrt(), color.z.sqrt())
}
