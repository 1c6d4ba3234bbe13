//! Draws still pictures, such as thumbnails and icons, with the renderer that draws the field. Each
//! gets a stage and a camera of its own for a few frames, and its image then keeps what was drawn.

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
    Figure, Lighting, Lights, Paint, Particles, Quality, Relief,
    atlas::Atlas,
    figures::{self, FigureInstance},
    stage::{Scene, Stage, StageAssets, offscreen_camera},
};
use crate::game::core::FrameSystems;

/// How many pictures are drawn at once.
const BOOTHS: usize = 12;
/// A picture's assets take a few frames to reach the renderer, which runs a frame behind.
const FRAMES_NEEDED: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    let studio = Studio::default();
    let complete_frames = studio.complete_frames.clone();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let count = move |pipelines: Res<PipelineCache>| {
            let is_complete = pipelines.waiting_pipelines().next().is_none();
            complete_frames.fetch_add(is_complete.into(), Ordering::Relaxed);
        };
        renderer.add_systems(Render, count.in_set(RenderSystems::Cleanup));
    }
    let draw = draw_pictures.after(FrameSystems::SyncUi).run_if(resource_exists::<RenderDevice>);
    app.insert_resource(studio).add_systems(Update, draw);
}

/// All that a still picture shows. It can be put together on any thread.
pub struct Picture {
    area: Rect,
    size: UVec2,
    pub lighting: Lighting,
    pub relief: Option<Relief>,
    pub lights: Lights,
    pub particles: Particles,
    pub paint: Paint,
    figures: Option<(Vec<FigureInstance>, [Image; 2])>,
}

impl Picture {
    /// A blank one of `area`, with `size` pixels.
    pub fn new(area: Rect, size: UVec2) -> Self {
        let pixel = area.width() / size.x as f32;
        Self {
            area,
            size,
            lighting: default(),
            relief: None,
            lights: Lights::with_texel(pixel),
            particles: default(),
            paint: Paint::new(pixel, pixel),
            figures: None,
        }
    }

    /// Field units in one of its pixels.
    pub fn pixel(&self) -> f32 {
        self.area.width() / self.size.x as f32
    }

    /// Bakes the one cell of its sheet that each figure needs.
    pub fn set_figures(&mut self, figures: &[Figure]) {
        let sheet_of = |figure: &Figure| figure.sheet(self.pixel()).facing_only(figure.degrees);
        let (atlas, textures) =
            Atlas::default().rebuilt(&Vec::from_iter(figures.iter().map(sheet_of)));
        self.figures = Some((figures::instances(figures, &atlas, sheet_of).0, textures));
    }
}

#[derive(Resource, Default)]
pub struct Studio {
    waiting: VecDeque<(Picture, Handle<Image>)>,
    booths: [Option<Sitting>; BOOTHS],
    /// Counts the frames that were rendered with no shader still loading.
    complete_frames: Arc<AtomicU32>,
}

/// A picture that is being drawn.
struct Sitting {
    stage: Stage,
    image: Handle<Image>,
    /// What `complete_frames` was when it began.
    began: u32,
}

impl Studio {
    /// The image is clear at first, and has the picture a few frames later.
    pub fn order(&mut self, picture: Picture, images: &mut Assets<Image>) -> Handle<Image> {
        let UVec2 { x, y } = picture.size;
        let mut image = Image::new_target_texture(x, y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = images.add(image);
        self.waiting.push_back((picture, image.clone()));
        image
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty() || self.booths.iter().any(Option::is_some)
    }

    /// Whether a picture that was ordered has been drawn.
    pub fn has_finished(&self, image: &Handle<Image>) -> bool {
        let in_booths = self.booths.iter().flatten().map(|sitting| &sitting.image);
        self.waiting.iter().map(|(_, image)| image).chain(in_booths).all(|other| other != image)
    }
}

fn draw_pictures(
    studio: ResMut<Studio>,
    mut assets: StageAssets,
    mut redraws: MessageWriter<RequestRedraw>,
) -> Result {
    if !studio.is_busy() {
        return Ok(());
    }
    redraws.write(RequestRedraw);
    let Studio { waiting, booths, complete_frames } = studio.into_inner();
    let now = complete_frames.load(Ordering::Relaxed);
    for (nth, booth) in booths.iter_mut().enumerate() {
        if let Some(done) =
            booth.take_if(|sitting| now.wrapping_sub(sitting.began) >= FRAMES_NEEDED)
        {
            assets.commands.entity(done.stage.root).despawn();
        }
        if booth.is_none()
            && let Some((picture, image)) = waiting.pop_front()
        {
            // The field has the first two render layers, and each stage takes two.
            let stage = set_up(picture, image.clone(), 2 + 2 * nth, &mut assets)?;
            *booth = Some(Sitting { stage, image, began: now });
        }
    }
    Ok(())
}

fn set_up(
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
    let Picture { lighting, relief, lights, particles, paint, figures, .. } = picture;
    let relief = relief.map(|relief| relief.upload(&mut assets.images));
    let (figures, atlas) = figures
        .map(|(instances, textures)| (instances, textures.map(|it| assets.images.add(it))))
        .unwrap_or_default();
    let (relief, figures, atlas, particles) = (relief.as_ref(), &figures[..], &atlas, &particles);
    let quality = Quality::Low;
    stage.show(
        assets,
        Scene { area, pixel, quality, lighting, relief, lights, figures, atlas, particles, paint },
    )?;
    Ok(stage)
}
