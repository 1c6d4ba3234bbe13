//! Shares the troops out among the drones.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::flock::Drone;
use crate::sim::{
    core::{Position, TickCount, TroopId},
    troop::{IndexedTroop, Spotted, TroopIndex},
};

/// Hunters are counted afresh in every tick, so a drone that is gone leaves no claim behind.
pub fn assign_drones(
    mut drones: Query<(&mut Drone, &Position)>,
    troops: Query<(&Position, &Spotted)>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
) {
    let mut drones: Vec<_> =
        drones.iter_mut().map(|(drone, at)| (drone.into_inner(), at.0)).collect();
    drones.sort_unstable_by_key(|(drone, _)| (drone.turret, drone.id));
    let may_hunt = |drone: &Drone, troop: &IndexedTroop| {
        let state = troops.get(troop.entity);
        state.is_ok_and(|(at, spotted)| {
            spotted.is_remembered(*now, drone.model.memory)
                && at.0.distance(drone.home) <= drone.model.leash
        })
    };

    let mut hunters = Hunters::default();
    for (drone, _) in &mut drones {
        let kept = drone.target.take().filter(|target| may_hunt(drone, target));
        hunters.send(drone, kept);
    }

    // Troops that a drone which shares its target could go after instead.
    let mut alternatives = Vec::new();
    for flock in drones.chunk_by_mut(|(one, _), (other, _)| one.turret == other.turret) {
        if flock.iter().all(|(drone, _)| hunters.on(drone.target) == 1) {
            continue;
        }
        let model = *flock[0].0;
        let prey: Vec<IndexedTroop> = troop_index
            .around(model.home, model.model.leash)
            .filter(|troop| may_hunt(&model, troop))
            .collect();
        for (drone, at) in flock.iter_mut().filter(|(drone, _)| drone.target.is_none()) {
            let choice = prey.iter().min_by_key(|&&troop| {
                (hunters.on(Some(troop)), troop.at.distance_squared(*at).to_bits(), troop.id)
            });
            hunters.send(drone, choice.copied());
        }
        if flock.iter().any(|(drone, _)| hunters.on(drone.target) > 1) {
            alternatives.extend(prey);
        }
    }

    alternatives.sort_unstable_by_key(|&troop| (hunters.on(Some(troop)), troop.id));
    alternatives.dedup_by_key(|troop| troop.id);
    let most = hunters.0.values().copied().max().unwrap_or(0);
    for troop in alternatives {
        let crowded = hunters.on(Some(troop)) + 2;
        let spare = drones
            .iter_mut()
            .take_while(|_| crowded <= most)
            .filter(|(drone, _)| hunters.on(drone.target) >= crowded && may_hunt(drone, &troop));
        if let Some((drone, _)) =
            spare.min_by_key(|(drone, at)| (troop.at.distance_squared(*at).to_bits(), drone.id))
        {
            hunters.send(drone, Some(troop));
        }
    }
}

/// How many drones are after each troop.
#[derive(Default)]
struct Hunters(BTreeMap<TroopId, u32>);

impl Hunters {
    fn on(&self, troop: Option<IndexedTroop>) -> u32 {
        troop.and_then(|troop| self.0.get(&troop.id)).copied().unwrap_or(0)
    }

    fn send(&mut self, drone: &mut Drone, target: Option<IndexedTroop>) {
        if let Some(old) = std::mem::replace(&mut drone.target, target) {
            self.0.entry(old.id).and_modify(|count| *count -= 1);
        }
        if let Some(new) = target {
            *self.0.entry(new.id).or_default() += 1;
        }
    }
}
