//! Line segments, and distances to them.

use bevy::math::{Rect, Vec2};

/// More than the rounding error of any distance on the largest field, in field units.
const ROUNDING_MARGIN: f32 = 0.05;

/// A line segment from `a` to `b`. The ends may be equal, in which case it is a single point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
}

impl Segment {
    pub fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// Creates a segment of zero length.
    pub fn point(position: Vec2) -> Self {
        Self::new(position, position)
    }

    /// Returns the segments of the open polyline through `points`.
    pub fn polyline(points: &[Vec2]) -> impl Iterator<Item = Self> + Clone + '_ {
        points.windows(2).map(|pair| Self::new(pair[0], pair[1]))
    }

    /// Returns the edges of the closed polygon through `points`, ending with the edge from the last
    /// point back to the first.
    pub fn polygon_edges(points: &[Vec2]) -> impl Iterator<Item = Self> + Clone + '_ {
        let closing = points.last().zip(points.first());
        Self::polyline(points).chain(closing.map(|(&last, &first)| Self::new(last, first)))
    }

    pub fn length(self) -> f32 {
        self.a.distance(self.b)
    }

    /// Returns the axis-aligned bounding box.
    pub fn bounds(self) -> Rect {
        Rect::from_corners(self.a, self.b)
    }

    /// Returns a lower bound on the distance to `point`, taken from the segment's bounding box. It
    /// is cheaper than [`Self::distance`].
    #[inline]
    pub fn box_distance(self, point: Vec2) -> f32 {
        (self.a.min(self.b) - point).max(point - self.a.max(self.b)).max_element()
    }

    /// Returns the point that is `fraction` of the way from `a` to `b`.
    pub fn point_at(self, fraction: f32) -> Vec2 {
        self.a + (self.b - self.a) * fraction
    }

    /// Returns evenly spaced points from `a` to `b` inclusive, at most `spacing` apart.
    pub fn samples(self, spacing: f32) -> impl Iterator<Item = Vec2> {
        let steps = (self.length() / spacing).ceil() as u32;
        (0..=steps).map(move |step| self.point_at(step as f32 / steps.max(1) as f32))
    }

    /// Returns the vector from the closest point of this segment to `point`.
    #[inline]
    pub fn offset_to(self, point: Vec2) -> Vec2 {
        let (span, from_a) = (self.b - self.a, point - self.a);
        let (along, length_squared) = (from_a.dot(span), span.length_squared());
        if along <= 0.0 {
            from_a
        } else if along >= length_squared {
            point - self.b
        } else {
            // Scaling the normal makes the result exactly perpendicular to a vertical or horizontal
            // segment, with no rounding error along it.
            span.perp() * (span.perp_dot(from_a) / length_squared)
        }
    }

    /// Returns the point of this segment that is closest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        point - self.offset_to(point)
    }

    /// Returns the distance from `point` to the closest point of this segment.
    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.offset_to(point).length()
    }

    /// Returns the shortest distance between this segment and `other`, which is 0 if they cross.
    pub fn distance_to_segment(self, other: Self) -> f32 {
        if self.straddles(other) && other.straddles(self) {
            return 0.0;
        }
        let to_nearer_end = |line: Self, Self { a, b }: Self| {
            line.offset_to(a).length_squared().min(line.offset_to(b).length_squared())
        };
        to_nearer_end(self, other).min(to_nearer_end(other, self)).sqrt()
    }

    /// Returns whether [`Self::distance_to_segment`] is at least `distance`. It is quicker, because
    /// most segments lie well to one side of the other.
    #[inline]
    pub fn keeps_distance(self, other: Self, distance: f32) -> bool {
        let padded = distance + ROUNDING_MARGIN;
        self.is_beside(other, padded)
            || other.is_beside(self, padded)
            || self.distance_to_segment(other) >= distance
    }

    /// Returns whether both ends of this segment are on the same side of the infinite line through
    /// `other`, and more than `distance` from it.
    #[inline]
    fn is_beside(self, other: Self, distance: f32) -> bool {
        let [a, b] = self.sides_of(other);
        // Comparing squares needs no square root.
        let limit = distance * distance * other.a.distance_squared(other.b);
        (a * b > 0.0) & (a * a > limit) & (b * b > limit)
    }

    /// Returns whether this segment's ends lie on opposite sides of the infinite line through
    /// `other`.
    fn straddles(self, other: Self) -> bool {
        let [a, b] = self.sides_of(other);
        a * b < 0.0
    }

    /// Returns how far each end of this segment is to the left of the infinite line through
    /// `other`, multiplied by the length of `other`.
    #[inline]
    fn sides_of(self, other: Self) -> [f32; 2] {
        let span = other.b - other.a;
        [span.perp_dot(self.a - other.a), span.perp_dot(self.b - other.a)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::test_rng::TestRng;

    #[test]
    fn the_quick_test_of_distance_agrees_with_measuring_it() {
        let mut rng = TestRng::new(8);
        for round in 0..20_000 {
            let (side, corner) = [(30.0, 0.0), (300.0, 19_000.0), (20_000.0, 0.0)][round % 3];
            let mut line = || Segment::new(rng.point(side) + corner, rng.point(side) + corner);
            let (first, second) = (line(), line());
            let second = if round % 5 == 0 { Segment::point(second.a) } else { second };
            let distance = first.distance_to_segment(second);
            assert!(first.keeps_distance(second, distance));
            assert!(!first.keeps_distance(second, distance.next_up()), "{first:?} and {second:?}");
        }
    }
}
