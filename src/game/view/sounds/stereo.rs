//! Where a point of the field is heard from.

use bevy::prelude::*;

use crate::sim::core::Battlefield;

/// The pan at the field's edges. Any wider, and one ear would go deaf in headphones.
const WIDEST_PAN: f32 = 0.75;

/// From -1 on the left to 1 on the right.
pub(super) fn pan_of(at: Vec2, battlefield: &Battlefield) -> f32 {
    (2.0 * at.x / battlefield.level.map.size.x - 1.0).clamp(-1.0, 1.0) * WIDEST_PAN
}
