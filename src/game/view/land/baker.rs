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
const LONGEST_SIDE: f32 = 4096.0;
/// Texels that are baked beyond each side of the view.
const OVERSCAN: f32 = 24.0;
/// Seconds to wait after a draft before the final pass begins, so that no final pass is wasted
/// during a drag.
const SETTLING: f32 = 0.35;

/// Schedules background bakes of the terrain, and holds their results.
#[derive(Resource, Default)]
pub struct Baker {
    /// The finished bakes, newest last. A more zoomed-out one is kept too, to stand in while a
    /// close view is panned.
    patches: Vec<Patch>,
    /// The bake that is in progress, if any.
    baking: Option<Baking>,
    /// Seconds since the last bake was collected.
    idle: f32,
}

/// The level, view and quality of a bake that is wanted, running or finished.
#[derive(Clone)]
struct Request {
    level: Arc<Level>,
    /// When [`CurrentLevel`] last changed. Requests that agree on this have the same map.
    level_changed: Tick,
    barricades: Vec<(Material, Segment)>,
    /// The visible part of the field. The baked area is a little larger.
    shown: Rect,
    /// Field units in one texel of a final pass.
    pixel: f32,
    pass: Pass,
}

/// A finished bake: the textures of one view, with the request and scenery layout that they were
/// made from.
struct Patch {
    request: Request,
    site: Arc<Site>,
    textures: ReliefTextures,
}

/// A bake in progress. Dropping it cancels the work.
struct Baking {
    request: Request,
    job: Job<(Arc<Site>, Option<Relief>)>,
}

impl Request {
    /// Returns the area to bake: the visible area, plus `OVERSCAN` on each side.
    fn area(&self) -> Rect {
        // The margin is a whole number of texels, so that each texel still lines up with a pixel.
        self.shown.inflate(OVERSCAN * self.pixel)
    }

    /// Returns whether both requests are for the same version of the same level.
    fn has_map_of(&self, other: &Self) -> bool {
        self.level_changed == other.level_changed
    }

    /// Returns whether this request's baked area contains all of `other`'s visible area.
    fn covers(&self, other: &Self) -> bool {
        self.area().contains(other.shown.min) && self.area().contains(other.shown.max)
    }

    /// Returns whether this request has the same map as `wanted`, and covers its view at about the
    /// same scale. Barricades are ignored.
    fn has_view_of(&self, wanted: &Self) -> bool {
        self.has_map_of(wanted)
            && self.covers(wanted)
            && (0.85..1.1).contains(&(self.pixel / wanted.pixel))
    }

    /// Returns whether this request matches the map, view and barricades of `wanted`. The pass is
    /// ignored.
    fn satisfies(&self, wanted: &Self) -> bool {
        self.has_view_of(wanted) && self.barricades == wanted.barricades
    }
}

impl Baker {
    /// Returns whether a bake is in progress.
    pub fn is_busy(&self) -> bool {
        self.baking.is_some()
    }

    /// Returns the scenery layout of the newest bake, or `None` if none has finished for this
    /// level.
    pub fn site(&self) -> Option<&Arc<Site>> {
        self.patches.last().map(|patch| &patch.site)
    }

    /// Returns when the level of [`Self::site`] was loaded, which changes whenever the site does.
    pub fn site_changed(&self) -> Option<Tick> {
        self.patches.last().map(|patch| patch.request.level_changed)
    }

    /// Returns the player's barricades and mirrors that are included in the newest bake.
    pub fn barricades(&self) -> &[(Material, Segment)] {
        self.patches.last().map_or(&[], |patch| &patch.request.barricades)
    }

    /// Drops bakes of other level files, and cancels a running final pass that no longer satisfies
    /// `wanted`. After an edit to the same file, the old picture stays until the new one is ready.
    fn forget_other_levels(&mut self, wanted: &Request) {
        let is_other = |request: &Request| request.level.source.path != wanted.level.source.path;
        self.patches.retain(|patch| !is_other(&patch.request));
        // A quick pass is allowed to finish, so that the picture keeps up during a long drag.
        let is_useless =
            |it: &Request| is_other(it) || it.pass == Pass::Final && !it.satisfies(wanted);
        self.baking.take_if(|baking| is_useless(&baking.request));
    }

