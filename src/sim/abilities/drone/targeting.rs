//! Drone targeting: spreads the drones evenly over the troops that they may hunt.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::flock::Drone;
use crate::{
    geometry::PointIndex,
    level::Drones,
    sim::{
        core::{Position, TickCount},
        troop::{IndexedTroop, Spotted, Troop},
    },
};

/// Gives each drone a target, spreading the drones evenly over the troops. The number of drones on
/// each troop is recounted every tick, so a despawned drone leaves no stale count.
pub fn assign_drones(
    mut drones: Populated<(&mut Drone, &Position)>,
    troops: Query<(Entity, &Troop, &Position, &Spotted)>,
    now: Res<TickCount>,
) {
    let mut drones: Vec<_> =
        drones.iter_mut().map(|(drone, position)| (drone.into_inner(), position.0)).collect();
    drones.sort_unstable_by_key(|(drone, _)| (drone.turret, drone.id));

    let mut assignment = DroneAssignment { drone_counts: Vec::new(), now: *now };
    for (drone, _) in &mut drones {
        let kept_target = drone.target.take().filter(|target| {
            troops
                .get(target.entity)
                .is_ok_and(|troop| assignment.can_target(drone, &Candidate::new(troop)))
        });
        assignment.set_target(drone, kept_target);
    }
    if drones.iter().all(|(drone, _)| assignment.drones_targeting(drone.target) == 1) {
        return;
    }

    let max_memory =
        drones.iter().map(|(drone, _)| drone.stats.memory_duration).max().unwrap_or_default();
    let remembered =
        troops.iter().filter(|(.., spotted)| spotted.was_seen_within(*now, max_memory));
    let candidates: Vec<_> = remembered.map(Candidate::new).collect();
    if candidates.is_empty() {
        return;
    }
    let crowded_flocks = assignment.assign_idle_drones(&mut drones, &candidates);
    if crowded_flocks.is_empty() {
        return;
    }
    let undertargeted = assignment.find_undertargeted(&drones, candidates, &crowded_flocks);
    if !undertargeted.is_empty() {
        assignment.reassign_spare_drones(&mut drones, &undertargeted);
    }
}

/// Returns whether the drones of a turret at `turret_position` may hunt a troop at `position`. The
/// troop must be within `stats.leash_distance` of the turret, and some turret must have seen it in
/// the last `stats.memory_duration` ticks.
pub fn may_hunt(
    stats: Drones,
    turret_position: Vec2,
    position: Vec2,
    spotted: Spotted,
    now: TickCount,
) -> bool {
    spotted.was_seen_within(now, stats.memory_duration)
        && position.distance(turret_position) <= stats.leash_distance
}

/// A troop that drones might target, with the record of when it was last seen.
#[derive(Clone, Copy)]
struct Candidate {
    troop: IndexedTroop,
    spotted: Spotted,
}

impl Candidate {
    fn new((entity, troop, position, spotted): (Entity, &Troop, &Position, &Spotted)) -> Self {
        Self { troop: IndexedTroop::new(entity, troop, position.0), spotted: *spotted }
    }
}

/// Every drone with its position, sorted so that each turret's drones (its flock) are adjacent.
type Flocks<'a> = [(&'a mut Drone, Vec2)];

/// Working state for one tick's assignment of targets to drones.
struct DroneAssignment {
    /// How many drones target each troop, indexed by the troop's entity index.
    drone_counts: Vec<u32>,
    now: TickCount,
}

impl DroneAssignment {
    /// Gives each idle drone the troop that has the fewest drones on it, preferring the closest.
    /// Returns one representative drone from each flock in which some drone shares its target.
    fn assign_idle_drones(&mut self, drones: &mut Flocks, candidates: &[Candidate]) -> Vec<Drone> {
        let positions = LazyCell::new(|| {
            PointIndex::new(candidates.iter().map(|candidate| candidate.troop.position))
        });
        let mut crowded_flocks = Vec::new();
        for flock in drones.chunk_by_mut(|(a, _), (b, _)| a.turret == b.turret) {
            for (drone, position) in flock.iter_mut().filter(|(drone, _)| drone.target.is_none()) {
                let nearby = positions
                    .near(drone.turret_position, drone.stats.leash_distance)
                    .map(|(index, _)| &candidates[index]);
                let choice = nearby
                    .filter(|candidate| self.can_target(drone, candidate))
                    .min_by_key(|candidate| {
                        let Candidate { troop, .. } = **candidate;
                        (
                            self.drones_targeting(Some(troop)),
                            troop.position.distance_squared(*position).to_bits(),
                            troop.id,
                        )
                    });
                // The drones of a flock share one leash, so the rest would find no target either.
                let Some(choice) = choice else { break };
                self.set_target(drone, Some(choice.troop));
            }
            if flock.iter().any(|(drone, _)| self.drones_targeting(drone.target) > 1) {
                crowded_flocks.push(*flock[0].0);
            }
        }
        crowded_flocks
    }

