//! How a level stands up to the solver: wave by wave, and on other seeds.

use std::{ops::ControlFlow, sync::Arc};

use super::{
    Battle, Outcome, WaveSummary,
    solve::{Progress, Search, Solution},
};
use crate::{level::Level, sim::orders::BattleProgress};

/// Less than `solve` spends, since an author is waiting.
const EFFORT: f64 = 0.3;
pub const OTHER_SEEDS: u64 = 4;
/// Par is at most this many percent of what the solver spent, in tens.
const PAR_PERCENT: u64 = 115;

#[derive(Clone)]
pub struct Balance {
    /// Every wave, even those after the last life has gone.
    pub waves: Vec<WaveSummary>,
    /// How things stand before each.
    pub defences: Vec<BattleProgress>,
    /// A wave went on for so long that it was given up.
    pub is_stuck: bool,
    /// The lives that the same plan loses in each wave, on each of the other seeds. Empty until the search is over.
    pub elsewhere: Vec<Vec<u64>>,
}

pub enum News {
    /// The search's best so far, once it has one.
    Draft(Balance),
    /// How much of the search's patience is gone, from 0 to 1.
    Patience(f64),
}

impl Balance {
    /// For a level with waves that end. None if `report` stopped it.
    pub fn of(level: &Arc<Level>, mut report: impl FnMut(News) -> ControlFlow<()>) -> Option<Self> {
        let search = Search { effort: EFFORT, ..Search::new(level.clone()) };
        let mut undying = Level::clone(level);
        undying.lives = None;
        let undying = Search::new(Arc::new(undying));
        // A replay costs as much as a round of the search, so few of its gains are shown.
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

    pub fn spent(&self) -> u64 {
        self.waves.iter().map(|wave| wave.spent).fold(0, u64::max)
    }

    /// None unless it lost no life, since the third medal needs that too.
    pub fn par(&self) -> Option<u64> {
        let par = (self.spent() * PAR_PERCENT / 1000 * 10).max(self.spent());
        (self.lives_lost() == 0 && !self.is_stuck).then_some(par)
    }

    /// The lives that it loses on each of the other seeds.
    pub fn losses_elsewhere(&self) -> impl Iterator<Item = u64> + Clone {
        self.elsewhere.iter().map(|waves| waves.iter().sum())
    }

    /// From 0: the wave that costs most over the other seeds.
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

    /// The turret cannot reach the left of the gate, and where the one troop enters is luck.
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
