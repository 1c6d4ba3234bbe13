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

/// A wave that lasts longer counts as one that never ends.
pub const LONGEST_WAVE: Ticks = Ticks::from_seconds(1200.0);
/// In the units of [`super::Work`]: setting up, a tick, and each turret and troop in a tick.
const SET_UP_WORK: u64 = 400_000;
const TICK_WORK: u64 = 1_500;
const TURRET_WORK: u64 = 150;
const TROOP_WORK: u64 = 45;

#[derive(Clone, Default)]
pub struct Damage {
    /// By the kind that leaked.
    pub harm: BTreeMap<TroopKindId, f32>,
    pub lives: f32,
}

impl Damage {
    /// A leak counts less the nearer its troop was to death, which gives the search a slope to follow.
    /// Gives the harm of this one.
    pub fn add(&mut self, kind: TroopKindId, lives: f32, health_share: f32) -> f32 {
        let harm = lives * (0.3 + health_share);
        if lives > 0.0 {
            *self.harm.entry(kind).or_default() += harm;
            self.lives += lives;
        }
        harm
    }

    pub fn total(&self) -> f32 {
        self.harm.values().sum()
    }

    pub fn is_none(&self) -> bool {
        self.harm.is_empty()
    }
}

/// Of the wave that `progress` waits for.
pub fn play(search: &Search, progress: &BattleProgress, work: &mut super::Work) -> Damage {
    let mut battle = Battle::waiting(search.scenario.clone(), search.battle_seed, progress.clone());
    let tick_work = TICK_WORK + TURRET_WORK * progress.turrets.len() as u64;
    let mut damage = Damage::default();
    *work += SET_UP_WORK;
    for _ in 0..LONGEST_WAVE.0 {
        if battle.is_past(progress.wave) {
            return damage;
        }
        *work += tick_work + TROOP_WORK * battle.progress().tally.on_field();
        battle.step_regardless();
        let gone = battle.world.resource::<Messages<TroopRemoved>>().iter_current_update_messages();
        for leaker in gone.filter(|gone| gone.fate == Fate::Leaked) {
            let kind = search.scenario.units.troop(leaker.troop.kind);
            let share = leaker.health as f32 / kind.health as f32;
            damage.add(leaker.troop.kind, leaker.lives as f32, share);
        }
    }
    damage.add(TroopKindId(0), u32::MAX as f32, 1.0);
    damage
}
