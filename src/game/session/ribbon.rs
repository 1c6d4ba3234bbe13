//! Keeps the route ribbon's forecast up to date, on another thread. The routes are walked again
//! only when the ground changes; a drag changes only what threatens them, which is cheap.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::ghost::{self, Ghost};
use crate::{
    battle::{forecast::Forecast, survey::Survey},
    game::core::FrameSystems,
    level::Level,
    sim::{
        core::{Battlefield, Phase},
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

#[derive(Resource, Default, Deref)]
pub struct Ribbon {
    #[deref]
    forecast: Forecast,
    /// What the forecast is of, and the survey behind it.
    shown: Option<(Subject, Arc<Survey>)>,
    task: Option<Task<Ribbon>>,
    /// Points of the routes as they are with no ghost on the field, each with whether it is watched.
    /// A mirror is angled by these, which must not then change under it.
    pub settled: Vec<(Vec2, bool)>,
}

/// All that a ribbon depends on.
#[derive(Clone)]
struct Subject {
    level: Arc<Level>,
    seed: u64,
    progress: BattleProgress,
}

impl Subject {
    fn has_ground_of(&self, other: &Self) -> bool {
        let ground = |subject: &Self| {
            (
                Arc::as_ptr(&subject.level),
                subject.seed,
                subject.progress.wave,
                subject.progress.barricade_lines(),
            )
        };
        ground(self) == ground(other)
    }
}

impl Ribbon {
    fn new(subject: Subject, survey: Option<Arc<Survey>>) -> Self {
        let Subject { level, seed, progress } = &subject;
        let survey = survey
            .unwrap_or_else(|| Arc::new(Survey::of_every_route(level.clone(), *seed, progress)));
        let forecast = Forecast::new(&survey, &Vec::from_iter(&Turret::all(level, progress)));
        Self { settled: forecast.points(), forecast, shown: Some((subject, survey)), task: None }
    }

    /// One that is a moment out of date may stay while its successor is made, but not another wave's.
    pub fn is_for(&self, level: &Level, wave: usize) -> bool {
        self.shown.as_ref().is_some_and(|(shown, _)| {
            shown.progress.wave == wave && shown.level.source.path == level.source.path
        })
    }
}

fn refresh_ribbon(
    mut ribbon: ResMut<Ribbon>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    ghost: Res<Ghost>,
) {
    if let Some(mut new) = ribbon.task.as_mut().and_then(check_ready) {
        if new.shown.as_ref().is_some_and(|(shown, _)| shown.progress != *progress) {
            new.settled = std::mem::take(&mut ribbon.settled);
        }
        *ribbon = new;
    }
    if *phase != Phase::Waiting || ribbon.task.is_some() {
        return;
    }
    let progress = ghost.progress().unwrap_or(&progress).clone();
    let subject = Subject { level: battlefield.level.clone(), seed: battlefield.seed, progress };
    let known = ribbon.shown.as_ref().filter(|(shown, _)| shown.has_ground_of(&subject));
    if known.is_none_or(|(shown, _)| shown.progress.turrets != subject.progress.turrets) {
        let survey = known.map(|(_, survey)| survey.clone());
        ribbon.task =
            Some(AsyncComputeTaskPool::get().spawn(async { Ribbon::new(subject, survey) }));
    }
}
