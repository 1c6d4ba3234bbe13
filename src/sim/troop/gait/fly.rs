//! The flying gait: a troop heads straight for its gate, over every obstacle.

use bevy::prelude::*;

use crate::sim::{
    core::Position,
    troop::{
        components::{Body, Intent},
        waypoints::Waypoints,
    },
};

/// Marks a troop with the flying gait.
#[derive(Component)]
pub struct Fly;

/// Sets each flier's `Intent` straight toward its next gate.
pub fn steer_fliers(mut fliers: Query<(&Position, &Body, &Waypoints, &mut Intent), With<Fly>>) {
    for (position, body, waypoints, mut intent) in &mut fliers {
        waypoints.head_for_gate(position.0, body.speed, &mut intent);
    }
}
