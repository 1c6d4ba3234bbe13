//! The range and cone of an eye, before anything gets in the way.

use bevy::math::{Rect, Vec2};
use serde::Serialize;

use crate::geometry::{Capsule, angle};

/// The relative rounding error forgiven at the edges of range and cone, which count as inside.
const EDGE_TOLERANCE: f32 = 1e-6;

/// Why a point is not seen: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hidden {
    /// It is too far away.
    Range,
    /// It is outside the cone.
    Cone,
    /// The straight line to it touches something that blocks sight.
    Blocked,
}

/// A viewpoint: a position, a facing direction, a cone of view and a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// The eye's position.
    pub(crate) position: Vec2,
    /// How far the eye sees, in world units.
    pub(crate) range: f32,
    /// A unit vector down the middle of the cone.
    forward: Vec2,
    /// The cosine and sine of half the cone's width. `None` if the eye sees all round.
    half_cone: Option<Vec2>,
    /// Whether the eye sees through hedges and smoke.
    pub(crate) is_periscope: bool,
    /// Maximum distance to a mirror, when a reflection resets the range (a silvered lens). `None`
    /// for ordinary eyes.
    pub(super) max_mirror_distance: Option<f32>,
    /// How many times the eye's light can bounce. `None` leaves that to the scenery.
    pub(super) max_bounces: Option<u8>,
}

impl Eye {
    /// Creates an eye at `position` that looks towards `facing`, in degrees. `cone` is the full
    /// width of its view, in degrees; 360 or more sees all round.
    pub fn new(position: Vec2, facing: f32, cone: f32, range: f32) -> Self {
        let half_cone = (cone < 360.0).then(|| angle::direction(cone.max(0.0) / 2.0));
        let (range, forward) = (range.max(0.0), angle::direction(facing));
        Self {
            position,
            range,
            forward,
            half_cone,
            is_periscope: false,
            max_mirror_distance: None,
            max_bounces: None,
        }
    }

    /// Returns an eye that sees in every direction.
    pub(crate) fn circle(position: Vec2, range: f32) -> Self {
        Self::new(position, 0.0, 360.0, range)
    }

    /// Returns the length of the longest light path that the eye can see along. It is more than the
    /// range if that restarts at a mirror.
    pub(crate) fn max_path_length(&self) -> f32 {
        self.range + self.max_mirror_distance.unwrap_or(0.0)
    }

    /// Returns this eye with lens effects set. A periscope sees through hedges and smoke. A
    /// silvered eye's range restarts at the first mirror.
    pub(crate) fn with_optics(self, is_periscope: bool, is_silvered: bool) -> Self {
        Self { is_periscope, max_mirror_distance: is_silvered.then_some(self.range), ..self }
    }

    /// Returns this eye with its own number of bounces, or with the scenery's for `None`.
    pub(crate) fn with_max_bounces(self, max_bounces: Option<u8>) -> Self {
        Self { max_bounces, ..self }
    }

    /// Returns an eye that looks the opposite way, with its range multiplied by `range_fraction`.
    pub(crate) fn reversed(self, range_fraction: f32) -> Self {
        let max_mirror_distance = self.max_mirror_distance.map(|range| range * range_fraction);
        Self {
            forward: -self.forward,
            range: self.range * range_fraction,
            max_mirror_distance,
            ..self
        }
    }

    /// Returns this eye with its range replaced by `range`, in field units.
    pub(crate) fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Returns this eye turned to look towards `facing`, in degrees.
    pub(crate) fn turned_to(self, facing: f32) -> Self {
        Self { forward: angle::direction(facing), ..self }
    }

    /// Returns this eye with its cone widened to 360 degrees.
    pub(crate) fn all_round(self) -> Self {
        Self { half_cone: None, ..self }
    }

    /// Returns the unit vector down the middle of the cone.
    pub(crate) fn forward(&self) -> Vec2 {
        self.forward
    }

