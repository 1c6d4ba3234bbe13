//! Which entrances open, and when.

use super::dice::lot;
use crate::level::night::{Entrance, NightRules};

/// An entrance, and the wave in which the enemy starts to use it.
pub struct Opening {
    pub entrance: Entrance,
    /// The index of the first wave that uses the entrance, from 0.
    pub wave: usize,
}

impl Opening {
    /// How many waves ahead the player is warned that an entrance will open.
    pub const WARNING: usize = 2;
}

/// Returns the entrances that open during the night with this seed, earliest first. A map may have
/// more entrances than one night opens.
pub fn openings(rules: &NightRules, seed: u64) -> Vec<Opening> {
    let mut entrances = rules.entrances.clone();
    entrances.sort_by_cached_key(|entrance| lot(seed, 0, &entrance.from.name));
    let waves = (0..rules.waves.len()).filter(|&wave| wave == 0 || rules.waves[wave].opens);
    entrances.into_iter().zip(waves).map(|(entrance, wave)| Opening { entrance, wave }).collect()
}
