//! Drone movement: a drone flies to a position beside its target, or back to its turret.

use bevy::prelude::*;

use super::flock::{Drone, REST_DISTANCE};
use crate::{
    level::{Drones, TICKS_PER_SECOND},
    sim::{
        core::{Position, Velocity},
        troop::Body,
    },
};

/// How far from its target's body a drone hovers, in units. It is capped at half the drone's range.
const HOVER_DISTANCE: f32 = 26.0;
/// How many ticks a drone takes to accelerate from rest to full speed.
const ACCELERATION_TICKS: f32 = 20.0;

/// Moves each drone toward its target, or toward its resting position if it has none. A drone never
/// goes further from its turret than its leash allows.
pub fn move_drones(
    mut drones: Query<(&Drone, &mut Position, &mut Velocity)>,
    troops: Query<(&Position, &Velocity, &Body), Without<Drone>>,
) {
    for (drone, mut position, mut velocity) in &mut drones {
        let Drones { speed, leash_distance: leash, range, .. } = drone.stats;
        let (destination, destination_velocity) = match drone
            .target
            .and_then(|target| troops.get(target.entity).ok())
        {
            Some((troop_position, troop_velocity, body)) => (
                troop_position.0
                    + drone.hover_direction() * (body.radius + HOVER_DISTANCE.min(range / 2.0)),
                troop_velocity.0,
            ),
            None => (drone.turret_position + drone.hover_direction() * REST_DISTANCE, Vec2::ZERO),
        };
        let clamp_to_leash = |point: Vec2| {
            drone.turret_position + (point - drone.turret_position).clamp_length_max(leash)
        };
        let destination_velocity =
            clamp_to_leash(destination + destination_velocity) - clamp_to_leash(destination);
        let max_speed = speed / TICKS_PER_SECOND;
        let acceleration = max_speed / ACCELERATION_TICKS;
        // Limit the speed so that half the acceleration could stop the drone in time. It then eases
        // in and never overshoots.
        let (direction, distance) =
            (clamp_to_leash(destination) - position.0).normalize_and_length();
        let desired_velocity = (direction * (acceleration * distance).sqrt().min(distance / 4.0)
            + destination_velocity)
            .clamp_length_max(max_speed);
        let new_position =
            clamp_to_leash(position.0 + velocity.0.move_towards(desired_velocity, acceleration));
        (velocity.0, position.0) = (new_position - position.0, new_position);
    }
}
