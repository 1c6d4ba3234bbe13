//! The window's stage. It hands each frame's lists to the renderer, and bakes the sprite sheets
//! that they need.

use std::mem::take;

use bevy::{
    asset::AssetEventSystems, camera::CameraUpdateSystems, prelude::*,
    render::renderer::RenderDevice, window::RequestRedraw,
};

use super::{
    Figures, Lighting, Lights, Overlays, Particles, Quality, ReliefTextures,
    atlas::Atlas,
    figures,
    sheet::SheetKey,
    stage::{Scene, Stage, StageAssets},
};
use crate::game::core::{FrameSystems, Job, Jobs, Viewport};

/// The margin that is drawn beyond the view, in physical pixels, for when a leak shakes the camera.
const OVERSCAN_PIXELS: f32 = 12.0;
/// The maximum number of sheets from the old atlas that are kept in a new one without being needed.
const MAX_SPARE_SHEETS: usize = 40;
/// The maximum detail of a sheet that no figure in view is using. The limit leaves room in the
/// atlas for the figures in view to be sharp at any zoom.
const MAX_SPARE_DETAIL: u8 = 8;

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
    /// Draws the battle itself.
    Battle,
    /// Draws ghosts, handles and other aids for the player.
    Aids,
    /// Hands the lists to the renderer, in `PostUpdate`.
    Upload,
}

/// The baked land that the window shows. It is `None` until a level's first bake is done.
#[derive(Resource, Default)]
pub struct ShownRelief(pub Option<ReliefTextures>);

/// The sprite atlas for the window's figures. Sheets are baked on another thread when they are
/// first needed.
#[derive(Resource, Default)]
pub struct FieldAtlas {
    /// Where each sheet lies in `textures`.
    atlas: Atlas,
    /// The colour texture and the surface texture.
    textures: [Handle<Image>; 2],
    /// The background job that bakes the next atlas and its two textures.
    baking: Job<(Atlas, [Image; 2])>,
}

impl FieldAtlas {
    /// Returns whether a new atlas is being baked.
    pub fn is_busy(&self) -> bool {
        self.baking.is_pending()
    }

    /// Starts to bake a new atlas if any sheet is missing. The `expected` sheets are added only
    /// once all those `in_use` are present, so that they never delay what is on screen.
    fn bake_missing(
        &mut self,
        jobs: &Jobs,
        in_use: Vec<SheetKey>,
        expected: impl Iterator<Item = SheetKey>,
    ) {
        let has_all = |keys: &[SheetKey]| keys.iter().all(|key| self.atlas.was_requested(key));
        let mut wanted = in_use;
        if has_all(&wanted) {
            wanted.extend(expected.map(|key| key.with_max_detail(MAX_SPARE_DETAIL)));
        }
        if self.is_busy() || has_all(&wanted) {
            return;
        }
        let is_replaced = |old: &SheetKey| {
            wanted
                .iter()
                .any(|new| new.model == old.model && new.with_max_detail(MAX_SPARE_DETAIL) != *old)
        };
        let kept = Vec::from_iter(
            self.atlas
                .keys()
                .filter(|old| old.detail <= MAX_SPARE_DETAIL && !is_replaced(old))
                .take(MAX_SPARE_SHEETS),
        );
        wanted.extend(kept);
        let atlas = self.atlas.clone();
        self.baking = jobs.spawn(move |_| atlas.rebuilt(&wanted));
    }
}

/// Returns the size of one physical pixel, in field units.
fn physical_pixel_size(viewport: &Viewport) -> f32 {
    (viewport.pixel_density * viewport.scale).recip()
}

/// Clears the previous frame's overlays, lights, figures and particles.
fn begin_frame(
    mut overlays: ResMut<Overlays>,
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    viewport: Res<Viewport>,
    quality: Res<Quality>,
) {
    let pixel = physical_pixel_size(&viewport);
    *overlays = Overlays::new(viewport.pixels_to_units(1.0), pixel);
    *lights = Lights::with_texel_size(pixel * quality.light_texel_pixels());
    figures.shown.clear();
    figures.preloaded.clear();
    particles.ground.clear();
    particles.air.clear();
}

/// Uploads the frame's lists to the window's stage, and keeps the atlas up to date.
fn show_frame(
    mut assets: StageAssets,
    mut stage: Local<Option<Stage>>,
    mut atlas: ResMut<FieldAtlas>,
    mut overlays: ResMut<Overlays>,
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
    if viewport.visible_area.is_empty() {
        return Ok(());
    }
    if let Some((baked, textures)) = atlas.baking.collect() {
        (atlas.atlas, atlas.textures) = (baked, textures.map(|image| assets.images.add(image)));
    }
    let pixel = physical_pixel_size(&viewport);
    let (instances, in_use) =
        figures::build_instances(&figures.shown, &atlas.atlas, |figure| figure.sheet_key(pixel));
    atlas.bake_missing(
        &jobs,
        in_use,
        figures.preloaded.iter().map(|figure| figure.sheet_key(pixel)),
    );
    if atlas.is_busy() {
        redraws.write(RequestRedraw);
    }
    let scene = Scene {
        area: viewport.visible_area.inflate(OVERSCAN_PIXELS * pixel),
        pixel,
        quality: *quality,
        lighting: *lighting,
        relief: relief.0.as_ref(),
        lights: take(&mut *lights),
        figures: &instances,
        atlas: &atlas.textures,
        particles: &particles,
        overlays: take(&mut *overlays),
    };
    stage.get_or_insert_with(|| Stage::spawn(&mut assets, 0)).show(&mut assets, scene)
}
