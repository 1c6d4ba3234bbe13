//! Rivers slow the feet that are in them.

use bevy::prelude::*;

use super::{
    Stage,
    movement::{Feet, Intent, Position},
};

pub(super) fn wade(mut walkers: Query<(&Position, &mut Intent), With<Feet>>, stage: Res<Stage>) {
    let map = &stage.level.map;
    if !map.rivers.is_empty() {
        walkers.iter_mut().for_each(|(at, mut intent)| intent.speed *= map.pace_at(at.0));
    }
}
