//! The exact outline of what is seen in a mirror.
//!
//! The scene is unfolded: all that is behind the mirror gives way to the image of all that is before
//! it. One plain outline of that holds both legs of every ray. Its part beyond the mirror is then
//! folded back.

use std::f64::consts::PI;

use bevy::math::{DVec2, Vec2};

use super::{
    Eye, Occluders,
    line::TOUCH,
    mirror::{Pane, flip},
    outline,
};
use crate::geometry::{Capsule, Segment, angle};

/// Units that a side may stray from the curve that it stands for.
const MAX_SAG: f64 = 0.1;
/// The longest far side of a silvered eye's reflection, whose bands are no circles.
const LONGEST_SIDE: f64 = 20.0;

/// An unbroken sheaf of light that leaves a mirror, as its rays from one side to the other.
#[derive(Clone, Debug)]
pub(crate) struct Reflection(pub Vec<Ray>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// On the mirror.
    pub foot: Vec2,
    pub end: Vec2,
    /// A unit vector.
    pub ahead: Vec2,
    /// What the eye has used of its range at the foot.
    pub spent: f32,
}

impl Reflection {
    /// Its corners, anticlockwise.
    pub fn polygon(&self) -> Vec<Vec2> {
        let [first, last] = [self.0[0], self.0[self.0.len() - 1]];
        let ends = self.0.iter().map(|ray| ray.end);
        let mut corners: Vec<_> = [first.foot].into_iter().chain(ends).chain([last.foot]).collect();
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, TOUCH));
        corners
    }

    /// The stretch of the mirror that it leaves.
    pub fn glint(&self) -> Segment {
        Segment::new(self.0[0].foot, self.0[self.0.len() - 1].foot)
    }
}

impl Occluders<'_> {
    /// All that `eye` sees in mirrors. They may overlap each other, and what it sees directly.
    pub fn reflections(self, eye: &Eye) -> Vec<Reflection> {
        self.panes(eye).flat_map(|pane| pane.reflections()).collect()
    }

    /// What it would see in a mirror that is not there yet.
    pub fn reflections_in(self, eye: &Eye, mirror: Segment) -> Vec<Reflection> {
        Pane::new(self.of(eye), *eye, Capsule::wall(mirror))
            .map_or(Vec::new(), |pane| pane.reflections())
    }
}

