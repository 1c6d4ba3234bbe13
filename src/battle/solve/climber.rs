//! One hill-climbing search. It mutates a candidate in small steps, and shakes it up when it is
//! stuck.

use bevy::math::ops;
use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus as Random,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    Catalogue, Search, Solution, Work,
    candidate::Candidate,
    mutator::{Mutation, Mutator},
    route_map::RouteMap,
    scorer::{ScoredCandidate, Scorer, WaveScore},
    sketch::Sketcher,
};

/// The average amount by which a mutation may worsen the score and still be accepted.
const TEMPERATURE: f32 = 0.012;
/// How much a mutation must improve the score for each wave that it changes, if a real trial had
/// shown that wave to hold.
const PROVEN_WAVE_MARGIN: f32 = 0.02;
/// The smallest drop in score that counts as an improvement.
const MIN_IMPROVEMENT: f32 = 0.05;
/// The largest rise in score that is still worth following up.
const MAX_SETBACK: f32 = 0.3;
/// The number of new aims to try for a wave that a change to the shopping list has made worse.
const REPAIR_ATTEMPTS: usize = 3;
/// The number of mutations per wave without improvement before a real trial, when nothing leaks.
const STALL_LIMIT_WITHOUT_LEAKS: usize = 15;
/// The number of mutations per wave without improvement before a real trial or a shake, when troops
/// still leak.
const STALL_LIMIT_WITH_LEAKS: usize = 70;
/// A candidate gets no real trial if its harm exceeds that of the best plan by this much.
const MAX_EXCESS_HARM: f32 = 3.0;
/// Maximum number of real trials before the candidate is shaken.
const MAX_TRIALS: usize = 4;
/// The number of shakes in a row without improvement after which the climber restarts.
const MAX_FAILED_SHAKES: usize = 5;
/// Maximum number of earlier candidates that are kept to copy turrets from.
const MAX_DONORS: usize = 24;
/// The work charged for one mutation, per wave.
const MUTATION_WORK: Work = 1_500;

/// A hill climber that improves one candidate by random mutations, and checks it with real trials.
/// When it is stuck it "shakes" the candidate, by dropping a few purchases.
pub struct Climber<'a> {
    /// The problem being solved, and the settings to solve it with.
    search: &'a Search,
    scorer: Scorer<'a>,
    /// Where troops walk, and the gaps that a barricade could close.
    route_map: RouteMap,
    /// The subset of the search's catalogue that this climber is currently buying from.
    catalogue: Catalogue,
    /// The current candidate's budget for each wave, limited by `cap`.
    credits: Vec<u64>,
    /// The most that a candidate may cost. It falls whenever a flawless plan is found.
    cap: u64,
    /// The candidate that is being mutated, with its scores.
    current: ScoredCandidate,
    /// The candidate that shakes start from, with its score. It is the best since the last restart,
    /// or a later one that is nearly as good.
    best_since_restart: Option<(f32, Candidate)>,
    /// The number of shakes in a row that have not improved on `best_since_restart`.
    failed_shakes: usize,
    /// Earlier candidates to copy turrets from, newest first.
    donors: Vec<Candidate>,
    /// The lowest score since the current candidate was last replaced by `set_current`.
    best_score: f32,
    /// The number of mutations tried since `best_score` last improved.
    stalled_mutations: usize,
    /// The number of real trials since the last shake.
    trial_count: usize,
    rng: Random,
}

impl<'a> Climber<'a> {
    /// Creates a climber that starts from the search's first candidate. `index` gives each climber
    /// its own random seed.
    pub fn new(search: &'a Search, mut sketchers: Vec<Sketcher<'a>>, index: u64) -> Self {
        let candidate = search.first_candidate();
        let credits = candidate.budgets(search, u64::MAX);
        let barricades = candidate.barricade_defence(search);
        let scripts = sketchers.iter_mut().map(|sketcher| sketcher.script(&barricades, &mut 0));
        let route_map = RouteMap::new(&search.scenario, scripts);
        let mut scorer = Scorer::new(search, sketchers);
        Self {
            search,
            current: scorer.score(candidate, &credits),
            scorer,
            route_map,
            catalogue: search.catalogue.clone(),
            credits,
            cap: u64::MAX,
            best_since_restart: None,
            failed_shakes: 0,
            donors: Vec::new(),
            best_score: f32::INFINITY,
            stalled_mutations: 0,
            trial_count: 0,
            rng: Random::seed_from_u64(search.seed ^ index.rotate_right(8)),
        }
    }

