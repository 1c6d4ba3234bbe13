//! Which boss comes when, and how strong the troops are.

use super::rng::sort_key;
use crate::level::{Trait, TroopKindId, Units, limits, night::NightRules};

/// The maximum multiplier of a boss's health.
pub const MAX_BOSS_HEALTH_MULTIPLIER: f32 = 1e6;

/// Returns the boss for `wave`: of those that the wave lists, the one that has appeared least often
/// so far, with ties broken by the seed. `None` if the wave lists no boss.
pub fn choose_boss(
    rules: &NightRules,
    units: &Units,
    seed: u64,
    wave: usize,
) -> Option<TroopKindId> {
    let mut chosen_bosses = Vec::new();
    for wave in 0..=wave {
        let sort_key_for = |&boss: &TroopKindId| {
            let appearances = chosen_bosses.iter().filter(|&&other| other == Some(boss)).count();
            (appearances, sort_key(seed, wave, &units.troop(boss).name))
        };
        chosen_bosses.push(rules.wave(wave).bosses.into_iter().min_by_key(sort_key_for));
    }
    chosen_bosses.pop().flatten()
}

/// Adjusts every boss for a night, and multiplies its health by `health_multiplier`.
///
/// Rewinds are scarce in a night, so a boss's leak is not all or nothing. Unhurt, it costs half as
/// many lives again as in a level; nearly dead, it costs one.
pub fn adjust_bosses(units: &mut Units, health_multiplier: f32) {
    for boss in units.troops.iter_mut().filter(|kind| kind.is_boss()) {
        let scaled = (f64::from(boss.health) * f64::from(health_multiplier) / 10.0).round() * 10.0;
        boss.health = scaled.clamp(1.0, *limits::POSITIVE_AMOUNT.end()) as u32;
        boss.lives += boss.lives / 2;
        boss.traits.push(Trait::LeakCostFollowsHealth);
    }
}

/// Multiplies the health of every troop but the bosses by `toughness`.
pub fn toughen_troops(units: &mut Units, toughness: f32) {
    for kind in units.troops.iter_mut().filter(|kind| !kind.is_boss()) {
        let scaled = (f64::from(kind.health) * f64::from(toughness)).round();
        kind.health = scaled.clamp(1.0, *limits::POSITIVE_AMOUNT.end()) as u32;
    }
}
