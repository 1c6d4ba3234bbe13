//! Drone targeting: spreads the drones evenly over the troops that they may hunt.

use bevy::prelude::*;

use super::flock::Drone;
use crate::{
    geometry::Scatter,
    level::Drones,
    sim::{
        core::{Position, TickCount},
        troop::{IndexedTroop, Spotted, Troop},
    },
};

/// Gives each drone a target, spreading the drones evenly over the troops. The number of drones on
/// each troop is recounted every tick, so a despawned drone leaves no stale count.
pub fn assign_drones(
    mut drones: Query<(&mut Drone, &Position)>,
    troops: Query<(Entity, &Troop, &Position, &Spotted)>,
    now: Res<TickCount>,
) {
    let mut drones: Vec<_> =
        drones.iter_mut().map(|(drone, at)| (drone.into_inner(), at.0)).collect();
    drones.sort_unstable_by_key(|(drone, _)| (drone.turret, drone.id));

    let mut hunt = Hunt { hunters: Vec::new(), now: *now };
    for (drone, _) in &mut drones {
        let kept = drone.target.take().filter(|target| {
            troops.get(target.entity).is_ok_and(|troop| hunt.allows(drone, &Prey::new(troop)))
        });
        hunt.send(drone, kept);
    }
    if drones.iter().all(|(drone, _)| hunt.hunters_on(drone.target) == 1) {
        return;
    }

    let memory = drones.iter().map(|(drone, _)| drone.model.memory).max().unwrap_or_default();
    let remembered = troops.iter().filter(|(.., spotted)| spotted.is_remembered(*now, memory));
    let prey: Vec<_> = remembered.map(Prey::new).collect();
    let crowded = hunt.send_idle(&mut drones, &prey);
    let neglected = hunt.neglected(&drones, prey, &crowded);
    hunt.send_spare(&mut drones, &neglected);
}

/// Returns whether the drones of a turret at `home` may hunt a troop at `position`. The troop must
/// be within `stats.leash` of the turret, and some turret must have seen it in the last
/// `stats.memory` ticks.
pub fn may_hunt(
    model: Drones,
    home: Vec2,
    position: Vec2,
    spotted: Spotted,
    now: TickCount,
) -> bool {
    spotted.is_remembered(now, model.memory) && position.distance(home) <= model.leash
}

/// A troop that drones might target, with the record of when it was last seen.
#[derive(Clone, Copy)]
struct Prey {
    troop: IndexedTroop,
    spotted: Spotted,
}

impl Prey {
    fn new((entity, troop, at, spotted): (Entity, &Troop, &Position, &Spotted)) -> Self {
        let troop = IndexedTroop { at: at.0, id: troop.id, kind: troop.kind, entity };
        Self { troop, spotted: *spotted }
    }
}

/// Every drone with its position, sorted so that each turret's drones (its flock) are adjacent.
type Flocks<'a> = [(&'a mut Drone, Vec2)];

/// Working state for one tick's assignment of targets to drones.
struct Hunt {
    /// How many drones target each troop, indexed by the troop's entity index.
    hunters: Vec<u32>,
    now: TickCount,
}

impl Hunt {
    /// Gives each idle drone the troop that has the fewest drones on it, preferring the closest.
    /// Returns one representative drone from each flock in which some drone shares its target.
    fn send_idle(&mut self, drones: &mut Flocks, prey: &[Prey]) -> Vec<Drone> {
        let places = Scatter::new(prey.iter().map(|prey| prey.troop.at));
        let mut crowded = Vec::new();
        for flock in drones.chunk_by_mut(|(one, _), (other, _)| one.turret == other.turret) {
            for (drone, at) in flock.iter_mut().filter(|(drone, _)| drone.target.is_none()) {
                let near =
                    places.near(drone.home, drone.model.leash).map(|(index, _)| &prey[index]);
                let choice = near.filter(|prey| self.allows(drone, prey)).min_by_key(|prey| {
                    let Prey { troop, .. } = **prey;
                    (
                        self.hunters_on(Some(troop)),
                        troop.at.distance_squared(*at).to_bits(),
                        troop.id,
                    )
                });
                // The drones of a flock share one leash, so the rest would find no target either.
                let Some(choice) = choice else { break };
                self.send(drone, Some(choice.troop));
            }
            if flock.iter().any(|(drone, _)| self.hunters_on(drone.target) > 1) {
                crowded.push(*flock[0].0);
            }
        }
        crowded
    }

    /// Returns the troops that a flock in `crowded` may hunt and that have at least two fewer
    /// drones on them than the most targeted troop. Those with the fewest drones come first.
    fn neglected(&self, drones: &Flocks, mut prey: Vec<Prey>, crowded: &[Drone]) -> Vec<Prey> {
        let most = drones.iter().map(|(drone, _)| self.hunters_on(drone.target)).max().unwrap_or(0);
        prey.retain(|prey| self.hunters_on(Some(prey.troop)) + 2 <= most);
        let homes = Scatter::new(crowded.iter().map(|drone| drone.home));
        let leash = crowded.iter().map(|drone| drone.model.leash).fold(0.0, f32::max);
        prey.retain(|prey| {
            homes.near(prey.troop.at, leash).any(|(index, _)| self.allows(&crowded[index], prey))
        });
        prey.sort_unstable_by_key(|prey| (self.hunters_on(Some(prey.troop)), prey.troop.id));
        prey
    }

    /// For each troop in `undertargeted`, reassigns to it the closest drone whose current target
    /// has at least two more drones on it.
    fn send_spare(&mut self, drones: &mut Flocks, neglected: &[Prey]) {
        let homes = Scatter::new(drones.iter().map(|(drone, _)| drone.home));
        let leash = drones.iter().map(|(drone, _)| drone.model.leash).fold(0.0, f32::max);
        for prey in neglected {
            let crowd = self.hunters_on(Some(prey.troop)) + 2;
            let spare = homes.near(prey.troop.at, leash).map(|(index, _)| index).filter(|&index| {
                self.hunters_on(drones[index].0.target) >= crowd
                    && self.allows(drones[index].0, prey)
            });
            let closest = spare.min_by_key(|&index| {
                let (drone, at) = &drones[index];
                (prey.troop.at.distance_squared(*at).to_bits(), drone.id)
            });
            if let Some(index) = closest {
                self.send(drones[index].0, Some(prey.troop));
            }
        }
    }

    /// Returns whether `drone` may hunt `candidate`.
    fn allows(&self, drone: &Drone, prey: &Prey) -> bool {
        may_hunt(drone.model, drone.home, prey.troop.at, prey.spotted, self.now)
    }

    /// Returns how many drones target `troop`, or 0 for `None`.
    fn hunters_on(&self, troop: Option<IndexedTroop>) -> u32 {
        let count = troop.and_then(|troop| self.hunters.get(troop.entity.index_u32() as usize));
        count.copied().unwrap_or(0)
    }

    /// Sets the target of `drone`, and updates the count of drones on each troop.
    fn send(&mut self, drone: &mut Drone, target: Option<IndexedTroop>) {
        if let Some(old) = std::mem::replace(&mut drone.target, target) {
            self.hunters[old.entity.index_u32() as usize] -= 1;
        }
        if let Some(index) = target.map(|new| new.entity.index_u32() as usize) {
            self.hunters.resize(self.hunters.len().max(index + 1), 0);
            self.hunters[index] += 1;
        }
    }
}