impl Pane<'_> {
    fn reflections(&self) -> Vec<Reflection> {
        let (shapes, mut reflections) = (self.unfold(), Vec::new());
        for slit in self.slits() {
            let outline = outline::trace(&slit, shapes.iter().copied());
            let horizon: Vec<_> = outline.iter().skip(1).map(|&at| self.local(at)).collect();
            reflections.extend(runs_beyond(&horizon).iter().filter_map(|run| self.fold(run)));
        }
        reflections
    }

    /// Eyes that look just through the part of the mirror that is in the cone. A wide cone can
    /// hold both ends of a mirror and miss its middle.
    fn slits(&self) -> impl Iterator<Item = Eye> {
        let eye = self.eye;
        let [a, b] = self.window.map(|x| self.field(DVec2::new(x, 0.0)) - eye.at);
        let (first, width) = match angle::between(a, b) {
            width if width > 0.0 => (a, width),
            width => (b, -width),
        };
        let half = eye.half().map_or(f32::INFINITY, angle::bearing);
        let (start, range) = (angle::between(eye.ahead(), first), self.longest_path());
        let turns: &[f32] = if eye.sees_all_round() { &[0.0] } else { &[0.0, -360.0] };
        turns.iter().filter_map(move |turn| {
            let (from, to) = ((start + turn).max(-half), (start + turn + width).min(half));
            let facing = angle::bearing(eye.ahead()) + (from + to) / 2.0;
            (from < to).then(|| Eye::new(eye.at, facing, to - from, range))
        })
    }

    fn longest_path(&self) -> f32 {
        self.eye.range + self.eye.max_mirror_distance.unwrap_or(0.0)
    }

    /// What lies before the mirror, and its image.
    fn unfold(&self) -> Vec<Capsule> {
        let area = self.bounds().union_point(self.eye.at).inflate(0.1);
        let mut shapes = Vec::new();
        for shape in
            self.occluders.shadows_within(area, self.eye.at).filter(|it| *it != self.mirror)
        {
            let [a, b] = [shape.core.a, shape.core.b].map(|end| self.local(end));
            let mut add = |ends: [DVec2; 2], radius| {
                shapes.extend([ends, ends.map(flip)].map(|ends| {
                    let [a, b] = ends.map(|end| self.field(end));
                    Capsule { core: Segment::new(a, b), radius }
                }))
            };
            if !shape.is_disc() {
                part_before([a, b]).into_iter().for_each(|ends| add(ends, 0.0));
            } else if a.y >= 0.0 {
                // What it has behind the mirror lies inside its image.
                add([a, a], shape.radius);
            } else {
                cap(a, shape.radius.into()).windows(2).for_each(|it| add([it[0], it[1]], 0.0));
            }
        }
        shapes
    }

    /// `run` is a stretch of the unfolded horizon. None if it is only rounding error.
    fn fold(&self, run: &[DVec2]) -> Option<Reflection> {
        run.iter().find(|corner| corner.y < f64::from(-20.0 * TOUCH))?;
        let mut corners = vec![self.cut_to_range(run[0])];
        run.windows(2).for_each(|side| self.follow(side[0], side[1], &mut corners));
        // A mirror turns anticlockwise into clockwise.
        let rays = corners.into_iter().rev().map(|corner| {
            let (foot, source) = (self.foot(corner), self.field(flip(self.from)));
            let spent =
                if self.eye.max_mirror_distance.is_some() { 0.0 } else { foot.distance(self.from) };
            let (foot, end) = (self.field(foot), self.field(flip(corner)));
            Ray { foot, end, ahead: (end - source).normalize_or_zero(), spent: spent as f32 }
        });
        Some(Reflection(rays.collect()))
    }

    /// Where the line from the eye to an `image` meets the mirror.
    fn foot(&self, image: DVec2) -> DVec2 {
        self.from.lerp(image, self.from.y / (self.from.y - image.y))
    }

    fn cut_to_range(&self, image: DVec2) -> DVec2 {
        let foot = self.foot(image);
        foot + (image - foot).clamp_length_max(self.eye.range.into())
    }

    /// Appends the corners after `from`, up to and including `to`, cut to a silvered eye's range.
    fn follow(&self, from: DVec2, to: DVec2, corners: &mut Vec<DVec2>) {
        let middle = from.midpoint(to);
        let [a, b, c] = [from, middle, to].map(|image| self.cut_to_range(image));
        let sag = (c - a).normalize_or_zero().perp_dot(b - a).abs();
        let is_coarse = sag > MAX_SAG / 2.0 || a.distance(c) > LONGEST_SIDE;
        if self.eye.max_mirror_distance.is_some() && is_coarse && from.distance(to) > MAX_SAG {
            self.follow(from, middle, corners);
            self.follow(middle, to, corners);
        } else {
            corners.push(c);
        }
    }
}

/// Where the line between two points, one on each side, meets the mirror's.
fn crossing(a: DVec2, b: DVec2) -> DVec2 {
    a.lerp(b, a.y / (a.y - b.y)).with_y(0.0)
}

/// The part of a wall that is before the mirror. One that lies along it is kept whole.
fn part_before([a, b]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
    match f64::from(TOUCH) {
        touch if low.y >= -touch => Some([low, high]),
        touch if high.y > touch => Some([crossing(low, high), high]),
        _ => None,
    }
}

/// Points along the part before the mirror of a disc whose `centre` is behind it.
fn cap(centre: DVec2, radius: f64) -> Vec<DVec2> {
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

/// The stretches of `horizon` that lie behind the mirror, each from where it crosses to where it
/// comes back.
fn runs_beyond(horizon: &[DVec2]) -> Vec<Vec<DVec2>> {
    let mut runs: Vec<Vec<DVec2>> = Vec::new();
    let mut before: Option<DVec2> = None;
    for &corner in horizon {
        let (was_beyond, is_beyond) = (before.is_some_and(|it| it.y < 0.0), corner.y < 0.0);
        if is_beyond && !was_beyond {
            runs.push(Vec::new());
        }
        if let Some(run) = runs.last_mut() {
            run.extend(before.filter(|_| was_beyond != is_beyond).map(|it| crossing(it, corner)));
            run.extend(is_beyond.then_some(corner));
        }
        before = Some(corner);
    }
    runs
}
