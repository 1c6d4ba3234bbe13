//! Keeps the next wave's routes up to date, on another thread. Troops are walked through the level
//! again only when the level, the wave or the barricades change.

use std::sync::Arc;

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    defence::Defence,
    ghost::{self, Ghost},
};
use crate::{
    battle::{rehearsal::WaveRoutes, survey::Survey},
    game::{
        core::{FieldInUse, FrameSystems},
        session::CurrentBattle,
    },
    job::{Job, Jobs},
    sim::{core::Phase, turret::Turret},
};

pub(super) fn plugin(app: &mut App) {
    let refresh = refresh_routes.in_set(FrameSystems::Preview).after(ghost::preview_order);
    app.init_resource::<RoutesPreview>().add_systems(Update, refresh.run_if(in_state(FieldInUse)));
}

/// The routes of the next wave.
#[derive(Resource, Default)]
pub struct RoutesPreview {
    /// The routes that are drawn. They take account of whatever the player is placing or dragging.
    shown: Option<SurveyedRoutes>,
    /// The latest routes for what is really built, ignoring the ghost. A new turret or mirror is
    /// aimed by these, so they must not change as it moves.
    built: Option<SurveyedRoutes>,
    /// Whether `shown` belongs to the wave that is waiting or running.
    is_for_this_wave: bool,
    job: Job<SurveyedRoutes>,
}

/// A wave's routes, with what they were computed from.
#[derive(Clone)]
struct SurveyedRoutes {
    defence: Arc<Defence>,
    survey: Arc<Survey>,
    routes: Arc<WaveRoutes>,
}

impl SurveyedRoutes {
    /// Computes the routes for `defence`. A `survey` saves walking the troops again.
    fn new(defence: Defence, survey: Option<Arc<Survey>>) -> Self {
        let Defence { scenario, seed, progress, .. } = &defence;
        let survey = survey
            .unwrap_or_else(|| Arc::new(Survey::of_every_route(scenario.clone(), *seed, progress)));
        let turrets = Turret::all(scenario, progress);
        let routes = WaveRoutes::new(&survey, progress.wave, &Vec::from_iter(&turrets));
        Self { defence: Arc::new(defence), survey, routes: Arc::new(routes) }
    }
}

impl RoutesPreview {
    /// Returns the routes to draw. They may be slightly stale, but are never another wave's.
    pub fn shown(&self) -> Option<&WaveRoutes> {
        self.shown.as_ref().filter(|_| self.is_for_this_wave).map(|shown| &*shown.routes)
    }

    /// Returns the latest routes for what has been built. They may be slightly stale, which will do
    /// for a preview.
    pub fn latest(&self) -> Arc<WaveRoutes> {
        self.built.as_ref().map(|built| built.routes.clone()).unwrap_or_default()
    }

    /// Returns the routes for what has been built, computing them at once if the latest are stale.
    /// Orders use these, so that they do not depend on how soon the player clicked.
    pub fn exact(&self, battle: &CurrentBattle) -> Arc<WaveRoutes> {
        let defence = Defence::built(battle);
        let survey = self.cached_survey(&defence);
        self.cached(&defence).unwrap_or_else(|| SurveyedRoutes::new(defence, survey)).routes
    }

    /// Returns routes that have already been computed for `defence`, if there are any.
    fn cached(&self, defence: &Defence) -> Option<SurveyedRoutes> {
        self.built.iter().chain(&self.shown).find(|routes| *routes.defence == *defence).cloned()
    }

    /// Returns an existing survey that can be reused for `defence`, if there is one.
    fn cached_survey(&self, defence: &Defence) -> Option<Arc<Survey>> {
        let mut cached = self.built.iter().chain(&self.shown);
        cached
            .find(|routes| routes.defence.has_same_routes(defence))
            .map(|routes| routes.survey.clone())
    }
}

/// Collects finished routes, and starts a job for new ones when the battle or the ghost has
/// changed.
fn refresh_routes(
    mut preview: ResMut<RoutesPreview>,
    battle: CurrentBattle,
    ghost: Res<Ghost>,
    jobs: Res<Jobs>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if let Some(routes) = preview.job.collect() {
        preview.shown = Some(routes);
    }
    let mut wanted = Defence::built(&battle);
    preview.is_for_this_wave =
        preview.shown.as_ref().is_some_and(|shown| shown.defence.has_same_wave(&wanted));
    if preview.job.is_pending() {
        redraws.write(RequestRedraw);
        return;
    }
    // The routes for what is built are brought up to date first, and then those with the ghost.
    if let Some(built) = preview.cached(&wanted) {
        preview.built = Some(built);
        wanted = wanted.with_ghost(&ghost, *battle.phase);
    }
    if let Some(cached) = preview.cached(&wanted) {
        preview.shown = Some(cached);
    } else if matches!(*battle.phase, Phase::Waiting | Phase::Running) {
        let survey = preview.cached_survey(&wanted);
        preview.job = jobs.spawn(|_| SurveyedRoutes::new(wanted, survey));
        redraws.write(RequestRedraw);
    }
}
