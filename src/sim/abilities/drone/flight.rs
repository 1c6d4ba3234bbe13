//! Drone movement: a drone flies to a position beside its target, or back to its turret.

use bevy::prelude::*;

use super::flock::{Drone, PERCH};
use crate::{
    level::{Drones, TICKS_PER_SECOND},
    sim::{
        core::{Position, Velocity},
        troop::Body,
    },
};

/// How far from its target's body a drone hovers, in units. It is capped at half the drone's range.
const HOLD_OFF: f32 = 26.0;
/// How many ticks a drone takes to accelerate from rest to full speed.
const RUN_UP: f32 = 20.0;

/// Moves each drone toward its target, or toward its resting position if it has none. A drone never
/// goes further from its turret than its leash allows.
pub fn move_drones(
    mut drones: Query<(&Drone, &mut Position, &mut Velocity)>,
    troops: Query<(&Position, &Velocity, &Body), Without<Drone>>,
) {
    for (drone, mut at, mut velocity) in &mut drones {
        let Drones { speed, leash, range, .. } = drone.model;
        let (spot, drift) = match drone.target.and_then(|target| troops.get(target.entity).ok()) {
            Some((troop, drift, body)) => {
                (troop.0 + drone.station() * (body.radius + HOLD_OFF.min(range / 2.0)), drift.0)
            }
            None => (drone.home + drone.station() * PERCH, Vec2::ZERO),
        };
        let leashed = |point: Vec2| drone.home + (point - drone.home).clamp_length_max(leash);
        let drift = leashed(spot + drift) - leashed(spot);
        let top = speed / TICKS_PER_SECOND;
        let thrust = top / RUN_UP;
        // Limit the speed so that half the acceleration could stop the drone in time. It then eases in
        // and never overshoots.
        let (toward, distance) = (leashed(spot) - at.0).normalize_and_length();
        let wanted =
            (toward * (thrust * distance).sqrt().min(distance / 4.0) + drift).clamp_length_max(top);
        let end = leashed(at.0 + velocity.0.move_towards(wanted, thrust));
        (velocity.0, at.0) = (end - at.0, end);
    }
}
