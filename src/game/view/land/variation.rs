//! Scales and seeded random numbers, which make each level's scenery different but keep it the same
//! in every view.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{game::sculpt::Surface, geometry::angle, level::Level};

/// The usual size of a field, which the sizes of the scenery were chosen for.
const USUAL_FIELD_SIZE: Vec2 = vec2(1040.0, 600.0);

/// Returns how many times larger than usual a field of `field_size` is.
pub fn field_scale(field_size: Vec2) -> f32 {
    // Scenery shrinks only on a very small field, because troops and turrets do not shrink.
    (field_size / USUAL_FIELD_SIZE)
        .max_element()
        .max((field_size.max_element() / 300.0).clamp(0.5, 1.0))
}

/// Returns the scale of houses and gateposts on a field of `field_size`. They grow more slowly than
/// the field, or they would dwarf the troops.
pub fn building_scale(field_size: Vec2) -> f32 {
    let scale = field_scale(field_size);
    scale.min(ops::powf(scale, 0.8)).min(field_size.min_element() / 200.0)
}

/// Returns the seed for a level's scenery. It includes the level's name, because most levels leave
/// their seed at 0.
pub fn scenery_seed(level: &Level) -> u64 {
    let mut hasher = fnv::FnvHasher::with_key(!level.seed);
    level.name.hash(&mut hasher);
    hasher.finish()
}

/// A random number generator that is seeded by a position, so that a thing looks the same whatever
/// else is in view.
pub struct PositionRng(Xoshiro256PlusPlus);

impl PositionRng {
    /// Creates the generator for `position` under the given `seed`.
    pub fn new(seed: u64, position: Vec2) -> Self {
        let bits = u64::from(position.x.to_bits()) << 32 | u64::from(position.y.to_bits());
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ bits))
    }

    /// Returns a uniformly random number from `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.0.random())
    }

    /// Returns `true` with the given `probability`, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.random()
    }

    /// Returns one of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_u32() as usize % choices.len()]
    }

    /// Returns a random angle from 0 to 360 degrees.
    pub fn angle_degrees(&mut self) -> f32 {
        self.between(0.0, 360.0)
    }

    /// Returns a uniformly random point within `radius` of the origin.
    pub fn point_in_disc(&mut self, radius: f32) -> Vec2 {
        angle::direction(self.angle_degrees()) * radius * self.between(0.0, 1.0).sqrt()
    }

    /// Returns `surface` made randomly lighter or darker by up to `fraction`, and slightly warmer
    /// or cooler.
    pub fn vary_color(&mut self, surface: Surface, fraction: f32) -> Surface {
        let warmth = self.between(-0.3, 0.3) * fraction;
        let gain =
            vec3(1.0 + warmth, 1.0, 1.0 - warmth) * self.between(1.0 - fraction, 1.0 + fraction);
        surface.colored(surface.color * gain)
    }
}
