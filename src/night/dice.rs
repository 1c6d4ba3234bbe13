//! A night's random numbers. Each purpose has its own, so that no draw changes another.

use std::hash::Hasher;

use fnv::FnvHasher;
use rand::{Rng, SeedableRng};

pub type Dice = rand::rngs::Xoshiro256PlusPlus;

pub fn dice(seed: u64, wave: usize, purpose: &str) -> Dice {
    let mut hasher = FnvHasher::default();
    for bytes in [&seed.to_le_bytes()[..], &(wave as u64).to_le_bytes(), purpose.as_bytes()] {
        hasher.write(bytes);
    }
    Dice::seed_from_u64(hasher.finish())
}

/// To sort by. It shuffles things so that taking one away leaves the others in the same order.
pub fn lot(seed: u64, wave: usize, name: &str) -> u64 {
    dice(seed, wave, name).next_u64()
}
