//! The exact outline of what is seen in a mirror.
//!
//! The scene is unfolded: everything behind the mirror is replaced by the image of everything in
//! front of it. One ordinary outline of that scene contains both legs of every ray. The part of the
//! outline beyond the mirror is then folded back.
//!
//! Where that outline runs along another mirror, that part of the mirror is lit, and is the window
//! for the next bounce. It is traced in the same way, from the image of the eye.

use std::{collections::VecDeque, f64::consts::PI};

use bevy::math::{DVec2, Vec2};

use super::{
    Eye, Occluders,
    line::TOUCH_TOLERANCE,
    mirror::MirrorView,
    outline,
    pane::{Pane, mirror_image},
};
use crate::geometry::{Capsule, Segment, angle};

/// The furthest that a side of a polygon may stray from the curve that it approximates, in world
/// units.
const MAX_SAG: f64 = 0.1;
/// The maximum length of a side at the far edge of a silvered eye's reflection. Its bands are not
/// circular, so they need closely spaced rays.
const MAX_SIDE_LENGTH: f64 = 20.0;

/// A corner of an outline that is within this distance of a mirror lies on it.
const ON_MIRROR_DISTANCE: f32 = 0.01;

/// One continuous beam of light that leaves a mirror, stored as its rays in order from one side to
/// the other.
#[derive(Clone, Debug)]
pub(crate) struct Reflection(pub Vec<Ray>);

/// One ray of a `Reflection`, from the mirror outward.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// Where the ray leaves the mirror.
    pub start: Vec2,
    /// Where the ray meets an obstacle or runs out of range.
    pub end: Vec2,
    /// The ray's direction, as a unit vector.
    pub direction: Vec2,
    /// How much of the eye's range is used up on reaching the mirror.
    pub range_used: f32,
}

impl Reflection {
    /// Returns the corners of the lit area, anticlockwise.
    pub fn polygon(&self) -> Vec<Vec2> {
        let [first, last] = [self.0[0], self.0[self.0.len() - 1]];
        let ends = self.0.iter().map(|ray| ray.end);
        let mut corners: Vec<_> =
            [first.start].into_iter().chain(ends).chain([last.start]).collect();
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, TOUCH_TOLERANCE));
        corners
    }

    /// Returns the part of the mirror that this beam leaves from.
    pub fn mirror_segment(&self) -> Segment {
        Segment::new(self.0[0].start, self.0[self.0.len() - 1].start)
    }
}

impl Occluders<'_> {
    /// Returns every area that `eye` sees in a mirror. The areas may overlap each other, and what
    /// the eye sees directly.
    pub fn reflections(self, eye: &Eye) -> Vec<Reflection> {
        self.reflections_where(eye, &|_| true)
    }

    /// Returns the areas that `eye` sees by any path that bounces off the mirror along `mirror`.
    pub fn reflections_by(self, eye: &Eye, mirror: Segment) -> Vec<Reflection> {
        self.reflections_where(eye, &|view| view.panes().any(|pane| pane.mirror.core == mirror))
    }

    /// Returns the areas that `eye` sees through each view that `is_wanted`.
    fn reflections_where(
        self,
        eye: &Eye,
        is_wanted: &dyn Fn(&MirrorView) -> bool,
    ) -> Vec<Reflection> {
        let (mut views, mut found) = (VecDeque::from(self.direct_mirror_views(eye)), Vec::new());
        while let Some(view) = views.pop_front() {
            let reflections = view.reflections();
            for next in view.onward_views() {
                let windows = lit_windows(&next.pane, &reflections).into_iter();
                let narrowed = |window| {
                    let mut view = next.clone();
                    view.pane.window = window;
                    view
                };
                views.extend(windows.map(narrowed));
            }
            if is_wanted(&view) {
                found.extend(reflections);
            }
        }
        found
    }
}

/// Returns the parts of `pane` that `beams` fall on, each as its start and end along the mirror.
fn lit_windows(pane: &Pane, beams: &[Reflection]) -> Vec<[f64; 2]> {
    let is_on_mirror = |ray: &Ray| pane.mirror.distance(ray.end) < ON_MIRROR_DISTANCE;
    let runs = beams.iter().flat_map(|beam| beam.0.split(|ray| !is_on_mirror(ray)));
    let windows = runs.filter_map(|run| {
        let [a, b] = [run.first()?, run.last()?].map(|ray| pane.to_local(ray.end).x);
        Some([a.min(b).max(pane.window[0]), a.max(b).min(pane.window[1])])
    });
    windows.filter(|[start, end]| end - start > ON_MIRROR_DISTANCE.into()).collect()
}

