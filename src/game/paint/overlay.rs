//! Overlays: the routes, handles and other flat marks that are drawn unlit over the land.

use bevy::{
    asset::embedded_asset,
    prelude::*,
    render::render_resource::AsBindGroup,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{Canvas, material::shaders_from};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "overlay.wgsl");
    app.add_plugins(Material2dPlugin::<OverlayMaterial>::default()).init_resource::<Overlays>();
}

/// The overlays of one frame, on two canvases. Within a canvas, later shapes are drawn on top.
#[derive(Resource, Default)]
pub struct Overlays {
    /// The canvas that is drawn under the figures.
    pub ground: Canvas,
    /// The canvas that is drawn over everything else on the field.
    pub top: Canvas,
}

impl Overlays {
    /// Creates two blank canvases. The arguments are those of [`Canvas::new`].
    pub fn new(pixel: f32, edge_width: f32) -> Self {
        Self { ground: Canvas::new(pixel, edge_width), top: Canvas::new(pixel, edge_width) }
    }
}

/// The material that draws a [`Canvas`]. It has no bindings, because each vertex describes the
/// shape that it belongs to.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct OverlayMaterial {}

impl Material2d for OverlayMaterial {
    shaders_from!("overlay.wgsl");

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
