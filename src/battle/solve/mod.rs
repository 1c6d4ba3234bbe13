//! Searches for a plan that loses no life, and then costs as little as it can.
//!
//! Pay is fixed and every wave starts afresh, so the waves of a plan can be tried one by one. Each
//! [`Climber`] improves a plan of its own by small changes, judged by a [`sketch`] of the battle, and now
//! and then plays it for real. Whenever one loses no life, all go on under a lower cap on spending.
//! Effort is counted in work and not in time, so a seed finds the same plan on any machine.

pub mod advice;
mod candidate;
mod climber;
mod coverage;
mod graft;
mod judge;
mod mutator;
pub mod night;
mod optics;
mod orders;
mod sketch;
#[cfg(test)]
mod tests;
mod trial;

use std::{ops::ControlFlow, sync::Arc};

use bevy::tasks::{ParallelSliceMut, TaskPool};

use self::{candidate::Candidate, climber::Climber, orders::Preparation, sketch::Sketcher};
use super::{Battle, Plan};
use crate::{
    level::{LensKind, Level, Ticks, TurretKind},
    sim::orders::{BattleProgress, Order, OrderLog, TimedOrder},
};

/// One turret's look at one troop in a sketch is 1.
type Work = u64;

/// The same on any machine, so that its cores do not change the plan.
const CLIMBERS: u64 = 2;
/// Each climber's work between comparisons.
const ROUND: Work = 12_000_000;
/// At an effort of 1, for each wave: how long a climber may go with no gain.
const PATIENCE: f64 = 250_000_000.0;
/// While lives are lost, to lose this share as many is a gain.
const GAIN: f32 = 0.8;

/// What the search may buy, of all that the level sells.
#[derive(Clone)]
pub struct Kit {
    pub turrets: Vec<Arc<TurretKind>>,
    pub lenses: Vec<Arc<LensKind>>,
    pub has_mirrors: bool,
}

impl Kit {
    /// What spare mirrors are called, among the names of kinds.
    pub const MIRROR: &str = "mirror";

    pub fn only(level: &Level, is_wanted: impl Fn(&str) -> bool) -> Self {
        Self {
            turrets: level.shop.iter().filter(|kind| is_wanted(&kind.name)).cloned().collect(),
            lenses: level.lenses.iter().filter(|kind| is_wanted(&kind.name)).cloned().collect(),
            has_mirrors: level.spare_mirrors > 0 && is_wanted(Self::MIRROR),
        }
    }
}

pub struct Search {
    pub level: Arc<Level>,
    pub kit: Kit,
    /// Varies the search.
    pub seed: u64,
    /// Multiplies its patience.
    pub effort: f64,
    /// Multiplies what credits and orders count for, against a wide margin.
    pub thrift: f32,
    pub may_sell: bool,
    pub battle_seed: u64,
    /// How things stand before the first of its waves.
    pub start: BattleProgress,
    pub wave_count: usize,
}

/// A plan, and what it came to by the real rules.
#[derive(Clone)]
pub struct Solution {
    candidate: Candidate,
    waves: Vec<Preparation>,
    harm: f32,
    pub lives_lost: u64,
}

pub struct Progress<'a> {
    /// None until some plan has been played for real.
    pub best: Option<&'a Solution>,
    /// Whether it is new.
    pub has_gained: bool,
    /// How much of its patience is gone, from 0 to 1.
    pub staleness: f64,
}

