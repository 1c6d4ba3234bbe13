//! Troops whose bodies cast moving shadows.

use bevy::prelude::*;

use super::components::{Body, Troop};
use crate::{
    geometry::{Capsule, Obstacles},
    sim::core::Position,
};

#[derive(Component, Reflect)]
#[reflect(Component)]
pub struct Cover;

/// Their bodies, where they stand in this tick.
#[derive(Resource, Default, Deref)]
pub struct Covers(Obstacles);

pub fn gather_cover(
    troops: Query<(&Troop, &Position, &Body), With<Cover>>,
    mut covers: ResMut<Covers>,
) {
    if troops.is_empty() && covers.shapes().is_empty() {
        return;
    }
    let mut bodies: Vec<_> = troops
        .iter()
        .map(|(troop, at, body)| (troop.id, Capsule::disc(at.0, body.radius)))
        .collect();
    bodies.sort_unstable_by_key(|&(id, _)| id);
    covers.0 = Obstacles::new(bodies.into_iter().map(|(_, body)| body).collect());
}
