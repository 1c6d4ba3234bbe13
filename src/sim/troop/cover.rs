//! Troops whose bodies cast moving shadows.

use bevy::prelude::*;

use super::components::Body;
use crate::{
    geometry::{Capsule, Obstacles},
    sim::core::Position,
    vision::DynamicOccluders,
};

#[derive(Component)]
pub struct Cover;

pub fn gather_cover(
    troops: Query<(&Position, &Body), With<Cover>>,
    mut dynamic_occluders: ResMut<DynamicOccluders>,
) {
    if troops.is_empty() && dynamic_occluders.bodies.shapes().is_empty() {
        return;
    }
    dynamic_occluders.bodies =
        shadows(troops.iter().map(|(at, body)| Capsule::disc(at.0, body.radius)));
}

/// Sorted, so that query order cannot matter, and with one shadow for a heap on one spot.
pub(super) fn shadows(discs: impl Iterator<Item = Capsule>) -> Obstacles {
    let mut discs: Vec<_> = discs.collect();
    discs.sort_unstable_by_key(|it| [it.core.a.x, it.core.a.y, it.radius].map(f32::to_bits));
    discs.dedup();
    Obstacles::new(discs)
}