impl Search {
    /// Through every wave, with all that is for sale.
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            kit: Kit::only(&level, |_| true),
            seed: 0,
            effort: 1.0,
            thrift: 1.0,
            may_sell: true,
            battle_seed: level.seed,
            start: BattleProgress::new(&level, 0),
            wave_count: level.waves.len(),
            level,
        }
    }

    /// The best plan that it finds, which may still lose. It goes on until it is no longer gaining, or
    /// `report` tells it to stop, and only then can there be none.
    pub fn run(&self, mut report: impl FnMut(Progress) -> ControlFlow<()>) -> Option<Solution> {
        let (cores, idle) = (TaskPool::new(), Candidate::new(self));
        let waves = self.start.wave..self.start.wave + self.wave_count;
        let mut sketchers = Vec::from_iter(waves.map(|wave| Sketcher::new(self, wave)));
        let standing = idle.barricades(self);
        sketchers.par_chunk_map_mut(&cores, 1, |_, one| one[0].script(&standing, &mut 0));
        let mut climbers =
            Vec::from_iter((0..CLIMBERS).map(|nth| Climber::new(self, sketchers.clone(), nth)));

        let patience = PATIENCE * self.effort * self.wave_count as f64;
        let (mut best, mut harm_at_gain) = (None::<Solution>, f32::INFINITY);
        let (mut work, mut work_at_gain) = (0, 0);
        loop {
            work += ROUND;
            let is_late = (work - work_at_gain) as f64 >= patience;
            let found = climbers
                .par_chunk_map_mut(&cores, 1, |_, one| one[0].climb(work, best.as_ref(), is_late));
            let mut has_gained = false;
            for solution in found.into_iter().flatten() {
                if best.as_ref().is_none_or(|best| solution.beats(best)) {
                    (best, has_gained) = (Some(solution), true);
                }
            }
            if let Some(best) =
                best.as_ref().filter(|best| has_gained && best.harm <= harm_at_gain * GAIN)
            {
                (harm_at_gain, work_at_gain) = (best.harm, work);
            }
            let staleness = ((work - work_at_gain) as f64 / patience).min(1.0);
            let is_unbeatable =
                best.as_ref().is_some_and(|it| it.is_clean() && it.candidate.price() == 0);
            let progress = Progress { best: best.as_ref(), has_gained, staleness };
            if report(progress).is_break() || staleness >= 1.0 || is_unbeatable {
                return best;
            }
        }
    }

    /// The first plan that it finds which loses no life. It gives up once that `is_unwanted`.
    pub fn first_clean(&self, is_unwanted: impl Fn() -> bool) -> Option<Solution> {
        self.until_clean(is_unwanted).filter(Solution::is_clean)
    }

    /// The same, or else the best that it found.
    fn until_clean(&self, is_unwanted: impl Fn() -> bool) -> Option<Solution> {
        self.run(|Progress { best, .. }| {
            match best.is_some_and(Solution::is_clean) || is_unwanted() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    }

    /// Plays `plan` to its end, or for as long as a trial would.
    pub fn replay(&self, plan: &Plan) -> Battle {
        let mut battle = Battle::following(self.level.clone(), plan);
        battle.run(f64::from(trial::LONGEST_WAVE.seconds()) * self.level.waves.len() as f64);
        battle
    }

    /// What there is to pay with by each wave, if all that stands were sold.
    fn credits(&self) -> Vec<u64> {
        let worth = self.start.worth();
        let mut progress = self.start.clone();
        let at = |wave| {
            progress.wave = self.start.wave + wave;
            progress.credits(&self.level) + worth
        };
        (0..self.wave_count).map(at).collect()
    }
}

impl Solution {
    pub fn is_clean(&self) -> bool {
        self.harm == 0.0
    }

    pub fn spent(&self) -> u64 {
        self.waves.last().map_or(0, |last| last.progress.spent)
    }

    /// Before each of the search's waves.
    pub fn orders(&self) -> impl Iterator<Item = &[Order]> {
        self.waves.iter().map(|wave| &wave.orders[..])
    }

    /// How things stand after each wave's orders.
    pub fn defences(&self) -> impl Iterator<Item = &BattleProgress> {
        self.waves.iter().map(|wave| &wave.progress)
    }

    /// For a search that began with the level.
    pub fn plan(&self, seed: u64) -> Plan {
        let timed = self.orders().zip(1..).flat_map(|(orders, wave)| {
            let orders = orders.iter().cloned().chain([Order::Start]);
            orders.map(move |order| TimedOrder { wave, tick: Ticks(0), order })
        });
        Plan::new(seed, OrderLog { first_wave: 0, orders: timed.collect() })
    }

    /// Fewer lives lost, then less harm, then less spent.
    fn beats(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.lives_lost, it.harm, it.candidate.price());
        rank(self) < rank(other)
    }
}
