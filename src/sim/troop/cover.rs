//! Troops whose bodies cast moving shadows.

use bevy::prelude::*;

use super::components::Body;
use crate::{
    geometry::{Capsule, Obstacles},
    sim::core::Position,
    vision::Screens,
};

#[derive(Component)]
pub struct Cover;

/// The bodies of those with [`Cover`], and the smoke, where they stand in this tick.
#[derive(Resource, Default, Deref)]
pub struct Covers(pub(super) Screens);

pub fn gather_cover(troops: Query<(&Position, &Body), With<Cover>>, mut covers: ResMut<Covers>) {
    if troops.is_empty() && covers.bodies.shapes().is_empty() {
        return;
    }
    covers.0.bodies = shadows(troops.iter().map(|(at, body)| Capsule::disc(at.0, body.radius)));
}

/// Sorted, so that query order cannot matter, and with one shadow for a heap on one spot.
pub(super) fn shadows(discs: impl Iterator<Item = Capsule>) -> Obstacles {
    let mut discs: Vec<_> = discs.collect();
    discs.sort_unstable_by_key(|it| [it.core.a.x, it.core.a.y, it.radius].map(f32::to_bits));
    discs.dedup();
    Obstacles::new(discs)
}
