//! Seeing by reflection. A point in front of a mirror has an image equally far behind it, and the
//! mirror acts as a window onto those images. Where light may bounce again, each further mirror is
//! a window onto the images of the images.

use std::borrow::Cow;

use bevy::math::{DVec2, Rect, Vec2};

use super::{
    Eye, LightPath, MAX_BOUNCES, Occluders, line,
    pane::{Pane, mirror_image},
};
use crate::geometry::{Capsule, Segment};

/// One mirror as one eye sees it, either directly or by way of other mirrors.
#[derive(Clone)]
pub(crate) struct MirrorView<'a> {
    /// What may block the line of sight, on any of its legs.
    pub(super) occluders: Occluders<'a>,
    /// The real eye, not one of its images.
    pub(super) eye: Eye,
    /// The mirrors that the light has met before this one, in order from the eye.
    pub(super) earlier: Vec<Pane>,
    /// The last mirror that the light meets.
    pub(super) pane: Pane,
}

impl<'a> MirrorView<'a> {
    /// Returns the direct view of `mirror`, or `None` if it is out of range or is seen edge-on.
    fn new(occluders: Occluders<'a>, eye: Eye, mirror: Capsule) -> Option<Self> {
        let range = eye.max_mirror_distance.unwrap_or(eye.range);
        let pane = Pane::new(mirror, eye.position.into(), range)?;
        Some(Self { occluders, eye, earlier: Vec::new(), pane })
    }

    /// Returns the views of the mirrors that may be seen in this one, if light can bounce again.
    pub(super) fn onward_views(&self) -> Vec<Self> {
        if self.earlier.len() + 1 >= self.occluders.max_bounces(&self.eye) || self.is_walled_off() {
            return Vec::new();
        }
        let nearby = self.occluders.scenery.mirrors.within(self.bounds());
        let panes =
            nearby.filter_map(|mirror| self.pane.onward(mirror, self.eye.max_path_length()));
        let earlier = || self.panes().copied().collect();
        panes.map(|pane| Self { earlier: earlier(), pane, ..*self }).collect()
    }

    /// Appends this view to `views`, followed by every view that leads on from it.
    fn append_with_onward_views(self, views: &mut Vec<Self>) {
        let onward = self.onward_views();
        views.push(self);
        onward.into_iter().rev().for_each(|view| view.append_with_onward_views(views));
    }

    /// Returns each mirror that the light meets, in order from the eye.
    pub(super) fn panes(&self) -> impl DoubleEndedIterator<Item = &Pane> {
        self.earlier.iter().chain([&self.pane])
    }

    /// Returns whether a single obstacle keeps all the light from this mirror. Obstacles are
    /// convex, so one that touches both edges of a beam blocks all of it. Without this test, rows
    /// of mirrors that hide each other would multiply the views.
    fn is_walled_off(&self) -> bool {
        let previous = self.earlier.last();
        let [left, right] = self.pane.window_ends().map(|end| {
            let end = self.pane.to_world(end);
            let start = previous.map_or(self.eye.position, |pane| {
                pane.to_field(pane.crossing_toward(mirror_image(pane.to_local(end))))
            });
            Segment::new(start, end.as_vec2())
        });
        let is_own_mirror = |shape: &Capsule| {
            *shape == self.pane.mirror || previous.is_some_and(|pane| *shape == pane.mirror)
        };
        self.occluders.static_obstacles.along(left, 0.0).any(|shape| {
            !is_own_mirror(shape)
                && [left, right].iter().all(|edge| line::touches(edge.a, edge.b, shape))
        })
    }

    /// Returns the path to `point` by these mirrors, if that is within range and cone. Obstacles
    /// are not checked; see `is_blocked`.
    #[inline]
    pub fn path_to(&self, point: Vec2) -> Option<LightPath> {
        // Follow the light backward, from the point to the eye.
        let (mut bounce, mut image) = (point.as_dvec2(), point.as_dvec2());
        let mut backward = [Vec2::ZERO; MAX_BOUNCES];
        for (pane, found) in self.panes().rev().zip(&mut backward) {
            (bounce, image) = (pane.bounce_toward(bounce)?, pane.reflect(image));
            *found = bounce.as_vec2();
        }

        let is_silvered = self.eye.max_mirror_distance.is_some();
        let start = if is_silvered { bounce } else { self.eye.position.into() };
        let (distance_squared, image) = (image.distance_squared(start) as f32, image.as_vec2());
        let is_seen = Eye::is_in_range(self.eye.range, distance_squared)
            && self.eye.is_in_cone(image - self.eye.position);
        let bounces = backward[..=self.earlier.len()].iter().rev().copied();
        is_seen.then(|| LightPath { distance_squared, image, bounces: bounces.collect() })
    }

