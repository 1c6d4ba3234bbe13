//! The logbook: the charms that the player has found, and their best nights.

use std::{cmp::Reverse, collections::BTreeSet};

use serde::{Deserialize, Serialize};

/// How many nights the logbook keeps.
const MAX_NIGHTS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Logbook {
    /// The name of each charm that the player has ever had.
    pub found: BTreeSet<String>,
    /// The name of each charm that the player has held at a dawn.
    pub at_dawn: BTreeSet<String>,
    /// The best nights, best first.
    pub nights: Vec<LoggedNight>,
}

/// One night that has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoggedNight {
    /// The map's key, from `level_key`.
    pub map: String,
    /// The name of the keeper.
    pub keeper: String,
    pub rank: u8,
    pub seed: u64,
    pub score: u64,
    /// Number of waves cleared.
    pub cleared: usize,
    pub has_dawned: bool,
    /// The names of the charms that the player had at the end.
    pub charms: Vec<String>,
}

impl Logbook {
    /// Adds `night`, if it is among the best: by dawn, then rank, then score. Of several tries at
    /// the same night, only the best is kept.
    pub(super) fn record(&mut self, night: LoggedNight) {
        self.found.extend(night.charms.iter().cloned());
        self.at_dawn.extend(night.charms.iter().filter(|_| night.has_dawned).cloned());
        self.nights.push(night);
        self.nights.sort_by_key(|night| Reverse((night.has_dawned, night.rank, night.score)));
        let mut seen = BTreeSet::new();
        self.nights.retain(|night| {
            seen.insert((night.map.clone(), night.keeper.clone(), night.rank, night.seed))
        });
        self.nights.truncate(MAX_NIGHTS);
    }

    /// Adds everything in `other`.
    pub(super) fn merge(&mut self, other: Self) {
        self.found.extend(other.found);
        self.at_dawn.extend(other.at_dawn);
        other.nights.into_iter().for_each(|night| self.record(night));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logbook_keeps_the_best_try_at_each_night_and_every_charm() {
        let night = |seed, score, has_dawned, charm: &str| LoggedNight {
            map: "delta".into(),
            keeper: "watchman".into(),
            rank: 1,
            seed,
            score,
            cleared: 9,
            has_dawned,
            charms: vec![charm.into()],
        };
        let mut logbook = Logbook::default();
        for night in [
            night(1, 900, false, "dread"),
            night(2, 500, true, "vow"),
            night(1, 800, false, "blink"),
            night(2, 500, true, "vow"),
        ] {
            logbook.record(night);
        }
        assert_eq!(logbook.nights, [night(2, 500, true, "vow"), night(1, 900, false, "dread")]);
        assert_eq!(
            (logbook.found.len(), Vec::from_iter(&logbook.at_dawn)),
            (3, vec![&"vow".to_owned()])
        );
        (3..60).for_each(|seed| logbook.record(night(seed, seed, false, "dread")));
        assert_eq!((logbook.nights.len(), logbook.nights[2].score), (MAX_NIGHTS, 59));
    }
}
