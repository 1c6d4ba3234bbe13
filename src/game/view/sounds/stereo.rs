//! Converts a position on the field to a stereo pan.

use bevy::prelude::*;

use crate::sim::core::Battlefield;

/// The stereo pan at the field's edges. Any wider would leave one ear silent in headphones.
const MAX_PAN: f32 = 0.75;

/// Returns the stereo pan of a point on the field, from `-MAX_PAN` at the left edge to `MAX_PAN` at
/// the right.
pub(super) fn stereo_pan(at: Vec2, battlefield: &Battlefield) -> f32 {
    (2.0 * at.x / battlefield.level.map.size.x - 1.0).clamp(-1.0, 1.0) * MAX_PAN
}
