//! Searches for a plan that wins, leaks nothing, and then costs as little as it can.
//!
//! Pay is fixed and every wave starts afresh, so the waves of a [`Candidate`] can be tried one by one.
//! The search keeps one candidate, tries a batch of small changes to it across all cores, and takes
//! the best. Whenever nothing leaks it lowers the spending cap and goes on. The batches and the
//! budget are counted in work and not in time, so a seed finds the same plan on any machine.

mod candidate;
mod evaluation;
mod mutator;
mod optics;

use std::sync::Arc;

use bevy::tasks::{ParallelSlice, TaskPool};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{candidate::Candidate, evaluation::Evaluation, mutator::Mutator};
use super::{Battle, Plan};
use crate::level::{LensKind, Level, TurretKind};

/// Changes tried at once.
const BATCH: usize = 16;
/// Work at an effort of 1, in the units of [`Evaluation::work`].
const BUDGET: f64 = 6e8;
/// After this many batches with no gain, the search is shaken up.
const STALE: u32 = 14;

/// What the search may buy, of all that the level sells.
pub struct Kit {
    pub turrets: Vec<Arc<TurretKind>>,
    pub lenses: Vec<Arc<LensKind>>,
    pub has_mirrors: bool,
}

pub struct Search {
    pub level: Arc<Level>,
    pub kit: Kit,
    pub seed: u64,
    /// Multiplies the budget.
    pub effort: f64,
}

pub struct Progress {
    /// From 0 to 1.
    pub share: f64,
    /// Of the best candidate so far.
    pub lives_lost: u64,
    pub spent: u64,
}

impl Search {
    /// The best plan that it finds, which may still lose.
    pub fn run(&self, mut report: impl FnMut(Progress)) -> Plan {
        let (level, budget) = (&self.level, BUDGET * self.effort);
        let mut mutator = Mutator::new(level, &self.kit);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut current = Evaluation::new(level, Candidate::new(level), None);
        let (mut best, cores) = (current.clone(), TaskPool::new());
        let (mut work, mut stale) = (current.work as f64, 0);
        while work < budget {
            let shaken = match current.harm() {
                0.0 if current.spent == 0 => break,
                0.0 => Some(mutator.economise(&current, &mut random)),
                _ if stale >= STALE => Some(mutator.shake(&current, &best, &mut random)),
                _ => None,
            };
            if let Some(candidate) = shaken {
                (current, stale) = (Evaluation::new(level, candidate, None), 0);
                work += current.work as f64;
            } else {
                mutator.follow_sneaks(&current);
                let candidates: Vec<_> =
                    (0..BATCH).map(|_| mutator.change(&current, &mut random)).collect();
                let evaluations = candidates.par_chunk_map(&cores, 1, |_, one| {
                    Evaluation::new(level, one[0].clone(), Some(&current))
                });
                work += evaluations.iter().map(|evaluation| evaluation.work as f64).sum::<f64>();
                // Of equals it takes the dearer: a turret that only turns sneaks aside is half a cure.
                let winner = evaluations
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

    /// Plays `plan` to its end, or for as long as an evaluation would.
    pub fn replay(&self, plan: &Plan) -> Battle {
        let mut battle = Battle::following(self.level.clone(), plan);
        battle.run(f64::from(evaluation::LONGEST_WAVE.seconds()) * self.level.waves.len() as f64);
        battle
    }
}
