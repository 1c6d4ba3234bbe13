//! A seeded generator of random numbers, points and obstacles for property tests.

use bevy::math::Vec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Capsule, Segment, angle};

/// A random number generator for tests, which gives the same values for a seed on every platform.
pub struct TestRng(Xoshiro256PlusPlus);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns a random number in `low..high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    /// Returns a random index in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// Returns a random point in the square from the origin to `(side, side)`.
    pub fn point(&mut self, side: f32) -> Vec2 {
        Vec2::new(self.between(0.0, side), self.between(0.0, side))
    }

    /// Returns random walls and rocks, which start within a square of width `side` and may cross
    /// and overlap each other.
    pub fn scene(&mut self, side: f32, walls: usize, rocks: usize) -> Vec<Capsule> {
        let mut shapes = Vec::new();
        for _ in 0..walls {
            let from = self.point(side);
            let span = angle::direction(self.between(0.0, 360.0)) * self.between(10.0, side / 2.0);
            shapes.push(Capsule::wall(Segment::new(from, from + span)));
        }
        shapes.extend((0..rocks).map(|_| Capsule::disc(self.point(side), self.between(2.0, 30.0))));
        shapes
    }
}
