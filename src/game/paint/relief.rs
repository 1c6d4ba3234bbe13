//! The baked land as textures, and the material that lights it.

use bevy::{
    asset::embedded_asset,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    mesh::MeshVertexBufferLayoutRef,
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    sprite_render::{Material2d, Material2dKey, Material2dPlugin},
};

use super::{
    Quality,
    lighting::StageUniform,
    material::{data_texture, shaders_from, to_bytes, to_stored_color, to_unsigned},
};
use crate::game::sculpt::{Lattice, noise};

/// The furthest that a texel can look for its light, in grains.
const FURTHEST_FOOT: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "relief.wgsl");
    app.add_plugins(Material2dPlugin::<ReliefMaterial>::default());
}

/// All that the shader needs to light one texel of the land.
pub struct ReliefTexel {
    /// Linear, and already darkened where little of the sky can reach.
    pub color: Vec3A,
    pub normal: Vec3A,
    /// From the texel to the point of the ground whose lamplight it takes, in grains.
    pub to_foot: Vec2,
    /// How much moonlight and sunlight it catches, from 0 to 2.
    pub moon: f32,
    pub sun: f32,
    /// These three run from 0 to 1.
    pub wetness: f32,
    pub mist: f32,
    pub glow: f32,
}

impl ReliefTexel {
    /// Its texel in each of the three textures.
    #[inline]
    pub fn encode(&self) -> [[u8; 4]; 3] {
        // The square root keeps short offsets precise.
        let root = |offset: f32| (offset.abs() / FURTHEST_FOOT).min(1.0).sqrt().copysign(offset);
        let foot = to_unsigned(vec2(root(self.to_foot.x), root(self.to_foot.y)));
        [
            to_bytes(to_stored_color(self.color).extend(self.wetness)),
            to_bytes(Vec4::from((to_unsigned(self.normal.xy()), foot))),
            to_bytes(vec4(self.moon / 2.0, self.sun / 2.0, self.mist, self.glow)),
        ]
    }
}

/// A baked picture of part of the land.
pub struct Relief {
    pub lattice: Lattice,
    /// Field units in one unit of the scenery's design.
    pub grain: f32,
    /// Each has one part of [`ReliefTexel::encode`] for every cell.
    pub layers: [Vec<[u8; 4]>; 3],
}

/// A [`Relief`] that has been handed to the renderer.
#[derive(Clone, Default)]
pub struct ReliefTextures {
    pub area: Rect,
    grain: f32,
    layers: [Handle<Image>; 3],
}

impl Relief {
    pub fn upload(self, images: &mut Assets<Image>) -> ReliefTextures {
        let Self { lattice, grain, layers } = self;
        let layers = layers.map(|it| images.add(data_texture(lattice.size, it.into_flattened())));
        ReliefTextures { area: lattice.area(), grain, layers }
    }
}

/// The noise that mist and ripples drift by. Each channel is a different part of the same table.
pub(super) fn noise_texture() -> Image {
    let count = noise::TABLE.len();
    let shifts = [0, count / 2 + 77, count / 4 + 150, 0];
    let texel = |index| Vec4::from(shifts.map(|shift| noise::TABLE[(index + shift) % count]));
    let bytes = (0..count).flat_map(|index| to_bytes(texel(index) / 6.0 + 0.5));
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    let image = data_texture(UVec2::splat(noise::SIDE as u32), bytes.collect());
    Image { sampler: ImageSampler::Descriptor(sampler), ..image }
}

#[derive(ShaderType, Clone, Copy)]
struct Patch {
    /// The least corner of the baked area, and its size.
    area: Vec4,
    grain: f32,
    furthest_foot: f32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Quality)]
pub(super) struct ReliefMaterial {
    #[uniform(0)]
    stage: StageUniform,
    #[texture(1)]
    #[sampler(2)]
    light_buffer: Handle<Image>,
    #[uniform(3)]
    patch: Patch,
    #[texture(4)]
    colors: Handle<Image>,
    #[texture(5)]
    forms: Handle<Image>,
    #[texture(6)]
    shades: Handle<Image>,
    #[texture(7)]
    #[sampler(8)]
    noise: Handle<Image>,
    quality: Quality,
}

impl ReliefMaterial {
    pub fn new(
        stage: StageUniform,
        light_buffer: Handle<Image>,
        noise: Handle<Image>,
        relief: &ReliefTextures,
        quality: Quality,
    ) -> Self {
        let ([colors, forms, shades], grain) = (relief.layers.clone(), relief.grain);
        let area = Vec4::from((relief.area.min, relief.area.size()));
        let patch = Patch { area, grain, furthest_foot: FURTHEST_FOOT * grain };
        Self { stage, light_buffer, patch, colors, forms, shades, noise, quality }
    }
}

impl From<&ReliefMaterial> for Quality {
    fn from(material: &ReliefMaterial) -> Self {
        material.quality
    }
}

impl Material2d for ReliefMaterial {
    shaders_from!("relief.wgsl");

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment
            && key.bind_group_data == Quality::Full
        {
            fragment.shader_defs.push("FULL".into());
        }
        Ok(())
    }
}
