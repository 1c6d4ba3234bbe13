//! The path that light takes from an eye to a point, straight or by way of mirrors.

use std::ops::Deref;

use bevy::math::Vec2;

/// The most mirrors that one path can meet.
pub(crate) const MAX_BOUNCES: usize = 3;

/// One path by which an eye sees a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LightPath {
    /// The squared length that counts against the eye's range. For a silvered eye, that is only the
    /// part after the first bounce.
    pub distance_squared: f32,
    /// Where the point appears to be: its image in the mirrors, or the point itself on a direct
    /// path.
    pub image: Vec2,
    pub bounces: Bounces,
}

impl LightPath {
    /// Returns the straight path from `eye` to `point`.
    #[inline]
    pub fn direct(eye: Vec2, point: Vec2) -> Self {
        let distance_squared = point.distance_squared(eye);
        Self { distance_squared, image: point, bounces: Bounces::default() }
    }
}

/// The points at which a path meets mirrors, in order from the eye. A direct path has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounces {
    points: [Vec2; MAX_BOUNCES],
    count: u8,
}

impl Bounces {
    /// Adds a bounce. There must be fewer than [`MAX_BOUNCES`] so far.
    pub fn push(&mut self, point: Vec2) {
        self.points[self.len()] = point;
        self.count += 1;
    }

    /// Returns where the last leg of a path from `eye` begins.
    #[inline]
    pub fn last_or(&self, eye: Vec2) -> Vec2 {
        self.last().copied().unwrap_or(eye)
    }

    /// Returns the corners of the whole path, from `start` to `end`.
    pub fn between(&self, start: Vec2, end: Vec2) -> Vec<Vec2> {
        [&[start], &**self, &[end]].concat()
    }
}

impl Deref for Bounces {
    type Target = [Vec2];

    #[inline]
    fn deref(&self) -> &[Vec2] {
        &self.points[..self.count.into()]
    }
}

impl FromIterator<Vec2> for Bounces {
    fn from_iter<Points: IntoIterator<Item = Vec2>>(points: Points) -> Self {
        let mut bounces = Self::default();
        points.into_iter().for_each(|point| bounces.push(point));
        bounces
    }
}
