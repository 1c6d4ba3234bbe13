//! Which entrances open, and when.

use super::dice::lot;
use crate::level::night::{Entrance, NightRules};

pub struct Opening {
    pub entrance: Entrance,
    /// The first that comes by it, from 0.
    pub wave: usize,
}

impl Opening {
    /// The player is told of it this many waves ahead.
    pub const WARNING: usize = 2;
}

/// The soonest first. A map may have more entrances than one night opens.
pub fn openings(rules: &NightRules, seed: u64) -> Vec<Opening> {
    let mut entrances = rules.entrances.clone();
    entrances.sort_by_cached_key(|entrance| lot(seed, 0, &entrance.from.name));
    let waves = (0..rules.waves.len()).filter(|&wave| wave == 0 || rules.waves[wave].opens);
    entrances.into_iter().zip(waves).map(|(entrance, wave)| Opening { entrance, wave }).collect()
}
