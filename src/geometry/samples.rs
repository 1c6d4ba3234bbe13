//! Seeded random scenes for property tests.

use bevy::math::Vec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Capsule, Segment, angle};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    /// A point in the square from the origin to `(side, side)`.
    pub fn point(&mut self, side: f32) -> Vec2 {
        Vec2::new(self.between(0.0, side), self.between(0.0, side))
    }

    /// Walls and rocks that cross and overlap freely.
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
