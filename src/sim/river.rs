//! Rivers slow the feet that are in them.

use bevy::prelude::*;

use super::{
    Stage,
    movement::{Feet, Intent, Position},
    stride::Batch,
};

pub(super) fn wade(
    mut walkers: Query<(&Position, &mut Intent), With<Feet>>,
    batch: Res<Batch>,
    stage: Res<Stage>,
) {
    if stage.level.map.rivers.is_empty() {
        return;
    }
    let mut walkers = walkers.iter_many_mut(batch.iter());
    while let Some((at, mut intent)) = walkers.fetch_next() {
        intent.speed *= stage.level.map.pace_at(at.0);
    }
}
