//! Runs the climbers in parallel, in rounds, and decides when to stop.

use std::ops::ControlFlow;

use bevy::tasks::{ParallelSliceMut, TaskPool};

use super::{
    Search, Solution, Work, candidate::Candidate, climber::Climber, sketch::Sketcher, trial,
};
use crate::battle::{Battle, Plan};

/// The number of climbers. It is fixed, so that a machine's core count does not change the plan.
const CLIMBERS: u64 = 2;
/// The work that each climber does before their results are compared.
const ROUND: Work = 12_000_000;
/// The work per wave that a climber may do without improvement before the search stops, at an
/// effort of 1.
const PATIENCE: f64 = 250_000_000.0;
/// While the best plan still loses lives, its harm must fall to this fraction to count as an
/// improvement.
const GAIN: f32 = 0.8;

/// The state of a search, reported after each round.
pub struct Progress<'a> {
    /// The best plan so far. `None` until some plan has been played by the real rules.
    pub best: Option<&'a Solution>,
    /// Whether `best` was found in this round.
    pub has_gained: bool,
    /// How close the search is to giving up on finding a better plan, from 0 to 1.
    pub staleness: f64,
}

impl Search {
    /// Searches until the plan stops improving or `report` breaks, and returns the best plan, which
    /// may still lose lives. The result is `None` only if `report` stopped the search early.
    pub fn run(&self, mut report: impl FnMut(Progress) -> ControlFlow<()>) -> Option<Solution> {
        let (cores, idle) = (TaskPool::new(), Candidate::new(self));
        let waves = self.start.wave..self.start.wave + self.wave_count;
        let mut sketchers = Vec::from_iter(waves.map(|wave| Sketcher::new(self, wave)));
        let standing = idle.barricades(self);
        sketchers.par_chunk_map_mut(&cores, 1, |_, one| one[0].script(&standing, &mut 0));
        let mut climbers =
            Vec::from_iter((0..CLIMBERS).map(|nth| Climber::new(self, sketchers.clone(), nth)));

        let patience = PATIENCE * self.effort * self.wave_count as f64;
        let (mut best, mut harm_at_gain) = (None::<Solution>, f32::INFINITY);
        let (mut work, mut work_at_gain) = (0, 0);
        loop {
            work += ROUND;
            let is_late = (work - work_at_gain) as f64 >= patience;
            let found = climbers
                .par_chunk_map_mut(&cores, 1, |_, one| one[0].climb(work, best.as_ref(), is_late));
            let mut has_gained = false;
            for solution in found.into_iter().flatten() {
                if best.as_ref().is_none_or(|best| solution.beats(best)) {
                    (best, has_gained) = (Some(solution), true);
                }
            }
            if let Some(best) =
                best.as_ref().filter(|best| has_gained && best.harm <= harm_at_gain * GAIN)
            {
                (harm_at_gain, work_at_gain) = (best.harm, work);
            }
            let staleness = ((work - work_at_gain) as f64 / patience).min(1.0);
            let is_unbeatable =
                best.as_ref().is_some_and(|it| it.is_clean() && it.candidate.price() == 0);
            let progress = Progress { best: best.as_ref(), has_gained, staleness };
            if report(progress).is_break() || staleness >= 1.0 || is_unbeatable {
                return best;
            }
        }
    }

    /// Returns the first plan found that loses no lives. Returns `None` if the search gives up, or
    /// `is_cancelled` returns true first.
    pub fn first_clean(&self, is_unwanted: impl Fn() -> bool) -> Option<Solution> {
        self.until_clean(is_unwanted).filter(Solution::is_clean)
    }

    /// Searches until a plan loses no lives, the search gives up, or `is_cancelled` returns true.
    /// Returns the best plan found, flawless or not.
    pub(super) fn until_clean(&self, is_unwanted: impl Fn() -> bool) -> Option<Solution> {
        self.run(|Progress { best, .. }| {
            match best.is_some_and(Solution::is_clean) || is_unwanted() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    }

    /// Plays `plan` to its end, with a time limit of `MAX_WAVE_DURATION` for each wave of the
    /// level.
    pub fn replay(&self, plan: &Plan) -> Battle {
        let mut battle = Battle::following(self.scenario.level.clone(), plan);
        battle.run(f64::from(trial::LONGEST_WAVE.seconds()) * self.scenario.waves.len() as f64);
        battle
    }
}
