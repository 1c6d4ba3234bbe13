//! What a turret gets from where it stands: its neighbours' auras, and the modifiers that depend on
//! its neighbours, its counters or the wave.

use std::sync::Arc;

use bevy::prelude::*;

use super::{BattleProgress, PlacedTurret};
use crate::{
    level::{
        Armaments, Aura, Circumstances, GiverId, Loadout, Modifier, Stat, TurretFacts,
        TurretPlacement,
    },
    sim::core::{GiverRecord, GiverRecords, Scenario, TurretId},
};

/// The turrets of one wave, as far as they affect each other.
#[derive(Default)]
pub struct Neighbourhood {
    /// Where the turrets stand, in the order that they were built.
    positions: Vec<Vec2>,
    /// Each aura with the position of its turret. They are sorted by place, so that the order in
    /// which the turrets were bought cannot change how they stack.
    auras: Vec<(Vec2, Aura)>,
    waves_cleared: usize,
    /// The record of each of the scenario's givers.
    givers: Vec<GiverRecord>,
}

impl Neighbourhood {
    /// Gathers `turrets` as they are in `wave`, which counts from 0.
    pub fn new(
        scenario: &Scenario,
        turrets: &[PlacedTurret],
        wave: usize,
        records: &GiverRecords,
    ) -> Self {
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
        Self { positions, auras, waves_cleared: wave, givers: scenario.giver_records(records) }
    }

    /// Returns the stats of `turret` among these neighbours, or `None` if its kind is unknown.
    pub fn loadout_of(&self, scenario: &Scenario, turret: &PlacedTurret) -> Option<Arc<Loadout>> {
        let mut shared = turret.own_loadout(scenario)?;
        if scenario
            .darkened_terrace
            .as_ref()
            .is_some_and(|terrace| terrace.contains(turret.placement.at))
        {
            let loadout = Arc::make_mut(&mut shared);
            (loadout.bands, loadout.drones, loadout.relay_share, loadout.effects) = default();
            return Some(shared);
        }
        let circumstances = self.circumstances_of(turret, &shared);
        let mut received = self.auras_at(turret.placement.at).peekable();
        if received.peek().is_some() || shared.effects.modifiers.iter().any(Modifier::is_fixed) {
            let loadout = Arc::make_mut(&mut shared);
            loadout.effects.modifiers.extend(received.cloned());
            loadout.apply_fixed_modifiers(scenario.level.map.bounces, &circumstances);
        }
        Some(shared)
    }

    /// Returns what it costs to build a turret among these neighbours, or `None` if its kind is
    /// unknown.
    pub fn cost_of(&self, scenario: &Scenario, placement: &TurretPlacement) -> Option<u32> {
        let turret = &PlacedTurret {
            aimed_in_wave: self.waves_cleared,
            ..PlacedTurret::new(TurretId(0), placement.clone())
        };
        let loadout = self.loadout_of(scenario, turret)?;
        let change = Modifier::total(
            &loadout.effects.modifiers,
            Stat::Cost,
            &self.circumstances_of(turret, &loadout),
        );
        Some(change.apply_to_whole(turret.kind(scenario)?.cost))
    }

    /// Returns what holds of `turret`, which has `loadout`, all through the wave.
    pub fn facts_of(&self, turret: &PlacedTurret, loadout: &Loadout) -> TurretFacts {
        TurretFacts {
            armaments: Armaments::of(loadout),
            is_newest: self.positions.last() == Some(&turret.placement.at),
            unaimed_waves: self.waves_cleared.saturating_sub(turret.aimed_in_wave) as u32,
        }
    }

    fn circumstances_of<'a>(
        &'a self,
        turret: &'a PlacedTurret,
        loadout: &Loadout,
    ) -> BetweenWaves<'a> {
        BetweenWaves { neighbourhood: self, turret, facts: self.facts_of(turret, loadout) }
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
        Neighbourhood::new(scenario, &self.turrets, self.wave, &self.giver_records)
    }
}

/// The circumstances of one turret between waves.
struct BetweenWaves<'a> {
    facts: TurretFacts,
    neighbourhood: &'a Neighbourhood,
    turret: &'a PlacedTurret,
}

impl Circumstances for BetweenWaves<'_> {
    fn counter(&self, name: &str, giver: Option<GiverId>) -> u32 {
        let counters = match giver {
            Some(GiverId(index)) => {
                self.neighbourhood.givers.get(usize::from(index)).map(|record| &record.counters)
            }
            None => Some(&self.turret.counters),
        };
        counters.and_then(|counters| counters.get(name)).copied().unwrap_or(0)
    }

    fn turret_facts(&self) -> TurretFacts {
        self.facts
    }

    fn turrets_within(&self, distance: f32) -> usize {
        let positions = self.neighbourhood.positions.iter();
        positions.filter(|&&other| is_neighbour(self.turret.placement.at, other, distance)).count()
    }

    fn waves_cleared(&self) -> usize {
        self.neighbourhood.waves_cleared
    }
}
