//! Keeps the route ribbon's forecast up to date, on another thread. The routes are walked again
//! only when the ground changes; a drag changes only what threatens them, which is cheap.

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

/// It derefs to the forecast that is drawn.
#[derive(Resource, Default)]
pub struct Ribbon {
    /// It includes whatever the player is dragging.
    shown: Arc<Routes>,
    /// The latest of what really stands on the field. What is being placed is aimed by these, which
    /// must not then change under it.
    built: Arc<Routes>,
    job: Job<Routes>,
}

/// The routes of one wave past one defence.
#[derive(Default)]
pub struct Routes {
    pub forecast: Forecast,
    /// Points along them, each with whether it is watched.
    pub points: Vec<(Vec2, bool)>,
    /// What they were worked out from. None until the first have been.
    basis: Option<(Subject, Arc<Survey>)>,
}

/// All that the routes depend on.
#[derive(Clone)]
struct Subject {
    scenario: Arc<Scenario>,
    /// When the level last changed, which tells two versions of it apart.
    level_changed: Tick,
    seed: u64,
    progress: BattleProgress,
}

impl Subject {
    /// The defence before the wave that waits, or as the wave that is running began.
    fn of(battle: &CurrentBattle) -> Self {
        let start = battle.history.wave_starts().last().filter(|_| *battle.phase != Phase::Waiting);
        let progress = start.map_or(&*battle.progress, |start| &start.progress).clone();
        let level_changed = battle.level.last_changed();
        let Battlefield { scenario, seed, .. } = &*battle.battlefield;
        Self { scenario: scenario.clone(), level_changed, seed: *seed, progress }
    }

    fn has_ground_of(&self, other: &Self) -> bool {
        let ground = |Self { level_changed, seed, progress, .. }: &Self| {
            (*level_changed, *seed, progress.wave, progress.barricade_lines())
        };
        ground(self) == ground(other) && self.wave() == other.wave()
    }

    /// Returns the wave whose routes are wanted. In a night, the scout and bargains can change it.
    fn wave(&self) -> Option<&Wave> {
        self.scenario.waves.get(self.progress.wave)
    }
}

impl Routes {
    fn new(subject: Subject, survey: Option<Arc<Survey>>) -> Self {
        let Subject { scenario, seed, progress, .. } = &subject;
        let survey = survey
            .unwrap_or_else(|| Arc::new(Survey::of_every_route(scenario.clone(), *seed, progress)));
        let forecast =
            Forecast::new(&survey, &Vec::from_iter(&Turret::all(&scenario.level, progress)));
        Self { points: forecast.points(), forecast, basis: Some((subject, survey)) }
    }

    fn is_of(&self, subject: &Subject) -> bool {
        self.basis.as_ref().is_some_and(|(own, _)| {
            own.has_ground_of(subject) && own.progress.turrets == subject.progress.turrets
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
    /// One that is a moment out of date may stay while its successor is made, but not another wave's.
    pub fn is_for(&self, level: &Level, wave: usize) -> bool {
        self.shown.basis.as_ref().is_some_and(|(shown, _)| {
            shown.progress.wave == wave && shown.scenario.level.source.path == level.source.path
        })
    }

    /// The routes past what has been built. They may be a moment out of date, which will do for a preview.
    pub fn latest_routes(&self) -> Arc<Routes> {
        self.built.clone()
    }

    /// The routes past what has been built, worked out at once if the latest are out of date. An order
    /// goes by these, so that it does not depend on how soon the player clicked.
    pub fn exact_routes(&self, battle: &CurrentBattle) -> Arc<Routes> {
        let subject = Subject::of(battle);
        self.known(&subject).unwrap_or_else(|| {
            let survey = self.survey_for(&subject);
            Arc::new(Routes::new(subject, survey))
        })
    }

    fn known(&self, subject: &Subject) -> Option<Arc<Routes>> {
        [&self.built, &self.shown].into_iter().find(|routes| routes.is_of(subject)).cloned()
    }

    fn survey_for(&self, subject: &Subject) -> Option<Arc<Survey>> {
        let mut bases = [&self.built, &self.shown].into_iter().flat_map(|routes| &routes.basis);
        bases.find(|(known, _)| known.has_ground_of(subject)).map(|(_, survey)| survey.clone())
    }
}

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
    // What has been built comes first, and only then what is being dragged.
    let mut wanted = Subject::of(&battle);
    if let Some(built) = ribbon.known(&wanted) {
        ribbon.built = built;
        if let Some(progress) = ghost.progress().filter(|_| *battle.phase == Phase::Waiting) {
            wanted.progress = progress.clone();
        }
    }
    if let Some(known) = ribbon.known(&wanted) {
        ribbon.shown = known;
    } else if *battle.phase == Phase::Waiting || ghost.0.is_some() {
        // No ribbon is drawn during a wave, but a new turret still faces the nearest route.
        let survey = ribbon.survey_for(&wanted);
        ribbon.job = jobs.spawn(|_| Routes::new(wanted, survey));
    }
}
