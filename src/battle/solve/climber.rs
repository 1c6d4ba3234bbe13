//! One line of the search: a candidate that is changed a little at a time, and shaken when it is stuck.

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

/// These are differences of score. A change may be worse by `TEMPERATURE`, on average, and still be
/// kept. It must be better by `DOUBT` for each wave that was known to hold and now is not.
const TEMPERATURE: f32 = 0.012;
const DOUBT: f32 = 0.02;
/// Less is no gain, and more than `SETBACK` is not worth following up.
const GAIN: f32 = 0.05;
const SETBACK: f32 = 0.3;
/// New aims that are tried, for a wave that a change to the list has made worse.
const REPAIRS: usize = 3;
/// For each wave, the changes with no gain after which it plays for real: when the sketch has no leak,
/// and otherwise.
const POLISH: usize = 15;
const STUCK: usize = 70;
/// A sketch with this much more harm than the best plan has is not worth a trial.
const NEAR_MISS: f32 = 3.0;
/// Trials before a shake, shakes with no gain before it begins afresh, and old candidates kept.
const TRIALS: usize = 4;
const SHAKES: usize = 5;
const DONORS: usize = 24;
/// The work of making a change, for each wave.
const CHANGE_WORK: Work = 1_500;

pub struct Climber<'a> {
    search: &'a Search,
    judge: Judge<'a>,
    trodden: Trodden,
    /// The part of the kit that it is trying.
    kit: Kit,
    /// By wave, with the cap on spending allowed for.
    credits: Vec<u64>,
    current: Scored,
    /// The best since it last began afresh, and the shakes in a row that have failed to better that.
    summit: Option<(f32, Candidate)>,
    shakes: usize,
    donors: Vec<Candidate>,
    /// Since the last shake: the best score, the changes since that, and the trials.
    record: f32,
    idle: usize,
    trials: usize,
    random: Random,
}

impl<'a> Climber<'a> {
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

    /// Goes on until it has done `work` in all. Gives the best plan that it played for real meanwhile,
    /// and there is one if the search `is_late` and has none.
    pub fn climb(
        &mut self,
        work: Work,
        best: Option<&Solution>,
        is_late: bool,
    ) -> Option<Solution> {
        let (waves, clean) = (self.credits.len(), best.filter(|best| best.is_clean()));
        if let Some(price) = clean.map(|it| it.candidate.price()).filter(|&it| it <= self.cap()) {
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
            // If the trial told it nothing new, another climb would end in the same place.
            if self.current.harm() == harm || self.trials >= TRIALS {
                self.shake(best);
            }
        }
        found.or_else(|| (best.is_none() && (is_late || waves == 0)).then(|| self.play(false))?)
    }

    fn cap(&self) -> u64 {
        self.credits.last().copied().unwrap_or_default()
    }

    /// Makes `candidate` the current one, less what it cannot afford.
    fn take_up(&mut self, mut candidate: Candidate) {
        candidate.trim(self.search, self.cap(), &mut self.random);
        self.current = self.judge.score(candidate, &self.credits);
        (self.record, self.idle) = (self.current.score(self.search), 0);
    }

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

    /// One change for the sake of one wave, kept if all the waves together are the better for it.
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

    /// Scores `wave`. If a purchase has made it worse than `old`, a few new aims are tried first.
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

    /// Whether sneaks would get through by a way that the sketch did not know of. In the open there is no
    /// end to those, so sometimes it lets that pass.
    fn is_outflanked(&mut self) -> bool {
        let before = self.current.score(self.search);
        self.judge.learn_ways(&self.current) && {
            self.take_up(self.current.candidate.clone());
            self.record > before + SETBACK && self.random.random_bool(0.7)
        }
    }

    /// By the real rules. None if `only_clean` will do, and it is not.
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

    /// Goes on from the best of a few ways to trim the current candidate to `cap`.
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

    /// Leaves a dead end: with a few purchases less, or after several such shakes afresh.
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
    /// A few of its kinds. With fewer to choose from, a climb finds the uses of each.
    fn part(&self, random: &mut Random) -> Self {
        let turrets =
            self.turrets.sample(random, self.turrets.len().div_ceil(2) + 1).cloned().collect();
        Self { turrets, lenses: self.lenses.sample(random, 3).cloned().collect(), ..*self }
    }
}