    /// Returns whether the cone is a full 360 degrees wide.
    pub(crate) fn sees_all_round(&self) -> bool {
        self.half_cone.is_none()
    }

    /// Unit vectors along the cone's clockwise and anticlockwise edges.
    pub(crate) fn edges(&self) -> [Vec2; 2] {
        let half_cone = self.half_cone.unwrap_or(Vec2::NEG_X);
        [self.forward.rotate(Vec2::new(half_cone.x, -half_cone.y)), self.forward.rotate(half_cone)]
    }

    /// Returns the cosine and sine of half the cone's width, or `None` if the eye sees all round.
    pub(super) fn half_cone(&self) -> Option<Vec2> {
        self.half_cone
    }

    /// Whether a point at this squared distance is within `range`, its edge included.
    #[inline]
    pub(crate) fn is_in_range(range: f32, distance_squared: f32) -> bool {
        distance_squared <= range * range * (1.0 + EDGE_TOLERANCE)
    }

    /// Checks that `point` is within range and cone, ignoring obstacles. The error says which it is
    /// outside.
    #[inline]
    pub(crate) fn check_range_and_cone(&self, point: Vec2) -> Result<(), Hidden> {
        let offset = point - self.position;
        if !Self::is_in_range(self.range, offset.length_squared()) {
            Err(Hidden::Range)
        } else if !self.is_in_cone(offset) {
            Err(Hidden::Cone)
        } else {
            Ok(())
        }
    }

    /// Whether `point` is within range and cone.
    #[inline]
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let offset = point - self.position;
        Self::is_in_range(self.range, offset.length_squared()) & self.is_in_cone(offset)
    }

    /// Returns whether the direction `offset`, measured from the eye, lies within the cone.
    #[inline]
    pub(super) fn is_in_cone(&self, offset: Vec2) -> bool {
        let Some(half_cone) = self.half_cone else { return true };
        // Mirror the point onto one side of the cone's axis, and test it against that side's edge.
        // Unlike a comparison of cosines, this stays precise for a narrow cone.
        let folded = Vec2::new(self.forward.dot(offset), self.forward.perp_dot(offset).abs());
        (half_cone.perp_dot(folded) <= EDGE_TOLERANCE * (folded.x.abs() + folded.y))
            & ((folded.x >= 0.0) | (half_cone.x < 0.5))
    }

    /// Returns whether `shape` might overlap the eye's view. The test is conservative: it is false
    /// only for a shape wholly out of range, or wholly beyond one edge of the cone.
    #[inline]
    pub(super) fn may_overlap(&self, shape: &Capsule) -> bool {
        let (ends, margin) =
            ([shape.core.a - self.position, shape.core.b - self.position], shape.radius + 0.1);
        let [right, left] = self.edges();
        let is_beyond = |outward: Vec2| ends.iter().all(|end| end.dot(outward) > margin);
        let is_convex = self.half_cone.is_some_and(|half_cone| half_cone.x > 0.0);
        !(is_convex && (is_beyond(-right.perp()) || is_beyond(left.perp())))
            && shape.distance(self.position) <= self.range + 0.1
    }

    /// Returns a bounding box of everything within range and cone.
    pub(crate) fn bounds(&self) -> Rect {
        // The extremes are at the eye, at the ends of its cone's edges, or along the axes.
        let [right, left] = self.edges();
        let (min, max) = (right.min(left).min(Vec2::ZERO), right.max(left).max(Vec2::ZERO));
        let reach = |axis: Vec2, otherwise: f32| {
            if self.is_in_cone(axis) { axis.element_sum() } else { otherwise }
        };
        let min = Vec2::new(reach(Vec2::NEG_X, min.x), reach(Vec2::NEG_Y, min.y));
        let max = Vec2::new(reach(Vec2::X, max.x), reach(Vec2::Y, max.y));
        Rect {
            min: self.position + min * self.range - 0.1,
            max: self.position + max * self.range + 0.1,
        }
    }
}
