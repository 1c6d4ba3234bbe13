//! Keeps the baked terrain up to date with the level and the view. It bakes on other threads,
//! coarsely first, and the last picture stays on screen until a better one is ready.

use std::{sync::Arc, time::Instant};

use bevy::{
    ecs::change_detection::Tick, prelude::*, render::renderer::RenderDevice, window::RequestRedraw,
};

use super::{Bake, Pass, Site};
use crate::{
    game::{
        core::Viewport,
        paint::{Relief, ReliefTextures, ShownRelief},
        session::{Clock, CurrentLevel},
    },
    geometry::Segment,
    job::{Job, Jobs},
    level::{Level, Material},
    sim::core::Battlefield,
};

/// Maximum number of texels in a baked view. A larger view is baked more coarsely than it is shown.
const MAX_TEXELS: f32 = 3.2e6;
/// Maximum length of either side of a baked view, in texels.
const MAX_SIDE_TEXELS: f32 = 4096.0;
/// Texels that are baked beyond each side of the view.
const OVERSCAN_TEXELS: f32 = 24.0;
/// Seconds to wait after a draft before the final pass begins, so that no final pass is wasted
/// during a drag.
const FINAL_PASS_DELAY_SECONDS: f32 = 0.35;

/// Schedules background bakes of the terrain, and holds their results.
#[derive(Resource, Default)]
pub struct TerrainBaker {
    /// The finished bakes, newest last. A more zoomed-out one is kept too, to stand in while a
    /// close view is panned.
    finished_bakes: Vec<FinishedBake>,
    /// The bake that is in progress, if any.
    running: Option<RunningBake>,
    /// Seconds since the last bake was collected.
    idle_seconds: f32,
}

/// The level, view and quality of a bake that is wanted, running or finished.
#[derive(Clone)]
struct BakeRequest {
    level: Arc<Level>,
    /// When [`CurrentLevel`] last changed. Requests that agree on this have the same map.
    level_changed: Tick,
    /// The timed walls that stand, and the barricades and mirrors that the player has built.
    barricades: Vec<(Material, Segment)>,
    /// The visible part of the field. The baked area is a little larger.
    visible_area: Rect,
    /// Field units in one texel of a final pass.
    pixel: f32,
    /// The quality to bake at.
    pass: Pass,
}

/// A finished bake: the textures of one view, with the request and scenery layout that they were
/// made from.
struct FinishedBake {
    request: BakeRequest,
    /// The layout of the level's scenery, which later bakes of the same map reuse.
    site: Arc<Site>,
    textures: ReliefTextures,
}

/// A bake in progress. Dropping it cancels the work.
struct RunningBake {
    request: BakeRequest,
    /// Produces the scenery layout and the baked land, which is `None` if the bake was cancelled.
    job: Job<(Arc<Site>, Option<Relief>)>,
}

impl BakeRequest {
    /// Returns the area to bake: the visible area, plus `OVERSCAN_TEXELS` on each side.
    fn area(&self) -> Rect {
        // The margin is a whole number of texels, so that each texel still lines up with a pixel.
        self.visible_area.inflate(OVERSCAN_TEXELS * self.pixel)
    }

    /// Returns whether both requests are for the same version of the same level.
    fn has_same_map(&self, other: &Self) -> bool {
        self.level_changed == other.level_changed
    }

    /// Returns whether this request's baked area contains all of `other`'s visible area.
    fn covers(&self, other: &Self) -> bool {
        self.area().contains(other.visible_area.min) && self.area().contains(other.visible_area.max)
    }

    /// Returns whether this request has the same map as `wanted`, and covers its view at about the
    /// same scale. Barricades are ignored.
    fn has_same_view(&self, wanted: &Self) -> bool {
        self.has_same_map(wanted)
            && self.covers(wanted)
            && (0.85..1.1).contains(&(self.pixel / wanted.pixel))
    }

    /// Returns whether this request matches the map, view and barricades of `wanted`. The pass is
    /// ignored.
    fn satisfies(&self, wanted: &Self) -> bool {
        self.has_same_view(wanted) && self.barricades == wanted.barricades
    }
}

impl TerrainBaker {
    /// Returns whether a bake is in progress.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Returns the scenery layout of the newest bake, or `None` if none has finished for this
    /// level.
    pub fn site(&self) -> Option<&Arc<Site>> {
        self.finished_bakes.last().map(|bake| &bake.site)
    }

    /// Returns when the level of [`Self::site`] was loaded, which changes whenever the site does.
    pub fn site_changed(&self) -> Option<Tick> {
        self.finished_bakes.last().map(|bake| bake.request.level_changed)
    }

    /// Returns the player's barricades and mirrors that are included in the newest bake.
    pub fn barricades(&self) -> &[(Material, Segment)] {
        self.finished_bakes.last().map_or(&[], |bake| &bake.request.barricades)
    }

    /// Drops bakes of other level files, and cancels a running final pass that no longer satisfies
    /// `wanted`. After an edit to the same file, the old picture stays until the new one is ready.
    fn discard_stale_bakes(&mut self, wanted: &BakeRequest) {
        let is_other_level =
            |request: &BakeRequest| request.level.source.path != wanted.level.source.path;
        self.finished_bakes.retain(|bake| !is_other_level(&bake.request));
        // A quick pass is allowed to finish, so that the picture keeps up during a long drag.
        let is_stale = |request: &BakeRequest| {
            is_other_level(request) || request.pass == Pass::Final && !request.satisfies(wanted)
        };
        self.running.take_if(|running| is_stale(&running.request));
    }

