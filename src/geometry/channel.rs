//! A band of even width along a smooth line, which is how a river is drawn.

use bevy::math::{
    Vec2,
    cubic_splines::{CubicCardinalSpline, CubicGenerator},
};

use super::Area;

/// Straight stretches that stand for the curve between two points.
const STEPS: usize = 8;

/// The cosine of the most that a bank turns at one corner.
const SHARPEST: f32 = 0.9;

pub struct Channel {
    /// Points along its middle, each with the unit vector downstream.
    samples: Vec<(Vec2, Vec2)>,
    width: f32,
}

impl Channel {
    /// Through each of `points`. None if there are fewer than two.
    pub fn new(points: &[Vec2], width: f32) -> Option<Self> {
        let curve = CubicCardinalSpline::new_catmull_rom(points.iter().copied()).to_curve().ok()?;
        let steps = (points.len() - 1) * STEPS;
        let ways = curve.iter_velocities(steps).map(Vec2::normalize_or_zero);
        Some(Self { samples: curve.iter_positions(steps).zip(ways).collect(), width })
    }

    /// An end on the edge of a field of `size` runs on past it, so that it leaves no dry corner.
    pub fn running_off(mut self, size: Vec2) -> Self {
        let is_at_edge = |at: Vec2| at.min(size - at).min_element() <= 0.0;
        let (first, last) = (self.samples[0], self.samples[self.samples.len() - 1]);
        if is_at_edge(first.0) {
            self.samples.insert(0, (first.0 - first.1 * self.width, first.1));
        }
        if is_at_edge(last.0) {
            self.samples.push((last.0 + last.1 * self.width, last.1));
        }
        self
    }

    /// The middle of the curve after the point `index`, and the way downstream there.
    pub fn halfway(&self, index: usize) -> Option<(Vec2, Vec2)> {
        self.samples.get(index * STEPS + STEPS / 2).copied()
    }

    /// Down one bank and up the other. Inside a tight bend it overlaps itself, which an area allows.
    pub fn area(&self) -> Area {
        let mut samples = vec![self.samples[0]];
        self.samples[1..].iter().for_each(|&next| push_rounded(&mut samples, next));
        let bank = |side: f32| {
            samples.iter().map(move |(at, way)| at + way.perp() * side * self.width / 2.0)
        };
        Area::new(&Vec::from_iter(bank(-1.0).chain(bank(1.0).rev())))
    }
}

/// Adds `next`, after as many samples between as make a sharp turn a round one.
fn push_rounded(samples: &mut Vec<(Vec2, Vec2)>, next: (Vec2, Vec2)) {
    let (at, way) = samples[samples.len() - 1];
    // Where the curve stands still it has no direction.
    if way.is_normalized() && next.1.is_normalized() && way.dot(next.1) < SHARPEST {
        push_rounded(samples, (at.midpoint(next.0), (way + next.1).normalize_or(way.perp())));
        push_rounded(samples, next);
    } else {
        samples.push(next);
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::Segment;

    #[test]
    fn it_holds_what_is_within_half_its_width_even_in_a_hairpin_and_where_it_crosses_itself() {
        let hairpin = [(0.0, 0.0), (200.0, 0.0), (215.0, 15.0), (200.0, 30.0), (60.0, 200.0)];
        let loop_back =
            [(0.0, 100.0), (200.0, 100.0), (200.0, 200.0), (100.0, 200.0), (100.0, 0.0)];
        for points in [hairpin, loop_back].map(|points| points.map(Vec2::from)) {
            let channel = Channel::new(&points, 60.0).unwrap();
            let middle = Vec::from_iter(channel.samples.iter().map(|(at, _)| *at));
            let (area, mut wet) = (channel.area(), 0);
            for at in
                (0..70 * 70).map(|nth| vec2((nth % 70) as f32, (nth / 70) as f32) * 5.0 - 50.0)
            {
                let away = Segment::chain(&middle).map(|it| it.distance(at)).fold(99.0, f32::min);
                // Its ends are cut square.
                if at.distance(points[0]) > 45.0 && at.distance(points[4]) > 45.0 {
                    assert!(away > 27.0 || area.contains(at), "{at} is dry");
                    assert!(away < 31.0 || !area.contains(at), "{at} is wet");
                    wet += usize::from(area.contains(at));
                }
            }
            assert!(wet > 500);
        }
    }

    #[test]
    fn one_that_meets_the_edge_at_a_slant_covers_the_corner_there() {
        let channel = || Channel::new(&[vec2(0.0, 100.0), vec2(200.0, 300.0)], 60.0).unwrap();
        let (corner, beyond) = (vec2(1.0, 70.0), vec2(210.0, 310.0));
        let long = channel().running_off(Vec2::splat(500.0)).area();
        assert!(!channel().area().contains(corner) && long.contains(corner));
        assert!(!long.contains(beyond));
    }
}
