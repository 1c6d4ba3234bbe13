//! How the field is drawn: everything goes into one of a few meshes, a draw call each, however many
//! troops there are.

mod canvas;
mod flat;
pub mod glyph;
mod pass;
mod raster;

use bevy::{
    asset::{AssetEventSystems, AssetPath, embedded_asset, embedded_path},
    camera::visibility::NoFrustumCulling,
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin},
};

pub use self::{
    canvas::{Canvas, Ring},
    flat::Flat,
    pass::Direct,
};
use super::{Frame, camera::Fit};

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "ink.wgsl");
    app.add_plugins((Material2dPlugin::<Ink>::default(), pass::plugin))
        .init_resource::<Paint>()
        .add_systems(Startup, spawn_layers)
        .add_systems(Update, sharpen.before(Frame::Draw).after(Frame::Follow))
        .add_systems(PostUpdate, upload.in_set(Upload).before(AssetEventSystems));
}

/// Paintings become meshes.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Upload;

/// The layers, from the bottom up. Within one, what is painted later lies on top. `contours`,
/// `ground` and `solid` are kept until they are painted again; the rest last for one frame.
#[derive(Resource, Default)]
pub struct Paint {
    /// Threads.
    pub contours: Flat,
    pub ground: Canvas,
    pub light: Canvas,
    pub solid: Canvas,
    /// Motes.
    pub dust: Flat,
    pub top: Canvas,
    /// Slabs.
    pub backing: Flat,
    /// Discs that round off the slabs of cards.
    pub corners: Canvas,
}

#[derive(Component, Clone, Copy)]
enum Layer {
    Contours,
    Ground,
    Light,
    Solid,
    Dust,
    Top,
    Backing,
    Corners,
}

impl Paint {
    fn take_mesh(&mut self, layer: Layer) -> Mesh {
        match layer {
            Layer::Contours => self.contours.take_mesh(PrimitiveTopology::LineList),
            Layer::Ground => self.ground.take_mesh(),
            Layer::Light => self.light.take_mesh(),
            Layer::Solid => self.solid.take_mesh(),
            Layer::Dust => self.dust.take_mesh(PrimitiveTopology::PointList),
            Layer::Top => self.top.take_mesh(),
            Layer::Backing => self.backing.take_mesh(PrimitiveTopology::TriangleList),
            Layer::Corners => self.corners.take_mesh(),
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

    /// The layers are drawn in order, so no depth is needed, and a [`Flat`] needs no blending.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        mesh: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.depth_stencil = None;
        let targets =
            pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten();
        for target in targets.filter(|_| !mesh.0.contains(Mesh::ATTRIBUTE_NORMAL)) {
            target.blend = None;
        }
        Ok(())
    }
}

fn spawn_layers(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut inks: ResMut<Assets<Ink>>,
) {
    use Layer::*;
    let ink = inks.add(Ink {});
    for layer in [Contours, Ground, Light, Solid, Dust, Top, Backing, Corners] {
        commands.spawn((
            layer,
            Mesh2d(meshes.add(Paint::default().take_mesh(layer))),
            MeshMaterial2d(ink.clone()),
            Transform::from_xyz(0.0, 0.0, layer as u8 as f32),
            NoFrustumCulling,
        ));
    }
}

fn sharpen(paint: ResMut<Paint>, fit: Res<Fit>) {
    let Paint { ground, light, solid, top, corners, .. } = paint.into_inner();
    for canvas in [ground, light, solid, top, corners] {
        canvas.pixel = fit.units(1.0);
        canvas.softness = (fit.density * fit.scale).recip();
    }
}

fn upload(
    layers: Query<(&Layer, &Mesh2d)>,
    mut paint: ResMut<Paint>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let is_map_new = !paint.solid.is_blank();
    for (&layer, mesh) in &layers {
        let is_kept =
            matches!(layer, Layer::Contours | Layer::Ground | Layer::Solid) && !is_map_new;
        if !is_kept {
            meshes.insert(&mesh.0, paint.take_mesh(layer))?;
        }
    }
    Ok(())
}
