//! Bounds on the shadow of one obstacle, in a measure of angle that needs no trigonometry.

use bevy::math::Vec2;

use crate::geometry::Capsule;

/// Every shape is treated as this much larger, in world units, to allow for rounding error.
const MARGIN: f32 = 0.05;
/// The number of `pseudo_angle` steps in a full turn.
pub(super) const STEPS_PER_TURN: u32 = 1 << 16;

/// Conservative bounds, in angle and distance, on the region that one shape hides.
pub(super) struct Shadow {
    /// The obstacle that casts the shadow.
    pub shape: Capsule,
    /// The `pseudo_angle` at which the shadow may begin.
    pub start_angle: u32,
    /// The shadow's greatest possible width, in `pseudo_angle` steps.
    pub width: u32,
    /// The steps at each side of the shadow within which the exact test is needed. For a disc this
    /// covers the whole shadow.
    pub fringe: u32,
    /// The squared distance within which the shape hides nothing.
    pub near_squared: f32,
    /// The squared distance beyond which everything between the fringes is hidden.
    pub far_squared: f32,
}

impl Shadow {
    /// Bounds the region that `shape` hides from an eye at `centre`.
    #[inline]
    pub fn new(centre: Vec2, shape: Capsule) -> Self {
        let (a, b) = (shape.core.a - centre, shape.core.b - centre);
        let (from, to) = (pseudo_angle(a), pseudo_angle(b));
        let (forward, back) =
            (to.wrapping_sub(from) % STEPS_PER_TURN, from.wrapping_sub(to) % STEPS_PER_TURN);
        let (start_angle, width) = if forward <= back { (from, forward) } else { (to, back) };
        let (distance, padded_radius) = (shape.core.distance(centre), shape.radius + MARGIN);
        let sine = padded_radius / distance;
        let near = (distance - padded_radius).max(0.0);
        let all_round = Self {
            shape,
            start_angle: 0,
            width: STEPS_PER_TURN - 1,
            fringe: STEPS_PER_TURN,
            near_squared: near * near,
            far_squared: 1.001 * a.length_squared().max(b.length_squared()),
        };
        // This close to the shape, its direction is unreliable, so assume that it may hide any
        // direction.
        if sine > 0.7 || width > STEPS_PER_TURN / 2 - 8 {
            return all_round;
        }
        // Pad by the angle that the radius subtends. For sines up to 0.7, this polynomial exceeds
        // the arcsine.
        let padding = (sine * (1.0 + sine * sine / 4.0) * (STEPS_PER_TURN / 4) as f32) as u32 + 3;
        Self {
            start_angle: start_angle.wrapping_sub(padding) % STEPS_PER_TURN,
            width: width + 2 * padding,
            fringe: if shape.is_disc() { STEPS_PER_TURN } else { 2 * padding },
            ..all_round
        }
    }
}

/// Returns a stand-in for the angle of `direction`, in steps, that needs no trigonometry. It grows
/// with the true angle, by at most a quarter turn per radian, and opposite directions are half a
/// turn apart.
#[inline]
pub(super) fn pseudo_angle(direction: Vec2) -> u32 {
    let rise = direction.y / (direction.x.abs() + direction.y.abs());
    let quarters = if direction.x < 0.0 { 2.0 - rise } else { 4.0 + rise };
    (quarters * (STEPS_PER_TURN / 4) as f32) as u32 % STEPS_PER_TURN
}

/// Returns a vector, of no particular length, whose [`pseudo_angle`] is `steps`.
pub(super) fn direction_at(steps: u32) -> Vec2 {
    let quarters = (steps % STEPS_PER_TURN) as f32 / (STEPS_PER_TURN / 4) as f32;
    let x = (quarters - 2.0).abs() - 1.0;
    Vec2::new(x, (1.0 - x.abs()).copysign(2.0 - quarters))
}