impl MirrorView<'_> {
    /// Returns the areas that the eye sees in this mirror. Unless the eye looks straight at it, all
    /// of its window must be lit.
    fn reflections(&self) -> Vec<Reflection> {
        let (shapes, mut reflections) = (self.unfold(), Vec::new());
        for narrowed_eye in self.narrowed_eyes() {
            let outline = outline::trace(&narrowed_eye, shapes.iter().copied());
            let horizon: Vec<_> =
                outline.iter().skip(1).map(|&corner| self.pane.to_local(corner)).collect();
            reflections
                .extend(runs_behind_mirror(&horizon).iter().filter_map(|run| self.fold(run)));
        }
        reflections
    }

    /// Returns an eye for each part of the mirror that is inside the cone, narrowed to just that
    /// part. There can be two, because a wide cone can contain both ends of a mirror and miss its
    /// middle.
    fn narrowed_eyes(&self) -> impl Iterator<Item = Eye> {
        // After the first bounce, the window already lies inside the cone.
        let image = Eye::circle(self.pane.to_field(self.pane.eye), self.eye.range);
        let eye = if self.earlier.is_empty() { self.eye } else { image };
        let [a, b] = self.pane.window_ends().map(|end| self.pane.to_field(end) - eye.position);
        let (first, width) = match angle::between(a, b) {
            width if width > 0.0 => (a, width),
            width => (b, -width),
        };
        let half_cone = eye.half_cone().map_or(f32::INFINITY, angle::bearing);
        let (start, range) = (angle::between(eye.forward(), first), self.eye.max_path_length());
        let wrap_offsets: &[f32] = if eye.sees_all_round() { &[0.0] } else { &[0.0, -360.0] };
        wrap_offsets.iter().filter_map(move |wrap_offset| {
            let (from, to) = (
                (start + wrap_offset).max(-half_cone),
                (start + wrap_offset + width).min(half_cone),
            );
            let facing = angle::bearing(eye.forward()) + (from + to) / 2.0;
            (from < to).then(|| Eye::new(eye.position, facing, to - from, range))
        })
    }

    /// Returns the unfolded scene: each obstacle in front of the mirror, and its image behind the
    /// mirror. After the first bounce the way to the window is known to be clear, so only the
    /// images are needed.
    fn unfold(&self) -> Vec<Capsule> {
        let is_direct = self.earlier.is_empty();
        let area =
            if is_direct { self.bounds().union_point(self.eye.position) } else { self.bounds() };
        let mut shapes = Vec::new();
        for shape in self
            .occluders
            .shadow_casters_within(area.inflate(0.1), self.eye.position)
            .filter(|shape| *shape != self.pane.mirror)
        {
            let [a, b] = [shape.core.a, shape.core.b].map(|end| self.pane.to_local(end));
            let mut add = |ends: [DVec2; 2], radius| {
                let copies = is_direct.then_some(ends).into_iter().chain([ends.map(mirror_image)]);
                shapes.extend(copies.map(|ends| {
                    let [a, b] = ends.map(|end| self.pane.to_field(end));
                    Capsule { core: Segment::new(a, b), radius }
                }))
            };
            if !shape.is_disc() {
                clip_to_front([a, b]).into_iter().for_each(|ends| add(ends, 0.0));
            } else if a.y >= 0.0 {
                // Any part of the disc that is behind the mirror lies inside the disc's image, so
                // it needs no clipping.
                add([a, a], shape.radius);
            } else {
                protruding_arc(a, shape.radius.into())
                    .windows(2)
                    .for_each(|side| add([side[0], side[1]], 0.0));
            }
        }
        shapes
    }

    /// Folds `run`, a part of the unfolded outline that lies behind the mirror, back into a
    /// reflection. `None` if the run is so shallow that it is only rounding error.
    fn fold(&self, run: &[DVec2]) -> Option<Reflection> {
        run.iter().find(|corner| corner.y < f64::from(-20.0 * TOUCH_TOLERANCE))?;
        let mut corners = vec![self.clamp_to_range(run[0])];
        run.windows(2).for_each(|side| self.append_corners(side[0], side[1], &mut corners));
        // Reflection turns anticlockwise into clockwise, so the corners are reversed.
        let rays = corners.into_iter().rev().map(|corner| {
            let (pane, bounce) = (&self.pane, self.pane.crossing_toward(corner));
            let (start, end) = (pane.to_field(bounce), pane.to_field(mirror_image(corner)));
            let eye_image = pane.to_field(mirror_image(pane.eye));
            Ray {
                start,
                end,
                direction: (end - eye_image).normalize_or_zero(),
                range_used: self.range_used(bounce) as f32,
            }
        });
        Some(Reflection(rays.collect()))
    }

    /// Returns how much of the eye's range is used up at the local point `bounce` on the mirror. A
    /// silvered eye's range counts from the first mirror.
    fn range_used(&self, bounce: DVec2) -> f64 {
        if self.eye.max_mirror_distance.is_none() {
            return bounce.distance(self.pane.eye);
        }
        let (mut point, mut length) = (self.pane.to_world(bounce), 0.0);
        for pane in self.earlier.iter().rev() {
            let before = pane.to_world(pane.crossing_toward(mirror_image(pane.to_local(point))));
            (point, length) = (before, length + before.distance(point));
        }
        length
    }

    /// Moves `image` towards the mirror, if necessary, until it is within the eye's range.
    fn clamp_to_range(&self, image: DVec2) -> DVec2 {
        let bounce = self.pane.crossing_toward(image);
        let range_left = (f64::from(self.eye.range) - self.range_used(bounce)).max(0.0);
        bounce + (image - bounce).clamp_length_max(range_left)
    }

    /// Appends the corners after `from`, up to and including `to`. For a silvered eye, the side is
    /// subdivided and clamped to the range.
    fn append_corners(&self, from: DVec2, to: DVec2, corners: &mut Vec<DVec2>) {
        let middle = from.midpoint(to);
        let [a, b, c] = [from, middle, to].map(|image| self.clamp_to_range(image));
        let sag = (c - a).normalize_or_zero().perp_dot(b - a).abs();
        let is_coarse = sag > MAX_SAG / 2.0 || a.distance(c) > MAX_SIDE_LENGTH;
        if self.eye.max_mirror_distance.is_some() && is_coarse && from.distance(to) > MAX_SAG {
            self.append_corners(from, middle, corners);
            self.append_corners(middle, to, corners);
        } else {
            corners.push(c);
        }
    }
}

