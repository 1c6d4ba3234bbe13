//! Drones' projectiles.

use bevy::prelude::*;

use super::flock::{Drone, DroneIdCounters};
use crate::{
    geometry::{Capsule, Segment},
    level::{Drones, TICKS_PER_SECOND},
    sim::{
        core::{OnField, Position, TickCount, Velocity},
        troop::{Attacks, Blow, Body, TroopIndex},
    },
};

/// The radius of a drone's projectile, in units.
pub const RADIUS: f32 = 1.5;

/// A drone's shot in flight.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Projectile {
    /// The order in which the projectile was fired. Hits within a tick are resolved in this order.
    pub serial: u64,
    /// What the projectile does to each troop that it hits or splashes.
    pub blow: Blow,
    /// The radius of the splash damage on impact, or 0 for none.
    pub splash_radius: f32,
    /// How many more units the projectile flies before it is despawned.
    pub range_left: f32,
}

/// Moves each projectile, and makes it hit the first living troop that it touches. The collision
/// test allows for the movement of both during the tick.
pub fn move_projectiles(
    mut projectiles: Populated<(Entity, &mut Projectile, &mut Position, &Velocity)>,
    mut commands: Commands,
    troops: Query<(&Body, &Velocity)>,
    troop_index: Res<TroopIndex>,
    mut attacks: Attacks,
) {
    let mut projectiles: Vec<_> = projectiles.iter_mut().collect();
    projectiles.sort_unstable_by_key(|(_, projectile, ..)| projectile.serial);
    for (entity, mut projectile, mut position, velocity) in projectiles {
        let (from, step) = (position.0, velocity.0.clamp_length_max(projectile.range_left));
        let collisions =
            troop_index.along(Segment::new(from, from + step), RADIUS).filter_map(|indexed| {
                let (body, troop_velocity) =
                    troops.get(indexed.entity).ok().filter(|_| attacks.survives(indexed.entity))?;
                // Work in the troop's frame of reference, where it stays at its starting position
                // and only the shot moves.
                let troop_disc = Capsule::disc(indexed.position - troop_velocity.0, body.radius);
                let (direction, length) = (step - troop_velocity.0).normalize_and_length();
                let contact_distance = if troop_disc.distance(from) <= RADIUS {
                    0.0
                } else {
                    troop_disc.cast(from, direction, RADIUS)?
                };
                (contact_distance <= length)
                    .then(|| ((contact_distance / length.max(f32::EPSILON)).max(0.0), indexed))
            });
        let first_collision =
            collisions.min_by_key(|(step_fraction, indexed)| (step_fraction.to_bits(), indexed.id));
        position.0 += step;
        projectile.range_left -= velocity.0.length();
        if let Some((_, indexed)) = first_collision {
            attacks.strike(indexed, projectile.blow, from);
            if projectile.splash_radius > 0.0 {
                attacks.splash(
                    indexed.position,
                    projectile.splash_radius,
                    projectile.blow,
                    &[indexed.id],
                );
            }
        }
        if first_collision.is_some() || projectile.range_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

/// Fires a projectile from each loaded drone whose target is in range, aiming ahead of the target.
pub fn fire_drones(
    mut drones: Populated<(&mut Drone, &Position)>,
    mut commands: Commands,
    troops: Query<(Entity, &Position, &Velocity)>,
    mut id_counters: ResMut<DroneIdCounters>,
    attacks: Attacks,
    now: Res<TickCount>,
) {
    let mut loaded: Vec<_> = drones
        .iter_mut()
        .filter(|(drone, _)| drone.target.is_some() && drone.ready_at <= now.0)
        .collect();
    loaded.sort_unstable_by_key(|(drone, _)| drone.id);
    for (mut drone, &Position(position)) in loaded {
        let Some((entity, troop_position, troop_velocity)) =
            drone.target.and_then(|target| troops.get(target.entity).ok())
        else {
            continue;
        };
        let Drones { range, shot_speed, reload, splash: splash_radius, .. } = drone.stats;
        let speed = shot_speed / TICKS_PER_SECOND;
        // Each iteration aims at where the troop will be when a shot at the previous aim point
        // would arrive.
        let aim_point = (0..4).fold(troop_position.0, |aim_point, _| {
            troop_position.0 + troop_velocity.0 * (aim_point.distance(position) / speed)
        });
        if attacks.survives(entity) && aim_point.distance(position) <= range {
            let blow = Blow::from_drone(drone.turret, Some(drone.id), drone.stats);
            let projectile = Projectile {
                serial: id_counters.projectile,
                blow,
                splash_radius,
                range_left: range,
            };
            commands.spawn((
                projectile,
                Position(position),
                Velocity((aim_point - position).normalize_or(Vec2::Y) * speed),
            ));
            id_counters.projectile += 1;
            drone.ready_at = now.0 + reload;
        }
    }
}
