//! Traces a shot in one direction, off any mirrors, until it is stopped or runs out of range.

use bevy::math::Vec2;

use super::{
    Bounces, Eye, Occluders,
    line::SHOT_RADIUS,
    pane::{Pane, mirror_image},
};
use crate::geometry::Segment;

/// A shot that stops within this distance of a mirror has hit it.
const CONTACT_DISTANCE: f32 = 10.0 * SHOT_RADIUS;

/// Where a shot goes, from the eye that fires it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    pub bounces: Bounces,
    /// Where the shot stops.
    pub end: Vec2,
}

impl Occluders<'_> {
    /// Traces a shot from `eye` along the unit vector `direction`.
    pub fn trace_shot(self, eye: &Eye, direction: Vec2) -> Shot {
        self.continue_shot(eye, Bounces::default(), direction)
    }

    /// Traces the rest of a shot from `eye`, which has already made `bounces` and leaves the last
    /// of them along the unit vector `direction`. It passes through bodies and smoke.
    pub fn continue_shot(self, eye: &Eye, mut bounces: Bounces, mut direction: Vec2) -> Shot {
        loop {
            let from = bounces.last_or(eye.position);
            let range_left = (eye.range - eye.range_used_by(&bounces)).max(0.0);
            let reach =
                eye.max_mirror_distance.filter(|_| bounces.is_empty()).unwrap_or(range_left);
            let path = Segment::new(from, from + direction * reach);
            let nearby = self.for_eye(eye).static_obstacles.along(path, SHOT_RADIUS);
            let length = nearby
                .filter(|shape| bounces.is_empty() || shape.distance(from) > CONTACT_DISTANCE)
                .filter_map(|shape| shape.cast(from, direction, SHOT_RADIUS))
                .fold(reach, f32::min);

            let can_bounce = bounces.len() < self.max_bounces(eye);
            match self.rebound(from, from + direction * length, reach).filter(|_| can_bounce) {
                Some((bounce, onward)) => {
                    bounces.push(bounce);
                    direction = onward;
                }
                None => return Shot { bounces, end: from + direction * length.min(range_left) },
            }
        }
    }

    /// If a shot from `from` that stops at `stop` has hit a mirror within `reach`, returns where it
    /// bounces, and the unit vector along which it leaves.
    fn rebound(self, from: Vec2, stop: Vec2, reach: f32) -> Option<(Vec2, Vec2)> {
        self.scenery.mirrors.around(stop, CONTACT_DISTANCE).find_map(|&mirror| {
            let pane = Pane::new(mirror, from.into(), reach)?;
            let stop = pane.to_local(stop);
            let bounce = pane.crossing_toward(stop);
            let has_hit = stop.y.abs() < CONTACT_DISTANCE.into()
                && pane.eye.y > CONTACT_DISTANCE.into()
                && pane.window[0] < bounce.x
                && bounce.x < pane.window[1];
            let onward = pane.to_world_direction(mirror_image(stop - pane.eye));
            has_hit.then(|| (pane.to_field(bounce), onward.normalize().as_vec2()))
        })
    }
}

impl Eye {
    /// Returns how much of this eye's range a path has used when it reaches the last of `bounces`.
    fn range_used_by(&self, bounces: &Bounces) -> f32 {
        let first = bounces.first().filter(|_| self.max_mirror_distance.is_none());
        let first_leg = first.map_or(0.0, |first| first.distance(self.position));
        first_leg + Segment::polyline(bounces).map(Segment::length).sum::<f32>()
    }
}
