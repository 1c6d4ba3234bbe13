//! Runs the climbers in parallel, in rounds, and decides when to stop.

use std::ops::ControlFlow;

use bevy::tasks::ParallelSliceMut;

use super::{Search, Solution, Work, climber::Climber, sketch::Sketcher, trial};
use crate::{
    battle::{Battle, Plan},
    job::new_worker_pool,
};

/// The number of climbers. It is fixed, so that a machine's core count does not change the plan.
const CLIMBER_COUNT: u64 = 2;
/// The work that each climber does before their results are compared.
const WORK_PER_ROUND: Work = 12_000_000;
/// The work per wave that a climber may do without improvement before the search stops, at an
/// effort of 1.
const MAX_STALLED_WORK_PER_WAVE: f64 = 250_000_000.0;
/// While the best plan still loses lives, its harm must fall to this fraction to count as an
/// improvement.
const IMPROVEMENT_HARM_RATIO: f32 = 0.8;

/// The state of a search, reported after each round.
pub struct SearchProgress<'a> {
    /// The best plan so far. `None` until some plan has been played by the real rules.
    pub best: Option<&'a Solution>,
    /// Whether `best` was found in this round.
    pub has_improved: bool,
    /// How close the search is to giving up on finding a better plan, from 0 to 1.
    pub staleness: f64,
}

impl Search {
    /// Searches until the plan stops improving or `report` breaks, and returns the best plan, which
    /// may still lose lives. The result is `None` only if `report` stopped the search early.
    pub fn run(
        &self,
        mut report: impl FnMut(SearchProgress) -> ControlFlow<()>,
    ) -> Option<Solution> {
        let (task_pool, initial) = (new_worker_pool(), self.first_candidate());
        let waves = self.start.wave..self.start.wave + self.wave_count;
        let mut sketchers = Vec::from_iter(waves.map(|wave| Sketcher::new(self, wave)));
        let barricades = initial.barricade_defence(self);
        sketchers.par_chunk_map_mut(&task_pool, 1, |_, chunk| chunk[0].script(&barricades, &mut 0));
        let mut climbers = Vec::from_iter(
            (0..CLIMBER_COUNT).map(|index| Climber::new(self, sketchers.clone(), index)),
        );

        let max_stalled_work = MAX_STALLED_WORK_PER_WAVE * self.effort * self.wave_count as f64;
        let (mut best, mut harm_at_improvement) = (None::<Solution>, f32::INFINITY);
        let (mut work, mut work_at_improvement) = (0, 0);
        loop {
            work += WORK_PER_ROUND;
            let is_out_of_time = (work - work_at_improvement) as f64 >= max_stalled_work;
            let found = climbers.par_chunk_map_mut(&task_pool, 1, |_, chunk| {
                chunk[0].climb(work, best.as_ref(), is_out_of_time)
            });
            let mut has_improved = false;
            for solution in found.into_iter().flatten() {
                if best.as_ref().is_none_or(|best| solution.is_better_than(best)) {
                    (best, has_improved) = (Some(solution), true);
                }
            }
            if let Some(best) = best.as_ref().filter(|best| {
                has_improved && best.harm <= harm_at_improvement * IMPROVEMENT_HARM_RATIO
            }) {
                (harm_at_improvement, work_at_improvement) = (best.harm, work);
            }
            let staleness = ((work - work_at_improvement) as f64 / max_stalled_work).min(1.0);
            let is_unbeatable = best.as_ref().is_some_and(|solution| {
                solution.is_flawless() && solution.candidate.total_price() == 0
            });
            let progress = SearchProgress { best: best.as_ref(), has_improved, staleness };
            if report(progress).is_break() || staleness >= 1.0 || is_unbeatable {
                return best;
            }
        }
    }

    /// Returns the first plan found that loses no lives. Returns `None` if the search gives up, or
    /// `is_cancelled` returns true first.
    pub fn find_flawless(&self, is_cancelled: impl Fn() -> bool) -> Option<Solution> {
        self.run_until_flawless(is_cancelled).filter(Solution::is_flawless)
    }

    /// Searches until a plan loses no lives, the search gives up, or `is_cancelled` returns true.
    /// Returns the best plan found, flawless or not.
    pub(super) fn run_until_flawless(&self, is_cancelled: impl Fn() -> bool) -> Option<Solution> {
        self.run(|SearchProgress { best, .. }| {
            match best.is_some_and(Solution::is_flawless) || is_cancelled() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    }

    /// Plays `plan` to its end, with a time limit of `MAX_WAVE_DURATION` for each wave of the
    /// level.
    pub fn replay(&self, plan: &Plan) -> Battle {
        let mut battle = Battle::following(self.scenario.level.clone(), plan);
        battle
            .run(f64::from(trial::MAX_WAVE_DURATION.seconds()) * self.scenario.waves.len() as f64);
        battle
    }
}
