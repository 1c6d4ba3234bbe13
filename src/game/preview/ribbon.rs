//! Keeps the forecast for the route ribbon up to date, on another thread. The routes are recomputed
//! only when the level, wave or barricades change. Dragging a turret recomputes only the threat
//! along them, which is cheap.

use std::{ops::Deref, sync::Arc};

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::ghost::{self, Ghost};
use crate::{
    battle::{forecast::Forecast, survey::Survey},
    game::{core::FrameSystems, session::CurrentBattle},
    job::{Job, Jobs},
    level::{Level, Wave},
    sim::{
        core::{Battlefield, Phase, Scenario},
        orders::BattleProgress,
        turret::Turret,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ribbon>().add_systems(
        Update,
        refresh_ribbon.in_set(FrameSystems::Preview).after(ghost::preview_order),
    );
}

/// The data for the route ribbon, which shows where the next wave will walk and how well each
/// stretch is covered. Dereferences to the `Forecast` that is drawn.
#[derive(Resource, Default)]
pub struct Ribbon {
    /// The routes that are drawn. They take account of whatever the player is placing or dragging.
    shown: Arc<Routes>,
    /// The latest routes for what is really built, ignoring the ghost. A new turret or mirror is
    /// aimed by these, so they must not change as it moves.
    built: Arc<Routes>,
    /// The background job that is computing new routes, if any.
    job: Job<Routes>,
}

/// The routes that one wave would take, and how one set of defences covers them.
#[derive(Default)]
pub struct Routes {
    pub forecast: Forecast,
    /// Points along the routes, each with whether a turret watches it.
    pub points: Vec<(Vec2, bool)>,
    /// The inputs and the survey from which the routes were computed. None only in the default
    /// value.
    source: Option<(RouteInputs, Arc<Survey>)>,
}

/// Everything that a `Routes` is computed from.
#[derive(Clone)]
struct RouteInputs {
    scenario: Arc<Scenario>,
    /// When the level last changed, which tells two versions of it apart.
    level_changed: Tick,
    /// The battle's random seed.
    seed: u64,
    /// The defences and the wave for which the routes are computed.
    progress: BattleProgress,
}

impl RouteInputs {
    /// Returns the inputs for the waiting wave or, if a wave has started, the inputs as that wave
    /// began.
    fn from_battle(battle: &CurrentBattle) -> Self {
        let start = battle.history.wave_starts().last().filter(|_| *battle.phase != Phase::Waiting);
        let progress = start.map_or(&*battle.progress, |start| &start.progress).clone();
        let level_changed = battle.level.last_changed();
        let Battlefield { scenario, seed, .. } = &*battle.battlefield;
        Self { scenario: scenario.clone(), level_changed, seed: *seed, progress }
    }

    /// Whether troops would walk the same routes under both inputs: the level, seed, wave and
    /// barricades match, though the turrets may differ.
    fn has_same_routes(&self, other: &Self) -> bool {
        let route_key = |Self { level_changed, seed, progress, .. }: &Self| {
            (*level_changed, *seed, progress.wave, progress.barricade_lines())
        };
        route_key(self) == route_key(other) && self.wave() == other.wave()
    }

    /// Returns the wave whose routes are wanted. In a night, the scout and bargains can change it.
    fn wave(&self) -> Option<&Wave> {
        self.scenario.waves.get(self.progress.wave)
    }
}

impl Routes {
    /// Computes the routes and their coverage. `survey` saves recomputing the routes themselves if
    /// they are known.
    fn new(inputs: RouteInputs, survey: Option<Arc<Survey>>) -> Self {
        let RouteInputs { scenario, seed, progress, .. } = &inputs;
        let survey = survey
            .unwrap_or_else(|| Arc::new(Survey::of_every_route(scenario.clone(), *seed, progress)));
        let forecast = Forecast::new(&survey, &Vec::from_iter(&Turret::all(scenario, progress)));
        Self { points: forecast.sample_points(), forecast, source: Some((inputs, survey)) }
    }

    /// Whether these routes are up to date for the given inputs, turrets included.
    fn is_up_to_date(&self, inputs: &RouteInputs) -> bool {
        self.source.as_ref().is_some_and(|(own, _)| {
            own.has_same_routes(inputs) && own.progress.turrets == inputs.progress.turrets
        })
    }
}

impl Deref for Ribbon {
    type Target = Forecast;

    fn deref(&self) -> &Forecast {
        &self.shown.forecast
    }
}

impl Ribbon {
    /// Whether the ribbon belongs to this level and wave. A slightly stale ribbon may be drawn
    /// while the next is computed, but never another wave's.
    pub fn is_for(&self, level: &Level, wave: usize) -> bool {
        self.shown.source.as_ref().is_some_and(|(shown, _)| {
            shown.progress.wave == wave && shown.scenario.level.source.path == level.source.path
        })
    }

    /// Returns the latest routes for what has been built. They may be slightly stale, which will do
    /// for a preview.
    pub fn latest_routes(&self) -> Arc<Routes> {
        self.built.clone()
    }

    /// Returns the routes for what has been built, computing them at once if the latest are stale.
    /// Orders use these, so that they do not depend on how soon the player clicked.
    pub fn exact_routes(&self, battle: &CurrentBattle) -> Arc<Routes> {
        let inputs = RouteInputs::from_battle(battle);
        self.cached_routes(&inputs).unwrap_or_else(|| {
            let survey = self.cached_survey(&inputs);
            Arc::new(Routes::new(inputs, survey))
        })
    }

    /// Returns routes that have already been computed for these inputs, if there are any.
    fn cached_routes(&self, inputs: &RouteInputs) -> Option<Arc<Routes>> {
        [&self.built, &self.shown].into_iter().find(|routes| routes.is_up_to_date(inputs)).cloned()
    }

    /// Returns an existing survey that can be reused for these inputs, if there is one.
    fn cached_survey(&self, inputs: &RouteInputs) -> Option<Arc<Survey>> {
        let mut sources = [&self.built, &self.shown].into_iter().flat_map(|routes| &routes.source);
        sources
            .find(|(inputs_used, _)| inputs_used.has_same_routes(inputs))
            .map(|(_, survey)| survey.clone())
    }
}

/// Collects finished routes, and starts a job for new ones when the battle or the ghost has
/// changed.
fn refresh_ribbon(
    mut ribbon: ResMut<Ribbon>,
    battle: CurrentBattle,
    ghost: Res<Ghost>,
    jobs: Res<Jobs>,
) {
    if let Some(routes) = ribbon.job.collect() {
        ribbon.shown = Arc::new(routes);
    }
    if matches!(*battle.phase, Phase::Won | Phase::Lost) || ribbon.job.is_pending() {
        return;
    }
    // The routes for what is built are brought up to date first, and then those that include the
    // ghost.
    let mut wanted = RouteInputs::from_battle(&battle);
    if let Some(built) = ribbon.cached_routes(&wanted) {
        ribbon.built = built;
        if let Some(progress) = ghost.progress().filter(|_| *battle.phase == Phase::Waiting) {
            wanted.progress = progress.clone();
        }
    }
    if let Some(cached) = ribbon.cached_routes(&wanted) {
        ribbon.shown = cached;
    } else if *battle.phase == Phase::Waiting || ghost.0.is_some() {
        // No ribbon is drawn during a wave, but a new turret still faces the nearest route.
        let survey = ribbon.cached_survey(&wanted);
        ribbon.job = jobs.spawn(|_| Routes::new(wanted, survey));
    }
}
