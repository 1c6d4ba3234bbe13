//! The entities that draw one view of the field: a mesh for each layer, and a camera that renders
//! the light buffer before the view's own camera runs.

use bevy::{
    camera::{
        Hdr, RenderTarget,
        visibility::{NoFrustumCulling, RenderLayers},
    },
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::SystemParam,
    prelude::*,
    render::{render_resource::TextureFormat, storage::ShaderBuffer},
    sprite_render::Material2d,
};

use super::{
    Lighting, Lights, Overlays, Particles, Quality, ReliefTextures,
    batch::{self, InstanceBatch},
    figures::{FigureInstance, FigureMaterial},
    lighting::StageUniform,
    lights::LightMaterial,
    overlay::OverlayMaterial,
    particles::ParticleMaterial,
    relief::{NoiseTexture, ReliefMaterial},
};

/// Everything that a stage shows in one frame.
pub(super) struct Scene<'a> {
    /// The part of the field to draw.
    pub area: Rect,
    /// The size of one physical pixel, in field units.
    pub pixel: f32,
    pub quality: Quality,
    /// The light of the sky, and the animation clocks.
    pub lighting: Lighting,
    /// The baked land. With `None`, as in an icon, neither land nor lamplight is drawn.
    pub relief: Option<&'a ReliefTextures>,
    /// The cones and pools of light, as one mesh.
    pub lights: Lights,
    /// The figures, in drawing order.
    pub figures: &'a [FigureInstance],
    /// The colour and surface textures that the figures are drawn from.
    pub atlas: &'a [Handle<Image>; 2],
    pub particles: &'a Particles,
    /// The flat overlays.
    pub overlays: Overlays,
}

/// The commands and asset stores that are needed to spawn and update a [`Stage`].
#[derive(SystemParam)]
pub(super) struct StageAssets<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    buffers: ResMut<'w, Assets<ShaderBuffer>>,
    overlay_materials: ResMut<'w, Assets<OverlayMaterial>>,
    light_materials: ResMut<'w, Assets<LightMaterial>>,
    relief_materials: ResMut<'w, Assets<ReliefMaterial>>,
    figure_materials: ResMut<'w, Assets<FigureMaterial>>,
    particle_materials: ResMut<'w, Assets<ParticleMaterial>>,
    noise: ResMut<'w, NoiseTexture>,
}

/// The entities and asset handles that draw one view of the field.
pub(super) struct Stage {
    /// The parent of all the stage's entities. Despawning it removes the stage.
    pub root: Entity,
    /// The camera that renders the lights into `light_buffer`.
    light_camera: Entity,
    /// The texture in which the lamplight is summed.
    light_buffer: Handle<Image>,
    /// The mesh of all the lights, and its material.
    lights: (Handle<Mesh>, Handle<LightMaterial>),
    /// The quad on which the baked land is drawn, and its material.
    land: (Entity, Handle<ReliefMaterial>),
    /// Whether the land is visible and the light camera is active.
    has_land: bool,
    /// The instanced mesh of all the figures, and its material.
    figures: (InstanceBatch, Handle<FigureMaterial>),
    /// The particles under the figures, and then those over them.
    particles: [(InstanceBatch, Handle<ParticleMaterial>); 2],
    /// The overlays under the figures, and then those over them.
    overlays: [Handle<Mesh>; 2],
}

/// Returns a camera that draws a render layer into `image`, on a transparent background.
pub(super) fn offscreen_camera(image: Handle<Image>, layer: usize) -> impl Bundle {
    // A stage's lights are on the layer after its view's, and must be drawn first.
    let camera = Camera { order: -(layer as isize), clear_color: Color::NONE.into(), ..default() };
    let no_post_processing = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    (Camera2d, camera, no_post_processing, RenderTarget::from(image), RenderLayers::layer(layer))
}

/// Returns the components that draw `mesh` with `material` on a render layer, at the depth `z`.
fn mesh_layer<M: Material2d>(
    mesh: &Handle<Mesh>,
    material: &Handle<M>,
    layer: usize,
    z: f32,
) -> impl Bundle + use<M> {
    let (mesh, material) = (Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()));
    (mesh, material, RenderLayers::layer(layer), Transform::from_xyz(0.0, 0.0, z), NoFrustumCulling)
}

/// Creates the HDR render target in which the lights are summed.
fn new_light_buffer(size: UVec2) -> Image {
    Image::new_target_texture(size.x, size.y, TextureFormat::Rgba16Float, None)
}

