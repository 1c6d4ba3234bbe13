//! What makes one level's scenery differ from another's, and stay the same in every view of it.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{game::sculpt::Surface, geometry::angle, level::Level};

/// The field that the scenery's sizes are chosen for.
const USUAL_FIELD: Vec2 = vec2(1040.0, 600.0);

/// How many times larger than usual a field is.
pub fn scale_of(field: Vec2) -> f32 {
    // Only a very small one has smaller scenery, since its troops and turrets are no smaller.
    (field / USUAL_FIELD).max_element().max((field.max_element() / 300.0).clamp(0.5, 1.0))
}

/// How many times larger than usual its houses and gateposts are. They grow more slowly than the
/// field, or they would dwarf the troops.
pub fn building_scale(field: Vec2) -> f32 {
    let scale = scale_of(field);
    scale.min(ops::powf(scale, 0.8)).min(field.min_element() / 200.0)
}

/// The name counts too, since most levels leave their seed at 0.
pub fn seed_of(level: &Level) -> u64 {
    let mut hasher = fnv::FnvHasher::with_key(!level.seed);
    level.name.hash(&mut hasher);
    hasher.finish()
}

/// Random numbers that belong to a place, so that a thing looks the same whatever else is in view.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn at(seed: u64, place: Vec2) -> Self {
        let place = u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits());
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ place))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.0.random())
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.between(0.0, 1.0) < odds
    }

    pub fn whole(&mut self) -> u32 {
        self.0.random()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whole() as usize % choices.len()]
    }

    pub fn degrees(&mut self) -> f32 {
        self.between(0.0, 360.0)
    }

    /// A point of the disc of this `radius` round the origin.
    pub fn within(&mut self, radius: f32) -> Vec2 {
        angle::direction(self.degrees()) * radius * self.between(0.0, 1.0).sqrt()
    }

    /// `surface`, up to a `share` lighter or darker, and a little warmer or cooler.
    pub fn vary(&mut self, surface: Surface, share: f32) -> Surface {
        let warmth = self.between(-0.3, 0.3) * share;
        let gain = vec3(1.0 + warmth, 1.0, 1.0 - warmth) * self.between(1.0 - share, 1.0 + share);
        surface.colored(surface.color * gain)
    }
}
