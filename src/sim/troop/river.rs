//! River slowdown: water slows whoever walks in it.

use bevy::prelude::*;

use super::{components::Intent, wall::Walker};
use crate::sim::core::{Battlefield, Position};

/// Scales each walker's `Intent` by the speed multiplier of the river that it stands in. Gaits
/// overwrite the intent every tick, so there is nothing to undo on the far bank. Fliers have no
/// `Walker`.
pub fn slow_in_rivers(
    mut walkers: Query<(&Position, &mut Intent), With<Walker>>,
    battlefield: Res<Battlefield>,
) {
    let map = &battlefield.level.map;
    if map.rivers.is_empty() {
        return;
    }
    walkers.iter_mut().for_each(|(position, mut intent)| {
        intent.speed *= map.speed_multiplier_at(position.0);
    });
}
