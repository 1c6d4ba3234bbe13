//! The scout: plays candidate waves against a copy of the defence, on other threads, and chooses one.

use std::{
    panic,
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::tasks::{ParallelSlice, TaskPool};

use super::{hint::gap, trial};
use crate::{
    level::{Group, Level},
    sim::{orders::BattleProgress, report::LeakReport},
};

/// Troops that the leak report judges in a tick.
const MAX_JUDGED: usize = 60;

/// Its threads stop soon after it is dropped.
pub struct Scout {
    thread: JoinHandle<Option<Choice>>,
    _interest: Arc<()>,
}

pub struct Choice {
    pub groups: Vec<Group>,
    /// What the enemy noticed, in a sentence.
    pub line: String,
}

/// What it is sent to find out.
pub struct ScoutJob {
    /// Each with a level in which it is the wave that `defence` waits for.
    pub candidates: Vec<(Vec<Group>, Arc<Level>)>,
    pub defence: BattleProgress,
    pub seed: u64,
    pub cunning: f32,
}

impl Scout {
    pub fn send(job: ScoutJob) -> Self {
        let interest = Arc::new(());
        let watch = Arc::downgrade(&interest);
        // Not a task: it would keep one of the pool's few threads from the ribbon.
        let thread = thread::spawn(move || job.run(&|| watch.strong_count() == 0));
        Self { thread, _interest: interest }
    }

    pub fn is_back(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for it if need be.
    pub fn join(self) -> Option<Choice> {
        self.thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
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
        let line = match gap(&trials, told, &level.units, why) {
            Some(gap) if told == chosen => format!("They noticed that {gap}."),
            Some(gap) => format!("They held back a worse wave: {gap}."),
            None => "They found no gap.".into(),
        };
        Some(Choice { groups: self.candidates.swap_remove(chosen).0, line })
    }
}
