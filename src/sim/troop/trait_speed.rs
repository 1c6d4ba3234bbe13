//! Traits that change a troop's speed, such as a lurker's speeding up while it is seen.

use bevy::prelude::*;

use super::{Intent, Spotted, Troop};
use crate::{
    level::Ticks,
    sim::core::{Battlefield, TickCount},
};

/// Marks a troop that has a trait which changes its speed, so that other troops cost nothing here.
#[derive(Component)]
pub struct HasSpeedTrait;

/// Scales the [`Intent`] of each troop by its traits. Troops move before turrets look, so a troop
/// counts as seen if it was seen in the last tick.
pub fn apply_speed_traits(
    mut troops: Populated<(&Troop, &Spotted, &mut Intent), With<HasSpeedTrait>>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
) {
    for (troop, spotted, mut intent) in &mut troops {
        let is_seen = spotted.was_seen_within(*now, Ticks(1));
        intent.speed *= battlefield.troop_kind(troop.kind).speed_multiplier(is_seen);
    }
}
