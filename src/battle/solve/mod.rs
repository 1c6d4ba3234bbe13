//! Searches for a plan that wins, leaks nothing, and then costs as little as it can.
//!
//! Pay is fixed and every wave starts afresh, so the waves of a [`Scheme`] can be tried one by one.
//! The search keeps one scheme, tries a batch of small changes to it across all cores, and takes
//! the best. Whenever nothing leaks it lowers the spending cap and goes on. The batches and the
//! budget are counted in work and not in time, so a seed finds the same plan on any machine.

mod change;
mod scheme;
mod trial;

use std::sync::Arc;

use bevy::tasks::{ParallelSlice, TaskPool};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{change::Ideas, scheme::Scheme, trial::Trial};
use super::{Battle, Plan};
use crate::level::{Level, TurretKind};

/// Changes tried at once.
const BATCH: usize = 16;
/// Work at an effort of 1, in the units of [`Trial::work`].
const BUDGET: f64 = 6e8;
/// After this many batches with no gain, the search is shaken up.
const STALE: u32 = 14;

pub struct Search {
    pub level: Arc<Level>,
    /// The kinds that it may build.
    pub kinds: Vec<Arc<TurretKind>>,
    pub seed: u64,
    /// Multiplies the budget.
    pub effort: f64,
}

pub struct Progress {
    /// From 0 to 1.
    pub share: f64,
    /// Of the best scheme so far.
    pub lives_lost: u64,
    pub spent: u64,
}

impl Search {
    /// The best plan that it finds, which may still lose.
    pub fn run(&self, mut report: impl FnMut(Progress)) -> Plan {
        let (level, budget) = (&self.level, BUDGET * self.effort);
        let mut ideas = Ideas::new(level, &self.kinds);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut current = Trial::new(level, Scheme::new(level), None);
        let (mut best, cores) = (current.clone(), TaskPool::new());
        let (mut work, mut stale) = (current.work as f64, 0);
        while work < budget {
            let shaken = match current.harm() {
                0.0 if current.spent == 0 => break,
                0.0 => Some(ideas.economise(&current, &mut random)),
                _ if stale >= STALE => Some(ideas.shake(&current, &best, &mut random)),
                _ => None,
            };
            if let Some(scheme) = shaken {
                (current, stale) = (Trial::new(level, scheme, None), 0);
                work += current.work as f64;
            } else {
                ideas.follow_sneaks(&current);
                let schemes: Vec<_> =
                    (0..BATCH).map(|_| ideas.change(&current, &mut random)).collect();
                let trials = schemes.par_chunk_map(&cores, 1, |_, one| {
                    Trial::new(level, one[0].clone(), Some(&current))
                });
                work += trials.iter().map(|trial| trial.work as f64).sum::<f64>();
                // Of equals it takes the dearer: a turret that only turns sneaks aside is half a cure.
                let winner = trials
                    .into_iter()
                    .min_by(|a, b| a.harm().total_cmp(&b.harm()).then(b.spent.cmp(&a.spent)));
                stale = if winner
                    .as_ref()
                    .is_some_and(|winner| winner.harm() < current.harm() * 0.99)
                {
                    0
                } else {
                    stale + 1
                };
                current =
                    winner.filter(|winner| winner.harm() <= current.harm()).unwrap_or(current);
            }
            if current.beats(&best) {
                best = current.clone();
            }
            report(Progress {
                share: (work / budget).min(1.0),
                lives_lost: best.lives_lost(),
                spent: best.spent,
            });
        }
        Plan::new(level.seed, best.record())
    }

    /// Plays `plan` to its end, or for as long as a trial would.
    pub fn replay(&self, plan: &Plan) -> Battle {
        let mut battle = Battle::following(self.level.clone(), plan);
        battle.run(f64::from(trial::LONGEST_WAVE.seconds()) * self.level.waves.len() as f64);
        battle
    }
}
