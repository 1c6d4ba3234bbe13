//! One hill-climbing search. It mutates a candidate in small steps, and shakes it up when it is
//! stuck.

use bevy::math::ops;
use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus as Random,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    Kit, Search, Solution, Work,
    candidate::Candidate,
    judge::{Judge, Scored, WaveScore},
    mutator::{Change, Mutator},
    sketch::Sketcher,
    trodden::Trodden,
};

/// The average amount by which a mutation may worsen the score and still be accepted.
const TEMPERATURE: f32 = 0.012;
/// How much a mutation must improve the score for each wave that it changes, if a real trial had
/// shown that wave to hold.
const DOUBT: f32 = 0.02;
/// The smallest drop in score that counts as an improvement.
const GAIN: f32 = 0.05;
/// The largest rise in score that is still worth following up.
const SETBACK: f32 = 0.3;
/// The number of new aims to try for a wave that a change to the shopping list has made worse.
const REPAIRS: usize = 3;
/// The number of mutations per wave without improvement before a real trial, when nothing leaks.
const POLISH: usize = 15;
/// The number of mutations per wave without improvement before a real trial or a shake, when troops
/// still leak.
const STUCK: usize = 70;
/// A candidate gets no real trial if its harm exceeds that of the best plan by this much.
const NEAR_MISS: f32 = 3.0;
/// Maximum number of real trials before the candidate is shaken.
const TRIALS: usize = 4;
/// The number of shakes in a row without improvement after which the climber restarts.
const SHAKES: usize = 5;
/// Maximum number of earlier candidates that are kept to copy turrets from.
const DONORS: usize = 24;
/// The work charged for one mutation, per wave.
const CHANGE_WORK: Work = 1_500;

/// A hill climber that improves one candidate by random mutations, and checks it with real trials.
/// When it is stuck it "shakes" the candidate, by dropping a few purchases.
pub struct Climber<'a> {
    search: &'a Search,
    judge: Judge<'a>,
    trodden: Trodden,
    /// The subset of the search's catalogue that this climber is currently buying from.
    kit: Kit,
    /// The budget for each wave, limited by the current spending cap.
    credits: Vec<u64>,
    current: Scored,
    /// The candidate that shakes start from, with its score. It is the best since the last restart,
    /// or a later one that is nearly as good.
    summit: Option<(f32, Candidate)>,
    /// The number of shakes in a row that have not improved on `best_since_restart`.
    shakes: usize,
    /// Earlier candidates to copy turrets from, newest first.
    donors: Vec<Candidate>,
    /// The lowest score since the current candidate was last replaced by `set_current`.
    record: f32,
    /// The number of mutations tried since `best_score` last improved.
    idle: usize,
    /// The number of real trials since the last shake.
    trials: usize,
    random: Random,
}

