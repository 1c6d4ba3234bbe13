//! The relief, which is the baked land as a set of textures, and the material that lights it.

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
use crate::game::sculpt::{TexelGrid, noise};

/// The maximum offset from a texel to the point at which it samples the light buffer, in scenery
/// units.
const MAX_LIGHT_OFFSET: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "relief.wgsl");
    app.add_plugins(Material2dPlugin::<ReliefMaterial>::default()).init_resource::<NoiseTexture>();
}

/// Everything that the shader needs to light one texel of the land.
pub struct ReliefTexel {
    /// The linear colour, with ambient occlusion already applied.
    pub color: Vec3A,
    /// The unit normal of the surface, with z pointing up.
    pub normal: Vec3A,
    /// The offset from the texel to the point on the ground whose lamplight it uses, in scenery
    /// units.
    pub light_offset: Vec2,
    /// How much moonlight the texel gets, from 0 to 2.
    pub moonlight: f32,
    /// How much sunlight the texel gets, from 0 to 2.
    pub sunlight: f32,
    /// How much of the texel is water, from 0 to 1.
    pub wetness: f32,
    /// How thick the mist over the texel is, from 0 to 1.
    pub mist: f32,
    /// How much light the texel emits, from 0 to 1.
    pub glow: f32,
}

impl ReliefTexel {
    /// Packs the values into one texel for each of the three textures.
    #[inline]
    pub fn encode(&self) -> [[u8; 4]; 3] {
        // The square root keeps short offsets precise.
        let signed_root =
            |offset: f32| (offset.abs() / MAX_LIGHT_OFFSET).min(1.0).sqrt().copysign(offset);
        let encoded_offset =
            to_unsigned(vec2(signed_root(self.light_offset.x), signed_root(self.light_offset.y)));
        [
            to_bytes(to_stored_color(self.color).extend(self.wetness)),
            to_bytes(Vec4::from((to_unsigned(self.normal.xy()), encoded_offset))),
            to_bytes(vec4(self.moonlight / 2.0, self.sunlight / 2.0, self.mist, self.glow)),
        ]
    }
}

/// A baked picture of part of the land, not yet lit. It is what deferred shading calls a G-buffer.
pub struct Relief {
    /// The part of the field that was baked, and its division into texels.
    pub grid: TexelGrid,
    /// The size of a scenery unit, in field units. Scenery is modelled in these units, so that it
    /// can be enlarged when a big field is seen from far away.
    pub scenery_unit: f32,
    /// The texels of the three textures, as [`ReliefTexel::encode`] packs them, with one for each
    /// cell of the grid.
    pub layers: [Vec<[u8; 4]>; 3],
}

/// A [`Relief`] that has been uploaded as textures.
#[derive(Clone, Default)]
pub struct ReliefTextures {
    /// The part of the field that the textures cover.
    pub area: Rect,
    /// The size of a scenery unit, in field units.
    scenery_unit: f32,
    /// The three textures, whose texels [`ReliefTexel::encode`] packs.
    layers: [Handle<Image>; 3],
}

impl Relief {
    /// Adds the three layers to `images` as textures.
    pub fn upload(self, images: &mut Assets<Image>) -> ReliefTextures {
        let Self { grid, scenery_unit, layers } = self;
        let layers =
            layers.map(|layer| images.add(data_texture(grid.size, layer.into_flattened())));
        ReliefTextures { area: grid.area(), scenery_unit, layers }
    }
}

/// The noise texture that animates mist and ripples, which all stages share.
#[derive(Resource, Default)]
pub(super) struct NoiseTexture(Option<Handle<Image>>);

impl NoiseTexture {
    /// Returns the noise texture, adding it to `images` on the first call.
    pub fn get_or_create(&mut self, images: &mut Assets<Image>) -> Handle<Image> {
        self.0.get_or_insert_with(|| images.add(noise_image())).clone()
    }
}

/// Builds a tiling noise image. Each colour channel is a different part of the same noise table.
fn noise_image() -> Image {
    let count = noise::TABLE.len();
    let shifts = [0, count / 2 + 77, count / 4 + 150, 0];
    let texel = |index| Vec4::from(shifts.map(|shift| noise::TABLE[(index + shift) % count]));
    let bytes = (0..count).flat_map(|index| to_bytes(texel(index) / 6.0 + 0.5));
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    let image = data_texture(UVec2::splat(noise::TABLE_SIZE as u32), bytes.collect());
    Image { sampler: ImageSampler::Descriptor(sampler), ..image }
}

/// The uniform that tells the shader where the baked land lies, and at what scale.
#[derive(ShaderType, Clone, Copy)]
struct ReliefUniform {
    /// The minimum corner of the baked area, and its size.
    area: Vec4,
    /// The size of a scenery unit, in field units.
    scenery_unit: f32,
    /// [`MAX_LIGHT_OFFSET`] in field units.
    max_light_offset: f32,
}

/// The material that lights the baked land with the sky and the light buffer.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Quality)]
pub(super) struct ReliefMaterial {
    /// The lighting and the view.
    #[uniform(0)]
    stage: StageUniform,
    /// The texture in which the stage's lamplight is summed.
    #[texture(1)]
    #[sampler(2)]
    light_buffer: Handle<Image>,
    /// Where the baked land lies on the field, and its scale.
    #[uniform(3)]
    baked: ReliefUniform,
    /// Each texel's colour and wetness.
    #[texture(4)]
    colors: Handle<Image>,
    /// Each texel's normal, and the offset at which it samples the light buffer.
    #[texture(5)]
    surfaces: Handle<Image>,
    /// Each texel's moonlight, sunlight, mist and glow.
    #[texture(6)]
    skylight: Handle<Image>,
    /// The tiling noise that animates mist and ripples.
    #[texture(7)]
    #[sampler(8)]
    noise: Handle<Image>,
    /// Selects the full or the cheaper version of the shader.
    quality: Quality,
}

impl ReliefMaterial {
    /// Creates the material that draws `relief` under the lamplight in `light_buffer`. `noise` is
    /// the image of the shared [`NoiseTexture`].
    pub fn new(
        stage: StageUniform,
        light_buffer: Handle<Image>,
        noise: Handle<Image>,
        relief: &ReliefTextures,
        quality: Quality,
    ) -> Self {
        let ([colors, surfaces, skylight], scenery_unit) =
            (relief.layers.clone(), relief.scenery_unit);
        let area = Vec4::from((relief.area.min, relief.area.size()));
        let baked =
            ReliefUniform { area, scenery_unit, max_light_offset: MAX_LIGHT_OFFSET * scenery_unit };
        Self { stage, light_buffer, baked, colors, surfaces, skylight, noise, quality }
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
