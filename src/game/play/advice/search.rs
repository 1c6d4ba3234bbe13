//! Runs the solver on the wave that the player is stuck on, and keeps its suggestion up to date.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    battle::solve::advice::{Way, find_way, find_way_back},
    game::{core::FrameSystems, session::CurrentBattle},
    job::{Job, Jobs},
    sim::{
        core::{Phase, Scenario},
        orders::{BattleProgress, Order},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Advice>().add_systems(Update, update_advice.in_set(FrameSystems::React));
}

/// The state of the "Show me a way" feature.
#[derive(Resource, Default)]
pub enum Advice {
    /// No advice has been asked for, or it was dismissed.
    #[default]
    None,
    /// The solver is searching, or has finished without a solution that starts from the current
    /// wave.
    Asked(Box<AdviceSearch>),
    /// A suggestion is being shown on the field.
    Shown(Box<Suggestion>),
}

/// A background search for orders that hold a wave. Dropping it cancels the search.
pub struct AdviceSearch {
    /// The index of the wave that was waiting when the search began.
    asked_in: usize,
    /// The index of the wave that must be held.
    pub wave: usize,
    pub status: SearchStatus,
    /// The solver's job. Its progress value becomes true when it goes on to try earlier waves.
    job: Job<Option<Way>, bool>,
}

/// What an [`AdviceSearch`] has found so far.
pub enum SearchStatus {
    /// The solver is searching from the current wave.
    Searching,
    /// Nothing was found from the current wave, so earlier waves are being tried.
    SearchingBack,
    /// A solution was found. It may start from an earlier wave.
    Found(Box<Way>),
    NotFound,
}

/// A solution that is being shown to the player: orders for the waiting wave and any after it.
pub struct Suggestion {
    /// The solver's solution, which starts at the waiting wave.
    pub way: Way,
    /// The battle's progress as it would be after the waiting wave's suggested orders.
    pub goal: BattleProgress,
}

impl AdviceSearch {
    /// Starts a search for orders that hold `wave`. `starts` holds the battle's progress before each
    /// wave so far, and last of all its progress now.
    pub fn start(
        jobs: &Jobs,
        scenario: Arc<Scenario>,
        seed: u64,
        starts: Vec<BattleProgress>,
        wave: usize,
    ) -> Self {
        let asked_in = starts.last().map_or(0, |now| now.wave);
        let job = jobs.spawn(move |context| {
            let is_cancelled = || context.is_cancelled();
            let (now, earlier) = starts.split_last()?;
            find_way(&scenario, seed, now, wave, &is_cancelled).or_else(|| {
                *context.progress() = true;
                find_way_back(&scenario, seed, earlier, wave, &is_cancelled)
            })
        });
        Self { asked_in, wave, status: SearchStatus::Searching, job }
    }

    /// Updates `status` from the job.
    fn poll(&mut self) {
        self.status = match self.job.collect() {
            Some(Some(way)) => SearchStatus::Found(way.into()),
            Some(None) => SearchStatus::NotFound,
            None if self.job.is_pending() && self.job.progress() => SearchStatus::SearchingBack,
            None => return,
        };
    }
}

impl Suggestion {
    /// Returns None if the solution has no waves left, or the rules refuse its first wave's orders.
    fn new(scenario: &Scenario, way: Way) -> Option<Box<Self>> {
        let goal = way.start.after_all(way.orders.first()?, scenario).ok()?;
        Some(Box::new(Self { way, goal }))
    }

    /// The suggested orders for the waiting wave.
    pub fn orders(&self) -> &[Order] {
        &self.way.orders[0]
    }

    /// Whether the turrets and barricades in `progress` are exactly as suggested.
    pub fn is_taken(&self, progress: &BattleProgress) -> bool {
        let turrets = |it: &BattleProgress| {
            Vec::from_iter(
                it.turrets.iter().map(|it| (it.id, it.placement.clone(), it.upgrade.clone())),
            )
        };
        turrets(progress) == turrets(&self.goal)
            && progress.barricade_lines() == self.goal.barricade_lines()
    }
}

/// Shows the search's result once its wave is waiting, moves on to the next wave of a suggestion
/// that is being followed, and drops advice that has ceased to apply.
fn update_advice(mut advice: ResMut<Advice>, battle: CurrentBattle) {
    let (scenario, progress) = (&battle.battlefield.scenario, &*battle.progress);
    let is_waiting = *battle.phase == Phase::Waiting;
    if let Advice::Asked(search) = &mut *advice {
        search.poll();
    }
    let next = match &*advice {
        Advice::None => return,
        _ if battle.level.is_changed() => None,
        Advice::Asked(search) => match &search.status {
            SearchStatus::Found(way) if is_waiting && way.start.wave == progress.wave => {
                Suggestion::new(scenario, Way::clone(way))
            }
            _ if is_waiting && search.asked_in == progress.wave => return,
            _ => None,
        },
        Advice::Shown(shown) if shown.way.start.wave == progress.wave => return,
        Advice::Shown(shown) => {
            let is_next = shown.way.start.wave + 1 == progress.wave && shown.is_taken(progress);
            let rest = || Way { start: progress.clone(), orders: shown.way.orders[1..].to_vec() };
            is_next.then(|| Suggestion::new(scenario, rest())).flatten()
        }
    };
    *advice = next.map_or(Advice::None, Advice::Shown);
}
