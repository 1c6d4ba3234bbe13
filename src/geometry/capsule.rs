//! The one shape of every obstacle: all that lies within a radius of a segment.

use bevy::math::{Rect, Vec2};

use super::Segment;

/// A wall is a capsule of no radius, and a rock one of no length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub core: Segment,
    pub radius: f32,
}

impl Capsule {
    /// The ends are sorted, so that not even rounding depends on a wall's direction.
    pub fn wall(Segment { a, b }: Segment) -> Self {
        let core = if (a.x, a.y) <= (b.x, b.y) { Segment::new(a, b) } else { Segment::new(b, a) };
        Self { core, radius: 0.0 }
    }

    pub fn disc(at: Vec2, radius: f32) -> Self {
        Self { core: Segment::point(at), radius }
    }

    pub fn is_disc(self) -> bool {
        self.radius > 0.0
    }

    pub fn bounds(self) -> Rect {
        self.core.bounds().inflate(self.radius)
    }

    /// From the surface to `point`; negative inside.
    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.core.distance(point) - self.radius
    }

    #[inline]
    pub fn is_within(self, point: Vec2, distance: f32) -> bool {
        self.core.offset(point).length_squared() < (self.radius + distance).powi(2)
    }

    /// How far a disc of `radius` travels from `from` along the unit vector `ahead` before it
    /// touches this. A disc that touches already is stopped only if it heads further in.
    pub fn cast(self, from: Vec2, ahead: Vec2, radius: f32) -> Option<f32> {
        let reach = self.radius + radius;
        let offset = self.core.offset(from);
        if offset.length_squared() <= reach * reach {
            return (offset.dot(ahead) < 0.0).then_some(0.0);
        }
        let cap = |centre: Vec2| {
            let (along, across) = ((centre - from).dot(ahead), (centre - from).perp_dot(ahead));
            let half_chord_squared = reach * reach - across * across;
            (along > 0.0 && half_chord_squared >= 0.0).then(|| along - half_chord_squared.sqrt())
        };
        let side = || {
            let Segment { a, b } = self.core;
            let tangent = (b - a).try_normalize()?;
            let height = tangent.perp_dot(from - a);
            let closing = -tangent.perp_dot(ahead) * height.signum();
            let travel = (height.abs() - reach) / closing;
            let along = (from + ahead * travel - a).dot(tangent);
            (closing > 0.0 && travel >= 0.0 && (0.0..=self.core.length()).contains(&along))
                .then_some(travel)
        };
        [cap(self.core.a), cap(self.core.b), side()].into_iter().flatten().reduce(f32::min)
    }
}
