//! Makes the level of one night: its seed varies the map and moves the bosses and hordes, and its
//! keeper changes the start.

use std::sync::Arc;

use super::rng::sort_key;
use crate::{
    geometry::Area,
    level::{
        Level,
        night::{Keeper, NightRules, WaveRule},
    },
};

/// Returns `level` as the night with this `seed` plays it. If the map `is_as_drawn`, the seed
/// leaves it alone.
pub fn vary_level(
    level: &Arc<Level>,
    rules: &NightRules,
    keeper: &Keeper,
    seed: u64,
    is_as_drawn: bool,
) -> Level {
    let mut rules = rules.clone();
    drift_waves(&mut rules, seed);
    let layouts = rules.layouts.iter().enumerate().filter(|_| !is_as_drawn);
    let layout = layouts
        .min_by_key(|(index, _)| sort_key(seed, *index, "layout"))
        .map(|(_, layout)| layout.clone());
    let terraces =
        choose_terraces(level, if is_as_drawn { 1.0 } else { rules.terrace_fraction }, seed);
    let crowd = level.crowd || rules.has_crowds;
    let mut varied = level.with_layout(rules, &layout.unwrap_or_default(), terraces);
    (varied.crowd, varied.varied_from) = (crowd, Some(level.clone()));
    varied.units.mirror.cost = keeper.mirror_cost.unwrap_or(varied.units.mirror.cost);
    varied.units.mirror.turret_distance = keeper.mirror_distance;
    if let Some((home, kind)) = varied.turrets.first_mut().zip(keeper.home.clone()) {
        home.kind = kind;
    }
    varied
}

/// Returns this `fraction` of the level's terraces, but at least one, and all that its own turrets
/// stand on.
fn choose_terraces(level: &Level, fraction: f32, seed: u64) -> Vec<Area> {
    let mut terraces = Vec::from_iter(level.map.terraces.iter().map(|(area, ())| area).enumerate());
    let is_empty = |area: &Area| !level.turrets.iter().any(|turret| area.contains(turret.at));
    let occupied_count = terraces.iter().filter(|(_, area)| !is_empty(area)).count();
    let count = (fraction * terraces.len() as f32).round() as usize;
    terraces
        .sort_by_cached_key(|&(index, area)| (is_empty(area), sort_key(seed, index, "terrace")));
    terraces.truncate(count.max(occupied_count).max(1));
    terraces.sort_by_key(|&(index, _)| index);
    terraces.into_iter().map(|(_, area)| area.clone()).collect()
}

/// Makes each wave that drifts come a wave early, on time or a wave late. It changes places only
/// with a wave that does not drift, and never with the first or the last. Nor does it move to a
/// wave that opens an entrance, since the player has no defence there yet.
fn drift_waves(rules: &mut NightRules, seed: u64) {
    let mut is_settled = Vec::from_iter(rules.waves.iter().map(|wave| wave.drifts));
    let movable = 1..rules.waves.len().saturating_sub(1);
    for wave in Vec::from_iter(movable.clone().filter(|&wave| is_settled[wave])) {
        let other = wave + (sort_key(seed, wave, "drift") % 3) as usize - 1;
        let can_come =
            |rule: &WaveRule, wave| rules.groups.iter().any(|group| group.can_lead(wave, rule));
        if movable.contains(&other)
            && !is_settled[other]
            && !rules.waves[other].opens_entrance
            && can_come(&rules.waves[wave], other)
            && can_come(&rules.waves[other], wave)
        {
            let (early, late) = (wave.min(other), wave.max(other));
            let (early_rule, late_rule) = (rules.waves[early].clone(), rules.waves[late].clone());
            rules.waves[early] = moved(&late_rule, &early_rule, 1.0 / rules.growth);
            rules.waves[late] = moved(&early_rule, &late_rule, rules.growth);
            is_settled[other] = true;
        }
    }
}

/// Returns the rule of a `wave` that takes the place of the one that was `there`, and is `scale`
/// times as strong. The pay, the troops' health and the opening of an entrance stay where they
/// were.
fn moved(wave: &WaveRule, there: &WaveRule, scale: f32) -> WaveRule {
    WaveRule {
        budget: wave.budget * scale,
        boss_health_multiplier: wave.boss_health_multiplier * scale,
        pay: there.pay,
        toughness: there.toughness,
        opens_entrance: there.opens_entrance,
        ..wave.clone()
    }
}
