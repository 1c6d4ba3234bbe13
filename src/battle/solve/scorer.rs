//! Scores candidates, using the result of a real trial where there is one, and the sketch
//! otherwise.

use std::cmp::Reverse;

use bevy::math::ops;

use super::{
    Search, Work,
    candidate::{Candidate, Defence},
    orders::WaveOrders,
    sketch::{Estimate, Sketcher},
    trial::{self, LeakDamage},
};

/// The weight in a wave's score of how close troops came to leaking.
const DANGER_WEIGHT: f32 = 0.3;
/// The score added for each credit spent, so that the cheapest of otherwise equal plans wins.
const PENALTY_PER_CREDIT: f32 = 0.0002;
/// The score added for each order, so that the simplest of otherwise equal plans wins.
const PENALTY_PER_ORDER: f32 = 0.004;
/// The score added for each degree of sweep, averaged over the waves, to favour narrow sweeps.
const PENALTY_PER_SWEEP_DEGREE: f32 = 0.00004;
/// Maximum number of real trial results that are cached for each wave.
const MAX_CACHED_TRIALS: usize = 12;

/// Scores the candidates of one climber, and counts the work that the climber has done.
pub struct Scorer<'a> {
    search: &'a Search,
    /// One sketcher for each wave of the search.
    pub sketchers: Vec<Sketcher<'a>>,
    /// For each wave, the defences that were played by the real rules and their results, most
    /// recently used first.
    trial_results: Vec<Vec<TrialResult>>,
    /// The total work done so far.
    pub work: Work,
}

/// How one defence did in one wave, by the real rules.
#[derive(Clone)]
pub struct TrialResult {
    pub defence: Defence,
    pub damage: LeakDamage,
}

/// A candidate, and how it does in each wave.
#[derive(Clone)]
pub struct ScoredCandidate {
    pub candidate: Candidate,
    /// The candidate's result in each wave of the search.
    pub waves: Vec<WaveScore>,
}

/// How one defence does in one wave.
#[derive(Clone)]
pub struct WaveScore {
    pub defence: Defence,
    /// The result of sketching the wave.
    pub estimate: Estimate,
    /// The harm from leaks (see `LeakDamage`), from a real trial if there was one and otherwise
    /// from the sketch.
    harm: f32,
    /// Whether `harm` comes from a real trial.
    is_from_trial: bool,
}

impl WaveScore {
    /// Combines the logarithm of the harm with how close troops came to leaking. Lower is better.
    pub fn score(&self) -> f32 {
        ops::ln(1.0 + 2.0 * self.harm) + DANGER_WEIGHT * self.estimate.danger()
    }

    /// Returns whether a real trial has shown that this defence loses no lives.
    pub fn is_known_to_hold(&self) -> bool {
        self.is_from_trial && self.harm == 0.0
    }
}

impl ScoredCandidate {
    /// Returns the total harm from leaks over all waves.
    pub fn harm(&self) -> f32 {
        self.waves.iter().map(|wave| wave.harm).sum()
    }

    /// Returns the sum of the waves' scores, plus a penalty for cost and complexity. Lower is
    /// better.
    pub fn score(&self, search: &Search) -> f32 {
        let Self { candidate, waves } = self;
        let total_sweep: f32 =
            candidate.sites.iter().flat_map(|site| &site.aims).map(|aim| aim.sweep).sum();
        let cost_penalty = PENALTY_PER_CREDIT * candidate.effective_cost(search) as f32
            + PENALTY_PER_ORDER * candidate.order_count(search) as f32
            + PENALTY_PER_SWEEP_DEGREE * total_sweep / waves.len().max(1) as f32;
        waves.iter().map(WaveScore::score).sum::<f32>() + search.cost_weight * cost_penalty
    }
}

impl<'a> Scorer<'a> {
    /// Creates a scorer that has done no work. `sketchers` has one for each wave of the search.
    pub fn new(search: &'a Search, sketchers: Vec<Sketcher<'a>>) -> Self {
        let trial_results = match &search.head_start {
            Some(start) => start.trial_results.iter().cloned().map(Vec::from_iter).collect(),
            None => vec![Vec::new(); sketchers.len()],
        };
        Self { search, trial_results, sketchers, work: 0 }
    }

    /// Scores `candidate` in every wave. `credits` is the budget for each wave.
    pub fn score(&mut self, candidate: Candidate, credits: &[u64]) -> ScoredCandidate {
        let waves = (0..credits.len()).map(|wave| self.score_wave(&candidate, wave, credits));
        ScoredCandidate { waves: waves.collect(), candidate }
    }

    /// Sketches one wave of `candidate`. If the same defence has had a real trial, that trial's
    /// harm is used.
    pub fn score_wave(&mut self, candidate: &Candidate, wave: usize, credits: &[u64]) -> WaveScore {
        let defence = candidate.defence(self.search, wave, credits[wave]);
        let estimate = self.sketchers[wave].sketch(&defence, &mut self.work);
        let trial_damage = self.trial_results[wave]
            .iter()
            .find(|trial_result| trial_result.defence == defence)
            .map(|trial_result| &trial_result.damage);
        let (harm, is_from_trial) =
            (trial_damage.unwrap_or(&estimate.damage).total_harm(), trial_damage.is_some());
        WaveScore { defence, estimate, harm, is_from_trial }
    }

    /// Teaches the sketchers the routes that sneaks would take against `scored`. Returns whether
    /// any route was new.
    pub fn learn_sneak_routes(&mut self, scored: &ScoredCandidate) -> bool {
        let waves =
            self.sketchers.iter_mut().zip(&scored.waves).filter(|(_, wave)| !wave.is_from_trial);
        let learned = waves
            .map(|(sketcher, wave)| sketcher.learn_sneak_routes(&wave.defence, &mut self.work));
        learned.filter(|&is_new| is_new).count() > 0
    }

    /// Returns each wave's result from the last call of `play_trials`, which must have played them
    /// all.
    pub fn latest_trial_results(&self) -> Vec<TrialResult> {
        self.trial_results.iter().map(|results| results[0].clone()).collect()
    }

    /// Plays the waves by the real rules, the likeliest to leak first, and calibrates their
    /// sketches.
    ///
    /// Returns the total harm and the lives lost. If `only_flawless` is set, it stops at the first
    /// wave that loses a life.
    pub fn play_trials(
        &mut self,
        scored: &ScoredCandidate,
        waves: &[WaveOrders],
        only_flawless: bool,
    ) -> (f32, u64) {
        let mut wave_order = Vec::from_iter(0..waves.len());
        wave_order.sort_by_key(|&wave| Reverse(scored.waves[wave].score().to_bits()));
        let (mut harm, mut lives) = (0.0, 0.0);
        for wave in wave_order {
            let (defence, trial_results) =
                (&scored.waves[wave].defence, &mut self.trial_results[wave]);
            let cached_index =
                trial_results.iter().position(|trial_result| trial_result.defence == *defence);
            let trial_result =
                cached_index.map(|index| trial_results.remove(index)).unwrap_or_else(|| {
                    let damage =
                        trial::play_wave(self.search, &waves[wave].progress, &mut self.work);
                    self.sketchers[wave].calibrate(defence, &damage, &mut self.work);
                    TrialResult { defence: defence.clone(), damage }
                });
            (harm, lives) =
                (harm + trial_result.damage.total_harm(), lives + trial_result.damage.lives);
            trial_results.insert(0, trial_result);
            trial_results.truncate(MAX_CACHED_TRIALS);
            if only_flawless && harm > 0.0 {
                break;
            }
        }
        (harm, lives as u64)
    }
}
