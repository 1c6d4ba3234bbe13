//! Steering: each gait sets its troops' [`Intent`] for the tick.

mod detour;
pub mod dodge;
pub mod march;
pub mod sneak;
pub mod wander;

use bevy::prelude::*;

use super::{
    course::Course,
    movement::{Intent, Position},
    troop::Body,
};

/// Goes straight at its gate, over everything.
#[derive(Component)]
pub struct Fly;

pub(super) fn fly(mut fliers: Query<(&Position, &Body, &Course, &mut Intent), With<Fly>>) {
    for (at, body, course, mut intent) in &mut fliers {
        intent.head_along(-course.goal().offset(at.0), body.speed);
    }
}
