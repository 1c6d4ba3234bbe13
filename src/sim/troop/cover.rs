//! Troops whose bodies block sight, and so give moving cover to others.

use bevy::prelude::*;

use super::components::Body;
use crate::{
    geometry::{Capsule, Obstacles},
    sim::core::Position,
    vision::DynamicOccluders,
};

/// Marks a troop whose body blocks sight.
#[derive(Component)]
pub struct Cover;

/// Rebuilds the bodies in `DynamicOccluders` from the current positions of the troops that have
/// `Cover`.
pub fn update_cover_occluders(
    troops: Query<(&Position, &Body), With<Cover>>,
    mut dynamic_occluders: ResMut<DynamicOccluders>,
) {
    if troops.is_empty() && dynamic_occluders.bodies.shapes().is_empty() {
        return;
    }
    dynamic_occluders.bodies = occluders_from_discs(
        troops.iter().map(|(position, body)| Capsule::disc(position.0, body.radius)),
    );
}

/// Builds a set of occluders from `discs`. They are sorted so that query order cannot matter, and
/// identical discs are merged.
pub(super) fn occluders_from_discs(discs: impl Iterator<Item = Capsule>) -> Obstacles {
    let mut discs: Vec<_> = discs.collect();
    discs
        .sort_unstable_by_key(|disc| [disc.core.a.x, disc.core.a.y, disc.radius].map(f32::to_bits));
    discs.dedup();
    Obstacles::new(discs)
}
