//! What a turret gets from where it stands: its neighbours' auras, and the modifiers that depend on
//! its neighbours, its counters or the wave.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{BattleProgress, PlacedTurret};
use crate::{
    level::{Aura, Circumstances, Loadout, Modifier, Stat, TurretPlacement},
    sim::core::{Scenario, TurretId},
};

/// The values of a turret's or a troop's counters, by name. One that is not listed is 0.
pub type Counters = BTreeMap<Arc<str>, u32>;

/// The turrets of one wave, as far as they affect each other.
#[derive(Default)]
pub struct Neighbourhood {
    positions: Vec<Vec2>,
    /// Each aura with the position of its turret. They are sorted by place, so that the order in
    /// which the turrets were bought cannot change how they stack.
    auras: Vec<(Vec2, Aura)>,
    waves_cleared: usize,
}

impl Neighbourhood {
    /// Gathers `turrets` as they are in `wave`, which counts from 0.
    pub fn new(scenario: &Scenario, turrets: &[PlacedTurret], wave: usize) -> Self {
        if !scenario.units.has_effects {
            return Self::default();
        }
        let mut auras = Vec::new();
        for turret in turrets {
            let given = turret.own_loadout(scenario).map(|loadout| loadout.effects.auras.clone());
            auras.extend(given.into_iter().flatten().map(|aura| (turret.placement.at, aura)));
        }
        auras.sort_by_key(|(at, _)| at.to_array().map(f32::to_bits));
        let positions = turrets.iter().map(|turret| turret.placement.at).collect();
        Self { positions, auras, waves_cleared: wave }
    }

    /// Returns the stats of `turret` among these neighbours, or `None` if its kind is unknown.
    pub fn loadout_of(&self, scenario: &Scenario, turret: &PlacedTurret) -> Option<Arc<Loadout>> {
        let mut shared = turret.own_loadout(scenario)?;
        let mut received = self.auras_at(turret.placement.at).peekable();
        if received.peek().is_some() || shared.effects.modifiers.iter().any(Modifier::is_fixed) {
            let loadout = Arc::make_mut(&mut shared);
            loadout.effects.modifiers.extend(received.cloned());
            let site = Site { neighbourhood: self, turret };
            loadout.apply_fixed_modifiers(scenario.level.map.bounces, &site);
        }
        Some(shared)
    }

    /// Returns what it costs to build a turret among these neighbours, or `None` if its kind is
    /// unknown.
    pub fn cost_of(&self, scenario: &Scenario, placement: &TurretPlacement) -> Option<u32> {
        let turret = &PlacedTurret::new(TurretId(0), placement.clone());
        let modifiers = &self.loadout_of(scenario, turret)?.effects.modifiers;
        let change = Modifier::total(modifiers, Stat::Cost, &Site { neighbourhood: self, turret });
        Some(change.apply_to_whole(turret.kind(scenario)?.cost))
    }

    /// Returns the modifiers that other turrets give to one at `at`.
    fn auras_at(&self, at: Vec2) -> impl Iterator<Item = &Modifier> {
        let reaching =
            self.auras.iter().filter(move |(from, aura)| is_neighbour(at, *from, aura.radius));
        reaching.map(|(_, aura)| &aura.modifier)
    }
}

/// Returns whether a turret at `other` is within `distance` of `at`, and is not the one that stands
/// there.
pub fn is_neighbour(at: Vec2, other: Vec2, distance: f32) -> bool {
    other != at && other.distance_squared(at) <= distance * distance
}

impl BattleProgress {
    /// Returns the turrets of the current wave, as far as they affect each other.
    pub fn neighbourhood(&self, scenario: &Scenario) -> Neighbourhood {
        Neighbourhood::new(scenario, &self.turrets, self.wave)
    }
}

/// The circumstances of one turret between waves.
struct Site<'a> {
    neighbourhood: &'a Neighbourhood,
    turret: &'a PlacedTurret,
}

impl Circumstances for Site<'_> {
    fn counter(&self, name: &str) -> u32 {
        self.turret.counters.get(name).copied().unwrap_or(0)
    }

    fn turrets_within(&self, distance: f32) -> usize {
        let positions = self.neighbourhood.positions.iter();
        positions.filter(|&&other| is_neighbour(self.turret.placement.at, other, distance)).count()
    }

    fn waves_cleared(&self) -> usize {
        self.neighbourhood.waves_cleared
    }
}
