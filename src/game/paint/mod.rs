//! How the field is drawn: every shape goes into one of four meshes, so that a frame is four draw
//! calls however many troops there are.

mod canvas;
pub mod glyph;
mod raster;

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    camera::visibility::NoFrustumCulling,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

pub use self::canvas::{Canvas, Ring};
use super::{Frame, camera::Fit};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins(Material2dPlugin::<Ink>::default())
        .init_resource::<Paint>()
        .add_systems(Startup, spawn_layers)
        .add_systems(
            Update,
            (sharpen.before(Frame::Draw).after(Frame::Follow), upload.in_set(Frame::Show)),
        );
}

/// The layers, from the bottom up. Within one, what is painted later lies on top.
#[derive(Resource, Default)]
pub struct Paint {
    /// Kept until it is painted again.
    pub ground: Canvas,
    /// Painted afresh in every frame.
    pub light: Canvas,
    /// Kept until it is painted again.
    pub solid: Canvas,
    /// Painted afresh in every frame.
    pub top: Canvas,
}

#[derive(Component, Clone, Copy)]
enum Layer {
    Ground,
    Light,
    Solid,
    Top,
}

/// Needs no data of its own: each vertex says what shape it is part of.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Ink {}

impl Material2d for Ink {
    fn vertex_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("ink.wgsl")).with_source("embedded").into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn spawn_layers(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut inks: ResMut<Assets<Ink>>,
) {
    let ink = inks.add(Ink {});
    for layer in [Layer::Ground, Layer::Light, Layer::Solid, Layer::Top] {
        let mesh = Mesh2d(meshes.add(Canvas::default().take_mesh()));
        commands.spawn((
            layer,
            mesh,
            MeshMaterial2d(ink.clone()),
            Transform::from_xyz(0.0, 0.0, layer as u8 as f32),
            NoFrustumCulling,
        ));
    }
}

fn sharpen(paint: ResMut<Paint>, fit: Res<Fit>) {
    let Paint { ground, light, solid, top } = paint.into_inner();
    for canvas in [ground, light, solid, top] {
        canvas.pixel = fit.units(1.0);
        canvas.softness = fit.units(fit.density.recip());
    }
}

fn upload(
    layers: Query<(&Layer, &Mesh2d)>,
    mut paint: ResMut<Paint>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (layer, mesh) in &layers {
        let (canvas, is_kept) = match layer {
            Layer::Ground => (&mut paint.ground, true),
            Layer::Light => (&mut paint.light, false),
            Layer::Solid => (&mut paint.solid, true),
            Layer::Top => (&mut paint.top, false),
        };
        if !(is_kept && canvas.is_blank()) {
            meshes.insert(&mesh.0, canvas.take_mesh())?;
        }
    }
    Ok(())
}