    /// Climbs until this climber's total work reaches `work`, and returns the best plan that it
    /// played by the real rules meanwhile.
    ///
    /// `best` is the whole search's best plan. If there is none and the search `is_out_of_time`,
    /// the current candidate is played so that there is a result.
    pub fn climb(
        &mut self,
        work: Work,
        best: Option<&Solution>,
        is_out_of_time: bool,
    ) -> Option<Solution> {
        let (wave_count, flawless) = (self.credits.len(), best.filter(|best| best.is_flawless()));
        if let Some(price) = flawless
            .map(|solution| solution.candidate.total_price())
            .filter(|&price| price <= self.cap)
        {
            self.lower_cap(price.saturating_sub(1));
        }
        if best.is_none() && self.search.head_start.is_some() {
            // The earlier plan may well still hold, and is the quickest first answer if it does
            // not.
            return self.play_trial(false);
        }
        let mut found = None::<Solution>;
        while self.scorer.work < work && wave_count > 0 {
            let harm = self.current.harm();
            if self.stalled_mutations
                < (wave_count + 3)
                    * if harm == 0.0 { STALL_LIMIT_WITHOUT_LEAKS } else { STALL_LIMIT_WITH_LEAKS }
            {
                self.try_mutation();
                continue;
            } else if self.is_outflanked() {
                continue;
            }
            let harm = self.current.harm();
            if harm < MAX_EXCESS_HARM + best.map_or(f32::INFINITY, |best| best.harm)
                && let Some(solution) = self.play_trial(flawless.is_some())
            {
                if solution.is_flawless() {
                    return Some(solution);
                }
                found = found.filter(|found| found.is_better_than(&solution)).or(Some(solution));
            }
            // If the trial revealed nothing new, climbing again would end in the same place.
            if self.current.harm() == harm || self.trial_count >= MAX_TRIALS {
                self.shake(best);
            }
        }
        found.or_else(|| {
            (best.is_none() && (is_out_of_time || wave_count == 0))
                .then(|| self.play_trial(false))?
        })
    }

    /// Trims `candidate` to the spending cap, scores it, and makes it the current one.
    fn set_current(&mut self, mut candidate: Candidate) {
        candidate.trim_to_budget(self.search, self.cap, &mut self.rng);
        self.credits = candidate.budgets(self.search, self.cap);
        self.current = self.scorer.score(candidate, &self.credits);
        (self.best_score, self.stalled_mutations) = (self.current.score(self.search), 0);
    }

    /// Returns a mutator that tries to improve `wave` of the current candidate.
    fn mutator(&mut self, wave: usize) -> Mutator<'_, 'a> {
        let needs = self
            .current
            .waves
            .iter()
            .map(|wave_score| (&wave_score.defence, &wave_score.estimate.fire_need[..]));
        Mutator {
            search: self.search,
            catalogue: &self.catalogue,
            credits: &self.credits,
            cap: self.cap,
            route_map: &self.route_map,
            donors: &self.donors,
            sketchers: &mut self.scorer.sketchers,
            fire_needs: needs.collect(),
            wave,
            rng: &mut self.rng,
            work: &mut self.scorer.work,
        }
    }

    /// Tries one mutation aimed at one wave, favouring waves that score badly. It is kept if the
    /// total score improves, or worsens by less than a random tolerance.
    fn try_mutation(&mut self) {
        let mut wave_order = Vec::from_iter(0..self.credits.len());
        let weight = |&wave: &usize| match &self.current.waves[wave] {
            wave if wave.is_known_to_hold() => 1e-3,
            wave => wave.score() + 1e-3,
        };
        let focus_wave = wave_order.choose_weighted(&mut self.rng, weight).map_or(0, |&wave| wave);
        wave_order.shuffle(&mut self.rng);
        wave_order.sort_by_key(|&wave| wave != focus_wave);
        self.scorer.work += MUTATION_WORK * wave_order.len() as Work;
        self.stalled_mutations += 1;

        let mut candidate = self.current.candidate.clone();
        let Some(change) = self.mutator(focus_wave).mutate(&mut candidate) else { return };
        candidate.limit_reaims(self.search, &mut self.rng);
        let credits = candidate.budgets(self.search, self.cap);
        let mut tolerance = -TEMPERATURE * ops::ln(self.rng.random_range(1e-6..1.0));
        let (mut changed, mut score_increase) = (Vec::new(), 0.0);
        for wave in wave_order {
            let old = &self.current.waves[wave];
            if candidate.defence(self.search, wave, credits[wave]) == old.defence {
                continue;
            }
            tolerance -= if old.is_known_to_hold() { PROVEN_WAVE_MARGIN } else { 0.0 };
            let old_score = old.score();
            let new = self.score_with_repairs(&mut candidate, change, wave, &credits, old_score);
            score_increase += new.score() - old_score;
            if score_increase
                > if wave == focus_wave { tolerance + MIN_IMPROVEMENT } else { MAX_SETBACK }
            {
                return;
            }
            changed.push((wave, new));
        }

        let mut next = ScoredCandidate { candidate, waves: self.current.waves.clone() };
        changed.into_iter().for_each(|(wave, score)| next.waves[wave] = score);
        let score = next.score(self.search);
        if score <= self.current.score(self.search) + tolerance {
            (self.current, self.credits) = (next, credits);
            if score < self.best_score - MIN_IMPROVEMENT {
                (self.best_score, self.stalled_mutations) = (score, 0);
            }
        }
    }

