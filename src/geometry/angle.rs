//! Angles in degrees, with trigonometry that gives identical results on every platform.

use bevy::math::{Vec2, ops};

/// The golden angle, in degrees. Turning by it from each item to the next spreads any number of
/// items evenly around a point.
pub const GOLDEN_ANGLE: f32 = 137.507_77;

/// Returns the unit vector that points in the direction `degrees`.
pub fn direction(degrees: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(wrap_signed(degrees).to_radians());
    Vec2::new(cos, sin)
}

/// Returns the direction of `vector` in degrees, in `-180..=180`. A zero vector gives 0.
pub fn bearing(vector: Vec2) -> f32 {
    ops::atan2(vector.y, vector.x).to_degrees()
}

/// Returns the smallest rotation, in degrees, that turns `from` to point along `to`. It is positive
/// if the rotation is anticlockwise.
pub fn between(from: Vec2, to: Vec2) -> f32 {
    bearing(Vec2::new(from.dot(to), from.perp_dot(to)))
}

/// Wraps an angle into the range `-180..=180`.
pub fn wrap_signed(degrees: f32) -> f32 {
    match remainder(degrees) {
        angle if angle > 180.0 => angle - 360.0,
        angle if angle < -180.0 => angle + 360.0,
        angle => angle,
    }
}

/// Wraps an angle into the range `0..360`.
pub fn wrap_positive(degrees: f32) -> f32 {
    let angle = remainder(degrees);
    // A tiny negative angle rounds up to 360, which the second remainder turns into 0.
    if angle < 0.0 { remainder(angle + 360.0) } else { angle }
}

/// Returns `degrees % 360.0`. That operator is slow, and most angles do not need it.
#[inline]
fn remainder(degrees: f32) -> f32 {
    if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 }
}
