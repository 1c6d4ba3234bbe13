//! The wandering gait: a troop avoids obstacles but has no destination, and wraps around the edges
//! of the field.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::dodge::{LOOK_AHEAD_DISTANCE, SIDE_CLEARANCE, Steering};
use crate::{
    geometry::angle,
    sim::{
        core::{Battlefield, Position, Velocity},
        troop::components::{Body, Intent},
    },
};

/// How fast a wanderer turns away from an obstacle ahead, in degrees per tick.
const AVOIDANCE_TURN_RATE: f32 = 4.0;

/// Component of a troop with the wandering gait.
#[derive(Component, Debug)]
pub struct Wander {
    /// The direction that the troop wants to go in, as a unit vector.
    desired_direction: Vec2,
    /// Which way the troop is turning to avoid an obstacle: 1 for left or -1 for right. `None`
    /// while the way is clear.
    turn_side: Option<f32>,
    /// The troop's own random number generator, so that the order in which wanderers are updated
    /// cannot matter.
    rng: Xoshiro256PlusPlus,
}

impl Wander {
    /// Returns a wanderer that heads along the unit vector `desired_direction`. `seed` decides
    /// which way it veers at obstacles.
    pub fn new(desired_direction: Vec2, seed: u32) -> Self {
        Self {
            desired_direction,
            turn_side: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed.into()),
        }
    }
}

/// Sets each wanderer's `Intent`: straight on, or veering to a random side if an obstacle is ahead.
pub fn steer_wanderers(
    mut wanderers: Populated<(&Position, &Body, &mut Wander, &mut Steering, &mut Intent)>,
    battlefield: Res<Battlefield>,
) {
    let obstacles = &battlefield.terrain.ground.obstacles;
    for (position, body, wander, mut steering, mut intent) in &mut wanderers {
        let Wander { desired_direction, turn_side, rng } = wander.into_inner();
        if obstacles.cast(
            position.0,
            *desired_direction,
            body.radius + SIDE_CLEARANCE,
            LOOK_AHEAD_DISTANCE,
        ) < LOOK_AHEAD_DISTANCE
        {
            let turn_side = turn_side.get_or_insert_with(|| if rng.random() { 1.0 } else { -1.0 });
            *desired_direction = angle::direction(*turn_side * AVOIDANCE_TURN_RATE)
                .rotate(*desired_direction)
                .normalize();
        } else {
            *turn_side = None;
        }
        *intent = steering.steer(obstacles, position.0, body, *desired_direction, 1.0);
    }
}

/// Moves a wanderer that walks off an edge to the opposite edge, or turns it back if that position
/// is blocked.
pub fn wrap_wanderers(
    mut wanderers: Populated<(&Body, &Intent, &mut Wander, &mut Position, &mut Velocity)>,
    battlefield: Res<Battlefield>,
) {
    let ground = &battlefield.terrain.ground;
    for (body, intent, mut wander, mut position, mut velocity) in &mut wanderers {
        for axis in 0..2 {
            let edge = if intent.direction[axis] > 0.0 { ground.size[axis] } else { 0.0 };
            let is_leaving = intent.speed > 0.0
                && intent.direction[axis] * wander.desired_direction[axis] > 0.0
                && (position.0[axis] - edge).abs() < 0.01;
            if !is_leaving {
                continue;
            }
            let mut opposite = position.0;
            opposite[axis] = ground.size[axis] - edge;
            if ground.is_free(opposite, body.radius + SIDE_CLEARANCE) {
                position.0 = opposite;
                velocity.0[axis] = 0.0;
            } else {
                wander.desired_direction[axis] = -wander.desired_direction[axis];
            }
        }
    }
}
