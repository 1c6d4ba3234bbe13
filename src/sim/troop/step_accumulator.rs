//! Very slow troops. Rounding would distort or lose their tiny steps, so the steps are accumulated
//! and taken together.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{Body, Slows, Troop};
use crate::sim::core::Battlefield;

use super::components::Intent;
use crate::level::{TICKS_PER_SECOND, limits};

/// Minimum length of a step, in units. It is 16 times the spacing of `f32` values at the far side
/// of the largest field.
const MIN_STEP: f32 = 1.0 / 32.0;

/// Accumulates a very slow troop's movement until it reaches `MIN_STEP`. Only troops that could be
/// that slow have this component, so it costs the others nothing.
#[derive(Component, Debug, Default)]
pub struct StepAccumulator {
    /// The distance accumulated but not yet walked, in units.
    distance: f32,
}

/// Adds a `StepAccumulator` to each troop that has just spawned or been slowed, if its steps could
/// now be shorter than `MIN_STEP`.
pub fn add_step_accumulators(
    troops: Populated<(Entity, &Troop, &Body, &Slows), (Changed<Slows>, Without<StepAccumulator>)>,
    mut commands: Commands,
    battlefield: Res<Battlefield>,
) {
    let min_river_multiplier = LazyCell::new(|| {
        battlefield.level.map.rivers.iter().fold(1.0, |slowest, &(_, pace)| pace.min(slowest))
    });
    troops.iter().for_each(|(entity, troop, body, slows)| {
        let kind = battlefield.troop_kind(troop.kind);
        let trait_multiplier = kind.speed_multiplier(true).min(kind.speed_multiplier(false));
        if body.speed > 0.0
            && body.speed
                * (*min_river_multiplier * slows.min_speed_multiplier())
                * trait_multiplier
                < MIN_STEP
        {
            commands.entity(entity).insert(StepAccumulator::default());
        }
    });
}

/// Holds each very slow troop still until its accumulated movement reaches `MIN_STEP`, then has it
/// take that as one step.
pub fn accumulate_short_steps(mut troops: Query<(&mut StepAccumulator, &mut Intent)>) {
    for (mut accumulator, mut intent) in &mut troops {
        accumulator.distance += intent.speed.abs().max(limits::MIN_SPEED / TICKS_PER_SECOND);
        let step = if accumulator.distance < MIN_STEP {
            0.0
        } else {
            std::mem::take(&mut accumulator.distance)
        };
        intent.speed = step.copysign(intent.speed);
    }
}
