//! Seeing by reflection. A point in front of a mirror has an image equally far behind it, and the
//! mirror acts as a window onto those images. Light bounces only once.

use bevy::math::{DVec2, Rect, Vec2};

use super::{
    Eye, Occluders,
    line::{SHOT_RADIUS, TOUCH_TOLERANCE},
};
use crate::geometry::{Capsule, Segment};

/// One path by which an eye sees a point: either directly or by one mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LightPath {
    /// The squared length that counts against the eye's range. For a silvered eye, that is only the
    /// part after the bounce.
    pub distance_squared: f32,
    /// Where the point appears to be: its mirror image, or the point itself on a direct path.
    pub image: Vec2,
    /// Where the path meets the mirror. `None` for a direct path.
    pub bounce: Option<Vec2>,
}

impl LightPath {
    /// Returns the straight path from `eye` to `point`.
    #[inline]
    pub fn direct(eye: Vec2, point: Vec2) -> Self {
        Self { distance_squared: point.distance_squared(eye), image: point, bounce: None }
    }
}

/// One mirror as one eye sees it. Its local coordinates are the distance along the mirror (x) and
/// in front of it (y).
pub(crate) struct MirrorView<'a> {
    /// What may block the line of sight, before or after it is reflected.
    pub(super) occluders: Occluders<'a>,
    /// The real eye, not its image behind the mirror.
    pub(super) eye: Eye,
    /// The mirror's segment, as a capsule with zero radius.
    pub(super) mirror: Capsule,
    /// The unit vector along the mirror.
    tangent: DVec2,
    /// The unit normal of the face that the eye looks at.
    normal: DVec2,
    /// The eye's position in the mirror's local coordinates.
    pub(super) eye_local: DVec2,
    /// The start and end of the part of the mirror that is in range, as distances along it.
    pub(super) window: [f64; 2],
}

impl<'a> MirrorView<'a> {
    /// Returns `None` if the mirror is out of range, or is seen edge-on.
    pub(super) fn new(occluders: Occluders<'a>, eye: Eye, mirror: Capsule) -> Option<Self> {
        let [a, b] = [mirror.core.a, mirror.core.b].map(|end| end.as_dvec2());
        let ((tangent, length), offset) =
            ((b - a).normalize_and_length(), eye.position.as_dvec2() - a);
        let normal = tangent.perp() * tangent.perp_dot(offset).signum();
        let eye_local = DVec2::new(tangent.dot(offset), normal.dot(offset));
        let range = f64::from(eye.max_mirror_distance.unwrap_or(eye.range));
        let half_chord = (range * range - eye_local.y * eye_local.y).max(0.0).sqrt();
        let window = [(eye_local.x - half_chord).max(0.0), (eye_local.x + half_chord).min(length)];
        (eye_local.y > TOUCH_TOLERANCE.into() && window[0] < window[1]).then_some(Self {
            occluders,
            eye,
            mirror,
            tangent,
            normal,
            eye_local,
            window,
        })
    }

    /// Converts a world position to its distance along the mirror (x) and in front of it (y).
    #[inline]
    pub(super) fn to_local(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.mirror.core.a.as_dvec2();
        DVec2::new(self.tangent.dot(offset), self.normal.dot(offset))
    }

    /// Converts the mirror's local coordinates to a world position.
    #[inline]
    pub(super) fn to_world(&self, local: DVec2) -> Vec2 {
        (self.mirror.core.a.as_dvec2() + self.tangent * local.x + self.normal * local.y).as_vec2()
    }

    /// Returns the path to `point` by this mirror, if that is within range and cone. Obstacles are
    /// not checked; see `is_blocked`.
    #[inline]
    pub fn path_to(&self, point: Vec2) -> Option<LightPath> {
        let (from, to) = (self.eye_local, self.to_local(point));
        let fraction = from.y / (from.y + to.y);
        let bounce = DVec2::new(from.x + (to.x - from.x) * fraction, 0.0);
        if !(to.y > TOUCH_TOLERANCE.into()
            && self.window[0] < bounce.x
            && bounce.x < self.window[1])
        {
            return None;
        }
        let image = mirror_image(to);
        let start = if self.eye.max_mirror_distance.is_some() { bounce } else { from };
        let (distance_squared, image) =
            (image.distance_squared(start) as f32, self.to_world(image));
        (Eye::is_in_range(self.eye.range, distance_squared)
            && self.eye.is_in_cone(image - self.eye.position))
        .then(|| LightPath { distance_squared, image, bounce: Some(self.to_world(bounce)) })
    }

    /// Returns whether an obstacle lies on either leg of `path`, which must be this mirror's path
    /// to `point`.
    pub fn is_blocked(&self, path: &LightPath, point: Vec2) -> bool {
        let ends = [self.eye.position, point];
        let blocker = |leg| self.occluders.find_blocker_on_leg(leg, ends, Some(&self.mirror));
        path.bounce.is_none_or(|bounce| {
            ends.iter().any(|&end| blocker(Segment::new(end, bounce)).is_some())
        })
    }

