//! Whether one line of sight touches one obstacle.

use bevy::math::{DVec2, Vec2};

use crate::geometry::Capsule;

/// Anything within this distance of a line of sight touches it, so that rounding cannot open a gap
/// where two walls join.
pub(super) const TOUCH: f32 = 1e-4;
/// The radius of a shot. It has a little width so that it cannot slip between two walls that join.
pub(super) const SHOT_RADIUS: f32 = 10.0 * TOUCH;

/// Returns whether the straight line between two points touches `shape`. A line of zero length
/// touches nothing.
#[inline]
pub(super) fn touches(from: Vec2, to: Vec2, shape: &Capsule) -> bool {
    // In `f64`, differences of `f32` positions are exact.
    let (from, span) = (from.as_dvec2(), to.as_dvec2() - from.as_dvec2());
    let reach = f64::from(shape.radius) + f64::from(TOUCH);
    // Most shapes lie well to one side of the line, and can be rejected without a square root.
    let [a, b] = [shape.core.a, shape.core.b].map(|end| span.perp_dot(end.as_dvec2() - from));
    let aside = 1.001 * reach * span.abs().element_sum();
    if (a > aside) & (b > aside) | (a < -aside) & (b < -aside) {
        return false;
    }
    let length = span.length();
    length > 0.0 && SightLine { from, ahead: span * length.recip(), length }.touches(shape, reach)
}

/// Returns whether a troop's `body` hides `to` from `from`. It does not if either point is inside
/// it.
#[inline]
pub(super) fn stands_between(from: Vec2, to: Vec2, body: &Capsule) -> bool {
    is_outside(to, body) && touches(from, to, body) && is_outside(from, body)
}

/// Returns whether `point` is outside `disc`. A point that touches the rim counts as inside.
#[inline]
pub(super) fn is_outside(point: Vec2, disc: &Capsule) -> bool {
    disc.core.a.distance(point) - disc.radius > TOUCH
}

/// A line of sight in double precision: its start, its unit direction and its length.
struct SightLine {
    from: DVec2,
    ahead: DVec2,
    length: f64,
}

impl SightLine {
    /// Converts `point` to its distance along the line (x) and to the left of it (y).
    #[inline]
    fn local(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.from;
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }

    /// Returns whether the core of `shape` comes within `reach` of this line.
    #[inline]
    fn touches(&self, shape: &Capsule, reach: f64) -> bool {
        let (a, b) = (self.local(shape.core.a), self.local(shape.core.b));
        if (a.y > reach && b.y > reach) || (a.y < -reach && b.y < -reach) {
            return false;
        }
        if shape.is_disc() {
            return a.distance_squared(DVec2::new(a.x.clamp(0.0, self.length), 0.0))
                <= reach * reach;
        }
        // Clip the wall to the strip within `reach` of the line, and test whether that part lies
        // between the line's ends.
        let in_line = |end: DVec2| match end.y.abs() <= reach {
            true => end.x,
            false => a.x + (b.x - a.x) * (reach.copysign(end.y) - a.y) / (b.y - a.y),
        };
        let (first, second) = (in_line(a), in_line(b));
        first.max(second) >= -reach && first.min(second) <= self.length + reach
    }
}
