//! The layers that are painted on, and the mesh and material that each becomes.

use bevy::{
    asset::{AssetEventSystems, AssetPath, embedded_asset, embedded_path},
    camera::visibility::NoFrustumCulling,
    mesh::PrimitiveTopology,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

use super::{canvas::Canvas, flat::Flat, lighting::Lit};
use crate::game::core::{FrameSystems, Viewport};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins(Material2dPlugin::<Ink>::default())
        .init_resource::<Paint>()
        .add_systems(Startup, spawn_layers)
        .configure_sets(
            Update,
            (PaintSystems::Battle, PaintSystems::Aids).chain().in_set(FrameSystems::Draw),
        )
        .add_systems(Update, scale_canvases.in_set(FrameSystems::Preview))
        .add_systems(PostUpdate, upload_layers.before(AssetEventSystems));
}

/// In this order, which within a layer is from the bottom up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PaintSystems {
    Battle,
    /// Ghosts, handles and other aids.
    Aids,
}

/// The layers, from the bottom up, at z = 0 to 5. Within one, what is painted later lies on top.
/// `solid` is kept until it is painted again; the rest last a frame.
#[derive(Resource, Default)]
pub struct Paint {
    /// The land by night.
    pub ground: Flat,
    /// Fans that show the land in its true colours, tinted by theirs. Only sight goes here.
    pub cones: Canvas,
    /// Marks on the ground, which walls cover.
    pub light: Canvas,
    pub solid: Canvas,
    /// Single pixels, for the troops of a swarm.
    pub dust: Flat,
    pub top: Canvas,
}

#[derive(Component, Clone, Copy)]
enum Layer {
    Ground,
    Cones,
    Light,
    Solid,
    Dust,
    Top,
}

impl Paint {
    fn take_mesh(&mut self, layer: Layer) -> Mesh {
        match layer {
            Layer::Ground => self.ground.take_mesh(PrimitiveTopology::TriangleList),
            Layer::Cones => self.cones.take_mesh(),
            Layer::Light => self.light.take_mesh(),
            Layer::Solid => self.solid.take_mesh(),
            Layer::Dust => self.dust.take_mesh(PrimitiveTopology::PointList),
            Layer::Top => self.top.take_mesh(),
        }
    }
}

/// Gives the shader no data: each vertex says what shape it is part of.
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
    mut lits: ResMut<Assets<Lit>>,
) {
    use Layer::*;
    let ink = inks.add(Ink {});
    for layer in [Ground, Cones, Light, Solid, Dust, Top] {
        let mut entity = commands.spawn((
            layer,
            Mesh2d(meshes.add(Paint::default().take_mesh(layer))),
            Transform::from_xyz(0.0, 0.0, layer as u8 as f32),
            NoFrustumCulling,
        ));
        match layer {
            Ground => entity.insert(MeshMaterial2d(lits.add(Lit::new(AlphaMode2d::Opaque)))),
            Cones => entity.insert(MeshMaterial2d(lits.add(Lit::new(AlphaMode2d::Blend)))),
            Light | Solid | Dust | Top => entity.insert(MeshMaterial2d(ink.clone())),
        };
    }
}

fn scale_canvases(paint: ResMut<Paint>, viewport: Res<Viewport>) {
    let Paint { cones, light, solid, top, .. } = paint.into_inner();
    for canvas in [cones, light, solid, top] {
        canvas.pixel = viewport.units(1.0);
        canvas.softness = (viewport.density * viewport.scale).recip();
    }
}

fn upload_layers(
    layers: Query<(&Layer, &Mesh2d)>,
    mut paint: ResMut<Paint>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let is_map_new = !paint.solid.is_blank();
    for (&layer, mesh) in &layers {
        if is_map_new || !matches!(layer, Layer::Solid) {
            meshes.insert(&mesh.0, paint.take_mesh(layer))?;
        }
    }
    Ok(())
}
