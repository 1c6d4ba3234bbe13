//! The `Drone` component, and the spawning and despawning that give each turret the right number of
//! drones.

use bevy::prelude::*;

use crate::{
    geometry::angle,
    level::{Drones, Ticks},
    sim::{
        core::{DroneId, OnField, Position, TurretId, Velocity},
        troop::IndexedTroop,
        turret::Turret,
    },
};

/// How far from its turret's centre a drone rests, in units.
pub(super) const REST_DISTANCE: f32 = 20.0;

/// Counters for the next drone id and the next projectile serial number.
#[derive(Resource, Default)]
pub struct DroneIdCounters {
    /// The id of the next drone to be spawned.
    drone: u32,
    /// The serial number of the next projectile to be fired.
    pub(super) projectile: u64,
}

/// A drone: a small flier that belongs to a turret, and shoots at troops that any turret has seen.
#[derive(Component, Clone, Copy)]
#[require(OnField, Velocity)]
pub struct Drone {
    pub id: DroneId,
    /// The turret that owns the drone.
    pub turret: TurretId,
    /// The position of the drone's turret.
    pub turret_position: Vec2,
    /// The drone's stats, from its turret's loadout.
    pub stats: Drones,
    /// The troop that the drone is hunting, or `None` if it is idle.
    pub target: Option<IndexedTroop>,
    /// The tick from which the drone may fire again.
    pub ready_at: Ticks,
}

impl Drone {
    /// Returns the unit vector from the drone's target or turret to where it hovers. The direction
    /// depends on the drone's id, so that drones spread out.
    pub(super) fn hover_direction(&self) -> Vec2 {
        angle::direction(90.0 + self.id.0 as f32 * angle::GOLDEN_ANGLE)
    }
}

/// Spawns or despawns drones until the turret `id` has as many as its loadout gives it. `turret` is
/// `None` if the turret has been removed, which despawns all its drones.
pub fn sync_drones(world: &mut World, id: TurretId, turret: Option<&Turret>) {
    let mut query = world.query::<(Entity, &mut Drone)>();
    let stats = turret.and_then(|turret| turret.loadout.drones);
    let mut flock = Vec::new();
    for (entity, mut drone) in query.iter_mut(world).filter(|(_, drone)| drone.turret == id) {
        drone.stats = stats.unwrap_or(drone.stats);
        flock.push((drone.id, entity));
    }
    flock.sort_unstable_by_key(|&(id, _)| id);
    let desired_count = stats.map_or(0, |stats| stats.count as usize);
    for &(_, entity) in flock.iter().skip(desired_count) {
        world.despawn(entity);
    }
    if let Some(turret) = turret {
        spawn_missing_drones(world, turret, flock.len());
    }
}

/// Spawns the drones that `turret` lacks, given that it already has `existing_count` of them.
pub fn spawn_missing_drones(world: &mut World, turret: &Turret, existing_count: usize) {
    let Some(stats) = turret.loadout.drones else { return };
    for _ in existing_count..stats.count as usize {
        let next_id = &mut world.resource_mut::<DroneIdCounters>().into_inner().drone;
        let drone = Drone {
            id: DroneId(*next_id),
            turret: turret.id,
            turret_position: turret.position,
            stats,
            target: None,
            ready_at: Ticks(0),
        };
        *next_id += 1;
        world.spawn((
            drone,
            Position(
                turret.position + drone.hover_direction() * REST_DISTANCE.min(stats.leash_distance),
            ),
        ));
    }
}
