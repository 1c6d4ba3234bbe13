//! The window's own stage. It hands each frame's lists to the renderer, and keeps the atlas stocked.

use std::mem::take;

use bevy::{
    asset::AssetEventSystems, camera::CameraUpdateSystems, prelude::*,
    render::renderer::RenderDevice, window::RequestRedraw,
};

use super::{
    Figures, Lighting, Lights, Paint, Particles, Quality, ReliefTextures,
    atlas::Atlas,
    figures,
    sheet::SheetKey,
    stage::{Scene, Stage, StageAssets},
};
use crate::game::core::{FrameSystems, Job, Jobs, Viewport};

/// Physical pixels that are drawn beyond the view, for when a leak jolts the camera.
const OVERSCAN: f32 = 12.0;
/// Sheets that are no longer in use are kept until there are this many.
const MAX_SHEETS: usize = 40;
/// The finest that a sheet is kept or baked ahead while no figure in view uses it. This leaves room in
/// the atlas for those in view to be sharp, however far it is zoomed in.
const SPARE_DETAIL: u8 = 8;

pub(super) fn plugin(app: &mut App) {
    let show = show_frame
        .in_set(PaintSystems::Upload)
        .before(AssetEventSystems)
        .before(CameraUpdateSystems);
    app.init_resource::<ShownRelief>()
        .init_resource::<FieldAtlas>()
        .configure_sets(
            Update,
            (PaintSystems::Battle, PaintSystems::Aids).chain().in_set(FrameSystems::Draw),
        )
        .add_systems(Update, begin_frame.in_set(FrameSystems::Preview))
        .add_systems(PostUpdate, show.run_if(resource_exists::<RenderDevice>));
}

/// The systems that fill a frame's lists and draw them, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PaintSystems {
    Battle,
    /// Ghosts, handles and other aids.
    Aids,
    /// Hands the lists to the renderer, in `PostUpdate`.
    Upload,
}

/// The baked land that the window shows. None until a level's first bake is done.
#[derive(Resource, Default)]
pub struct ShownRelief(pub Option<ReliefTextures>);

/// The sheets of the window's figures. They are baked on another thread as they are asked for.
#[derive(Resource, Default)]
pub struct FieldAtlas {
    atlas: Atlas,
    textures: [Handle<Image>; 2],
    baking: Job<(Atlas, [Image; 2])>,
}

impl FieldAtlas {
    pub fn is_busy(&self) -> bool {
        self.baking.is_pending()
    }

    /// Starts to bake any sheets that are missing. Those `in_use` do not wait for those `expected`.
    fn stock(
        &mut self,
        jobs: &Jobs,
        in_use: Vec<SheetKey>,
        expected: impl Iterator<Item = SheetKey>,
    ) {
        let is_stocked = |keys: &[SheetKey]| keys.iter().all(|key| self.atlas.was_asked_for(key));
        let mut wanted = in_use;
        if is_stocked(&wanted) {
            wanted.extend(expected.map(|key| key.no_finer_than(SPARE_DETAIL)));
        }
        if self.is_busy() || is_stocked(&wanted) {
            return;
        }
        let is_replaced = |old: &SheetKey| {
            wanted
                .iter()
                .any(|new| new.model == old.model && new.no_finer_than(SPARE_DETAIL) != *old)
        };
        let kept = Vec::from_iter(
            self.atlas
                .keys()
                .filter(|old| old.detail <= SPARE_DETAIL && !is_replaced(old))
                .take(MAX_SHEETS),
        );
        wanted.extend(kept);
        let atlas = self.atlas.clone();
        self.baking = jobs.on_thread(move || atlas.rebuilt(&wanted));
    }
}

fn physical_pixel(viewport: &Viewport) -> f32 {
    (viewport.density * viewport.scale).recip()
}

fn begin_frame(
    mut paint: ResMut<Paint>,
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    viewport: Res<Viewport>,
    quality: Res<Quality>,
) {
    let pixel = physical_pixel(&viewport);
    *paint = Paint::new(viewport.units(1.0), pixel);
    *lights = Lights::with_texel(pixel * quality.light_texel());
    figures.shown.clear();
    figures.expected.clear();
    particles.ground.clear();
    particles.air.clear();
}

fn show_frame(
    mut assets: StageAssets,
    mut stage: Local<Option<Stage>>,
    mut atlas: ResMut<FieldAtlas>,
    mut paint: ResMut<Paint>,
    mut lights: ResMut<Lights>,
    mut redraws: MessageWriter<RequestRedraw>,
    figures: Res<Figures>,
    particles: Res<Particles>,
    relief: Res<ShownRelief>,
    lighting: Res<Lighting>,
    quality: Res<Quality>,
    viewport: Res<Viewport>,
    jobs: Res<Jobs>,
) -> Result {
    if viewport.shown.is_empty() {
        return Ok(());
    }
    if let Some((baked, textures)) = atlas.baking.collect() {
        (atlas.atlas, atlas.textures) = (baked, textures.map(|image| assets.images.add(image)));
    }
    let pixel = physical_pixel(&viewport);
    let (instances, in_use) =
        figures::instances(&figures.shown, &atlas.atlas, |it| it.sheet(pixel));
    atlas.stock(&jobs, in_use, figures.expected.iter().map(|it| it.sheet(pixel)));
    if atlas.is_busy() {
        redraws.write(RequestRedraw);
    }
    let scene = Scene {
        area: viewport.shown.inflate(OVERSCAN * pixel),
        pixel,
        quality: *quality,
        lighting: *lighting,
        relief: relief.0.as_ref(),
        lights: take(&mut *lights),
        figures: &instances,
        atlas: &atlas.textures,
        particles: &particles,
        paint: take(&mut *paint),
    };
    stage.get_or_insert_with(|| Stage::spawn(&mut assets, 0)).show(&mut assets, scene)
}
