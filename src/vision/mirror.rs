//! Seeing by reflection. A point in front of a mirror has an image equally far behind it, and the
//! mirror acts as a window onto those images. Light bounces only once.

use bevy::math::{DVec2, Rect, Vec2};

use super::{
    Eye, Occluders,
    line::{SHOT_RADIUS, TOUCH},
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
pub(crate) struct Pane<'a> {
    pub(super) occluders: Occluders<'a>,
    pub(super) eye: Eye,
    pub(super) mirror: Capsule,
    /// The unit vector along the mirror.
    along: DVec2,
    /// The unit normal of the face that the eye looks at.
    out: DVec2,
    /// The eye's position in the mirror's local coordinates.
    pub(super) from: DVec2,
    /// The start and end of the part of the mirror that is in range, as distances along it.
    pub(super) window: [f64; 2],
}

impl<'a> Pane<'a> {
    /// Returns `None` if the mirror is out of range, or is seen edge-on.
    pub(super) fn new(occluders: Occluders<'a>, eye: Eye, mirror: Capsule) -> Option<Self> {
        let [a, b] = [mirror.core.a, mirror.core.b].map(|end| end.as_dvec2());
        let ((along, length), offset) = ((b - a).normalize_and_length(), eye.at.as_dvec2() - a);
        let out = along.perp() * along.perp_dot(offset).signum();
        let from = DVec2::new(along.dot(offset), out.dot(offset));
        let range = f64::from(eye.max_mirror_distance.unwrap_or(eye.range));
        let half_chord = (range * range - from.y * from.y).max(0.0).sqrt();
        let window = [(from.x - half_chord).max(0.0), (from.x + half_chord).min(length)];
        (from.y > TOUCH.into() && window[0] < window[1]).then_some(Self {
            occluders,
            eye,
            mirror,
            along,
            out,
            from,
            window,
        })
    }

    /// Converts a world position to its distance along the mirror (x) and in front of it (y).
    #[inline]
    pub(super) fn local(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.mirror.core.a.as_dvec2();
        DVec2::new(self.along.dot(offset), self.out.dot(offset))
    }

    /// Converts the mirror's local coordinates to a world position.
    #[inline]
    pub(super) fn field(&self, local: DVec2) -> Vec2 {
        (self.mirror.core.a.as_dvec2() + self.along * local.x + self.out * local.y).as_vec2()
    }

    /// Returns the path to `point` by this mirror, if that is within range and cone. Obstacles are
    /// not checked; see `is_blocked`.
    #[inline]
    pub fn path(&self, point: Vec2) -> Option<LightPath> {
        let (from, to) = (self.from, self.local(point));
        let share = from.y / (from.y + to.y);
        let bounce = DVec2::new(from.x + (to.x - from.x) * share, 0.0);
        if !(to.y > TOUCH.into() && self.window[0] < bounce.x && bounce.x < self.window[1]) {
            return None;
        }
        let image = flip(to);
        let start = if self.eye.max_mirror_distance.is_some() { bounce } else { from };
        let (distance_squared, image) = (image.distance_squared(start) as f32, self.field(image));
        (Eye::reaches(self.eye.range, distance_squared) && self.eye.faces(image - self.eye.at))
            .then(|| LightPath { distance_squared, image, bounce: Some(self.field(bounce)) })
    }

    /// Returns whether an obstacle lies on either leg of `path`, which must be this mirror's path
    /// to `point`.
    pub fn is_blocked(&self, path: &LightPath, point: Vec2) -> bool {
        let ends = [self.eye.at, point];
        let blocker = |leg| self.occluders.blocker_on(leg, ends, Some(&self.mirror));
        path.bounce.is_none_or(|bounce| {
            ends.iter().any(|&end| blocker(Segment::new(end, bounce)).is_some())
        })
    }

    /// Returns a bounding box of everything that the eye can see in this mirror.
    pub fn bounds(&self) -> Rect {
        let source = flip(self.from);
        let ends = self.window.map(|x| DVec2::new(x, 0.0));
        let [first, last] = ends.map(|end| (end - source).normalize());
        let spent = ends.map(|end| end.distance(source)).into_iter().fold(0.0, f64::max);
        let range = f64::from(self.eye.range) + self.eye.max_mirror_distance.map_or(0.0, |_| spent);
        // The far side is an arc, whose extremes are at its ends or along the world's axes.
        let compass = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .map(|way| DVec2::new(self.along.dot(way), self.out.dot(way)));
        let is_between = |way: &DVec2| first.perp_dot(*way) <= 0.0 && last.perp_dot(*way) >= 0.0;
        let ways = compass.into_iter().filter(is_between).chain([first, last]);
        let extremes = ways.map(|way| source + way * range).chain(ends);
        extremes.fold(Rect::EMPTY, |all, point| all.union_point(self.field(point))).inflate(0.1)
    }
}

