//! The exact outline of what is seen in a mirror.
//!
//! The scene is unfolded: everything behind the mirror is replaced by the image of everything in
//! front of it. One ordinary outline of that scene contains both legs of every ray. The part of the
//! outline beyond the mirror is then folded back.

use std::f64::consts::PI;

use bevy::math::{DVec2, Vec2};

use super::{
    Eye, Occluders,
    line::TOUCH_TOLERANCE,
    mirror::{MirrorView, mirror_image},
    outline,
};
use crate::geometry::{Capsule, Segment, angle};

/// The furthest that a side of a polygon may stray from the curve that it approximates, in world
/// units.
const MAX_SAG: f64 = 0.1;
/// The maximum length of a side at the far edge of a silvered eye's reflection. Its bands are not
/// circular, so they need closely spaced rays.
const MAX_SIDE_LENGTH: f64 = 20.0;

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
    /// How much of the eye's range is used up on reaching the mirror. It is 0 for a silvered eye.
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
        self.mirror_views(eye).flat_map(|view| view.reflections()).collect()
    }

    /// Returns the areas that `eye` would see in a mirror placed along `mirror`.
    pub fn reflections_in(self, eye: &Eye, mirror: Segment) -> Vec<Reflection> {
        MirrorView::new(self.for_eye(eye), *eye, Capsule::wall(mirror))
            .map_or(Vec::new(), |view| view.reflections())
    }
}

impl MirrorView<'_> {
    /// Returns the areas that the eye sees in this mirror.
    fn reflections(&self) -> Vec<Reflection> {
        let (shapes, mut reflections) = (self.unfold(), Vec::new());
        for narrowed_eye in self.narrowed_eyes() {
            let outline = outline::trace(&narrowed_eye, shapes.iter().copied());
            let horizon: Vec<_> =
                outline.iter().skip(1).map(|&corner| self.to_local(corner)).collect();
            reflections
                .extend(runs_behind_mirror(&horizon).iter().filter_map(|run| self.fold(run)));
        }
        reflections
    }

    /// Returns an eye for each part of the mirror that is inside the cone, narrowed to just that
    /// part. There can be two, because a wide cone can contain both ends of a mirror and miss its
    /// middle.
    fn narrowed_eyes(&self) -> impl Iterator<Item = Eye> {
        let eye = self.eye;
        let [a, b] = self.window.map(|x| self.to_world(DVec2::new(x, 0.0)) - eye.position);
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
    /// mirror.
    fn unfold(&self) -> Vec<Capsule> {
        let area = self.bounds().union_point(self.eye.position).inflate(0.1);
        let mut shapes = Vec::new();
        for shape in self
            .occluders
            .shadow_casters_within(area, self.eye.position)
            .filter(|shape| *shape != self.mirror)
        {
            let [a, b] = [shape.core.a, shape.core.b].map(|end| self.to_local(end));
            let mut add = |ends: [DVec2; 2], radius| {
                shapes.extend([ends, ends.map(mirror_image)].map(|ends| {
                    let [a, b] = ends.map(|end| self.to_world(end));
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
            let (bounce, eye_image) =
                (self.bounce_point(corner), self.to_world(mirror_image(self.eye_local)));
            let range_used = if self.eye.max_mirror_distance.is_some() {
                0.0
            } else {
                bounce.distance(self.eye_local)
            };
            let (start, end) = (self.to_world(bounce), self.to_world(mirror_image(corner)));
            Ray {
                start,
                end,
                direction: (end - eye_image).normalize_or_zero(),
                range_used: range_used as f32,
            }
        });
        Some(Reflection(rays.collect()))
    }

    /// Returns where the line from the eye to `image` meets the mirror, in local coordinates.
    fn bounce_point(&self, image: DVec2) -> DVec2 {
        self.eye_local.lerp(image, self.eye_local.y / (self.eye_local.y - image.y))
    }

    /// Moves `image` towards the eye, if necessary, until it is within the eye's range of its
    /// bounce point.
    fn clamp_to_range(&self, image: DVec2) -> DVec2 {
        let bounce = self.bounce_point(image);
        bounce + (image - bounce).clamp_length_max(self.eye.range.into())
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
