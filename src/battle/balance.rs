//! Measures a level's difficulty by running the solver on it, and replaying the result on other
//! seeds.

use std::{ops::ControlFlow, sync::Arc};

use super::{
    Battle, Outcome, WaveSummary,
    solve::{Search, SearchProgress, Solution},
};
use crate::{level::Level, sim::orders::BattleProgress};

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
}

/// A progress report from `Balance::measure`.
pub enum BalanceUpdate {
    /// The results of the best plan found so far.
    BestSoFar(Balance),
    /// How close the search is to giving up on finding a better plan, from 0 to 1.
    Staleness(f64),
}

impl Balance {
    /// Solves `level`, whose waves must all end, and replays the best plan. Returns `None` if
    /// `report` stopped the search.
    pub fn measure(
        level: &Arc<Level>,
        mut report: impl FnMut(BalanceUpdate) -> ControlFlow<()>,
    ) -> Option<Self> {
        let search = Search { effort: SEARCH_EFFORT, ..Search::new(level.clone()) };
        let mut unlimited_lives = Level::clone(level);
        unlimited_lives.lives = None;
        let unlimited_lives = Search::new(Arc::new(unlimited_lives));
        // A replay costs as much as a round of the search, so only the first plan and the first
        // flawless plan are reported.
        let (mut reported_flawless, mut is_stopped) = (None, false);
        let best = search.run(|SearchProgress { best, staleness, .. }| {
            if let Some(best) = best.filter(|best| reported_flawless < Some(best.is_flawless())) {
                reported_flawless = Some(best.is_flawless());
                is_stopped |=
                    report(BalanceUpdate::BestSoFar(Self::replay(&unlimited_lives, best)))
                        .is_break();
            }
            is_stopped |= report(BalanceUpdate::Staleness(staleness)).is_break();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let best = best.filter(|_| !is_stopped)?;
        let losses_on_seed = |seed_offset| {
            let waves = unlimited_lives
                .replay(&best.to_plan(level.seed.wrapping_add(seed_offset)))
                .summary()
                .waves;
            waves.iter().map(|wave| wave.lives_lost).collect()
        };
        Some(Self {
            other_seed_losses: (1..=OTHER_SEED_COUNT).map(losses_on_seed).collect(),
            ..Self::replay(&unlimited_lives, &best)
        })
    }

    /// Replays `solution` on the level's own seed, and collects the results.
    fn replay(search: &Search, solution: &Solution) -> Self {
        let mut battle: Battle = search.replay(&solution.to_plan(search.scenario.level.seed));
        let summary = battle.summary();
        Self {
            waves: summary.waves,
            defences: solution.defences().cloned().collect(),
            is_stuck: summary.outcome != Outcome::Won,
            other_seed_losses: Vec::new(),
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

#[cfg(test)]
mod tests {
    use super::*;

    fn balance(fields: &str) -> Balance {
        let level = Level::parse(&format!("(size: (400, 400), lives: 2, {fields})")).unwrap();
        Balance::measure(&Arc::new(level), |_| ControlFlow::Continue(())).unwrap()
    }

    #[test]
    fn a_level_that_one_turret_holds_gets_a_par_and_a_defence_for_each_wave() {
        let wave = r#"(groups: [(troop: "mite", count: 3, formation: Column, every: 2)])"#;
        let result =
            balance(&format!(r#"credits: 300, shop: ["sentry"], waves: [{wave}, {wave}]"#));
        assert_eq!(
            (result.lives_lost(), result.peak_spent(), result.suggested_par()),
            (0, 100, Some(110))
        );
        assert!(
            result
                .waves
                .iter()
                .all(|summary| summary.killed == 3 && summary.min_threat_distance > Some(0.0))
        );
        let turret_counts = Vec::from_iter(
            result.defences.iter().map(|defence| (defence.wave, defence.turrets.len())),
        );
        assert_eq!(
            (turret_counts, result.other_seed_losses),
            (vec![(0, 1), (1, 1)], vec![vec![0, 0]; 4])
        );
    }

    #[test]
    fn an_unwinnable_level_is_still_played_to_its_last_wave() {
        let result = balance(
            r#"waves: [(groups: [(troop: "mite", count: 5)]), (groups: [(troop: "mite")])]"#,
        );
        assert_eq!(Vec::from_iter(result.waves.iter().map(|summary| summary.lives_lost)), [5, 1]);
        assert_eq!((result.suggested_par(), result.least_reliable_wave()), (None, 0));
    }

    /// The turret cannot reach the left of the gate, and the seed decides where the one troop
    /// enters.
    #[test]
    fn a_win_that_depends_on_its_seed_is_detected() {
        let results = (0..12).map(|seed| {
            balance(&format!(
                r#"seed: {seed}, turrets: [(kind: "short", at: (330, 200))], waves: [(groups: [(troop: "mite")])],
                turret_kinds: {{"short": (cone: 360, bands: [(to: 120, act: Laser(damage: 99, reload: 0.1))])}}"#
            ))
        });
        assert!(
            results
                .filter(|result| result.lives_lost() == 0)
                .any(|result| result.total_losses_by_seed().any(|lost| lost > 0))
        );
    }
}