/// Returns the mirror image of a point that is given in a `MirrorView`'s local coordinates.
#[inline]
pub(super) fn flip(local: DVec2) -> DVec2 {
    local.with_y(-local.y)
}

impl<'a> Occluders<'a> {
    pub fn has_mirrors(&self) -> bool {
        !self.scenery.mirrors.shapes().is_empty()
    }

    /// Returns the mirrors that `eye` may be looking into, in a deterministic order.
    pub fn panes(self, eye: &Eye) -> impl Iterator<Item = Pane<'a>> + use<'a> {
        let (occluders, eye) = (self.of(eye), *eye);
        let first_leg = eye.with_range(eye.max_mirror_distance.unwrap_or(eye.range));
        let near = self.has_mirrors().then(|| self.scenery.mirrors.within(first_leg.bounds()));
        let in_view = near.into_iter().flatten().filter(move |it| first_leg.may_cover(it));
        in_view.filter_map(move |mirror| Pane::new(occluders, eye, mirror))
    }

    /// Returns a test of whether `eye` would see a point in a mirror placed along `mirror`.
    pub fn shown_in(self, eye: &Eye, mirror: Segment) -> impl Fn(Vec2) -> bool + use<'a> {
        let pane = Pane::new(self.of(eye), *eye, Capsule::wall(mirror));
        move |point| {
            pane.as_ref()
                .is_some_and(|pane| pane.path(point).is_some_and(|it| !pane.is_blocked(&it, point)))
        }
    }

    /// Returns every unblocked path by which `eye` sees `point`, the direct one first.
    pub fn paths(self, eye: &Eye, point: Vec2) -> impl Iterator<Item = LightPath> + use<'a> {
        let direct = self.look(eye, point).is_ok().then(|| LightPath::direct(eye.at, point));
        direct.into_iter().chain(
            self.panes(eye).filter_map(move |pane| {
                pane.path(point).filter(|path| !pane.is_blocked(path, point))
            }),
        )
    }

    /// Returns the shortest unblocked path by which `eye` sees `point`, or `None` if it does not
    /// see it.
    pub fn shortest_path(self, eye: &Eye, point: Vec2) -> Option<LightPath> {
        self.paths(eye, point).min_by_key(|path| path.distance_squared.to_bits())
    }

    /// Traces a shot from `eye` along the unit vector `ahead`, within the eye's range. Returns the
    /// leg up to the first obstacle and, if that obstacle is a mirror, the reflected leg.
    pub fn shot(self, eye: &Eye, ahead: Vec2) -> (Segment, Option<Segment>) {
        let length =
            self.of(eye).shot_length(eye.at, ahead, eye.max_mirror_distance.unwrap_or(eye.range));
        let rebound = self.panes(eye).find_map(|pane| {
            let way = pane.local(eye.at + ahead * length) - pane.from;
            let to = pane.from + way * (pane.from.y / -way.y);
            let has_met = (way.y + pane.from.y).abs() < f64::from(10.0 * SHOT_RADIUS);
            (has_met && pane.window[0] < to.x && to.x < pane.window[1]).then(|| {
                let onward = (pane.along * way.x - pane.out * way.y).normalize().as_vec2();
                self.rebound(eye, pane.field(to), onward)
            })
        });
        let end = rebound.map_or(eye.at + ahead * length.min(eye.range), |leg| leg.a);
        (Segment::new(eye.at, end), rebound)
    }

    /// Returns the reflected leg of a shot from `eye`, which leaves a mirror at `bounce` along the
    /// unit vector `ahead`. It ends at the next obstacle, or where the range runs out.
    pub fn rebound(self, eye: &Eye, bounce: Vec2, ahead: Vec2) -> Segment {
        let left = eye.range - eye.max_mirror_distance.map_or(eye.at.distance(bounce), |_| 0.0);
        let path = Segment::new(bounce, bounce + ahead * left.max(0.0));
        let in_the_way = self.of(eye).fixed.along(path, SHOT_RADIUS);
        let stops = in_the_way
            .filter(|shape| shape.distance(bounce) > 10.0 * SHOT_RADIUS)
            .filter_map(|shape| shape.cast(bounce, ahead, SHOT_RADIUS));
        Segment::new(bounce, bounce + ahead * stops.fold(path.length(), f32::min))
    }
}
