//! River slowdown: water slows whoever walks in it.

use bevy::prelude::*;

use super::{components::Intent, wall::Walker};
use crate::sim::core::{Battlefield, Position};

pub fn slow_in_rivers(
    mut walkers: Query<(&Position, &mut Intent), With<Walker>>,
    battlefield: Res<Battlefield>,
) {
    let map = &battlefield.level.map;
    if map.rivers.is_empty() {
        return;
    }
    for (at, mut intent) in &mut walkers {
        intent.speed *= map.pace_at(at.0);
    }
}
