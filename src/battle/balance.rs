//! Measures a level's difficulty by running the solver on it, and replaying the result on other
//! seeds.

use std::{ops::ControlFlow, sync::Arc};

use bevy::tasks::ParallelSlice;

use super::{
    Outcome, Summary, WaveSummary,
    solve::{HeadStart, Search, SearchProgress, Solution},
};
use crate::{job::new_worker_pool, level::Level, sim::orders::BattleProgress};

/// The search effort, which is lower than that of `solve` because a level's author is waiting.
const SEARCH_EFFORT: f64 = 0.3;
/// The number of other seeds on which the solver's plan is replayed.
pub const OTHER_SEED_COUNT: u64 = 4;
/// The suggested par as a percentage of what the solver spent, before rounding down to a multiple
/// of ten.
const PAR_PERCENT: u64 = 115;

/// How the solver's best plan fares on a level, as shown by the workshop's Balance.
#[derive(Clone)]
pub struct Balance {
    /// The result of every wave, including those after the last life was lost.
    pub waves: Vec<WaveSummary>,
    /// The state of the battle just before each wave, once its orders have been given.
    pub defences: Vec<BattleProgress>,
    /// Whether the replay was abandoned because a wave went on for too long.
    pub is_stuck: bool,
    /// The lives that the same plan loses, indexed by other seed and then by wave. Empty until the
    /// search is over.
    pub other_seed_losses: Vec<Vec<u64>>,
    /// The level that was measured, and its plan, from which a later measurement can carry on.
    level: Arc<Level>,
    solution: Solution,
}

/// A progress report from `Balance::measure`.
pub enum BalanceUpdate {
    /// The results of the best plan found so far.
    BestSoFar(Box<Balance>),
    /// How close the search is to giving up on finding a better plan, from 0 to 1.
    Staleness(f64),
}

impl Balance {
    /// Solves `level`, whose waves must all end, and replays the best plan. Returns `None` if
    /// `report` stopped the search.
    ///
    /// Given an `earlier` result, from before the level was edited, the search carries on from that
    /// plan, and does not try again the waves that it still holds.
    pub fn measure(
        level: &Arc<Level>,
        earlier: Option<&Self>,
        mut report: impl FnMut(BalanceUpdate) -> ControlFlow<()>,
    ) -> Option<Self> {
        let mut search = Search { effort: SEARCH_EFFORT, ..Search::new(level.clone()) };
        search.head_start =
            earlier.and_then(|earlier| HeadStart::new(&search, &earlier.level, &earlier.solution));
        let patience_once_flawless =
            earlier.map_or(1.0, |earlier| earlier.patience_once_flawless(&search));
        let mut unlimited_lives = Level::clone(level);
        unlimited_lives.lives = None;
        let unlimited_lives = Search::new(Arc::new(unlimited_lives));
        // A replay costs as much as a round of the search, so only the first plan and the first
        // flawless plan are reported.
        let (mut reported_flawless, mut is_stopped) = (None, false);
        let best = search.run(|SearchProgress { best, staleness, .. }| {
            if let Some(best) = best.filter(|best| reported_flawless < Some(best.is_flawless())) {
                reported_flawless = Some(best.is_flawless());
                let summary = unlimited_lives.replay(&best.to_plan(level.seed)).summary();
                is_stopped |=
                    report(BalanceUpdate::BestSoFar(Box::new(Self::new(level, best, summary))))
                        .is_break();
            }
            let patience =
                if reported_flawless == Some(true) { patience_once_flawless } else { 1.0 };
            is_stopped |=
                report(BalanceUpdate::Staleness((staleness / patience).min(1.0))).is_break();
            if is_stopped || staleness >= patience {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let best = best.filter(|_| !is_stopped)?;
        let seeds =
            Vec::from_iter((0..=OTHER_SEED_COUNT).map(|offset| level.seed.wrapping_add(offset)));
        let mut replays = seeds.par_chunk_map(&new_worker_pool(), 1, |_, seed| {
            unlimited_lives.replay(&best.to_plan(seed[0])).summary()
        });
        let losses = |summary: Summary| summary.waves.iter().map(|wave| wave.lives_lost).collect();
        let other_seed_losses = replays.drain(1..).map(losses).collect();
        Some(Self { other_seed_losses, ..Self::new(level, &best, replays.pop()?) })
    }

    /// Returns the share of its usual patience that `search`, which carries on from this result,
    /// needs for making a flawless plan cheaper. It is small if the edit left most waves as they
    /// were.
    fn patience_once_flawless(&self, search: &Search) -> f64 {
        let was_finished = !self.other_seed_losses.is_empty();
        // With no edit at all, the author is asking the solver to keep trying.
        let is_edited = self.level.fingerprint != search.scenario.level.fingerprint;
        let head_start = search.head_start.as_ref().filter(|_| was_finished && is_edited);
        let held_count = head_start.map_or(0, |head_start| head_start.held_wave_count(search));
        ((search.wave_count + 1 - held_count) as f64 / search.wave_count as f64).min(1.0)
    }

    /// Collects the results of `solution`, from the `summary` of its replay on the level's own
    /// seed.
    fn new(level: &Arc<Level>, solution: &Solution, summary: Summary) -> Self {
        Self {
            waves: summary.waves,
            defences: solution.defences().cloned().collect(),
            is_stuck: summary.outcome != Outcome::Won,
            other_seed_losses: Vec::new(),
            level: level.clone(),
            solution: solution.clone(),
        }
    }

    /// Returns the lives lost over all waves, on the seed that the plan was made for.
    pub fn lives_lost(&self) -> u64 {
        self.waves.iter().map(|wave| wave.lives_lost).sum()
    }

    /// Returns the most credits that were tied up during any wave.
    pub fn peak_spent(&self) -> u64 {
        self.waves.iter().map(|wave| wave.spent).fold(0, u64::max)
    }

    /// Returns the suggested par. It is `None` unless the plan won without losing a life, which the
    /// third medal also requires.
    pub fn suggested_par(&self) -> Option<u64> {
        let par = (self.peak_spent() * PAR_PERCENT / 1000 * 10).max(self.peak_spent());
        (self.lives_lost() == 0 && !self.is_stuck).then_some(par)
    }

    /// Returns the total lives that the plan loses on each of the other seeds.
    pub fn total_losses_by_seed(&self) -> impl Iterator<Item = u64> + Clone {
        self.other_seed_losses.iter().map(|waves| waves.iter().sum())
    }

    /// Returns the index, from 0, of the wave that costs the most lives across the other seeds.
    pub fn least_reliable_wave(&self) -> usize {
        let lives_lost = |&wave: &usize| {
            self.other_seed_losses.iter().filter_map(|losses| losses.get(wave)).sum::<u64>()
        };
        (0..self.waves.len()).rev().max_by_key(lives_lost).unwrap_or(0)
    }
}
