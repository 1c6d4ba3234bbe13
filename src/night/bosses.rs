//! Which boss comes when, and how strong it is.

use super::dice::lot;
use crate::level::{Trait, TroopKindId, Units, limits, night::NightRules};

/// The maximum multiplier of a boss's health.
pub const MAX_BOSS_HEALTH: f32 = 1e6;

/// Returns the boss for `wave`: of those that the wave lists, the one that has appeared least often
/// so far, with ties broken by the seed. `None` if the wave lists no boss.
pub fn choose_boss(
    rules: &NightRules,
    units: &Units,
    seed: u64,
    wave: usize,
) -> Option<TroopKindId> {
    let mut so_far = Vec::new();
    for wave in 0..=wave {
        let turn = |&boss: &TroopKindId| {
            let visits = so_far.iter().filter(|&&other| other == Some(boss)).count();
            (visits, lot(seed, wave, &units.troop(boss).name))
        };
        so_far.push(rules.wave(wave).bosses.into_iter().min_by_key(turn));
    }
    so_far.pop().flatten()
}

/// Adjusts every boss for a night, and multiplies its health by `health_multiplier`.
///
/// Rewinds are scarce in a night, so a boss's leak is not all or nothing. Unhurt, it costs half as
/// many lives again as in a level; nearly dead, it costs one.
pub fn fit_bosses(units: &mut Units, health: f32) {
    for boss in units.troops.iter_mut().filter(|kind| kind.is_boss()) {
        let scaled = (f64::from(boss.health) * f64::from(health) / 10.0).round() * 10.0;
        boss.health = scaled.clamp(1.0, *limits::POSITIVE_AMOUNT.end()) as u32;
        boss.lives += boss.lives / 2;
        boss.traits.push(Trait::LeakCostFollowsHealth);
    }
}
