//! The wandering gait: a troop avoids obstacles but has no destination, and wraps around the edges
//! of the field.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::dodge::{BERTH, LOOK, Runner};
use crate::{
    geometry::angle,
    sim::{
        core::{Battlefield, Position, Velocity},
        troop::components::{Body, Intent},
    },
};

/// How fast a wanderer turns away from an obstacle ahead, in degrees per tick.
const VEER: f32 = 4.0;

/// Component of a troop with the wandering gait.
#[derive(Component, Debug)]
pub struct Wander {
    /// The direction that the troop wants to go in, as a unit vector.
    wish: Vec2,
    /// Which way the troop is turning to avoid an obstacle: 1 for left or -1 for right. `None`
    /// while the way is clear.
    side: Option<f32>,
    /// The troop's own random number generator, so that the order in which wanderers are updated
    /// cannot matter.
    random: Xoshiro256PlusPlus,
}

impl Wander {
    pub fn new(wish: Vec2, luck: u32) -> Self {
        Self { wish, side: None, random: Xoshiro256PlusPlus::seed_from_u64(luck.into()) }
    }
}

/// Sets each wanderer's `Intent`: straight on, or veering to a random side if an obstacle is ahead.
pub fn steer_wanderers(
    mut wanderers: Query<(&Position, &Body, &mut Wander, &mut Runner, &mut Intent)>,
    battlefield: Res<Battlefield>,
) {
    let solid = &battlefield.terrain.ground.solid;
    for (at, body, wander, mut runner, mut intent) in &mut wanderers {
        let Wander { wish, side, random } = wander.into_inner();
        if solid.cast(at.0, *wish, body.radius + BERTH, LOOK) < LOOK {
            let side = side.get_or_insert_with(|| if random.random() { 1.0 } else { -1.0 });
            *wish = angle::direction(*side * VEER).rotate(*wish).normalize();
        } else {
            *side = None;
        }
        *intent = runner.run(solid, at.0, body, *wish, 1.0);
    }
}

/// Moves a wanderer that walks off an edge to the opposite edge, or turns it back if that position
/// is blocked.
pub fn wrap_wanderers(
    mut wanderers: Query<(&Body, &Intent, &mut Wander, &mut Position, &mut Velocity)>,
    battlefield: Res<Battlefield>,
) {
    let ground = &battlefield.terrain.ground;
    for (body, intent, mut wander, mut at, mut velocity) in &mut wanderers {
        for axis in 0..2 {
            let edge = if intent.ahead[axis] > 0.0 { ground.size[axis] } else { 0.0 };
            let is_leaving = intent.speed > 0.0
                && intent.ahead[axis] * wander.wish[axis] > 0.0
                && (at.0[axis] - edge).abs() < 0.01;
            if !is_leaving {
                continue;
            }
            let mut opposite = at.0;
            opposite[axis] = ground.size[axis] - edge;
            if ground.is_free(opposite, body.radius + BERTH) {
                at.0 = opposite;
                velocity.0[axis] = 0.0;
            } else {
                wander.wish[axis] = -wander.wish[axis];
            }
        }
    }
}
