//! Targeting: each turret chooses one of the troops that it can see, by default the closest.

use bevy::prelude::*;

use super::{Dark, Heading, Target, Turret, Vision, priority::TargetRanker};
use crate::sim::core::TickCount;

/// Sets each turret's [`Target`] to the closest troop that it sees. A dark turret sees nothing.
///
/// Troops that a weapon reaches come before the rest, and taunting ones come first of all. The player
/// may also choose a priority other than the closest. [`super::TargetRank`] has that order.
pub fn choose_targets(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    vision: Vision,
    ranker: TargetRanker,
    now: Res<TickCount>,
) {
    for (turret, heading, dark, mut target) in &mut turrets {
        if dark.is_active(*now) {
            (target.eye, target.chosen) = (None, None);
            continue;
        }
        let eye = turret.eye(heading.degrees(turret));
        target.chosen = vision.best_visible_troop(turret, &eye, &ranker, target.chosen);
        target.eye = Some(eye);
    }
}

/// Records when each turret took its current target, for lenses that reward staying on one.
pub fn record_target_changes(mut targets: Query<&mut Target>, now: Res<TickCount>) {
    for mut target in &mut targets {
        target.update_held_since(*now);
    }
}
