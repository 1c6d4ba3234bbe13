//! Troops whose bodies cast moving shadows.

use bevy::prelude::*;

use super::components::Body;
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

pub fn gather_cover(troops: Query<(&Position, &Body), With<Cover>>, mut covers: ResMut<Covers>) {
    if troops.is_empty() && covers.shapes().is_empty() {
        return;
    }
    let mut bodies: Vec<_> =
        troops.iter().map(|(at, body)| Capsule::disc(at.0, body.radius)).collect();
    // In an order of their own, and with one shadow for a heap that stands on one spot.
    bodies
        .sort_unstable_by_key(|body| [body.core.a.x, body.core.a.y, body.radius].map(f32::to_bits));
    bodies.dedup();
    covers.0 = Obstacles::new(bodies);
}
