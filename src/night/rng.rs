//! A night's random numbers. Each purpose has its own generator, so that drawing for one never
//! affects another.

use std::hash::Hasher;

use fnv::FnvHasher;
use rand::{Rng, SeedableRng};

/// The random number generator that nights use.
pub type NightRng = rand::rngs::Xoshiro256PlusPlus;

/// Returns a generator that depends only on the night's seed, the wave and the `purpose`.
pub fn rng_for(seed: u64, wave: usize, purpose: &str) -> NightRng {
    let mut hasher = FnvHasher::default();
    for bytes in [&seed.to_le_bytes()[..], &(wave as u64).to_le_bytes(), purpose.as_bytes()] {
        hasher.write(bytes);
    }
    NightRng::seed_from_u64(hasher.finish())
}

/// Returns a pseudo-random sort key for `name`. Sorting by it shuffles a list so that removing one
/// item leaves the others in the same order.
pub fn sort_key(seed: u64, wave: usize, name: &str) -> u64 {
    rng_for(seed, wave, name).next_u64()
}