impl Stage {
    /// Spawns a stage that a camera on the render layer `layer` can see. The next layer is used for
    /// its lights. Its assets are only reserved here, and [`Self::show`] fills them.
    pub fn spawn(assets: &mut StageAssets, layer: usize) -> Self {
        let batch = || InstanceBatch::new(&assets.meshes, &assets.buffers);
        let lights = (assets.meshes.reserve_handle(), assets.light_materials.reserve_handle());
        let figures = (batch(), assets.figure_materials.reserve_handle());
        let particles = [(); 2].map(|()| (batch(), assets.particle_materials.reserve_handle()));
        let overlays = [(); 2].map(|()| assets.meshes.reserve_handle());
        let (quad, relief) =
            (assets.meshes.add(batch::quad_mesh(1)), assets.relief_materials.reserve_handle());
        let (overlay_material, light_buffer) = (
            assets.overlay_materials.add(OverlayMaterial {}),
            assets.images.add(new_light_buffer(UVec2::ONE)),
        );

        let layers = children![
            mesh_layer(&lights.0, &lights.1, layer + 1, 0.0),
            mesh_layer(&particles[0].0.mesh, &particles[0].1, layer, 1.0),
            mesh_layer(&overlays[0], &overlay_material, layer, 2.0),
            mesh_layer(&figures.0.mesh, &figures.1, layer, 3.0),
            mesh_layer(&particles[1].0.mesh, &particles[1].1, layer, 4.0),
            mesh_layer(&overlays[1], &overlay_material, layer, 5.0),
        ];
        let commands = &mut assets.commands;
        let root = commands.spawn((Transform::default(), Visibility::default(), layers)).id();
        let land = commands.spawn((
            mesh_layer(&quad, &relief, layer, 0.0),
            Visibility::Hidden,
            ChildOf(root),
        ));
        let land = (land.id(), relief);
        let camera = offscreen_camera(light_buffer.clone(), layer + 1);
        let light_camera = commands.spawn((camera, Hdr, ChildOf(root))).id();
        let mut stage = Self {
            root,
            light_camera,
            light_buffer,
            lights,
            land,
            has_land: true,
            figures,
            particles,
            overlays,
        };
        stage.set_land_visible(commands, false);
        stage
    }

    /// Uploads `scene` into the stage's assets, replacing what it showed before.
    pub fn show(&mut self, assets: &mut StageAssets, scene: Scene) -> Result {
        let Scene { area, pixel, lighting, .. } = scene;
        let uniform = StageUniform { lighting, area: Vec4::from((area.min, area.size())), pixel };
        let light_buffer = || self.light_buffer.clone();

        if let Some(relief) = scene.relief {
            let size = (area.size() / scene.lights.texel_size).round().as_uvec2().max(UVec2::ONE);
            if assets.images.get(&self.light_buffer).is_none_or(|image| image.size() != size) {
                assets.images.insert(&self.light_buffer, self::new_light_buffer(size))?;
            }
            let noise = assets.noise.get_or_create(&mut assets.images);
            let material =
                ReliefMaterial::new(uniform, light_buffer(), noise, relief, scene.quality);
            assets.relief_materials.insert(&self.land.1, material)?;
        }
        assets.meshes.insert(&self.lights.0, scene.lights.into_mesh())?;
        assets.light_materials.insert(&self.lights.1, LightMaterial { stage: uniform })?;

        let ((batch, material), [colors, surfaces]) = (&mut self.figures, scene.atlas.clone());
        batch.upload(scene.figures, &mut assets.meshes, &mut assets.buffers)?;
        let instances = batch.buffer.clone();
        let figures = FigureMaterial {
            stage: uniform,
            light_buffer: light_buffer(),
            instances,
            colors,
            surfaces,
        };
        assets.figure_materials.insert(&*material, figures)?;

        let lists = [&scene.particles.ground, &scene.particles.air];
        for ((batch, material), list) in self.particles.iter_mut().zip(lists) {
            batch.upload(list, &mut assets.meshes, &mut assets.buffers)?;
            let instances = batch.buffer.clone();
            let particles =
                ParticleMaterial { stage: uniform, light_buffer: light_buffer(), instances };
            assets.particle_materials.insert(&*material, particles)?;
        }
        for (mesh, canvas) in self.overlays.iter().zip([scene.overlays.ground, scene.overlays.top])
        {
            assets.meshes.insert(mesh, canvas.into_mesh())?;
        }
        self.set_land_visible(&mut assets.commands, scene.relief.is_some());
        Ok(())
    }

    /// Shows or hides the land, and runs the light camera only while there is land to light.
    fn set_land_visible(&mut self, commands: &mut Commands, is_shown: bool) {
        if std::mem::replace(&mut self.has_land, is_shown) != is_shown {
            let visibility = if is_shown { Visibility::Inherited } else { Visibility::Hidden };
            commands.entity(self.land.0).insert(visibility);
            let mut camera = commands.entity(self.light_camera);
            camera.entry::<Camera>().and_modify(move |mut camera| camera.is_active = is_shown);
        }
    }
}
