//! What a night has come to: its score, and each turret's damage.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::state::Night;
use crate::sim::{
    core::{Offer, Scenario, TurretId},
    orders::{BattleProgress, History},
    troop::Hit,
};

const POINTS: u64 = 10;

impl Night {
    /// Each wave that was held scores [`POINTS`] for its number and for each life left, and a tenth
    /// more for each bargain struck by then.
    pub fn score(scenario: &Scenario, history: &History, progress: &BattleProgress) -> u64 {
        let starts = history.wave_starts().map(|start| &start.progress);
        let later = history.wave_starts().map(|start| &start.progress).skip(1).chain([progress]);
        let held = starts.zip(later).filter(|(before, after)| after.wave > before.wave);
        let score = |(before, after): (&BattleProgress, &BattleProgress)| {
            let bargains = scenario
                .picked(&before.picks)
                .filter(|(_, offer)| matches!(offer, Offer::Bargain(_)));
            let lives = scenario
                .supplies(&before.picks)
                .lives
                .unwrap_or(0)
                .saturating_sub(after.lives_lost);
            POINTS * (after.wave as u64 + lives) * (10 + bargains.count() as u64) / 10
        };
        held.map(score).sum()
    }

    pub fn damage_by_turret(&self) -> BTreeMap<TurretId, u64> {
        let mut totals = BTreeMap::<_, u64>::new();
        for (&turret, &damage) in self.damage.iter().flatten() {
            let total = totals.entry(turret).or_default();
            *total = total.saturating_add(damage);
        }
        totals
    }
}

pub(super) fn count_damage(
    mut night: ResMut<Night>,
    mut hits: MessageReader<Hit>,
    progress: Res<BattleProgress>,
) {
    // Those who watch the night for news, as the save does, need not hear of every hit.
    let by_wave = &mut night.bypass_change_detection().damage;
    by_wave.resize_with(progress.wave + 1, default);
    for hit in hits.read() {
        *by_wave[progress.wave].entry(hit.turret).or_default() += u64::from(hit.health_lost);
    }
}