    /// If the running bake has finished, uploads its textures and drops the bakes that it replaces.
    /// Returns `None` if there was no new picture.
    fn collect_finished(&mut self, images: &mut Assets<Image>) -> Option<()> {
        let (site, relief) = self.running.as_mut()?.job.collect()?;
        let request = self.running.take()?.request;
        let is_wider =
            |old: &BakeRequest| old.has_same_map(&request) && old.pixel > 1.1 * request.pixel;
        self.finished_bakes.retain(|old| is_wider(&old.request));
        self.finished_bakes.truncate(1);
        self.idle_seconds = 0.0;
        self.finished_bakes.push(FinishedBake { request, site, textures: relief?.upload(images) });
        Some(())
    }

    /// Returns the pass to bake next, or `None` if a final pass already satisfies `wanted`.
    fn next_pass(&self, wanted: &BakeRequest) -> Option<Pass> {
        let requests = || self.finished_bakes.iter().map(|bake| &bake.request);
        if requests().any(|request| request.satisfies(wanted) && request.pass == Pass::Final) {
            None
        } else if requests().any(|request| request.has_same_view(wanted)) {
            Some(Pass::Final)
        } else if requests().any(|request| request.covers(wanted)) {
            Some(Pass::Draft)
        } else {
            Some(Pass::Sketch)
        }
    }

    /// Starts baking `request` in the background, reusing the scenery layout of an earlier bake of
    /// the same map.
    fn start(&mut self, request: BakeRequest, jobs: &Jobs) {
        let same_map_bake =
            self.finished_bakes.iter().find(|bake| bake.request.has_same_map(&request));
        let (site, job_request) = (same_map_bake.map(|bake| bake.site.clone()), request.clone());
        let job = jobs.spawn(move |context| {
            let start_time = Instant::now();
            let site = site.unwrap_or_else(|| Arc::new(Site::new(&job_request.level)));
            let BakeRequest { ref barricades, pixel, pass, .. } = job_request;
            let bake = Bake { site: &site, barricades, area: job_request.area(), pixel, pass };
            let relief = bake.run(|| context.is_cancelled());
            if relief.is_some() {
                debug!("baked the land ({pass:?}) in {} ms", start_time.elapsed().as_millis());
            }
            (site, relief)
        });
        self.running = Some(RunningBake { request, job });
    }

    /// Returns the best finished bake to show for `wanted`: one that matches its view, or else one
    /// that covers it, or else the oldest.
    fn best_for(&self, wanted: &BakeRequest) -> Option<&FinishedBake> {
        let newest = |is_suitable: &dyn Fn(&BakeRequest) -> bool| {
            self.finished_bakes.iter().rfind(|bake| is_suitable(&bake.request))
        };
        newest(&|request| request.has_same_view(wanted))
            .or(newest(&|request| request.covers(wanted)))
            .or(self.finished_bakes.first())
    }
}

/// The layout of the scenery that is on screen. It is `None` until a level's first bake is done.
#[derive(Resource, Default)]
pub struct ShownSite(pub Option<Arc<Site>>);

/// Collects any finished bake, starts the next one that the current view needs, and shows the best
/// one available.
pub fn bake_land(
    mut baker: ResMut<TerrainBaker>,
    mut images: ResMut<Assets<Image>>,
    mut relief: ResMut<ShownRelief>,
    mut site: ResMut<ShownSite>,
    mut redraws: MessageWriter<RequestRedraw>,
    current_level: Res<CurrentLevel>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
    clock: Res<Clock>,
    jobs: Res<Jobs>,
    renderer: Option<Res<RenderDevice>>,
) {
    let visible_area = viewport.visible_area;
    if renderer.is_none() || visible_area.is_empty() {
        return;
    }
    let pixel = (viewport.pixel_density * viewport.scale)
        .recip()
        .max((visible_area.size().element_product() / MAX_TEXELS).sqrt())
        .max(visible_area.size().max_element() / MAX_SIDE_TEXELS);
    let (level, barricades) = (battlefield.level.clone(), battlefield.terrain.added_lines.clone());
    let level_changed = current_level.last_changed();
    let wanted =
        BakeRequest { level, level_changed, barricades, visible_area, pixel, pass: Pass::Final };

    baker.discard_stale_bakes(&wanted);
    baker.idle_seconds += clock.real_delta;
    baker.collect_finished(&mut images);
    let next = baker.next_pass(&wanted);
    let has_new_draft = baker.idle_seconds < FINAL_PASS_DELAY_SECONDS
        && baker.finished_bakes.last().is_some_and(|bake| bake.request.pass == Pass::Draft);
    match next {
        _ if baker.is_busy() => {}
        // A screenshot waits for the final pass, and has no use for the others.
        Some(_) if clock.is_manually_stepped => baker.start(wanted.clone(), &jobs),
        Some(Pass::Final) if has_new_draft => {}
        Some(pass) => baker.start(BakeRequest { pass, ..wanted.clone() }, &jobs),
        None => {}
    }
    if next.is_some() || baker.is_busy() {
        redraws.write(RequestRedraw);
    }
    site.0 = baker.site().cloned();
    relief.0 = baker.best_for(&wanted).map(|bake| bake.textures.clone());
}
