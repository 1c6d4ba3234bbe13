//! Which boss comes when, and how strong it is.

use super::{dice::lot, state::Night};
use crate::level::{TroopKindId, Units, limits};

impl Night {
    /// Of those that the wave lists, the one that has come least often. It goes by the seed alone, so
    /// the player can be told ahead.
    pub fn boss_in(&self, wave: usize) -> Option<TroopKindId> {
        let mut so_far = Vec::new();
        for wave in 0..=wave {
            let turn = |&boss: &TroopKindId| {
                let visits = so_far.iter().filter(|&&other| other == Some(boss)).count();
                (visits, lot(self.seed, wave, &self.original.units.troop(boss).name))
            };
            so_far.push(self.rules.wave(wave).bosses.into_iter().min_by_key(turn));
        }
        so_far.pop().flatten()
    }

    /// What multiplies the health of a boss in `wave`, unless that has been drawn already.
    pub(super) fn boss_health(&self, wave: usize) -> f32 {
        (self.rules.wave(wave).boss_health * self.rank_rules().budget).min(MOST_BOSS_HEALTH)
    }
}

pub(super) const MOST_BOSS_HEALTH: f32 = 1e6;

/// With few rewinds, a boss is not all or nothing: unhurt, it costs half as much again as in a level,
/// and nearly dead, one life.
pub(super) fn fit_bosses(units: &mut Units, health: f32) {
    for boss in units.troops.iter_mut().filter(|kind| kind.boss) {
        let scaled = (f64::from(boss.health) * f64::from(health) / 10.0).round() * 10.0;
        boss.health = scaled.clamp(1.0, *limits::POSITIVE_AMOUNT.end()) as u32;
        (boss.lives, boss.wanes) = (boss.lives + boss.lives / 2, true);
    }
}
