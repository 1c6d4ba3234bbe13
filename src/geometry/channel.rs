//! Turns a river's control points and width into a polygon.

use bevy::math::{
    Vec2,
    cubic_splines::{CubicCardinalSpline, CubicGenerator},
};

use super::Area;

/// The number of straight pieces that approximate the curve between two control points.
const SAMPLES_PER_SPAN: usize = 8;

/// The cosine of the sharpest turn that a bank may make at one corner. Sharper turns are split, so
/// that bends look round.
const MIN_TURN_COSINE: f32 = 0.9;

/// The shape of a river: a strip of constant width along a smooth Catmull-Rom spline.
pub struct Channel {
    /// Points along the centre line, each paired with the unit vector that points downstream.
    samples: Vec<(Vec2, Vec2)>,
    /// The full width from bank to bank, in field units.
    width: f32,
}

impl Channel {
    /// Creates a channel that passes through each of `points`. Returns `None` if there are fewer
    /// than two.
    pub fn new(points: &[Vec2], width: f32) -> Option<Self> {
        let curve = CubicCardinalSpline::new_catmull_rom(points.iter().copied()).to_curve().ok()?;
        let steps = (points.len() - 1) * SAMPLES_PER_SPAN;
        let directions = curve.iter_velocities(steps).map(Vec2::normalize_or_zero);
        Some(Self { samples: curve.iter_positions(steps).zip(directions).collect(), width })
    }

    /// Extends each end that lies on or beyond the edge of a field of `size` by the channel's
    /// width. Otherwise a river that meets the edge at a slant would leave a dry corner.
    pub fn extended_past_edges(mut self, size: Vec2) -> Self {
        let is_at_edge = |position: Vec2| position.min(size - position).min_element() <= 0.0;
        let (first, last) = (self.samples[0], self.samples[self.samples.len() - 1]);
        if is_at_edge(first.0) {
            self.samples.insert(0, (first.0 - first.1 * self.width, first.1));
        }
        if is_at_edge(last.0) {
            self.samples.push((last.0 + last.1 * self.width, last.1));
        }
        self
    }

    /// Returns the point of the curve halfway between control points `index` and `index + 1`, and
    /// the downstream direction there.
    pub fn span_midpoint(&self, index: usize) -> Option<(Vec2, Vec2)> {
        self.samples.get(index * SAMPLES_PER_SPAN + SAMPLES_PER_SPAN / 2).copied()
    }

    /// Returns the outline of the channel, which runs down one bank and back up the other. On the
    /// inside of a tight bend it overlaps itself, which [`Area`] allows.
    pub fn area(&self) -> Area {
        let mut samples = vec![self.samples[0]];
        self.samples[1..].iter().for_each(|&next| push_rounded(&mut samples, next));
        let bank = |side: f32| {
            samples.iter().map(move |(position, direction)| {
                position + direction.perp() * side * self.width / 2.0
            })
        };
        Area::new(&Vec::from_iter(bank(-1.0).chain(bank(1.0).rev())))
    }
}

/// Appends `next` to `samples`, first inserting as many samples as are needed to round off a sharp
/// turn.
fn push_rounded(samples: &mut Vec<(Vec2, Vec2)>, next: (Vec2, Vec2)) {
    let (position, direction) = samples[samples.len() - 1];
    // The direction is zero where the curve's velocity is, and such a turn cannot be split.
    if direction.is_normalized()
        && next.1.is_normalized()
        && direction.dot(next.1) < MIN_TURN_COSINE
    {
        push_rounded(
            samples,
            (position.midpoint(next.0), (direction + next.1).normalize_or(direction.perp())),
        );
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
    fn the_area_covers_points_within_half_the_width_even_in_a_hairpin_or_a_loop() {
        let hairpin = [(0.0, 0.0), (200.0, 0.0), (215.0, 15.0), (200.0, 30.0), (60.0, 200.0)];
        let loop_back =
            [(0.0, 100.0), (200.0, 100.0), (200.0, 200.0), (100.0, 200.0), (100.0, 0.0)];
        for points in [hairpin, loop_back].map(|points| points.map(Vec2::from)) {
            let channel = Channel::new(&points, 60.0).unwrap();
            let centre_line = Vec::from_iter(channel.samples.iter().map(|(position, _)| *position));
            let (area, mut wet_count) = (channel.area(), 0);
            for position in (0..70 * 70)
                .map(|index| vec2((index % 70) as f32, (index / 70) as f32) * 5.0 - 50.0)
            {
                let distance = Segment::polyline(&centre_line)
                    .map(|segment| segment.distance(position))
                    .fold(99.0, f32::min);
                // The channel's ends are square and not round, so skip the points near them.
                if position.distance(points[0]) > 45.0 && position.distance(points[4]) > 45.0 {
                    assert!(distance > 27.0 || area.contains(position), "{position} is dry");
                    assert!(distance < 31.0 || !area.contains(position), "{position} is wet");
                    wet_count += usize::from(area.contains(position));
                }
            }
            assert!(wet_count > 500);
        }
    }

    #[test]
    fn a_channel_that_meets_the_edge_at_a_slant_is_extended_to_cover_the_corner() {
        let channel = || Channel::new(&[vec2(0.0, 100.0), vec2(200.0, 300.0)], 60.0).unwrap();
        let (corner, beyond) = (vec2(1.0, 70.0), vec2(210.0, 310.0));
        let extended = channel().extended_past_edges(Vec2::splat(500.0)).area();
        assert!(!channel().area().contains(corner) && extended.contains(corner));
        assert!(!extended.contains(beyond));
    }
}
