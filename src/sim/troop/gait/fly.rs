//! Flying: straight at the gate, over everything.

use bevy::prelude::*;

use crate::sim::{
    core::Position,
    troop::{
        components::{Body, Intent},
        waypoints::Waypoints,
    },
};

#[derive(Component)]
pub struct Fly;

pub fn steer_fliers(mut fliers: Query<(&Position, &Body, &Waypoints, &mut Intent), With<Fly>>) {
    for (at, body, waypoints, mut intent) in &mut fliers {
        waypoints.head_for_gate(at.0, body.speed, &mut intent);
    }
}
