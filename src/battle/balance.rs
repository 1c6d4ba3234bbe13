//! Measures a level's difficulty by running the solver on it, and replaying the result on other
//! seeds.

use std::{ops::ControlFlow, sync::Arc};

use super::{
    Battle, Outcome, WaveSummary,
    solve::{Progress, Search, Solution},
};
use crate::{level::Level, sim::orders::BattleProgress};

/// The search effort, which is lower than that of `solve` because a level's author is waiting.
const EFFORT: f64 = 0.3;
/// The number of other seeds on which the solver's plan is replayed.
pub const OTHER_SEEDS: u64 = 4;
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
    pub elsewhere: Vec<Vec<u64>>,
}

/// A progress report from `Balance::measure`.
pub enum News {
    /// The results of the best plan found so far.
    Draft(Balance),
    /// How close the search is to giving up on finding a better plan, from 0 to 1.
    Patience(f64),
}

impl Balance {
    /// Solves `level`, whose waves must all end, and replays the best plan. Returns `None` if
    /// `report` stopped the search.
    pub fn of(level: &Arc<Level>, mut report: impl FnMut(News) -> ControlFlow<()>) -> Option<Self> {
        let search = Search { effort: EFFORT, ..Search::new(level.clone()) };
        let mut undying = Level::clone(level);
        undying.lives = None;
        let undying = Search::new(Arc::new(undying));
        // A replay costs as much as a round of the search, so only the first plan and the first
        // flawless plan are reported.
        let (mut shown, mut is_stopped) = (None, false);
        let best = search.run(|Progress { best, staleness, .. }| {
            if let Some(best) = best.filter(|best| shown < Some(best.is_clean())) {
                shown = Some(best.is_clean());
                is_stopped |= report(News::Draft(Self::replay(&undying, best))).is_break();
            }
            is_stopped |= report(News::Patience(staleness)).is_break();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let best = best.filter(|_| !is_stopped)?;
        let lose = |nth| {
            let waves = undying.replay(&best.plan(level.seed.wrapping_add(nth))).summary().waves;
            waves.iter().map(|wave| wave.lives_lost).collect()
        };
        Some(Self {
            elsewhere: (1..=OTHER_SEEDS).map(lose).collect(),
            ..Self::replay(&undying, &best)
        })
    }

    /// Replays `solution` on the level's own seed, and collects the results.
    fn replay(search: &Search, solution: &Solution) -> Self {
        let mut battle: Battle = search.replay(&solution.plan(search.scenario.level.seed));
        let summary = battle.summary();
        Self {
            waves: summary.waves,
            defences: solution.defences().cloned().collect(),
            is_stuck: summary.outcome != Outcome::Won,
            elsewhere: Vec::new(),
        }
    }

    pub fn lives_lost(&self) -> u64 {
        self.waves.iter().map(|wave| wave.lives_lost).sum()
    }

    /// Returns the most credits that were tied up during any wave.
    pub fn spent(&self) -> u64 {
        self.waves.iter().map(|wave| wave.spent).fold(0, u64::max)
    }

    /// Returns the suggested par. It is `None` unless the plan won without losing a life, which the
    /// third medal also requires.
    pub fn par(&self) -> Option<u64> {
        let par = (self.spent() * PAR_PERCENT / 1000 * 10).max(self.spent());
        (self.lives_lost() == 0 && !self.is_stuck).then_some(par)
    }

    /// Returns the total lives that the plan loses on each of the other seeds.
    pub fn losses_elsewhere(&self) -> impl Iterator<Item = u64> + Clone {
        self.elsewhere.iter().map(|waves| waves.iter().sum())
    }

    /// Returns the index, from 0, of the wave that costs the most lives across the other seeds.
    pub fn shakiest_wave(&self) -> usize {
        let cost = |&wave: &usize| self.elsewhere.iter().filter_map(|it| it.get(wave)).sum::<u64>();
        (0..self.waves.len()).rev().max_by_key(cost).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn balance(fields: &str) -> Balance {
        let level = Level::parse(&format!("(size: (400, 400), lives: 2, {fields})")).unwrap();
        Balance::of(&Arc::new(level), |_| ControlFlow::Continue(())).unwrap()
    }

    #[test]
    fn a_level_that_one_turret_holds_gets_a_par_and_a_defence_for_each_wave() {
        let wave = r#"(groups: [(troop: "mite", count: 3, formation: Column, every: 2)])"#;
        let found = balance(&format!(r#"credits: 300, shop: ["sentry"], waves: [{wave}, {wave}]"#));
        assert_eq!((found.lives_lost(), found.spent(), found.par()), (0, 100, Some(110)));
        assert!(found.waves.iter().all(|it| it.killed == 3 && it.closest_call > Some(0.0)));
        let stood = Vec::from_iter(found.defences.iter().map(|it| (it.wave, it.turrets.len())));
        assert_eq!((stood, found.elsewhere), (vec![(0, 1), (1, 1)], vec![vec![0, 0]; 4]));
    }

    #[test]
    fn one_that_cannot_be_won_is_still_played_to_its_last_wave() {
        let found = balance(
            r#"waves: [(groups: [(troop: "mite", count: 5)]), (groups: [(troop: "mite")])]"#,
        );
        assert_eq!(Vec::from_iter(found.waves.iter().map(|it| it.lives_lost)), [5, 1]);
        assert_eq!((found.par(), found.shakiest_wave()), (None, 0));
    }

    /// The turret cannot reach the left of the gate, and the seed decides where the one troop
    /// enters.
    #[test]
    fn a_win_that_rests_on_its_seed_is_found_out() {
        let lucky = (0..12).map(|seed| {
            balance(&format!(
                r#"seed: {seed}, turrets: [(kind: "short", at: (330, 200))], waves: [(groups: [(troop: "mite")])],
                turret_kinds: {{"short": (cone: 360, bands: [(to: 120, act: Laser(damage: 99, reload: 0.1))])}}"#
            ))
        });
        assert!(
            lucky
                .filter(|it| it.lives_lost() == 0)
                .any(|it| it.losses_elsewhere().any(|lost| lost > 0))
        );
    }
}
