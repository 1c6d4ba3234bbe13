//! The scout: plays candidate waves against a copy of the defence, on other threads, and chooses one.

use std::{panic, sync::Arc};

use bevy::tasks::{ParallelSlice, TaskPool};

use super::{Gap, ScoutReport, trial};
use crate::{
    job::{Job, Jobs},
    level::Group,
    sim::{core::Scenario, orders::BattleProgress, report::LeakReport},
};

/// Troops that the leak report judges in a tick.
const MAX_JUDGED: usize = 60;

/// The background search for the next wave. Dropping it cancels the search.
pub struct Scout(Job<Option<Choice>>);

pub struct Choice {
    pub groups: Vec<Group>,
    pub report: ScoutReport,
}

/// What it is sent to find out.
pub struct ScoutJob {
    /// Each with a level in which it is the wave that `defence` waits for.
    pub candidates: Vec<(Vec<Group>, Arc<Scenario>)>,
    pub defence: BattleProgress,
    pub seed: u64,
    pub cunning: f32,
}

impl Scout {
    pub fn send(job: ScoutJob) -> Self {
        // A battle with no window has no `Jobs` resource, and tests wait by `Self::is_back`.
        Self(Jobs::default().spawn(|context| job.run(&|| context.is_cancelled())))
    }

    pub fn is_back(&self) -> bool {
        self.0.is_finished()
    }

    /// Returns the scout's choice, and blocks until it is made.
    pub fn join(mut self) -> Option<Choice> {
        self.0.wait()?.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

impl ScoutJob {
    fn run(mut self, is_unwanted: &(impl Fn() -> bool + Sync)) -> Option<Choice> {
        let play =
            |level, report| trial::play(level, self.seed, &self.defence, report, is_unwanted);
        let levels = Vec::from_iter(self.candidates.iter().map(|(_, level)| level));
        let trials = levels.par_chunk_map(&TaskPool::new(), 1, |_, one| play(one[0], None).0);
        // The sort is stable, so ties keep the order that the seed gave.
        let mut order = Vec::from_iter(0..trials.len());
        order.sort_by_key(|&nth| trials[nth].hurt());
        let chosen = order[(self.cunning * order.len().checked_sub(1)? as f32).round() as usize];

        // If the chosen one took no life, the line is of the worst.
        let told = if trials[chosen].leaks.is_empty() { *order.last()? } else { chosen };
        let level = levels[told];
        // The report costs more than the battle, so only that one is played with it.
        let why = || play(level, Some(LeakReport::sampling(MAX_JUDGED))).1.unwrap_or_default();
        let report = match Gap::find(&trials, told, &level.units, why) {
            Some(gap) if told == chosen => ScoutReport::Noticed(gap),
            Some(gap) => ScoutReport::HeldBack(gap),
            None => ScoutReport::NoGap,
        };
        Some(Choice { groups: self.candidates.swap_remove(chosen).0, report })
    }
}
