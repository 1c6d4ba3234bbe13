//! Renders still pictures, such as thumbnails and icons, with the renderer that draws the field.
//! Each picture gets its own stage and camera for a few frames, after which its image keeps the
//! result.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use bevy::{
    camera::ScalingMode,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, TextureFormat, TextureUsages},
        renderer::RenderDevice,
    },
    window::RequestRedraw,
};

use super::{
    Figure, Lighting, Lights, Overlays, Particles, Quality, Relief,
    atlas::Atlas,
    figures::{self, FigureInstance},
    stage::{Scene, Stage, StageAssets, offscreen_camera},
};
use crate::game::core::FrameSystems;

/// The maximum number of pictures that are rendered at the same time.
const MAX_ACTIVE_PICTURES: usize = 12;
/// The number of frames that a picture's stage is kept. Its assets take a few frames to reach the
/// renderer, which itself runs a frame behind.
const FRAMES_PER_PICTURE: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let studio = Studio::default();
    let complete_frames = studio.complete_frames.clone();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let count_frame = move |pipelines: Res<PipelineCache>| {
            let is_complete = pipelines.waiting_pipelines().next().is_none();
            complete_frames.fetch_add(is_complete.into(), Ordering::Relaxed);
        };
        renderer.add_systems(Render, count_frame.in_set(RenderSystems::Cleanup));
    }
    let draw = draw_pictures.after(FrameSystems::SyncUi).run_if(resource_exists::<RenderDevice>);
    app.insert_resource(studio).add_systems(Update, draw);
}

/// A description of everything in a still picture, for the [`Studio`] to render. It can be built on
/// any thread.
pub struct Picture {
    /// The part of the field that the picture shows.
    area: Rect,
    /// The size of the image, in pixels.
    size: UVec2,
    /// The light of the sky, and the animation clocks.
    pub lighting: Lighting,
    /// The baked land. With `None`, as in an icon, neither land nor lamplight is drawn.
    pub relief: Option<Relief>,
    /// The cones and pools of lamplight.
    pub lights: Lights,
    pub particles: Particles,
    /// The flat overlays.
    pub overlays: Overlays,
    /// The figure instances, and the two atlas textures that they are drawn from.
    figures: Option<(Vec<FigureInstance>, [Image; 2])>,
}

impl Picture {
    /// Creates a blank picture that shows `area` of the field in an image of `size` pixels.
    pub fn new(area: Rect, size: UVec2) -> Self {
        let pixel = area.width() / size.x as f32;
        Self {
            area,
            size,
            lighting: default(),
            relief: None,
            lights: Lights::with_texel_size(pixel),
            particles: default(),
            overlays: Overlays::new(pixel, pixel),
            figures: None,
        }
    }

    /// Returns the size of one pixel of the picture, in field units.
    pub fn pixel(&self) -> f32 {
        self.area.width() / self.size.x as f32
    }

    /// Sets the picture's figures, and bakes only the one sprite that each of them needs.
    pub fn set_figures(&mut self, figures: &[Figure]) {
        let sheet_key_of =
            |figure: &Figure| figure.sheet_key(self.pixel()).facing_only(figure.facing_degrees);
        let (atlas, textures) =
            Atlas::default().rebuilt(&Vec::from_iter(figures.iter().map(sheet_key_of)));
        self.figures = Some((figures::build_instances(figures, &atlas, sheet_key_of).0, textures));
    }
}

/// The queue of still pictures that are waiting to be rendered or are being rendered.
#[derive(Resource, Default)]
pub struct Studio {
    /// The pictures that have no slot yet, oldest first, each with the image to render it into.
    waiting: VecDeque<(Picture, Handle<Image>)>,
    /// The pictures that are being rendered. Each slot has its own pair of render layers.
    slots: [Option<ActivePicture>; MAX_ACTIVE_PICTURES],
    /// The number of frames that were rendered with no shader still compiling. The render world
    /// increments it.
    complete_frames: Arc<AtomicU32>,
}

/// A picture that is being rendered.
struct ActivePicture {
    /// The temporary entities that draw the picture.
    stage: Stage,
    /// The image that the picture is rendered into.
    image: Handle<Image>,
    /// The value of `Studio::complete_frames` when rendering began.
    start_frame: u32,
}

impl Studio {
    /// Queues `picture` for rendering and returns its image, which stays transparent until the
    /// picture is drawn a few frames later.
    pub fn request(&mut self, picture: Picture, images: &mut Assets<Image>) -> Handle<Image> {
        let UVec2 { x, y } = picture.size;
        let mut image = Image::new_target_texture(x, y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = images.add(image);
        self.waiting.push_back((picture, image.clone()));
        image
    }

    /// Returns whether any requested picture is not finished yet.
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || self.slots.iter().any(Option::is_some)
    }

    /// Returns whether the picture that was requested for `image` has been rendered.
    pub fn has_finished(&self, image: &Handle<Image>) -> bool {
        let in_progress = self.slots.iter().flatten().map(|active| &active.image);
        self.waiting.iter().map(|(_, image)| image).chain(in_progress).all(|other| other != image)
    }
}

/// Despawns the stages of finished pictures, and starts waiting pictures in the free slots.
fn draw_pictures(
    studio: ResMut<Studio>,
    mut assets: StageAssets,
    mut redraws: MessageWriter<RequestRedraw>,
) -> Result {
    if !studio.is_busy() {
        return Ok(());
    }
    redraws.write(RequestRedraw);
    let Studio { waiting, slots, complete_frames } = studio.into_inner();
    let frame = complete_frames.load(Ordering::Relaxed);
    for (index, slot) in slots.iter_mut().enumerate() {
        if let Some(done) =
            slot.take_if(|active| frame.wrapping_sub(active.start_frame) >= FRAMES_PER_PICTURE)
        {
            assets.commands.entity(done.stage.root).despawn();
        }
        if slot.is_none()
            && let Some((picture, image)) = waiting.pop_front()
        {
            // The field has the first two render layers, and each stage takes two.
            let stage = spawn_picture_stage(picture, image.clone(), 2 + 2 * index, &mut assets)?;
            *slot = Some(ActivePicture { stage, image, start_frame: frame });
        }
    }
    Ok(())
}

/// Spawns a stage and a camera that render `picture` into `image`, using the render layer `layer`
/// and the next.
fn spawn_picture_stage(
    picture: Picture,
    image: Handle<Image>,
    layer: usize,
    assets: &mut StageAssets,
) -> Result<Stage> {
    let (area, pixel, mut stage) = (picture.area, picture.pixel(), Stage::spawn(assets, layer));
    let scaling_mode = ScalingMode::Fixed { width: area.width(), height: area.height() };
    assets.commands.spawn((
        offscreen_camera(image, layer),
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        Transform::from_translation(area.center().extend(0.0)),
        ChildOf(stage.root),
    ));
    let Picture { lighting, relief, lights, particles, overlays, figures, .. } = picture;
    let relief = relief.map(|relief| relief.upload(&mut assets.images));
    let (figures, atlas) = figures
        .map(|(instances, textures)| {
            (instances, textures.map(|texture| assets.images.add(texture)))
        })
        .unwrap_or_default();
    let (relief, figures, atlas, particles) = (relief.as_ref(), &figures[..], &atlas, &particles);
    let quality = Quality::Low;
    stage.show(
        assets,
        Scene {
            area,
            pixel,
            quality,
            lighting,
            relief,
            lights,
            figures,
            atlas,
            particles,
            overlays,
        },
    )?;
    Ok(stage)
}
