//! The scout: plays candidate waves against a copy of the defence, on other threads, and chooses
//! one.

use std::{panic, sync::Arc};

use bevy::tasks::ParallelSlice;

use super::{Gap, ScoutReplay, ScoutReport, trial, wave::Candidate};
use crate::{
    job::{Job, Jobs, new_worker_pool},
    sim::{core::Scenario, orders::BattleProgress, report::LeakReport},
};

/// The most troops that a trial's leak report examines in one tick.
const MAX_SAMPLED_TROOPS: usize = 60;

/// The background search for the next wave. Dropping it cancels the search.
pub struct Scout(Job<Option<ScoutChoice>>);

/// The wave that the scout chose, and the reason that the player is given for it.
pub struct ScoutChoice {
    pub troops: Candidate,
    /// How the troops that got furthest went, in the trial of this wave.
    pub replay: Option<ScoutReplay>,
    /// What the enemy noticed about the defence, to be told to the player.
    pub report: ScoutReport,
}

/// Everything that the scout needs to choose a wave on another thread.
pub struct ScoutJob {
    /// Each candidate, with a scenario in which it is the next wave that `defence`
    /// faces.
    pub candidates: Vec<(Candidate, Arc<Scenario>)>,
    /// The snapshot of the player's defence that the candidates are played against.
    pub defence: BattleProgress,
    /// An earlier defence that the scout remembers. A candidate then counts only for the less harm
    /// that it does to either.
    pub remembered: Option<BattleProgress>,
    /// The night's seed, so that each trial plays as the real wave would.
    pub seed: u64,
    /// Which candidate to choose, from 0 for the mildest to 1 for the most damaging.
    pub candidate_percentile: f32,
}

impl Scout {
    /// Starts `job` in the background.
    pub fn start(job: ScoutJob) -> Self {
        // A battle with no window has no `Jobs` resource, and tests wait on `Self::is_finished`.
        Self(Jobs::default().spawn(|context| job.run(&|| context.is_cancelled())))
    }

    /// Returns whether the search has ended, so that `join` will not block.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Blocks until the search ends, and returns its choice. `None` if there were no candidates.
    pub fn join(mut self) -> Option<ScoutChoice> {
        self.0.wait()?.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl ScoutJob {
    /// Plays every candidate in parallel, ranks them by the harm that they did, and chooses one by
    /// `candidate_percentile`. `None` if there are no candidates.
    fn run(mut self, is_cancelled: &(impl Fn() -> bool + Sync)) -> Option<ScoutChoice> {
        let play = |scenario, defence, report| {
            trial::play(scenario, self.seed, defence, report, is_cancelled)
        };
        let scenarios = Vec::from_iter(self.candidates.iter().map(|(_, scenario)| scenario));
        let play_all = |defence| {
            scenarios
                .par_chunk_map(&new_worker_pool(), 1, |_, chunk| play(chunk[0], defence, None).0)
        };
        let (mut trials, earlier_trials) =
            (play_all(&self.defence), self.remembered.as_ref().map(play_all));
        // The sort is stable, so ties keep the order that the seed gave.
        let mut ranking = Vec::from_iter(0..trials.len());
        ranking.sort_by_key(|&index| {
            earlier_trials
                .iter()
                .map(|earlier| earlier[index].harm())
                .fold(trials[index].harm(), Ord::min)
        });
        let chosen = ranking
            [(self.candidate_percentile * ranking.len().checked_sub(1)? as f32).round() as usize];

        // If the chosen candidate took no life, the report describes the most damaging one instead.
        let reported = if trials[chosen].lives_lost.is_empty() { *ranking.last()? } else { chosen };
        let scenario = scenarios[reported];
        // A leak report costs more than the battle itself, so only the reported candidate is
        // replayed with one.
        let replay_with_report = || {
            play(scenario, &self.defence, Some(LeakReport::with_sampling(MAX_SAMPLED_TROOPS)))
                .1
                .unwrap_or_default()
        };
        let units = &scenario.units;
        let hidden = &self.candidates[chosen].0.hidden;
        let hidden_kinds = Vec::from_iter(
            hidden.iter().flat_map(|group| group.with_offspring(units)).map(|group| group.troop),
        );
        let is_secret = |gap: &Gap| {
            units.troop_named(&gap.troop).is_some_and(|kind| hidden_kinds.contains(&kind))
        };
        let report = match Gap::find(&trials, reported, units, replay_with_report) {
            Some(gap) if reported != chosen => ScoutReport::HeldBack(gap),
            Some(gap) if !is_secret(&gap) => ScoutReport::Noticed(gap),
            Some(_) => ScoutReport::Secret,
            None => Gap::furthest_in(&trials[chosen], units)
                .filter(|gap| !is_secret(gap))
                .map_or(ScoutReport::Secret, ScoutReport::Liked),
        };
        let mut replay = trials.swap_remove(chosen).replay;
        replay.ghosts.retain(|ghost| !hidden_kinds.contains(&ghost.kind));
        Some(ScoutChoice {
            troops: self.candidates.swap_remove(chosen).0,
            replay: Some(replay),
            report,
        })
    }
}