impl<'a> Climber<'a> {
    /// Creates a climber that starts from the existing defence. `nth` gives each climber its own
    /// random seed.
    pub fn new(search: &'a Search, mut sketchers: Vec<Sketcher<'a>>, nth: u64) -> Self {
        let (candidate, credits) = (Candidate::new(search), search.credits());
        let standing = candidate.barricades(search);
        let scripts = sketchers.iter_mut().map(|sketcher| sketcher.script(&standing, &mut 0));
        let trodden = Trodden::new(&search.scenario.level, scripts);
        let mut judge = Judge::new(search, sketchers);
        Self {
            search,
            current: judge.score(candidate, &credits),
            judge,
            trodden,
            kit: search.kit.clone(),
            credits,
            summit: None,
            shakes: 0,
            donors: Vec::new(),
            record: f32::INFINITY,
            idle: 0,
            trials: 0,
            random: Random::seed_from_u64(search.seed ^ nth.rotate_right(8)),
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
        is_late: bool,
    ) -> Option<Solution> {
        let (waves, clean) = (self.credits.len(), best.filter(|best| best.is_clean()));
        if let Some(price) = clean.map(|it| it.candidate.price()).filter(|&price| price <= self.cap()) {
            self.lower_cap(price.saturating_sub(1));
        }
        let mut found = None::<Solution>;
        while self.judge.work < work && waves > 0 {
            let harm = self.current.harm();
            if self.idle < (waves + 3) * if harm == 0.0 { POLISH } else { STUCK } {
                self.try_change();
                continue;
            } else if self.is_outflanked() {
                continue;
            }
            let harm = self.current.harm();
            if harm < NEAR_MISS + best.map_or(f32::INFINITY, |best| best.harm)
                && let Some(solution) = self.play(clean.is_some())
            {
                if solution.is_clean() {
                    return Some(solution);
                }
                found = found.filter(|found| found.beats(&solution)).or(Some(solution));
            }
            // If the trial revealed nothing new, climbing again would end in the same place.
            if self.current.harm() == harm || self.trials >= TRIALS {
                self.shake(best);
            }
        }
        found.or_else(|| (best.is_none() && (is_late || waves == 0)).then(|| self.play(false))?)
    }

    /// Returns the most that a candidate may cost, which is the budget of the last wave.
    fn cap(&self) -> u64 {
        self.credits.last().copied().unwrap_or_default()
    }

    /// Trims `candidate` to the spending cap, scores it, and makes it the current one.
    fn take_up(&mut self, mut candidate: Candidate) {
        candidate.trim(self.search, self.cap(), &mut self.random);
        self.current = self.judge.score(candidate, &self.credits);
        (self.record, self.idle) = (self.current.score(self.search), 0);
    }

    /// Returns a mutator that tries to improve `wave` of the current candidate.
    fn mutator(&mut self, wave: usize) -> Mutator<'_, 'a> {
        let needs = self.current.waves.iter().map(|it| (&it.defence, &it.estimate.need[..]));
        Mutator {
            search: self.search,
            kit: &self.kit,
            credits: &self.credits,
            trodden: &self.trodden,
            donors: &self.donors,
            sketchers: &mut self.judge.sketchers,
            needs: needs.collect(),
            wave,
            random: &mut self.random,
            work: &mut self.judge.work,
        }
    }

    /// Tries one mutation aimed at one wave, favouring waves that score badly. It is kept if the
    /// total score improves, or worsens by less than a random tolerance.
    fn try_change(&mut self) {
        let mut order = Vec::from_iter(0..self.credits.len());
        let weight = |&wave: &usize| match &self.current.waves[wave] {
            wave if wave.is_known_to_hold() => 1e-3,
            wave => wave.score() + 1e-3,
        };
        let focus = order.choose_weighted(&mut self.random, weight).map_or(0, |&wave| wave);
        order.shuffle(&mut self.random);
        order.sort_by_key(|&wave| wave != focus);
        self.judge.work += CHANGE_WORK * order.len() as Work;
        self.idle += 1;

        let mut candidate = self.current.candidate.clone();
        let Some(change) = self.mutator(focus).change(&mut candidate) else { return };
        let mut slack = -TEMPERATURE * ops::ln(self.random.random_range(1e-6..1.0));
        let (mut changed, mut loss) = (Vec::new(), 0.0);
        for wave in order {
            let old = &self.current.waves[wave];
            if candidate.defence(self.search, wave, self.credits[wave]) == old.defence {
                continue;
            }
            slack -= if old.is_known_to_hold() { DOUBT } else { 0.0 };
            let old = old.score();
            let new = self.repair(&mut candidate, change, wave, old);
            loss += new.score() - old;
            if loss > if wave == focus { slack + GAIN } else { SETBACK } {
                return;
            }
            changed.push((wave, new));
        }

        let mut next = Scored { candidate, waves: self.current.waves.clone() };
        changed.into_iter().for_each(|(wave, score)| next.waves[wave] = score);
        let score = next.score(self.search);
        if score <= self.current.score(self.search) + slack {
            self.current = next;
            if score < self.record - GAIN {
                (self.record, self.idle) = (score, 0);
            }
        }
    }

    /// Scores `wave` after a mutation. If a change to the shopping list has made the score worse
    /// than `old`, a few new aims are tried and the best is kept.
    fn repair(
        &mut self,
        candidate: &mut Candidate,
        change: Change,
        wave: usize,
        old: f32,
    ) -> WaveScore {
        let mut best = self.judge.score_wave(candidate, wave, &self.credits);
        for _ in 0..REPAIRS {
            if change == Change::Aimed || best.score() < old + 2.0 * GAIN {
                break;
            }
            let (mut repaired, mut mutator) = (candidate.clone(), self.mutator(wave));
            mutator.needs[wave] = (&best.defence, &best.estimate.need);
            mutator.repair(&mut repaired, change);
            let score = self.judge.score_wave(&repaired, wave, &self.credits);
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
        self.judge.learn_ways(&self.current) && {
            self.take_up(self.current.candidate.clone());
            self.record > before + SETBACK && self.random.random_bool(0.7)
        }
    }

    /// Plays the current candidate by the real rules, after dropping any purchase that they refuse.
    /// Returns `None` if `only_flawless` is set and the candidate loses a life.
    fn play(&mut self, only_clean: bool) -> Option<Solution> {
        self.trials += 1;
        let mut candidate = self.current.candidate.clone();
        let waves = loop {
            match candidate.prepare(self.search, &self.credits) {
                Ok(waves) => break waves,
                Err(refused) => candidate.remove(refused),
            }
            self.take_up(candidate.clone());
        };
        let (harm, lives_lost) = self.judge.play(&self.current, &waves, only_clean);
        self.take_up(candidate.clone());
        (!only_clean || harm == 0.0).then_some(Solution { candidate, waves, harm, lives_lost })
    }

    /// Lowers the spending cap, and continues from the best of a few random ways to trim the
    /// current candidate to it.
    fn lower_cap(&mut self, cap: u64) {
        self.credits.iter_mut().for_each(|credits| *credits = cap.min(*credits));
        (self.summit, self.shakes, self.trials) = (None, 0, 0);
        let from = self.current.candidate.clone();
        let trimmed = (0..4).map(|_| {
            self.take_up(from.clone());
            (self.record, self.current.clone())
        });
        if let Some(best) = trimmed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            (self.record, self.current) = best;
        }
    }

    /// Escapes a local optimum by dropping a few purchases at random. After several shakes without
    /// improvement, it restarts from `best` or from the starting defence.
    fn shake(&mut self, best: Option<&Solution>) {
        let (score, best) = (self.current.score(self.search), best.map(|best| &best.candidate));
        self.donors.splice(0..0, best.into_iter().chain([&self.current.candidate]).cloned());
        self.donors.truncate(DONORS);
        let summit = self.summit.as_ref().map_or(f32::INFINITY, |summit| summit.0);
        self.shakes = if score < summit - 2.0 * GAIN { 0 } else { self.shakes + 1 };
        self.summit.take_if(|_| score < summit + SETBACK);
        let mut candidate =
            self.summit.get_or_insert((score, self.current.candidate.clone())).1.clone();

        (self.trials, self.kit) = (0, self.search.kit.clone());
        if self.shakes >= SHAKES {
            (self.summit, self.shakes) = (None, 0);
            candidate =
                best.filter(|_| self.random.random_bool(0.4)).cloned().unwrap_or_else(|| {
                    self.kit = self.search.kit.part(&mut self.random);
                    Candidate::new(self.search)
                });
        }
        let given_up =
            (candidate.bought() as f64 * self.random.random_range(0.0..0.3)).ceil() as u64;
        candidate.trim(self.search, candidate.price() - given_up, &mut self.random);
        self.take_up(candidate);
    }
}

impl Kit {
    /// Returns a random subset of the turrets and lenses. With fewer kinds to choose from, a
    /// climber is more likely to find a use for each.
    fn part(&self, random: &mut Random) -> Self {
        let turrets =
            self.turrets.sample(random, self.turrets.len().div_ceil(2) + 1).cloned().collect();
        Self { turrets, lenses: self.lenses.sample(random, 3).cloned().collect(), ..*self }
    }
}
