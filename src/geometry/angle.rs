//! Angles in degrees, with trigonometry that gives the same bits on every platform.

use bevy::math::{Vec2, ops};

/// Steps of this space any number of things round a point.
pub const GOLDEN: f32 = 137.507_77;

/// The unit vector that points along `degrees`.
pub fn direction(degrees: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(signed(degrees).to_radians());
    Vec2::new(cos, sin)
}

/// The angle of `vector`, in -180..=180. A zero vector gives 0.
pub fn bearing(vector: Vec2) -> f32 {
    ops::atan2(vector.y, vector.x).to_degrees()
}

/// The angle that turns `from` onto `to` the short way round.
pub fn between(from: Vec2, to: Vec2) -> f32 {
    bearing(Vec2::new(from.dot(to), from.perp_dot(to)))
}

/// The same angle in -180..=180.
pub fn signed(degrees: f32) -> f32 {
    match degrees % 360.0 {
        turn if turn > 180.0 => turn - 360.0,
        turn if turn < -180.0 => turn + 360.0,
        turn => turn,
    }
}

/// The same angle in 0..360.
pub fn positive(degrees: f32) -> f32 {
    // A tiny negative angle rounds up to 360 itself, hence the second remainder.
    degrees.rem_euclid(360.0) % 360.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_finite_angle_wraps() {
        assert_eq!(signed(450.0), 90.0);
        assert_eq!(signed(-270.0), 90.0);
        assert_eq!(positive(-90.0), 270.0);
        assert_eq!(positive(-1e-9), 0.0);
        assert!(direction(3e38).is_normalized());
    }
}
