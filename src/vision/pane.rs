//! One mirror, in the coordinates that suit the light which arrives at it.

use bevy::math::{DVec2, Vec2};

use super::line::TOUCH_TOLERANCE;
use crate::geometry::Capsule;

/// One mirror as it is seen from an eye, or from the image of an eye in earlier mirrors. Its local
/// coordinates are the distance along the mirror (x) and in front of it (y).
#[derive(Clone, Copy)]
pub(super) struct Pane {
    /// The mirror's segment, as a capsule with zero radius.
    pub mirror: Capsule,
    /// The unit vector along the mirror.
    tangent: DVec2,
    /// The unit normal of the face that the light arrives at.
    normal: DVec2,
    /// Where the light appears to come from, in local coordinates.
    pub eye: DVec2,
    /// The start and end of the part of the mirror that the light may reach, as distances along it.
    pub window: [f64; 2],
}

impl Pane {
    /// Returns `None` if `mirror` is further than `range` from `eye`, or is seen edge-on.
    pub fn new(mirror: Capsule, eye: DVec2, range: f32) -> Option<Self> {
        let [a, b] = [mirror.core.a, mirror.core.b].map(|end| end.as_dvec2());
        let ((tangent, length), offset) = ((b - a).normalize_and_length(), eye - a);
        let normal = tangent.perp() * tangent.perp_dot(offset).signum();
        let eye = DVec2::new(tangent.dot(offset), normal.dot(offset));
        let half_chord = (f64::from(range) * f64::from(range) - eye.y * eye.y).max(0.0).sqrt();
        let window = [(eye.x - half_chord).max(0.0), (eye.x + half_chord).min(length)];
        let pane = Self { mirror, tangent, normal, eye, window };
        (eye.y > TOUCH_TOLERANCE.into() && window[0] < window[1]).then_some(pane)
    }

    /// Returns `mirror` as the light that leaves this pane sees it: from the eye's image, and
    /// through this pane's window. `range` is measured from that image. `None` if none of the light
    /// can reach it.
    pub fn onward(&self, mirror: Capsule, range: f32) -> Option<Self> {
        let eye_image = mirror_image(self.eye);
        let mut next = Self::new(mirror, self.to_world(eye_image), range)?;

        // The light fills the area inside three lines: this mirror, and a ray from the eye's image
        // through each end of its window. Each line cuts off a part of the next window.
        let [left, right] = self.window_ends().map(|end| end - eye_image);
        let depths_inside = |point: DVec2| {
            let offset = point - eye_image;
            [point.y - f64::from(TOUCH_TOLERANCE), offset.perp_dot(left), right.perp_dot(offset)]
        };
        let [starts, ends] =
            next.window_ends().map(|end| depths_inside(self.to_local(next.to_world(end))));
        let [from, to] = next.window;
        for (start, end) in starts.into_iter().zip(ends) {
            let crossing = from + (to - from) * start / (start - end);
            match (start > 0.0, end > 0.0) {
                (true, true) => {}
                (false, true) => next.window[0] = next.window[0].max(crossing),
                (true, false) => next.window[1] = next.window[1].min(crossing),
                (false, false) => return None,
            }
        }
        (next.window[0] < next.window[1]).then_some(next)
    }

    /// Returns the two ends of the window, in local coordinates.
    pub fn window_ends(&self) -> [DVec2; 2] {
        self.window.map(|x| DVec2::new(x, 0.0))
    }

    /// Returns where light meets this mirror on its way to the world position `point`. `None` if
    /// that is outside the window, or the point is behind the mirror.
    #[inline]
    pub fn bounce_toward(&self, point: DVec2) -> Option<DVec2> {
        let to = self.to_local(point);
        let bounce = self.crossing_toward(mirror_image(to));
        (to.y > TOUCH_TOLERANCE.into() && self.window[0] < bounce.x && bounce.x < self.window[1])
            .then(|| self.to_world(bounce))
    }

    /// Returns where the line from the eye to `image` crosses the mirror, all in local coordinates.
    #[inline]
    pub fn crossing_toward(&self, image: DVec2) -> DVec2 {
        let fraction = self.eye.y / (self.eye.y - image.y);
        DVec2::new(self.eye.x + (image.x - self.eye.x) * fraction, 0.0)
    }

    /// Returns the image in this mirror of the world position `point`.
    #[inline]
    pub fn reflect(&self, point: DVec2) -> DVec2 {
        self.to_world(mirror_image(self.to_local(point)))
    }

    /// Converts a direction in the world to local coordinates.
    #[inline]
    pub fn to_local_direction(self, direction: DVec2) -> DVec2 {
        DVec2::new(self.tangent.dot(direction), self.normal.dot(direction))
    }

    /// Converts a direction in local coordinates to the world's.
    #[inline]
    pub fn to_world_direction(self, local: DVec2) -> DVec2 {
        self.tangent * local.x + self.normal * local.y
    }

    /// Converts a world position to local coordinates.
    #[inline]
    pub fn to_local(self, point: impl Into<DVec2>) -> DVec2 {
        self.to_local_direction(point.into() - self.mirror.core.a.as_dvec2())
    }

    /// Converts local coordinates to a world position.
    #[inline]
    pub fn to_world(self, local: DVec2) -> DVec2 {
        self.mirror.core.a.as_dvec2() + self.tangent * local.x + self.normal * local.y
    }

    /// Does what [`Self::to_world`] does, and rounds the result to the field's own precision.
    #[inline]
    pub fn to_field(self, local: DVec2) -> Vec2 {
        self.to_world(local).as_vec2()
    }
}

/// Returns the mirror image of a point that is given in a [`Pane`]'s local coordinates.
#[inline]
pub(super) fn mirror_image(local: DVec2) -> DVec2 {
    local.with_y(-local.y)
}
