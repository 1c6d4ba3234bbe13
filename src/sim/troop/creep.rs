//! Creeping: a troop whose steps are so short that rounding would bend or lose them saves them up.

use bevy::prelude::*;

use super::components::Intent;
use crate::level::{TICKS_PER_SECOND, limits};

/// The shortest step that is taken, in units: 16 times the spacing of `f32` values at the far side
/// of the largest field.
const STRIDE: f32 = 1.0 / 32.0;

/// Only on troops that are that slow somewhere, so the rest pay nothing for it.
#[derive(Component, Debug, Default)]
pub struct Creep {
    /// Units owed.
    saved: f32,
}

impl Creep {
    /// For a troop that makes `least_speed` units a tick where it is slowest.
    pub fn if_needed(least_speed: f32) -> Option<Self> {
        (least_speed < STRIDE).then(Self::default)
    }
}

pub fn save_up_short_steps(mut creepers: Query<(&mut Creep, &mut Intent)>) {
    for (mut creep, mut intent) in &mut creepers {
        creep.saved += intent.speed.abs().max(limits::MIN_SPEED / TICKS_PER_SECOND);
        let step = if creep.saved < STRIDE { 0.0 } else { std::mem::take(&mut creep.saved) };
        intent.speed = step.copysign(intent.speed);
    }
}