    /// Returns the troops that a flock in `crowded_flocks` may hunt and that have at least two
    /// fewer drones on them than the most targeted troop. Those with the fewest drones come first.
    fn find_undertargeted(
        &self,
        drones: &Flocks,
        mut candidates: Vec<Candidate>,
        crowded_flocks: &[Drone],
    ) -> Vec<Candidate> {
        let max_drones =
            drones.iter().map(|(drone, _)| self.drones_targeting(drone.target)).max().unwrap_or(0);
        candidates
            .retain(|candidate| self.drones_targeting(Some(candidate.troop)) + 2 <= max_drones);
        let turret_positions =
            PointIndex::new(crowded_flocks.iter().map(|drone| drone.turret_position));
        let max_leash =
            crowded_flocks.iter().map(|drone| drone.stats.leash_distance).fold(0.0, f32::max);
        candidates.retain(|candidate| {
            turret_positions
                .near(candidate.troop.position, max_leash)
                .any(|(index, _)| self.can_target(&crowded_flocks[index], candidate))
        });
        candidates.sort_unstable_by_key(|candidate| {
            (self.drones_targeting(Some(candidate.troop)), candidate.troop.id)
        });
        candidates
    }

    /// For each troop in `undertargeted`, reassigns to it the closest drone whose current target
    /// has at least two more drones on it.
    fn reassign_spare_drones(&mut self, drones: &mut Flocks, undertargeted: &[Candidate]) {
        let turret_positions =
            PointIndex::new(drones.iter().map(|(drone, _)| drone.turret_position));
        let max_leash =
            drones.iter().map(|(drone, _)| drone.stats.leash_distance).fold(0.0, f32::max);
        for candidate in undertargeted {
            let min_drones_to_spare = self.drones_targeting(Some(candidate.troop)) + 2;
            let spare = turret_positions
                .near(candidate.troop.position, max_leash)
                .map(|(index, _)| index)
                .filter(|&index| {
                    self.drones_targeting(drones[index].0.target) >= min_drones_to_spare
                        && self.can_target(drones[index].0, candidate)
                });
            let closest = spare.min_by_key(|&index| {
                let (drone, position) = &drones[index];
                (candidate.troop.position.distance_squared(*position).to_bits(), drone.id)
            });
            if let Some(index) = closest {
                self.set_target(drones[index].0, Some(candidate.troop));
            }
        }
    }

    /// Returns whether `drone` may hunt `candidate`.
    fn can_target(&self, drone: &Drone, candidate: &Candidate) -> bool {
        may_hunt(
            drone.stats,
            drone.turret_position,
            candidate.troop.position,
            candidate.spotted,
            self.now,
        )
    }

    /// Returns how many drones target `troop`, or 0 for `None`.
    fn drones_targeting(&self, troop: Option<IndexedTroop>) -> u32 {
        let count =
            troop.and_then(|troop| self.drone_counts.get(troop.entity.index_u32() as usize));
        count.copied().unwrap_or(0)
    }

    /// Sets the target of `drone`, and updates the count of drones on each troop.
    fn set_target(&mut self, drone: &mut Drone, target: Option<IndexedTroop>) {
        if let Some(old) = std::mem::replace(&mut drone.target, target) {
            self.drone_counts[old.entity.index_u32() as usize] -= 1;
        }
        if let Some(index) = target.map(|new| new.entity.index_u32() as usize) {
            self.drone_counts.resize(self.drone_counts.len().max(index + 1), 0);
            self.drone_counts[index] += 1;
        }
    }
}