    /// Scores `wave` after a mutation. If a change to the shopping list has made the score worse
    /// than `old`, a few new aims are tried and the best is kept.
    fn score_with_repairs(
        &mut self,
        candidate: &mut Candidate,
        change: Mutation,
        wave: usize,
        credits: &[u64],
        old_score: f32,
    ) -> WaveScore {
        let mut best = self.scorer.score_wave(candidate, wave, credits);
        for _ in 0..REPAIR_ATTEMPTS {
            if change == Mutation::AimChanged || best.score() < old_score + 2.0 * MIN_IMPROVEMENT {
                break;
            }
            let (mut repaired, mut mutator) = (candidate.clone(), self.mutator(wave));
            mutator.fire_needs[wave] = (&best.defence, &best.estimate.fire_need);
            mutator.repair(&mut repaired, change);
            repaired.limit_reaims(self.search, &mut self.rng);
            let score = self.scorer.score_wave(&repaired, wave, credits);
            if score.score() < best.score() {
                (*candidate, best) = (repaired, score);
            }
        }
        best
    }

    /// Learns the routes that sneaks would take against the current candidate, and returns whether
    /// new ones made its score much worse.
    ///
    /// On open ground there is always another route, so it sometimes returns false regardless.
    fn is_outflanked(&mut self) -> bool {
        let before = self.current.score(self.search);
        self.scorer.learn_sneak_routes(&self.current) && {
            self.set_current(self.current.candidate.clone());
            self.best_score > before + MAX_SETBACK && self.rng.random_bool(0.7)
        }
    }

    /// Plays the current candidate by the real rules, after dropping any purchase that they refuse.
    /// Returns `None` if `only_flawless` is set and the candidate loses a life.
    fn play_trial(&mut self, only_flawless: bool) -> Option<Solution> {
        self.trial_count += 1;
        let mut candidate = self.current.candidate.clone();
        let waves = loop {
            match candidate.to_wave_orders(self.search, &self.credits) {
                Ok(waves) => break waves,
                Err(refused) => candidate.remove_purchase(refused),
            }
            self.set_current(candidate.clone());
        };
        let (harm, lives_lost) = self.scorer.play_trials(&self.current, &waves, only_flawless);
        self.set_current(candidate.clone());
        (!only_flawless || harm == 0.0).then(|| Solution {
            candidate,
            waves,
            trial_results: self.scorer.latest_trial_results(),
            harm,
            lives_lost,
        })
    }

    /// Lowers the spending cap, and continues from the best of a few random ways to trim the
    /// current candidate to it.
    fn lower_cap(&mut self, cap: u64) {
        self.cap = cap;
        (self.best_since_restart, self.failed_shakes, self.trial_count) = (None, 0, 0);
        let original = self.current.candidate.clone();
        let trimmed = (0..4).map(|_| {
            self.set_current(original.clone());
            (self.best_score, self.current.clone())
        });
        if let Some(best) = trimmed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            (self.best_score, self.current) = best;
            self.credits = self.current.candidate.budgets(self.search, cap);
        }
    }

    /// Escapes a local optimum by dropping a few purchases at random. After several shakes without
    /// improvement, it restarts from `best` or from the starting defence.
    fn shake(&mut self, best: Option<&Solution>) {
        let (score, best) = (self.current.score(self.search), best.map(|best| &best.candidate));
        self.donors.splice(0..0, best.into_iter().chain([&self.current.candidate]).cloned());
        self.donors.truncate(MAX_DONORS);
        let restart_score =
            self.best_since_restart.as_ref().map_or(f32::INFINITY, |restart_score| restart_score.0);
        self.failed_shakes =
            if score < restart_score - 2.0 * MIN_IMPROVEMENT { 0 } else { self.failed_shakes + 1 };
        self.best_since_restart.take_if(|_| score < restart_score + MAX_SETBACK);
        let mut candidate = self
            .best_since_restart
            .get_or_insert((score, self.current.candidate.clone()))
            .1
            .clone();

        (self.trial_count, self.catalogue) = (0, self.search.catalogue.clone());
        if self.failed_shakes >= MAX_FAILED_SHAKES {
            (self.best_since_restart, self.failed_shakes) = (None, 0);
            candidate = best.filter(|_| self.rng.random_bool(0.4)).cloned().unwrap_or_else(|| {
                self.catalogue = self.search.catalogue.random_subset(&mut self.rng);
                Candidate::new(self.search)
            });
        }
        let credits_to_drop = (candidate.new_purchases_price() as f64
            * self.rng.random_range(0.0..0.3))
        .ceil() as u64;
        candidate.trim_to_cap(
            self.search,
            candidate.total_price() - credits_to_drop,
            &mut self.rng,
        );
        self.set_current(candidate);
    }
}

impl Catalogue {
    /// Returns a random subset of the turrets and lenses. With fewer kinds to choose from, a
    /// climber is more likely to find a use for each.
    fn random_subset(&self, rng: &mut Random) -> Self {
        let turrets =
            self.turrets.sample(rng, self.turrets.len().div_ceil(2) + 1).cloned().collect();
        Self { turrets, lenses: self.lenses.sample(rng, 3).cloned().collect(), ..*self }
    }
}
