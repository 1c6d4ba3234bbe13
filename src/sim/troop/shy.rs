//! Shyness: a troop that changes its pace while it is seen.

use bevy::prelude::*;

use super::components::{Intent, Spotted};
use crate::{level::Ticks, sim::core::TickCount};

/// Multiplies its speed.
#[derive(Component, Clone, Copy, Debug)]
pub struct Shy(pub f32);

/// Troops move before turrets look, so it goes by the last tick.
pub fn pace_shy_troops(mut troops: Query<(&Shy, &Spotted, &mut Intent)>, now: Res<TickCount>) {
    for (shy, spotted, mut intent) in &mut troops {
        if spotted.is_remembered(*now, Ticks(1)) {
            intent.speed *= shy.0;
        }
    }
}
