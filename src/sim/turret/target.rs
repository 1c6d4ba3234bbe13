//! Targeting: of the troops that a turret can see, it takes the closest.

use bevy::prelude::*;

use super::{Dark, Heading, Target, TargetRanker, Turret, Vision};
use crate::sim::core::TickCount;

/// Sets each turret's [`Target`] to the closest troop that is in its cone, in range and not hidden,
/// or to the best by another priority that the player has chosen. A dark turret sees nothing.
///
/// Under every priority, troops that a weapon reaches come before the rest, and among those,
/// taunting ones come first. `TargetRank` holds that order.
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
        // This only speeds up the search. A turret never locks on to a troop.
        let try_first = target.chosen;
        target.chosen = vision.best_visible_troop(turret, &eye, &ranker, try_first);
        target.eye = Some(eye);
    }
}

/// Records when each turret took its current target and how often it has gone round, for the
/// effects that reward those.
pub fn record_activity(mut turrets: Query<(&mut Target, &Heading)>, now: Res<TickCount>) {
    for (mut target, heading) in &mut turrets {
        target.record_activity(heading, *now);
    }
}
