//! The material that shows the land: dim and blue by night, and in its true colours in a cone.

use bevy::{
    asset::{AssetPath, RenderAssetUsages, embedded_asset, embedded_path},
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::raster::Raster;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "lighting.wgsl");
    app.add_plugins(Material2dPlugin::<Lit>::default())
        .init_resource::<Lighting>()
        .init_resource::<LandTexture>()
        .add_systems(PostUpdate, update_materials.before(bevy::asset::AssetEventSystems));
}

#[derive(Resource, ShaderType, Clone, Copy, Default, PartialEq)]
pub struct Lighting {
    /// The top-left corner of the land's texture, and the way to the opposite one, in field units.
    corner: Vec2,
    size: Vec2,
    /// What the night multiplies the land's colours by.
    pub moon: Vec3,
    /// What a cone multiplies them by, so that each region is warm in it and snow does not glare.
    pub exposure: Vec3,
    /// From 0 by night to 1 at sunrise.
    pub dawn: f32,
    /// Seconds, for the glints on water.
    pub time: f32,
}

impl Lighting {
    /// Says what part of the field the [`LandTexture`] shows.
    pub fn cover(&mut self, area: Rect) {
        (self.corner, self.size) = (vec2(area.min.x, area.max.y), area.size() * vec2(1.0, -1.0));
    }

    /// The rule of lighting.wgsl, for a still picture by night. `light` is premultiplied.
    pub fn shade(&self, land: Vec4, light: Vec4) -> Vec3 {
        let color = land.xyz();
        let grey = Vec3::splat(color.dot(vec3(0.3, 0.55, 0.15)));
        let night = grey.lerp(color, 0.4) * self.moon;
        let (water, bleached) =
            (color * vec3(2.0, 2.3, 3.0), grey.lerp(color, 0.9) * self.exposure);
        let lit = water.lerp(bleached, land.w) + 0.33 * vec3(1.0, 0.72, 0.3);
        night * (1.0 - light.w) + lit * light.xyz()
    }
}

#[derive(Resource, Default, PartialEq)]
pub struct LandTexture(pub Handle<Image>);

impl LandTexture {
    /// `land` has true colours, with an alpha of 0 on water. They are stored as square roots, which
    /// keep the darks as sRGB does and are cheaper to undo.
    pub fn encode(land: &Raster) -> Image {
        let bytes = land.texels.iter().flat_map(|texel| {
            let root = texel.xyz().map(f32::sqrt).extend(texel.w);
            (root * 255.0 + 0.5).to_array().map(|channel| channel as u8)
        });
        Image::new(
            Extent3d { width: land.size.x, height: land.size.y, depth_or_array_layers: 1 },
            TextureDimension::D2,
            bytes.collect(),
            TextureFormat::Rgba8Unorm,
            RenderAssetUsages::RENDER_WORLD,
        )
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Lit {
    #[uniform(0)]
    lighting: Lighting,
    #[texture(1)]
    #[sampler(2)]
    land: Handle<Image>,
    alpha_mode: AlphaMode2d,
}

impl Lit {
    pub fn new(alpha_mode: AlphaMode2d) -> Self {
        Self { lighting: default(), land: default(), alpha_mode }
    }
}

impl Material2d for Lit {
    fn vertex_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("lighting.wgsl")).with_source("embedded").into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        self.alpha_mode
    }
}

fn update_materials(
    layers: Query<&MeshMaterial2d<Lit>>,
    lighting: Res<Lighting>,
    land: Res<LandTexture>,
    mut materials: ResMut<Assets<Lit>>,
) {
    for layer in &layers {
        if let Some(mut material) = materials.get_mut(layer) {
            (material.lighting, material.land) = (*lighting, land.0.clone());
        }
    }
}
