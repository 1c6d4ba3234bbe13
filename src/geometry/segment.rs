//! A straight line between two points.

use bevy::math::{Rect, Vec2};

/// The ends may coincide, which makes it a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    pub fn point(at: Vec2) -> Self {
        Self::new(at, at)
    }

    /// The segments that join `points` in order.
    pub fn chain(points: &[Vec2]) -> impl Iterator<Item = Self> + Clone + '_ {
        points.windows(2).map(|pair| Self::new(pair[0], pair[1]))
    }

    /// The segments that join `points` in order and return to the first.
    pub fn ring(points: &[Vec2]) -> impl Iterator<Item = Self> + Clone + '_ {
        let closing = points.last().zip(points.first());
        Self::chain(points).chain(closing.map(|(&last, &first)| Self::new(last, first)))
    }

    pub fn length(self) -> f32 {
        self.a.distance(self.b)
    }

    pub fn bounds(self) -> Rect {
        Rect::from_corners(self.a, self.b)
    }

    /// No more than the distance to `point`, and quicker to find.
    #[inline]
    pub fn box_distance(self, point: Vec2) -> f32 {
        (self.a.min(self.b) - point).max(point - self.a.max(self.b)).max_element()
    }

    /// The point a `share` of the way from `a` to `b`.
    pub fn at(self, share: f32) -> Vec2 {
        self.a + (self.b - self.a) * share
    }

    /// Points from end to end, at most `spacing` apart.
    pub fn samples(self, spacing: f32) -> impl Iterator<Item = Vec2> {
        let steps = (self.length() / spacing).ceil() as u32;
        (0..=steps).map(move |step| self.at(step as f32 / steps.max(1) as f32))
    }

    /// The shortest vector from this segment to `point`.
    #[inline]
    pub fn offset(self, point: Vec2) -> Vec2 {
        let (span, from_a) = (self.b - self.a, point - self.a);
        let (along, length_squared) = (from_a.dot(span), span.length_squared());
        if along <= 0.0 {
            from_a
        } else if along >= length_squared {
            point - self.b
        } else {
            // Built from the normal, so that it is exactly square to an upright or level line.
            span.perp() * (span.perp_dot(from_a) / length_squared)
        }
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point - self.offset(point)
    }

    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.offset(point).length()
    }

    /// The least distance between the two segments: 0 where they cross.
    pub fn gap(self, other: Self) -> f32 {
        if self.straddles(other) && other.straddles(self) {
            return 0.0;
        }
        let ends = [
            self.offset(other.a),
            self.offset(other.b),
            other.offset(self.a),
            other.offset(self.b),
        ];
        ends.map(Vec2::length_squared).into_iter().fold(f32::INFINITY, f32::min).sqrt()
    }

    /// Whether this segment's ends lie on opposite sides of the line through `other`.
    fn straddles(self, other: Self) -> bool {
        let span = other.b - other.a;
        span.perp_dot(self.a - other.a) * span.perp_dot(self.b - other.a) < 0.0
    }
}