    /// Returns a bounding box of everything that the eye can see in this mirror.
    pub fn bounds(&self) -> Rect {
        let eye_image = mirror_image(self.eye_local);
        let ends = self.window.map(|x| DVec2::new(x, 0.0));
        let [first, last] = ends.map(|end| (end - eye_image).normalize());
        let mirror_distance =
            ends.map(|end| end.distance(eye_image)).into_iter().fold(0.0, f64::max);
        let range = f64::from(self.eye.range)
            + self.eye.max_mirror_distance.map_or(0.0, |_| mirror_distance);
        // The far side is an arc, whose extremes are at its ends or along the world's axes.
        let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .map(|direction| DVec2::new(self.tangent.dot(direction), self.normal.dot(direction)));
        let is_between = |direction: &DVec2| {
            first.perp_dot(*direction) <= 0.0 && last.perp_dot(*direction) >= 0.0
        };
        let directions = axes.into_iter().filter(is_between).chain([first, last]);
        let extremes = directions.map(|direction| eye_image + direction * range).chain(ends);
        extremes
            .fold(Rect::EMPTY, |bounds, point| bounds.union_point(self.to_world(point)))
            .inflate(0.1)
    }
}

/// Returns the mirror image of a point that is given in a `MirrorView`'s local coordinates.
#[inline]
pub(super) fn mirror_image(local: DVec2) -> DVec2 {
    local.with_y(-local.y)
}

impl<'a> Occluders<'a> {
    /// Returns whether there is a mirror anywhere on the field, in view or not.
    pub fn has_mirrors(&self) -> bool {
        !self.scenery.mirrors.shapes().is_empty()
    }

    /// Returns the mirrors that `eye` may be looking into, in a deterministic order.
    pub fn mirror_views(self, eye: &Eye) -> impl Iterator<Item = MirrorView<'a>> + use<'a> {
        let (occluders, eye) = (self.for_eye(eye), *eye);
        let first_leg = eye.with_range(eye.max_mirror_distance.unwrap_or(eye.range));
        let nearby = self.has_mirrors().then(|| self.scenery.mirrors.within(first_leg.bounds()));
        let in_view =
            nearby.into_iter().flatten().filter(move |mirror| first_leg.may_overlap(mirror));
        in_view.filter_map(move |mirror| MirrorView::new(occluders, eye, mirror))
    }

    /// Returns a test of whether `eye` would see a point in a mirror placed along `mirror`.
    pub fn mirror_visibility_test(
        self,
        eye: &Eye,
        mirror: Segment,
    ) -> impl Fn(Vec2) -> bool + use<'a> {
        let view = MirrorView::new(self.for_eye(eye), *eye, Capsule::wall(mirror));
        move |point| {
            view.as_ref().is_some_and(|view| {
                view.path_to(point).is_some_and(|path| !view.is_blocked(&path, point))
            })
        }
    }

    /// Returns every unblocked path by which `eye` sees `point`, the direct one first.
    pub fn paths(self, eye: &Eye, point: Vec2) -> impl Iterator<Item = LightPath> + use<'a> {
        let direct = self.look(eye, point).is_ok().then(|| LightPath::direct(eye.position, point));
        direct.into_iter().chain(self.mirror_views(eye).filter_map(move |view| {
            view.path_to(point).filter(|path| !view.is_blocked(path, point))
        }))
    }

    /// Returns the shortest unblocked path by which `eye` sees `point`, or `None` if it does not
    /// see it.
    pub fn shortest_path(self, eye: &Eye, point: Vec2) -> Option<LightPath> {
        self.paths(eye, point).min_by_key(|path| path.distance_squared.to_bits())
    }

    /// Traces a shot from `eye` along the unit vector `direction`, within the eye's range. Returns
    /// the leg up to the first obstacle and, if that obstacle is a mirror, the reflected leg.
    pub fn trace_shot(self, eye: &Eye, direction: Vec2) -> (Segment, Option<Segment>) {
        let length = self.for_eye(eye).shot_length(
            eye.position,
            direction,
            eye.max_mirror_distance.unwrap_or(eye.range),
        );
        let reflected_leg = self.mirror_views(eye).find_map(|view| {
            let travel = view.to_local(eye.position + direction * length) - view.eye_local;
            let to = view.eye_local + travel * (view.eye_local.y / -travel.y);
            let hits_mirror = (travel.y + view.eye_local.y).abs() < f64::from(10.0 * SHOT_RADIUS);
            (hits_mirror && view.window[0] < to.x && to.x < view.window[1]).then(|| {
                let reflected_direction =
                    (view.tangent * travel.x - view.normal * travel.y).normalize().as_vec2();
                self.trace_reflected_shot(eye, view.to_world(to), reflected_direction)
            })
        });
        let end =
            reflected_leg.map_or(eye.position + direction * length.min(eye.range), |leg| leg.a);
        (Segment::new(eye.position, end), reflected_leg)
    }

    /// Returns the reflected leg of a shot from `eye`, which leaves a mirror at `bounce` along the
    /// unit vector `direction`. It ends at the next obstacle, or where the range runs out.
    pub fn trace_reflected_shot(self, eye: &Eye, bounce: Vec2, direction: Vec2) -> Segment {
        let remaining_range =
            eye.range - eye.max_mirror_distance.map_or(eye.position.distance(bounce), |_| 0.0);
        let path = Segment::new(bounce, bounce + direction * remaining_range.max(0.0));
        let nearby = self.for_eye(eye).static_obstacles.along(path, SHOT_RADIUS);
        let hit_distances = nearby
            .filter(|shape| shape.distance(bounce) > 10.0 * SHOT_RADIUS)
            .filter_map(|shape| shape.cast(bounce, direction, SHOT_RADIUS));
        Segment::new(bounce, bounce + direction * hit_distances.fold(path.length(), f32::min))
    }
}
