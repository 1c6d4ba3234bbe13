//! What makes one level's scenery differ from another's, and stay the same in every view of it.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::level::Level;

/// The field that the scenery's sizes are chosen for.
const USUAL_FIELD: Vec2 = vec2(1040.0, 600.0);

/// How many times larger than usual a field's scenery is drawn.
pub fn scale_of(field: Vec2) -> f32 {
    (field / USUAL_FIELD).max_element().max(0.5)
}

/// The name counts too, since most levels leave their seed at 0.
pub fn seed_of(level: &Level) -> u64 {
    let mut hasher = fnv::FnvHasher::with_key(!level.seed);
    level.name.hash(&mut hasher);
    hasher.finish()
}

/// Random numbers that belong to a place, so that a thing looks the same whatever else is in view.
pub fn dice(seed: u64, place: Vec2) -> Xoshiro256PlusPlus {
    let place = u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits());
    Xoshiro256PlusPlus::seed_from_u64(seed ^ place)
}
