//! Plays a candidate and measures how badly it does.

use std::sync::Arc;

use bevy::prelude::*;

use super::candidate::{Candidate, Preparation};
use crate::{
    battle::Battle,
    level::{Level, Ticks},
    sim::{
        orders::{BattleProgress, Order, OrderLog, TimedOrder},
        troop::{Fate, TroopRemoved},
    },
};

/// A wave that lasts longer counts as one that never ends.
pub const LONGEST_WAVE: Ticks = Ticks::from_seconds(1200.0);
/// The work of a tick with nothing in it, and of setting up a wave, where one troop for a tick is 1.
const TICK_WORK: u64 = 40;
const SET_UP_WORK: u64 = 5_000;
const TURRET_WORK: u64 = 3;

#[derive(Clone)]
pub struct Evaluation {
    pub candidate: Candidate,
    pub waves: Vec<Preparation>,
    pub results: Vec<WaveResult>,
    pub spent: u64,
    /// What it took to play: roughly troops times ticks.
    pub work: u64,
}

#[derive(Clone, Copy, Default)]
pub struct WaveResult {
    /// Each leak counts, and counts less the nearer the troop was to death, which gives the
    /// search a slope to follow.
    pub harm: f64,
    lives_lost: u64,
}

impl Evaluation {
    /// With a `rival`, waves that are unchanged are not played again, and the evaluation is given up as
    /// soon as it is the worse.
    pub fn new(level: &Arc<Level>, mut candidate: Candidate, rival: Option<&Self>) -> Self {
        let waves = candidate.prepare(level);
        let spent = waves.last().map_or(0, |last| last.progress.spent);
        let mut evaluation = Self {
            candidate,
            results: vec![WaveResult::default(); waves.len()],
            waves,
            spent,
            work: SET_UP_WORK,
        };
        let mut to_play: Vec<usize> = (0..evaluation.waves.len()).rev().collect();
        if let Some(rival) = rival {
            for wave in to_play.extract_if(.., |&mut wave| {
                is_same_field(&evaluation.waves[wave].progress, &rival.waves[wave].progress)
            }) {
                evaluation.results[wave] = rival.results[wave];
            }
            to_play.sort_by(|&a, &b| rival.results[b].harm.total_cmp(&rival.results[a].harm));
        }
        let bearable = rival.map_or(f64::INFINITY, Self::harm);
        for wave in to_play {
            if evaluation.harm() <= bearable {
                evaluation.results[wave] =
                    evaluation.play(level, wave, bearable - evaluation.harm());
            }
        }
        evaluation
    }

    fn play(&mut self, level: &Arc<Level>, wave: usize, bearable: f64) -> WaveResult {
        let mut battle =
            Battle::waiting(level.clone(), level.seed, self.waves[wave].progress.clone());

        let turret_work = TURRET_WORK * (battle.progress().turrets.len() as u64);
        let mut result = WaveResult::default();
        self.work += SET_UP_WORK;
        for _ in 0..LONGEST_WAVE.0 {
            let tally = battle.progress().tally;
            if battle.is_past(wave) || result.harm > bearable {
                return result;
            }
            self.work += TICK_WORK + turret_work + tally.on_field();
            battle.step_regardless();
            let gone =
                battle.world.resource::<Messages<TroopRemoved>>().iter_current_update_messages();
            for leaker in gone.filter(|gone| gone.fate == Fate::Leaked) {
                let kind = level.units.troop(leaker.troop.kind);
                result.lives_lost += u64::from(kind.lives);
                result.harm += f64::from(kind.lives).max(0.25)
                    * (0.5 + f64::from(leaker.health) / f64::from(kind.health));
            }
        }
        WaveResult { harm: result.harm + 1e9, lives_lost: u32::MAX.into() }
    }

    pub fn harm(&self) -> f64 {
        self.results.iter().map(|result| result.harm).sum()
    }

    pub fn lives_lost(&self) -> u64 {
        self.results.iter().map(|result| result.lives_lost).sum()
    }

    /// Fewer lives lost, then less harm, then less spent.
    pub fn beats(&self, other: &Self) -> bool {
        let rank =
            |evaluation: &Self| (evaluation.lives_lost(), evaluation.harm(), evaluation.spent);
        rank(self) < rank(other)
    }

    pub fn record(&self) -> OrderLog {
        let timed = self.waves.iter().zip(1..).flat_map(|(step, wave)| {
            step.orders.iter().cloned().chain([Order::Start]).map(move |order| TimedOrder {
                wave,
                tick: Ticks(0),
                order,
            })
        });
        OrderLog { first_wave: 0, orders: timed.collect() }
    }
}

fn is_same_field(one: &BattleProgress, other: &BattleProgress) -> bool {
    one.turrets == other.turrets && one.barricades == other.barricades
}
