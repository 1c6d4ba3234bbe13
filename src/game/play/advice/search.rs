//! Runs the solver on the wave that the player is stuck on, and keeps its suggestion up to date.

use std::sync::Arc;

use bevy::prelude::*;

use super::suggestion::Suggestion;
use crate::{
    battle::solve::advice::{AdvicePlan, find_advice, find_earlier_advice},
    game::{core::FrameSystems, session::CurrentBattle},
    job::{Job, Jobs},
    sim::{
        core::{Phase, Scenario},
        orders::BattleProgress,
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
    Requested(Box<AdviceSearch>),
    /// A suggestion is being shown on the field.
    Shown(Box<Suggestion>),
}

/// A background search for orders that hold a wave. Dropping it cancels the search.
pub struct AdviceSearch {
    /// The index of the wave that was waiting when the search began.
    requested_in_wave: usize,
    /// The index of the wave that must be held.
    pub target_wave: usize,
    pub status: SearchStatus,
    /// The solver's job. Its progress value becomes true when it goes on to try earlier waves.
    job: Job<Option<AdvicePlan>, bool>,
}

/// What an [`AdviceSearch`] has found so far.
pub enum SearchStatus {
    /// The solver is searching from the current wave.
    Searching,
    /// Nothing was found from the current wave, so earlier waves are being tried.
    SearchingEarlierWaves,
    /// A solution was found. It may start from an earlier wave.
    Found(Box<AdvicePlan>),
    NotFound,
}

impl AdviceSearch {
    /// Starts a search for orders that hold `wave`. `starts` holds the battle's progress before
    /// each wave so far, and last of all its progress now.
    pub fn start(
        jobs: &Jobs,
        scenario: Arc<Scenario>,
        seed: u64,
        starts: Vec<BattleProgress>,
        wave: usize,
    ) -> Self {
        let requested_in_wave = starts.last().map_or(0, |current| current.wave);
        let job = jobs.spawn(move |context| {
            let is_cancelled = || context.is_cancelled();
            let (current, earlier) = starts.split_last()?;
            find_advice(&scenario, seed, current, wave, &is_cancelled).or_else(|| {
                *context.progress() = true;
                find_earlier_advice(&scenario, seed, earlier, wave, &is_cancelled)
            })
        });
        Self { requested_in_wave, target_wave: wave, status: SearchStatus::Searching, job }
    }

    /// Updates `status` from the job.
    fn poll(&mut self) {
        self.status = match self.job.collect() {
            Some(Some(plan)) => SearchStatus::Found(plan.into()),
            Some(None) => SearchStatus::NotFound,
            None if self.job.is_pending() && self.job.progress() => {
                SearchStatus::SearchingEarlierWaves
            }
            None => return,
        };
    }
}

/// Shows the search's result once its wave is waiting, moves on to the next wave of a suggestion
/// that is being followed, and drops advice that has ceased to apply.
fn update_advice(mut advice: ResMut<Advice>, battle: CurrentBattle, jobs: Res<Jobs>) {
    let (battlefield, progress) = (&*battle.battlefield, &*battle.progress);
    let is_waiting = *battle.phase == Phase::Waiting;
    match &mut *advice {
        Advice::Requested(search) => search.poll(),
        Advice::Shown(suggestion) => suggestion.update(progress),
        Advice::None => {}
    }
    let next = match &*advice {
        Advice::None => return,
        _ if battle.level.is_changed() => None,
        Advice::Requested(search) => match &search.status {
            SearchStatus::Found(plan) if is_waiting && plan.start.wave == progress.wave => {
                Suggestion::new(battlefield, &jobs, AdvicePlan::clone(plan))
            }
            _ if is_waiting && search.requested_in_wave == progress.wave => return,
            _ => None,
        },
        Advice::Shown(suggestion) if suggestion.plan.start.wave == progress.wave => return,
        Advice::Shown(suggestion) => {
            let is_next =
                suggestion.plan.start.wave + 1 == progress.wave && suggestion.is_applied(progress);
            let remaining_plan = || AdvicePlan {
                start: progress.clone(),
                orders: suggestion.plan.orders[1..].to_vec(),
            };
            is_next.then(|| Suggestion::new(battlefield, &jobs, remaining_plan())).flatten()
        }
    };
    *advice = next.map_or(Advice::None, Advice::Shown);
}
