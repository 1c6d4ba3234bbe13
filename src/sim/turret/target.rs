//! Targeting: each turret chooses one of the troops that it can see, by default the closest.

use bevy::prelude::*;

use super::{Dark, Heading, Target, Turret, Vision, priority::TargetRanker};
use crate::sim::core::TickCount;

/// Sets each turret's [`Target`] to the visible troop that comes first by its priority. That is the
/// closest, unless the player has given the turret another priority. A dark turret sees nothing.
pub fn choose_targets(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    vision: Vision,
    ranker: TargetRanker,
    now: Res<TickCount>,
) {
    for (turret, heading, dark, mut target) in &mut turrets {
        let eye = (!dark.is_active(*now)).then(|| turret.eye(heading.degrees(turret)));
        target.chosen =
            eye.and_then(|eye| vision.best_visible_troop(turret, &eye, &ranker, target.chosen));
        target.eye = eye;
    }
}

/// Records when each turret took its current target, for lenses that reward staying on one.
pub fn record_target_changes(mut targets: Query<&mut Target>, now: Res<TickCount>) {
    for mut target in &mut targets {
        target.update_held_since(*now);
    }
}
