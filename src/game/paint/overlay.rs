//! Overlays: the routes, handles and other flat marks that are drawn unlit over the land.

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::AsBindGroup,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{Canvas, material::shaders_from};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins(Material2dPlugin::<Ink>::default()).init_resource::<Paint>();
}

/// The overlays of one frame. Within a canvas, what is painted later lies on top.
#[derive(Resource, Default)]
pub struct Paint {
    /// Under the figures.
    pub ground: Canvas,
    /// Over everything else on the field.
    pub top: Canvas,
}

impl Paint {
    /// Blank. The two sizes are those of [`Canvas`].
    pub fn new(pixel: f32, softness: f32) -> Self {
        Self { ground: Canvas::new(pixel, softness), top: Canvas::new(pixel, softness) }
    }
}

/// Gives the shader no data: each vertex says what shape it is part of.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Ink {}

impl Material2d for Ink {
    shaders_from!("ink.wgsl");

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
