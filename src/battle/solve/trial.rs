//! Plays one wave by the real rules, and measures how badly the defence does.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Search;
use crate::{
    battle::Battle,
    level::{Ticks, TroopKindId},
    sim::{
        orders::BattleProgress,
        troop::{Fate, TroopRemoved},
    },
};

/// The time limit for one wave. A wave that lasts longer is treated as never ending.
pub const MAX_WAVE_DURATION: Ticks = Ticks::from_seconds(1200.0);
/// The work charged for setting up a trial.
const SETUP_WORK: u64 = 400_000;
/// The fixed work charged for each tick of a trial.
const TICK_WORK: u64 = 1_500;
/// The work charged for each turret in each tick.
const TURRET_WORK: u64 = 150;
/// The work charged for each troop on the field in each tick.
const TROOP_WORK: u64 = 45;

/// The damage that leaking troops did in one wave.
#[derive(Clone, Default)]
pub struct LeakDamage {
    /// The harm done by each kind of troop. Harm is the lives lost, weighted by how much health the
    /// troop had left.
    pub harm: BTreeMap<TroopKindId, f32>,
    /// The total lives lost.
    pub lives: f32,
}

impl LeakDamage {
    /// Records a leak that cost `lives`, and returns its harm. `health_fraction` is the fraction of
    /// its health that the troop had left.
    ///
    /// A nearly dead troop does less harm, which gives the search a gradient to follow.
    pub fn add_leak(&mut self, kind: TroopKindId, lives: f32, health_fraction: f32) -> f32 {
        let harm = lives * (0.3 + health_fraction);
        if lives > 0.0 {
            *self.harm.entry(kind).or_default() += harm;
            self.lives += lives;
        }
        harm
    }

    /// Returns the total harm over all kinds of troop.
    pub fn total_harm(&self) -> f32 {
        self.harm.values().sum()
    }

    /// Returns whether no lives were lost.
    pub fn is_harmless(&self) -> bool {
        self.harm.is_empty()
    }
}

/// Plays the next wave of `progress` by the real rules, and adds the cost to `work`. A wave that
/// exceeds the time limit counts as an enormous loss.
pub fn play_wave(search: &Search, progress: &BattleProgress, work: &mut super::Work) -> LeakDamage {
    let mut battle =
        Battle::before_wave(search.scenario.clone(), search.battle_seed, progress.clone());
    let tick_work = TICK_WORK + TURRET_WORK * progress.turrets.len() as u64;
    let mut damage = LeakDamage::default();
    *work += SETUP_WORK;
    for _ in 0..MAX_WAVE_DURATION.0 {
        if battle.is_wave_over(progress.wave) {
            return damage;
        }
        *work += tick_work + TROOP_WORK * battle.progress().tally.on_field();
        battle.step_ignoring_defeat();
        let removed =
            battle.world.resource::<Messages<TroopRemoved>>().iter_current_update_messages();
        for leaked in removed.filter(|removed| removed.fate == Fate::Leaked) {
            let kind = search.scenario.units.troop(leaked.troop.kind);
            let health_fraction = leaked.health as f32 / kind.health as f32;
            damage.add_leak(leaked.troop.kind, leaked.leak_cost as f32, health_fraction);
        }
    }
    damage.add_leak(TroopKindId(0), u32::MAX as f32, 1.0);
    damage
}
