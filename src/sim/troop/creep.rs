//! Creeping: a troop whose steps are so short that rounding would bend or lose them saves them up.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{Body, Slows, Troop};
use crate::sim::core::Battlefield;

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

/// Gives [`Creep`] to each troop that has just entered or been slowed, if its steps could now be too short.
pub fn start_creeping(
    mut commands: Commands,
    troops: Query<(Entity, &Troop, &Body, &Slows), (Changed<Slows>, Without<Creep>)>,
    battlefield: Res<Battlefield>,
) {
    let slowest_river = LazyCell::new(|| {
        battlefield.level.map.rivers.iter().fold(1.0, |slowest, &(_, pace)| pace.min(slowest))
    });
    troops.iter().for_each(|(entity, troop, body, slows)| {
        let kind = battlefield.troop(troop.kind);
        let by_traits = kind.speed_multiplier(true).min(kind.speed_multiplier(false));
        if body.speed > 0.0
            && body.speed * (*slowest_river * slows.slowest_pace()) * by_traits < STRIDE
        {
            commands.entity(entity).insert(Creep::default());
        }
    });
}

pub fn save_up_short_steps(mut creepers: Query<(&mut Creep, &mut Intent)>) {
    for (mut creep, mut intent) in &mut creepers {
        creep.saved += intent.speed.abs().max(limits::MIN_SPEED / TICKS_PER_SECOND);
        let step = if creep.saved < STRIDE { 0.0 } else { std::mem::take(&mut creep.saved) };
        intent.speed = step.copysign(intent.speed);
    }
}
