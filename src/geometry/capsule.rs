//! The capsule, which is the shape of every obstacle.

use bevy::math::{Rect, Vec2};

use super::Segment;

/// All the points within `radius` of a line segment.
///
/// A wall is a capsule with zero radius, and a rock is a capsule with zero length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The segment along the middle of the capsule.
    pub core: Segment,
    /// How far the surface is from `core`, in field units.
    pub radius: f32,
}

impl Capsule {
    /// Creates a capsule with zero radius. The ends are sorted, so that no result, even in its
    /// rounding, depends on the direction in which the wall was drawn.
    pub fn wall(Segment { a, b }: Segment) -> Self {
        let core = if (a.x, a.y) <= (b.x, b.y) { Segment::new(a, b) } else { Segment::new(b, a) };
        Self { core, radius: 0.0 }
    }

    /// Creates a capsule with zero length, which is a filled circle.
    pub fn disc(centre: Vec2, radius: f32) -> Self {
        Self { core: Segment::point(centre), radius }
    }

    /// Returns whether this is a disc rather than a wall.
    pub fn is_disc(self) -> bool {
        self.radius > 0.0
    }

    /// Returns the axis-aligned bounding box, including the radius.
    pub fn bounds(self) -> Rect {
        self.core.bounds().inflate(self.radius)
    }

    /// Returns the signed distance from the capsule's surface to `point`, which is negative inside.
    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.core.distance(point) - self.radius
    }

    /// Returns whether `point` is less than `distance` from the capsule's surface, or inside it.
    #[inline]
    pub fn is_within(self, point: Vec2, distance: f32) -> bool {
        self.core.offset_to(point).length_squared() < (self.radius + distance).powi(2)
    }

    /// Sweeps a disc of `radius` from `from` along the unit vector `direction`, and returns how far
    /// it travels before it touches this capsule, or `None` if it misses.
    ///
    /// A disc that already touches the capsule is stopped only if it is moving further in.
    pub fn cast(self, from: Vec2, direction: Vec2, radius: f32) -> Option<f32> {
        let combined_radius = self.radius + radius;
        let offset = self.core.offset_to(from);
        if offset.length_squared() <= combined_radius * combined_radius {
            return (offset.dot(direction) < 0.0).then_some(0.0);
        }
        let hit_end = |centre: Vec2| {
            let (along, across) =
                ((centre - from).dot(direction), (centre - from).perp_dot(direction));
            let half_chord_squared = combined_radius * combined_radius - across * across;
            (along > 0.0 && half_chord_squared >= 0.0).then(|| along - half_chord_squared.sqrt())
        };
        let hit_side = || {
            let Segment { a, b } = self.core;
            let tangent = (b - a).try_normalize()?;
            let height = tangent.perp_dot(from - a);
            let approach_speed = -tangent.perp_dot(direction) * height.signum();
            let travel = (height.abs() - combined_radius) / approach_speed;
            let along = (from + direction * travel - a).dot(tangent);
            (approach_speed > 0.0 && travel >= 0.0 && (0.0..=self.core.length()).contains(&along))
                .then_some(travel)
        };
        [hit_end(self.core.a), hit_end(self.core.b), hit_side()]
            .into_iter()
            .flatten()
            .reduce(f32::min)
    }
}
