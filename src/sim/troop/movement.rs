//! Troop movement: `Intent` becomes `Velocity`, and `Velocity` moves the troop. Between those two
//! steps, `wall.rs` deflects any velocity that runs into an obstacle.

use bevy::prelude::*;

use super::components::{Intent, Troop};
use crate::sim::core::{Battlefield, Position, Velocity};

/// Sets each troop's `Velocity` from its `Intent`. This runs after every gait has steered and every
/// slow has been applied.
pub fn set_velocities(mut troops: Query<(&Intent, &mut Velocity)>) {
    troops.iter_mut().for_each(|(intent, mut velocity)| {
        velocity.0 = intent.step();
    });
}

/// Adds each troop's `Velocity` to its `Position`, keeping it on the field. Velocity is in units
/// per tick, so there is no delta time.
pub fn move_troops(
    mut troops: Query<(&mut Position, &Velocity), With<Troop>>,
    battlefield: Res<Battlefield>,
) {
    let size = battlefield.level.map.size;
    troops.iter_mut().for_each(|(mut position, velocity)| {
        position.0 = (position.0 + velocity.0).clamp(Vec2::ZERO, size);
    });
}
