//! Drones, and keeping each turret's flock at strength.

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
pub(super) const PERCH: f32 = 20.0;

/// The next ids to give out.
#[derive(Resource, Default)]
pub struct NextIds {
    drone: u32,
    pub(super) projectile: u64,
}

#[derive(Component, Clone, Copy)]
#[require(OnField, Velocity)]
pub struct Drone {
    pub id: DroneId,
    pub turret: TurretId,
    pub home: Vec2,
    pub model: Drones,
    pub target: Option<IndexedTroop>,
    pub ready_at: Ticks,
}

impl Drone {
    /// Its own side of whatever it circles, as a unit vector.
    pub(super) fn station(&self) -> Vec2 {
        angle::direction(90.0 + self.id.0 as f32 * angle::GOLDEN)
    }
}

/// Adds or removes drones until the turret with this id has as many as it should; none if it is gone.
pub fn sync_drones(world: &mut World, id: TurretId, turret: Option<&Turret>) {
    let mut query = world.query::<(Entity, &mut Drone)>();
    let model = turret.and_then(|turret| turret.loadout.drones);
    let mut flock = Vec::new();
    for (entity, mut drone) in query.iter_mut(world).filter(|(_, drone)| drone.turret == id) {
        drone.model = model.unwrap_or(drone.model);
        flock.push((drone.id, entity));
    }
    flock.sort_unstable_by_key(|&(id, _)| id);
    let wanted = model.map_or(0, |model| model.count as usize);
    for &(_, entity) in flock.iter().skip(wanted) {
        world.despawn(entity);
    }
    if let Some(turret) = turret {
        launch_drones(world, turret, flock.len());
    }
}

/// Adds the drones that `turret` lacks, when it has so many `flying`.
pub fn launch_drones(world: &mut World, turret: &Turret, flying: usize) {
    let Some(model) = turret.loadout.drones else { return };
    for _ in flying..model.count as usize {
        let serial = &mut world.resource_mut::<NextIds>().into_inner().drone;
        let drone = Drone {
            id: DroneId(*serial),
            turret: turret.id,
            home: turret.at,
            model,
            target: None,
            ready_at: Ticks(0),
        };
        *serial += 1;
        world.spawn((drone, Position(turret.at + drone.station() * PERCH.min(model.leash))));
    }
}