    /// If the running bake has finished, uploads its textures and drops the bakes that it replaces.
    /// Returns `None` if there was no new picture.
    fn collect(&mut self, images: &mut Assets<Image>) -> Option<()> {
        let (site, relief) = self.baking.as_mut()?.job.collect()?;
        let request = self.baking.take()?.request;
        let is_wider = |old: &Request| old.has_map_of(&request) && old.pixel > 1.1 * request.pixel;
        self.patches.retain(|old| is_wider(&old.request));
        self.patches.truncate(1);
        self.idle = 0.0;
        self.patches.push(Patch { request, site, textures: relief?.upload(images) });
        Some(())
    }

    /// Returns the pass to bake next, or `None` if a final pass already satisfies `wanted`.
    fn next_pass(&self, wanted: &Request) -> Option<Pass> {
        let requests = || self.patches.iter().map(|patch| &patch.request);
        if requests().any(|it| it.satisfies(wanted) && it.pass == Pass::Final) {
            None
        } else if requests().any(|it| it.has_view_of(wanted)) {
            Some(Pass::Final)
        } else if requests().any(|it| it.covers(wanted)) {
            Some(Pass::Draft)
        } else {
            Some(Pass::Sketch)
        }
    }

    /// Starts baking `request` in the background, reusing the scenery layout of an earlier bake of
    /// the same map.
    fn start(&mut self, request: Request, jobs: &Jobs) {
        let known = self.patches.iter().find(|patch| patch.request.has_map_of(&request));
        let (site, own) = (known.map(|patch| patch.site.clone()), request.clone());
        let job = jobs.spawn(move |context| {
            let began = Instant::now();
            let site = site.unwrap_or_else(|| Arc::new(Site::of(&own.level)));
            let Request { ref barricades, pixel, pass, .. } = own;
            let bake = Bake { site: &site, barricades, area: own.area(), pixel, pass };
            let relief = bake.run(|| context.is_cancelled());
            if relief.is_some() {
                debug!("baked the land ({pass:?}) in {} ms", began.elapsed().as_millis());
            }
            (site, relief)
        });
        self.baking = Some(Baking { request, job });
    }

    /// Returns the best finished bake to show for `wanted`: one that matches its view, or else one
    /// that covers it, or else the oldest.
    fn best_for(&self, wanted: &Request) -> Option<&Patch> {
        let newest =
            |is_fit: &dyn Fn(&Request) -> bool| self.patches.iter().rfind(|it| is_fit(&it.request));
        newest(&|it| it.has_view_of(wanted))
            .or(newest(&|it| it.covers(wanted)))
            .or(self.patches.first())
    }
}

/// Collects any finished bake, starts the next one that the current view needs, and shows the best
/// one available.
pub fn bake_land(
    mut baker: ResMut<Baker>,
    mut images: ResMut<Assets<Image>>,
    mut relief: ResMut<ShownRelief>,
    mut redraws: MessageWriter<RequestRedraw>,
    current_level: Res<CurrentLevel>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
    clock: Res<Clock>,
    jobs: Res<Jobs>,
    renderer: Option<Res<RenderDevice>>,
) {
    let shown = viewport.shown;
    if renderer.is_none() || shown.is_empty() {
        return;
    }
    let pixel = (viewport.density * viewport.scale)
        .recip()
        .max((shown.size().element_product() / MAX_TEXELS).sqrt())
        .max(shown.size().max_element() / LONGEST_SIDE);
    let (level, barricades) = (battlefield.level.clone(), battlefield.terrain.barricades.clone());
    let level_changed = current_level.last_changed();
    let wanted = Request { level, level_changed, barricades, shown, pixel, pass: Pass::Final };

    baker.forget_other_levels(&wanted);
    baker.idle += clock.real_delta;
    baker.collect(&mut images);
    let next = baker.next_pass(&wanted);
    let has_new_draft = baker.idle < SETTLING
        && baker.patches.last().is_some_and(|it| it.request.pass == Pass::Draft);
    match next {
        _ if baker.is_busy() => {}
        // A screenshot waits for the final pass, and has no use for the others.
        Some(_) if clock.is_stepped => baker.start(wanted.clone(), &jobs),
        Some(Pass::Final) if has_new_draft => {}
        Some(pass) => baker.start(Request { pass, ..wanted.clone() }, &jobs),
        None => {}
    }
    if next.is_some() || baker.is_busy() {
        redraws.write(RequestRedraw);
    }
    relief.0 = baker.best_for(&wanted).map(|patch| patch.textures.clone());
}
