//! The range and cone of an eye, before anything gets in the way.

use bevy::math::{Rect, Vec2};
use serde::Serialize;

use crate::geometry::{Capsule, angle};

/// The relative rounding error forgiven at the edges of range and cone, which count as inside.
const EDGE: f32 = 1e-6;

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
    pub(crate) at: Vec2,
    /// How far the eye sees, in world units.
    pub(crate) range: f32,
    /// A unit vector down the middle of the cone.
    ahead: Vec2,
    /// The cosine and sine of half the cone's width. `None` if the eye sees all round.
    half: Option<Vec2>,
    /// Whether the eye sees through hedges and smoke.
    pub(super) is_periscope: bool,
    /// Maximum distance to a mirror, when a reflection resets the range (a silvered lens). `None`
    /// for ordinary eyes.
    pub(super) max_mirror_distance: Option<f32>,
}

impl Eye {
    /// Creates an eye at `at` that looks towards `facing`, in degrees. `cone` is the full width of
    /// its view, in degrees; 360 or more sees all round.
    pub fn new(at: Vec2, facing: f32, cone: f32, range: f32) -> Self {
        let half = (cone < 360.0).then(|| angle::direction(cone.max(0.0) / 2.0));
        let (range, ahead) = (range.max(0.0), angle::direction(facing));
        Self { at, range, ahead, half, is_periscope: false, max_mirror_distance: None }
    }

    /// Returns this eye with lens effects set. A periscope sees through hedges and smoke. A
    /// silvered eye's range restarts at a mirror.
    pub(crate) fn with_optics(self, is_periscope: bool, is_silvered: bool) -> Self {
        Self { is_periscope, max_mirror_distance: is_silvered.then_some(self.range), ..self }
    }

    /// Returns an eye that looks the opposite way, with its range multiplied by `range_fraction`.
    pub(crate) fn reversed(self, share: f32) -> Self {
        let max_mirror_distance = self.max_mirror_distance.map(|range| range * share);
        Self { ahead: -self.ahead, range: self.range * share, max_mirror_distance, ..self }
    }

    pub(crate) fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Returns this eye with its cone widened to 360 degrees.
    pub(crate) fn all_round(self) -> Self {
        Self { half: None, ..self }
    }

    /// Returns the unit vector down the middle of the cone.
    pub(crate) fn ahead(&self) -> Vec2 {
        self.ahead
    }

    pub(crate) fn sees_all_round(&self) -> bool {
        self.half.is_none()
    }

    /// Unit vectors along the cone's clockwise and anticlockwise edges.
    pub(crate) fn edges(&self) -> [Vec2; 2] {
        let half = self.half.unwrap_or(Vec2::NEG_X);
        [self.ahead.rotate(Vec2::new(half.x, -half.y)), self.ahead.rotate(half)]
    }

    /// Returns the cosine and sine of half the cone's width, or `None` if the eye sees all round.
    pub(super) fn half(&self) -> Option<Vec2> {
        self.half
    }

    /// Whether a point at this squared distance is within `range`, its edge included.
    #[inline]
    pub(crate) fn reaches(range: f32, distance_squared: f32) -> bool {
        distance_squared <= range * range * (1.0 + EDGE)
    }

    /// Checks that `point` is within range and cone, ignoring obstacles. The error says which it is
    /// outside.
    #[inline]
    pub(crate) fn check(&self, point: Vec2) -> Result<(), Hidden> {
        let offset = point - self.at;
        if !Self::reaches(self.range, offset.length_squared()) {
            Err(Hidden::Range)
        } else if !self.faces(offset) {
            Err(Hidden::Cone)
        } else {
            Ok(())
        }
    }

    /// Whether `point` is within range and cone.
    #[inline]
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        Self::reaches(self.range, offset.length_squared()) & self.faces(offset)
    }

    /// Returns whether the direction `offset`, measured from the eye, lies within the cone.
    #[inline]
    pub(super) fn faces(&self, offset: Vec2) -> bool {
        let Some(half) = self.half else { return true };
        // Mirror the point onto one side of the cone's axis, and test it against that side's edge.
        // Unlike a comparison of cosines, this stays precise for a narrow cone.
        let folded = Vec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset).abs());
        (half.perp_dot(folded) <= EDGE * (folded.x.abs() + folded.y))
            & ((folded.x >= 0.0) | (half.x < 0.5))
    }

    /// Returns whether `shape` might overlap the eye's view. The test is conservative: it is false
    /// only for a shape wholly out of range, or wholly beyond one edge of the cone.
    pub(super) fn may_cover(&self, shape: &Capsule) -> bool {
        let (ends, margin) = ([shape.core.a - self.at, shape.core.b - self.at], shape.radius + 0.1);
        let [right, left] = self.edges();
        let is_beyond = |outward: Vec2| ends.iter().all(|end| end.dot(outward) > margin);
        let is_convex = self.half.is_some_and(|half| half.x > 0.0);
        shape.distance(self.at) <= self.range + 0.1
            && !(is_convex && (is_beyond(-right.perp()) || is_beyond(left.perp())))
    }

    /// Returns a bounding box of everything within range and cone.
    pub(crate) fn bounds(&self) -> Rect {
        let compass =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().filter(|&way| self.faces(way));
        let extremes =
            compass.chain(self.edges()).map(|way| self.at + way * self.range).chain([self.at]);
        extremes.fold(Rect::EMPTY, |bounds, point| bounds.union_point(point)).inflate(0.1)
    }
}
