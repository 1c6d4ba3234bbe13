//! Whether one line of sight touches one obstacle.

use bevy::math::{DVec2, Vec2};

use crate::geometry::Capsule;

/// Anything within this distance of a line of sight touches it, so that rounding cannot open a gap
/// where two walls join.
pub(super) const TOUCH_TOLERANCE: f32 = 1e-4;
/// The radius of a shot. It has a little width so that it cannot slip between two walls that join.
pub(super) const SHOT_RADIUS: f32 = 10.0 * TOUCH_TOLERANCE;

/// Returns whether the straight line between two points touches `shape`. A line of zero length
/// touches nothing.
#[inline(always)]
pub(super) fn touches(from: Vec2, to: Vec2, shape: &Capsule) -> bool {
    // In `f64`, differences of `f32` positions are exact.
    let (from, span) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let touch_distance = f64::from(shape.radius) + f64::from(TOUCH_TOLERANCE);
    // Most shapes lie well to one side of the line, and can be rejected without a square root.
    let [a, b] = [shape.core.a, shape.core.b].map(|end| span.perp_dot(end.as_dvec2() - from));
    let reject_distance = 1.001 * touch_distance * span.abs().element_sum();
    if (a > reject_distance) & (b > reject_distance)
        | (a < -reject_distance) & (b < -reject_distance)
    {
        return false;
    }
    touches_precisely(from, span, shape, touch_distance)
}

/// The rest of [`touches`], kept apart so that its quick rejection is small enough to inline.
#[inline(never)]
fn touches_precisely(from: DVec2, span: DVec2, shape: &Capsule, touch_distance: f64) -> bool {
    let length = span.length();
    length > 0.0
        && PreciseRay { from, direction: span * length.recip(), length }
            .touches(shape, touch_distance)
}

/// Returns whether a troop's `body` hides `to` from `from`. It does not if either point is inside
/// it.
#[inline]
pub(super) fn body_blocks(from: Vec2, to: Vec2, body: &Capsule) -> bool {
    is_outside(to, body) && touches(from, to, body) && is_outside(from, body)
}

/// Returns whether `point` is outside `disc`. A point that touches the rim counts as inside.
#[inline]
pub(super) fn is_outside(point: Vec2, disc: &Capsule) -> bool {
    disc.core.a.distance(point) - disc.radius > TOUCH_TOLERANCE
}

/// A line of sight in double precision: its start, its unit direction and its length.
struct PreciseRay {
    from: DVec2,
    /// The unit vector along the line.
    direction: DVec2,
    length: f64,
}

impl PreciseRay {
    /// Converts `point` to its distance along the line (x) and to the left of it (y).
    #[inline]
    fn to_local(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.from;
        DVec2::new(self.direction.dot(offset), self.direction.perp_dot(offset))
    }

    /// Returns whether the core of `shape` comes within `touch_distance` of this line.
    #[inline]
    fn touches(&self, shape: &Capsule, touch_distance: f64) -> bool {
        let (a, b) = (self.to_local(shape.core.a), self.to_local(shape.core.b));
        if (a.y > touch_distance && b.y > touch_distance)
            || (a.y < -touch_distance && b.y < -touch_distance)
        {
            return false;
        }
        if shape.is_disc() {
            return a.distance_squared(DVec2::new(a.x.clamp(0.0, self.length), 0.0))
                <= touch_distance * touch_distance;
        }
        // Clip the wall to the strip within `touch_distance` of the line, and test whether that
        // part lies between the line's ends.
        let clipped_x = |end: DVec2| match end.y.abs() <= touch_distance {
            true => end.x,
            false => a.x + (b.x - a.x) * (touch_distance.copysign(end.y) - a.y) / (b.y - a.y),
        };
        let (first, second) = (clipped_x(a), clipped_x(b));
        first.max(second) >= -touch_distance && first.min(second) <= self.length + touch_distance
    }
}
