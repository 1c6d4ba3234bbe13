//! Scores candidates: by the sketch, or by the real rules where those have been asked.

use std::cmp::Reverse;

use bevy::math::ops;

use super::{
    Search, Work,
    candidate::{Candidate, Defence},
    orders::Preparation,
    sketch::{Estimate, Sketcher},
    trial::{self, Damage},
};

/// A wave's score is the logarithm of its harm, plus this for a near thing.
const DANGER: f32 = 0.3;
/// What a credit, an order and a degree of sweep add, so that of equals the plainest plan wins.
const PRICE: f32 = 0.0002;
const ORDER: f32 = 0.004;
const DEGREE: f32 = 0.00004;
/// Real results kept for each wave.
const VERDICTS: usize = 12;

pub struct Judge<'a> {
    search: &'a Search,
    /// Both are by wave. The latest verdict comes first.
    pub sketchers: Vec<Sketcher<'a>>,
    verdicts: Vec<Vec<(Defence, Damage)>>,
    pub work: Work,
}

/// A candidate, and how it does in each wave.
#[derive(Clone)]
pub struct Scored {
    pub candidate: Candidate,
    pub waves: Vec<WaveScore>,
}

#[derive(Clone)]
pub struct WaveScore {
    pub defence: Defence,
    pub estimate: Estimate,
    /// The real harm if it is known, and otherwise the sketch's.
    harm: f32,
    is_real: bool,
}

impl WaveScore {
    /// The lower the better.
    pub fn score(&self) -> f32 {
        ops::ln(1.0 + 2.0 * self.harm) + DANGER * self.estimate.danger()
    }

    pub fn is_known_to_hold(&self) -> bool {
        self.is_real && self.harm == 0.0
    }
}

impl Scored {
    pub fn harm(&self) -> f32 {
        self.waves.iter().map(|wave| wave.harm).sum()
    }

    /// The lower the better.
    pub fn score(&self, search: &Search) -> f32 {
        let Self { candidate, waves } = self;
        let sweeps: f32 =
            candidate.sites.iter().flat_map(|site| &site.aims).map(|aim| aim.sweep).sum();
        let fuss = PRICE * candidate.outlay(search) as f32
            + ORDER * candidate.order_count(search) as f32
            + DEGREE * sweeps / waves.len().max(1) as f32;
        waves.iter().map(WaveScore::score).sum::<f32>() + search.thrift * fuss
    }
}

impl<'a> Judge<'a> {
    pub fn new(search: &'a Search, sketchers: Vec<Sketcher<'a>>) -> Self {
        Self { search, verdicts: vec![Vec::new(); sketchers.len()], sketchers, work: 0 }
    }

    /// With `credits` by wave.
    pub fn score(&mut self, candidate: Candidate, credits: &[u64]) -> Scored {
        let waves = (0..credits.len()).map(|wave| self.score_wave(&candidate, wave, credits));
        Scored { waves: waves.collect(), candidate }
    }

    pub fn score_wave(&mut self, candidate: &Candidate, wave: usize, credits: &[u64]) -> WaveScore {
        let defence = candidate.defence(self.search, wave, credits[wave]);
        let estimate = self.sketchers[wave].sketch(&defence, &mut self.work);
        let real = self.verdicts[wave].iter().find(|verdict| verdict.0 == defence).map(|it| &it.1);
        let (harm, is_real) = (real.unwrap_or(&estimate.damage).total(), real.is_some());
        WaveScore { defence, estimate, harm, is_real }
    }

    /// Gives whether sneaks would go some way that the sketch did not know of.
    pub fn learn_ways(&mut self, scored: &Scored) -> bool {
        let waves = self.sketchers.iter_mut().zip(&scored.waves).filter(|(_, wave)| !wave.is_real);
        let news = waves.map(|(sketcher, wave)| sketcher.learn_way(&wave.defence, &mut self.work));
        news.filter(|&is_news| is_news).count() > 0
    }

    /// Plays the waves by the real rules, the likeliest to leak first, and corrects their sketches. Gives
    /// the harm and the lives lost. If `only_clean` will do, it stops at the first that leaks.
    pub fn play(&mut self, scored: &Scored, waves: &[Preparation], only_clean: bool) -> (f32, u64) {
        let mut order = Vec::from_iter(0..waves.len());
        order.sort_by_key(|&wave| Reverse(scored.waves[wave].score().to_bits()));
        let (mut harm, mut lives) = (0.0, 0.0);
        for wave in order {
            let (defence, verdicts) = (&scored.waves[wave].defence, &mut self.verdicts[wave]);
            let known = verdicts.iter().position(|verdict| verdict.0 == *defence);
            let verdict = known.map(|index| verdicts.remove(index)).unwrap_or_else(|| {
                let damage = trial::play(self.search, &waves[wave].progress, &mut self.work);
                self.sketchers[wave].correct(defence, &damage, &mut self.work);
                (defence.clone(), damage)
            });
            (harm, lives) = (harm + verdict.1.total(), lives + verdict.1.lives);
            verdicts.insert(0, verdict);
            verdicts.truncate(VERDICTS);
            if only_clean && harm > 0.0 {
                break;
            }
        }
        (harm, lives as u64)
    }
}
