//! Which entrances open, and when.

use super::rng::sort_key;
use crate::level::night::{Entrance, NightRules};

/// An entrance, and the wave in which the enemy starts to use it.
pub struct Opening {
    pub entrance: Entrance,
    /// The index of the first wave that uses the entrance, from 0.
    pub wave: usize,
}

impl Opening {
    /// How many waves ahead the player is warned that an entrance will open.
    pub const WARNING_WAVES: usize = 2;
}

/// Returns the entrances that open during the night with this seed, earliest first. A map may have
/// more entrances than one night opens.
pub fn choose_openings(rules: &NightRules, seed: u64) -> Vec<Opening> {
    let mut entrances = rules.entrances.clone();
    entrances.sort_by_cached_key(|entrance| sort_key(seed, 0, &entrance.from.name));
    let waves =
        (0..rules.waves.len()).filter(|&wave| wave == 0 || rules.waves[wave].opens_entrance);
    entrances.into_iter().zip(waves).map(|(entrance, wave)| Opening { entrance, wave }).collect()
}
