//! Troop movement: intent becomes velocity, and velocity moves the troop. Between the two,
//! `wall.rs` turns aside any velocity that runs into something.

use bevy::prelude::*;

use super::components::{Intent, Troop};
use crate::sim::core::{Battlefield, Position, Velocity};

/// By now every gait has steered, and all that slows a troop has scaled its [`Intent`].
pub fn set_velocities(mut troops: Query<(&Intent, &mut Velocity)>) {
    troops.iter_mut().for_each(|(intent, mut velocity)| {
        velocity.0 = intent.step();
    });
}

/// Velocity is in units a tick, so there is no delta time. No troop steps off the field.
pub fn move_troops(
    mut troops: Query<(&mut Position, &Velocity), With<Troop>>,
    battlefield: Res<Battlefield>,
) {
    let size = battlefield.level.map.size;
    troops.iter_mut().for_each(|(mut at, velocity)| {
        at.0 = (at.0 + velocity.0).clamp(Vec2::ZERO, size);
    });
}
