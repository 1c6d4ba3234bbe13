//! Drones: keeping a turret's flock at strength, flying, and firing.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Now,
    crowd::Spot,
    movement::{Position, Velocity},
    shot::Shot,
    troop::{Body, Health},
    turret::{Turret, TurretId},
    wave::OnField,
};
use crate::{
    geometry::angle,
    level::{Drones, TICKS_PER_SECOND, Ticks},
};

/// How far from its turret's centre a drone rests, in units.
const PERCH: f32 = 20.0;
/// How far from its troop's body it hovers.
const HOLD_OFF: f32 = 26.0;
/// Ticks from rest to full speed.
const RUN_UP: f32 = 20.0;
/// The golden angle, which spaces any number of drones round a point.
const SPACING: f32 = 137.507_77;

/// Counts from 0 in each wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct DroneId(pub u32);

/// The next ids to give out.
#[derive(Resource, Default)]
pub struct Serials {
    drone: u32,
    shot: u64,
}

#[derive(Component, Clone, Copy)]
#[require(OnField, Velocity)]
pub struct Drone {
    pub id: DroneId,
    pub turret: TurretId,
    pub home: Vec2,
    pub model: Drones,
    pub quarry: Option<Spot>,
    pub ready_at: Ticks,
}

impl Drone {
    /// Its own side of whatever it circles, as a unit vector.
    fn station(&self) -> Vec2 {
        angle::direction(90.0 + self.id.0 as f32 * SPACING)
    }
}

/// Adds or removes drones until the turret with this id has as many as it should; none if it is gone.
pub(super) fn muster(world: &mut World, id: TurretId, turret: Option<&Turret>) {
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
    let Some((turret, model)) = turret.zip(model) else { return };
    for _ in flock.len()..wanted {
        let serial = &mut world.resource_mut::<Serials>().into_inner().drone;
        let drone = Drone {
            id: DroneId(*serial),
            turret: id,
            home: turret.at,
            model,
            quarry: None,
            ready_at: Ticks(0),
        };
        *serial += 1;
        world.spawn((drone, Position(turret.at + drone.station() * PERCH.min(model.leash))));
    }
}

pub(super) fn fly(
    mut drones: Query<(&Drone, &mut Position, &mut Velocity)>,
    troops: Query<(&Position, &Velocity, &Body), Without<Drone>>,
) {
    for (drone, mut at, mut velocity) in &mut drones {
        let Drones { speed, leash, range, .. } = drone.model;
        let (spot, drift) = match drone.quarry.and_then(|quarry| troops.get(quarry.entity).ok()) {
            Some((troop, drift, body)) => {
                (troop.0 + drone.station() * (body.radius + HOLD_OFF.min(range / 2.0)), drift.0)
            }
            None => (drone.home + drone.station() * PERCH, Vec2::ZERO),
        };
        let leashed = |point: Vec2| drone.home + (point - drone.home).clamp_length_max(leash);
        let drift = leashed(spot + drift) - leashed(spot);
        let top = speed / TICKS_PER_SECOND;
        let thrust = top / RUN_UP;
        // No faster than half its thrust can stop it from, so that it eases in and never overshoots.
        let (toward, distance) = (leashed(spot) - at.0).normalize_and_length();
        let wanted =
            (toward * (thrust * distance).sqrt().min(distance / 4.0) + drift).clamp_length_max(top);
        let end = leashed(at.0 + velocity.0.move_towards(wanted, thrust));
        (velocity.0, at.0) = (end - at.0, end);
    }
}

pub(super) fn fire(
    mut commands: Commands,
    mut drones: Query<(&mut Drone, &Position)>,
    troops: Query<(&Position, &Velocity, &Health)>,
    mut serials: ResMut<Serials>,
    now: Res<Now>,
) {
    let mut loaded: Vec<_> = drones
        .iter_mut()
        .filter(|(drone, _)| drone.quarry.is_some() && drone.ready_at <= now.0)
        .collect();
    loaded.sort_unstable_by_key(|(drone, _)| drone.id);
    for (mut drone, &Position(at)) in loaded {
        let Some((troop, drift, health)) =
            drone.quarry.and_then(|quarry| troops.get(quarry.entity).ok())
        else {
            continue;
        };
        let Drones { range, shot_speed, damage, reload, .. } = drone.model;
        let speed = shot_speed / TICKS_PER_SECOND;
        // Each pass aims at where the troop will be when a shot at the last aim would land.
        let aim = (0..4).fold(troop.0, |aim, _| troop.0 + drift.0 * (aim.distance(at) / speed));
        if health.0 > 0 && aim.distance(at) <= range {
            let shot = Shot {
                serial: serials.shot,
                turret: drone.turret,
                drone: drone.id,
                damage,
                range_left: range,
            };
            commands.spawn((
                shot,
                Position(at),
                Velocity((aim - at).normalize_or(Vec2::Y) * speed),
            ));
            serials.shot += 1;
            drone.ready_at = now.0 + reload;
        }
    }
}
