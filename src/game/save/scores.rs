//! High scores for nights.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Save;
use crate::{level::limits, night::NightSettings};

/// The best night on each board, at each rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scores(BTreeMap<Leaderboard, BTreeMap<u8, HighScore>>);

/// A high-score table. Maps are identified by `level_key`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Leaderboard {
    /// Nights played on this map, unmodified.
    Map(String),
    /// Nights played on this map while it or nights.ron differed from its built-in copy.
    ChangedMap(String),
    /// The night of the day. Only one day's scores are kept.
    Tonight,
}

/// The highest-scoring night on one board at one rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HighScore {
    pub score: u64,
    /// Number of waves cleared.
    pub cleared: usize,
    /// The seed that the night was played with. On Tonight's board it also identifies the date.
    pub seed: u64,
    /// Whether any night on this board and rank has reached dawn, not necessarily the best one.
    pub has_dawned: bool,
}

impl Leaderboard {
    /// Returns the board for the map `level`. `is_changed` says whether it differed from its
    /// built-in copy.
    pub fn for_map(level: &str, is_changed: bool) -> Self {
        (if is_changed { Self::ChangedMap } else { Self::Map })(level.into())
    }
}

impl Save {
    /// Returns the high score of the keeper with this name on `board`, at `rank`.
    pub fn best_score(&self, keeper: &str, board: &Leaderboard, rank: u8) -> Option<HighScore> {
        self.keeper_scores.get(keeper)?.best(board, rank)
    }

    /// Returns the highest rank that is open to the keeper with this name. Ranks that were opened
    /// before there were keepers belong to the first.
    pub fn highest_unlocked_rank(&self, keeper: &str) -> u8 {
        let earlier = Some(&self.draft_scores).filter(|_| keeper == NightSettings::FIRST_KEEPER);
        let tables = self.keeper_scores.get(keeper).into_iter().chain(earlier);
        tables.map(Scores::highest_unlocked_rank).fold(NightSettings::DEFAULT_RANK, u8::max)
    }

    /// Returns the scores of the keeper with this name or, with none, those from before there were
    /// keepers.
    pub(super) fn scores_mut(&mut self, keeper: Option<String>) -> &mut Scores {
        match keeper {
            Some(keeper) => self.keeper_scores.entry(keeper).or_default(),
            None => &mut self.draft_scores,
        }
    }
}

impl Scores {
    /// Returns the high score on `board` at the difficulty `rank`, which counts from 0. `None` if
    /// no night has been recorded there.
    pub fn best(&self, board: &Leaderboard, rank: u8) -> Option<HighScore> {
        self.0.get(board)?.get(&rank).copied()
    }

    /// Returns the highest unlocked rank. Reaching dawn at a rank unlocks the next one, on every
    /// map.
    fn highest_unlocked_rank(&self) -> u8 {
        let dawns = self.0.values().flatten().filter(|(_, best)| best.has_dawned);
        let unlocked = dawns.map(|(rank, _)| rank.saturating_add(1));
        unlocked.fold(NightSettings::DEFAULT_RANK, u8::max).min(limits::MAX_RANKS as u8 - 1)
    }

    /// Moves a map's scores to a new key, because its file has moved.
    pub(super) fn move_map(&mut self, from: &str, to: &str) {
        for is_changed in [false, true] {
            if let Some(by_rank) = self.0.remove(&Leaderboard::for_map(from, is_changed)) {
                self.0.insert(Leaderboard::for_map(to, is_changed), by_rank);
            }
        }
    }

    /// Records every score in `other`, keeping the better of any two.
    pub(super) fn merge(&mut self, other: Self) {
        for (board, by_rank) in other.0 {
            by_rank.into_iter().for_each(|(rank, best)| self.record(&board, rank, best));
        }
    }

    /// Records a night's result, if it beats the best so far. On the `Tonight` board, it also drops
    /// the scores of any other day.
    pub(super) fn record(&mut self, board: &Leaderboard, rank: u8, new: HighScore) {
        let by_rank = self.0.entry(board.clone()).or_default();
        by_rank.retain(|_, old| *board != Leaderboard::Tonight || old.seed == new.seed);
        let best = by_rank.entry(rank).or_insert(new);
        let has_dawned = best.has_dawned || new.has_dawned;
        *best = HighScore { has_dawned, ..if new.score > best.score { new } else { *best } };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leaderboard_keeps_its_high_score_and_dawn_unlocks_the_next_rank() {
        let (mut scores, map) = (Scores::default(), Leaderboard::for_map("a", false));
        let night = |score, seed, has_dawned| HighScore { score, cleared: 3, seed, has_dawned };
        scores.record(&map, 1, night(900, 1, false));
        assert_eq!(scores.highest_unlocked_rank(), 1);
        scores.record(&map, 1, night(500, 2, true));
        assert_eq!(scores.best(&map, 1), Some(night(900, 1, true)));
        assert_eq!(
            (scores.highest_unlocked_rank(), scores.best(&Leaderboard::for_map("a", true), 1)),
            (2, None)
        );
        scores.record(&map, 10, night(1, 1, true));
        assert_eq!(scores.highest_unlocked_rank(), 10);

        scores.record(&Leaderboard::Tonight, 1, night(900, 20261229, false));
        scores.record(&Leaderboard::Tonight, 2, night(5, 20261230, false));
        assert_eq!(
            [1, 2].map(|rank| scores.best(&Leaderboard::Tonight, rank).is_some()),
            [false, true]
        );
    }
}
