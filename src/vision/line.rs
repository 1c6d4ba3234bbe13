//! Whether one line of sight touches one obstacle.

use bevy::math::{DVec2, Vec2};

use crate::geometry::Capsule;

/// Anything this near a line of sight touches it, so rounding cannot open a joint between walls.
pub(super) const TOUCH: f32 = 1e-4;

/// Works in `f64`, where differences of `f32` positions are exact.
pub(super) struct SightLine {
    from: DVec2,
    ahead: DVec2,
    length: f64,
}

impl SightLine {
    /// None for a point on the eye, which nothing can hide.
    #[inline]
    pub fn new(from: Vec2, to: Vec2) -> Option<Self> {
        let span = to.as_dvec2() - from.as_dvec2();
        let length = span.length();
        (length > 0.0).then(|| Self { from: from.as_dvec2(), ahead: span * length.recip(), length })
    }

    /// `point` as its distance along the line (x) and to the left of it (y).
    #[inline]
    fn local(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.from;
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }

    #[inline]
    pub fn touches(&self, shape: &Capsule) -> bool {
        let (a, b) = (self.local(shape.core.a), self.local(shape.core.b));
        let reach = f64::from(shape.radius) + f64::from(TOUCH);
        if (a.y > reach && b.y > reach) || (a.y < -reach && b.y < -reach) {
            return false;
        }
        if shape.is_disc() {
            return a.distance_squared(DVec2::new(a.x.clamp(0.0, self.length), 0.0))
                <= reach * reach;
        }
        // Keep the part of the wall that is in line, and see whether it lies between the ends.
        let in_line = |end: DVec2| match end.y.abs() <= reach {
            true => end.x,
            false => a.x + (b.x - a.x) * (reach.copysign(end.y) - a.y) / (b.y - a.y),
        };
        let (first, second) = (in_line(a), in_line(b));
        first.max(second) >= -reach && first.min(second) <= self.length + reach
    }
}