    /// Returns whether an obstacle lies on any leg of `path`, which must be this view's path to
    /// `point`.
    pub fn is_blocked(&self, path: &LightPath, point: Vec2) -> bool {
        let ends = [self.eye.position, point];
        let is_leg_blocked = |from, to, mirrors: &[Capsule]| {
            self.occluders.find_blocker_on_leg(Segment::new(from, to), ends, mirrors).is_some()
        };
        let (mut from, mut previous) = (self.eye.position, None);
        for (pane, &bounce) in self.panes().zip(path.bounces.iter()) {
            if is_leg_blocked(from, bounce, &[pane.mirror, previous.unwrap_or(pane.mirror)]) {
                return true;
            }
            (from, previous) = (bounce, Some(pane.mirror));
        }
        is_leg_blocked(point, from, &[self.pane.mirror])
    }

    /// Returns a bounding box of everything that the eye can see in this mirror.
    pub fn bounds(&self) -> Rect {
        let (eye_image, ends) = (mirror_image(self.pane.eye), self.pane.window_ends());
        let [first, last] = ends.map(|end| (end - eye_image).normalize());
        let first_pane = self.earlier.first().unwrap_or(&self.pane);
        let [near, far] = first_pane.window_ends().map(|end| end.distance(first_pane.eye));
        let range =
            f64::from(self.eye.range) + self.eye.max_mirror_distance.map_or(0.0, |_| near.max(far));

        // The far side is an arc, whose extremes are at its ends or along the world's axes.
        let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .map(|direction| self.pane.to_local_direction(direction));
        let is_between = |direction: &DVec2| {
            first.perp_dot(*direction) <= 0.0 && last.perp_dot(*direction) >= 0.0
        };
        let directions = axes.into_iter().filter(is_between).chain([first, last]);
        let extremes = directions.map(|direction| eye_image + direction * range).chain(ends);
        extremes
            .fold(Rect::EMPTY, |bounds, point| bounds.union_point(self.pane.to_field(point)))
            .inflate(0.1)
    }
}

impl<'a> Occluders<'a> {
    /// Returns whether there is a mirror anywhere on the field, in view or not.
    pub fn has_mirrors(&self) -> bool {
        !self.scenery.mirrors.shapes().is_empty()
    }

    /// Returns how many times the light of `eye` can bounce.
    pub(super) fn max_bounces(&self, eye: &Eye) -> usize {
        eye.max_bounces.unwrap_or(self.scenery.max_bounces).into()
    }

    /// Returns the mirrors that `eye` may be looking straight into, in a deterministic order.
    pub(super) fn direct_mirror_views(self, eye: &Eye) -> Vec<MirrorView<'a>> {
        let (occluders, eye) = (self.for_eye(eye), *eye);
        let first_leg = eye.with_range(eye.max_mirror_distance.unwrap_or(eye.range));
        let nearby = match self.shadow_map {
            Some(map) => Cow::Borrowed(&map.mirrors[..]),
            None => self.scenery.mirrors.within(first_leg.bounds()).collect(),
        };
        let mut views = Vec::new();
        for &mirror in nearby.iter().filter(|mirror| first_leg.may_overlap(mirror)) {
            views.extend(MirrorView::new(occluders, eye, mirror));
        }
        views
    }

    /// Returns a view for each sequence of mirrors by which `eye` may see, in a deterministic
    /// order.
    #[inline]
    pub fn mirror_views(self, eye: &Eye) -> Vec<MirrorView<'a>> {
        if !self.has_mirrors() {
            return Vec::new();
        }
        let direct = self.direct_mirror_views(eye);
        if self.max_bounces(eye) <= 1 {
            return direct;
        }
        let mut views = Vec::new();
        direct.into_iter().for_each(|view| view.append_with_onward_views(&mut views));
        views
    }

    /// Returns a test of whether `eye` would see a point by one bounce off a mirror placed along
    /// `mirror`.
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
}