/// Returns where the line between two local points, one on each side of the mirror, crosses the
/// mirror's line.
fn mirror_crossing(a: DVec2, b: DVec2) -> DVec2 {
    a.lerp(b, a.y / (a.y - b.y)).with_y(0.0)
}

/// Clips a wall, in local coordinates, to the part in front of the mirror. A wall that lies along
/// the mirror is kept whole. `None` if it is all behind.
fn clip_to_front([a, b]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
    match f64::from(TOUCH_TOLERANCE) {
        tolerance if low.y >= -tolerance => Some([low, high]),
        tolerance if high.y > tolerance => Some([mirror_crossing(low, high), high]),
        _ => None,
    }
}

/// Returns points along the arc of a disc that sticks out in front of the mirror, when its `centre`
/// is behind the mirror.
fn protruding_arc(centre: DVec2, radius: f64) -> Vec<DVec2> {
    if centre.y + radius <= 0.0 {
        return Vec::new();
    }
    let half_chord = (radius * radius - centre.y * centre.y).sqrt();
    let half_angle = angle::bearing(DVec2::new(-centre.y, half_chord).as_vec2());
    let steps = (f64::from(half_angle) * PI / 180.0 * (radius / MAX_SAG).sqrt()).ceil().max(2.0);
    let point = |step: u32| {
        let degrees = 90.0 + half_angle * (2.0 * step as f32 / steps as f32 - 1.0);
        centre + angle::direction(degrees).as_dvec2() * radius
    };
    (0..=steps as u32).map(point).collect()
}

/// Returns the runs of `horizon` that lie behind the mirror, each from where it crosses the mirror
/// to where it comes back.
fn runs_behind_mirror(horizon: &[DVec2]) -> Vec<Vec<DVec2>> {
    let mut runs: Vec<Vec<DVec2>> = Vec::new();
    let mut previous: Option<DVec2> = None;
    for &corner in horizon {
        let (was_behind, is_behind) = (previous.is_some_and(|point| point.y < 0.0), corner.y < 0.0);
        if is_behind && !was_behind {
            runs.push(Vec::new());
        }
        if let Some(run) = runs.last_mut() {
            run.extend(
                previous
                    .filter(|_| was_behind != is_behind)
                    .map(|point| mirror_crossing(point, corner)),
            );
            run.extend(is_behind.then_some(corner));
        }
        previous = Some(corner);
    }
    runs
}
