//! A night's results: its score, and the damage that each turret dealt.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::state::Night;
use crate::sim::{
    core::{Offer, Scenario, TurretId},
    orders::{BattleProgress, History},
    troop::Hit,
    turret::Supply,
};

/// A wave that is survived scores this many points, times the sum of its number and the lives left.
const SCORE_MULTIPLIER: u64 = 10;

impl Night {
    /// Returns the night's score. Each wave survived scores `SCORE_MULTIPLIER` times the sum of its
    /// number and the lives left, plus 10% for each bargain taken by then.
    pub fn score(scenario: &Scenario, history: &History, progress: &BattleProgress) -> u64 {
        let starts = history.wave_starts().map(|start| &start.progress);
        let ends = history.wave_starts().map(|start| &start.progress).skip(1).chain([progress]);
        let survived = starts.zip(ends).filter(|(before, after)| after.wave > before.wave);
        let wave_score = |(before, after): (&BattleProgress, &BattleProgress)| {
            let bargains = scenario
                .picked_offers(&before.picks)
                .filter(|(_, offer)| matches!(offer, Offer::Bargain(_)));
            let lives = scenario
                .supplies(&before.picks)
                .lives
                .unwrap_or(0)
                .saturating_sub(after.lives_lost);
            SCORE_MULTIPLIER * (after.wave as u64 + lives) * (10 + bargains.count() as u64) / 10
        };
        survived.map(wave_score).sum()
    }

    /// Returns each turret's total damage over the night so far.
    pub fn damage_by_turret(&self) -> BTreeMap<TurretId, u64> {
        let mut totals = BTreeMap::<_, u64>::new();
        for (&turret, &damage) in self.damage_by_wave.iter().flatten() {
            let total = totals.entry(turret).or_default();
            *total = total.saturating_add(damage);
        }
        totals
    }

    /// Returns where a turret of the terrace that has dealt the most damage stands, if `wave` has a
    /// boss that puts that terrace out. A keeper's own home turret is spared, since the lighthouse
    /// has no other weapon.
    pub(super) fn terrace_to_put_out(
        &self,
        progress: &BattleProgress,
        wave: usize,
    ) -> Option<Vec2> {
        self.boss_in(wave).filter(|_| self.rank_rules().rules.boss_puts_out_terrace)?;
        let (damage, terraces) = (self.damage_by_turret(), &self.level.map.terraces);
        let are_together = |at: Vec2, other: Vec2| {
            let terrace = terraces.iter().find(|(terrace, ())| terrace.contains(at));
            other == at || terrace.is_some_and(|(terrace, ())| terrace.contains(other))
        };
        let terrace_damage = |&at: &Vec2| {
            let together =
                progress.turrets.iter().filter(|turret| are_together(at, turret.placement.at));
            together
                .filter_map(|turret| damage.get(&turret.id))
                .fold(0, |sum: u64, &damage| sum.saturating_add(damage))
        };
        let spared = self.keeper.home.as_ref().and(self.level.turrets.first());
        let sites = progress.turrets.iter().map(|turret| turret.placement.at);
        sites
            .filter(|&at| spared.is_none_or(|home| !are_together(home.at, at)))
            .max_by_key(terrace_damage)
    }
}

/// Adds this tick's hits to each turret's damage for the current wave. A relay's damage also counts
/// for the turrets that feed it.
pub(super) fn record_damage(
    mut night: ResMut<Night>,
    mut hits: MessageReader<Hit>,
    progress: Res<BattleProgress>,
    supply: Res<Supply>,
) {
    // Bypass change detection, so that systems such as autosave do not run on every hit.
    let by_wave = &mut night.bypass_change_detection().damage_by_wave;
    by_wave.resize_with(progress.wave + 1, default);
    for (turret, hit) in hits.read().filter_map(|hit| Some((hit.turret?, hit))) {
        let damage = &mut by_wave[progress.wave];
        *damage.entry(turret).or_default() += u64::from(hit.health_lost);
        if supply.beams.iter().any(|beam| beam.relay == turret) {
            for (feeder, share) in supply.shares_of(turret) {
                *damage.entry(feeder).or_default() +=
                    (share * hit.health_lost as f32).round() as u64;
            }
        }
    }
}
