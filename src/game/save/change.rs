//! The changes that can be made to a save. Each is idempotent.

use std::collections::BTreeMap;

use super::{
    format::{BattleSlot, Save, SavedBattle, SavedDraft, WinTotals},
    logbook::LoggedNight,
    scores::{HighScore, Leaderboard},
};
use crate::game::core::Settings;

/// One update to the save.
#[derive(Clone, Debug)]
pub enum SaveChange {
    /// Applies only the settings that differ between `from` and `to`.
    Settings { from: Settings, to: Settings },
    /// Records the medals won on a level, if they beat its best so far.
    Medals {
        level: String,
        count: u8,
        /// Whether the level differed from its built-in copy.
        is_changed: bool,
    },
    /// Records the totals of the latest win on the level with this key.
    Win(String, WinTotals),
    /// Records a night's result on a board at a rank, if it beats the best so far.
    Score {
        /// The name of the keeper. `None` for a night that was played by the tables of format 2.
        keeper: Option<String>,
        board: Leaderboard,
        rank: u8,
        score: HighScore,
    },
    /// Adds a night that has ended to the logbook.
    Log(LoggedNight),
    /// Adds the charm with this name to those in the logbook.
    FoundCharm(String),
    /// Stores a battle in progress, replacing any other in the same slot.
    Checkpoint(Box<SavedBattle>),
    /// Removes the checkpoint in this slot, because the battle was won or restarted.
    EndBattle(BattleSlot),
    /// Stores the unsaved workshop edits of the level with this key. `None` removes them, once they
    /// are saved, undone or discarded.
    Draft(String, Option<SavedDraft>),
    /// Moves everything that is stored for a level to a new key, because its file has moved.
    Moved { from: String, to: String },
    /// Raises the count of waves that the player has ever started to at least this number.
    WavesStarted(u8),
}

impl SaveChange {
    /// Makes this change to `save` in memory. Nothing is written to disk.
    pub(super) fn apply(&self, save: &mut Save) {
        match self {
            Self::Settings { from, to } => save.settings.apply_changes(from, to),
            Self::Medals { level, count, is_changed } => {
                let medals = if *is_changed { &mut save.changed_medals } else { &mut save.medals };
                let best = medals.entry(level.clone()).or_default();
                *best = *count.max(best);
            }
            Self::Win(level, win) => drop(save.wins.insert(level.clone(), *win)),
            Self::Score { keeper, board, rank, score } => {
                save.scores_mut(keeper.clone()).record(board, *rank, *score)
            }
            Self::Log(night) => save.logbook.record(night.clone()),
            Self::FoundCharm(name) => drop(save.logbook.found.insert(name.clone())),
            Self::Checkpoint(battle) => {
                save.battles.retain(|other| other.slot() != battle.slot());
                save.battles.push(SavedBattle::clone(battle));
                save.continues_last = true;
            }
            Self::EndBattle(slot) => {
                save.continues_last &= save.battles.last().is_none_or(|last| last.slot() != *slot);
                save.battles.retain(|battle| battle.slot() != *slot);
            }
            Self::Draft(level, Some(draft)) => {
                drop(save.drafts.insert(level.clone(), draft.clone()))
            }
            Self::Draft(level, None) => drop(save.drafts.remove(level)),
            Self::Moved { from, to } => {
                for medals in [&mut save.medals, &mut save.changed_medals] {
                    rekey(medals, from, to);
                }
                rekey(&mut save.wins, from, to);
                rekey(&mut save.drafts, from, to);
                save.keeper_scores
                    .values_mut()
                    .chain([&mut save.draft_scores])
                    .for_each(|scores| scores.move_map(from, to));
                save.logbook
                    .nights
                    .iter_mut()
                    .filter(|night| night.map == *from)
                    .for_each(|night| night.map.clone_from(to));
                let battles = save.battles.iter_mut().filter(|battle| battle.level == *from);
                battles.for_each(|battle| battle.level.clone_from(to));
            }
            Self::WavesStarted(count) => save.waves_started = save.waves_started.max(*count),
        }
    }

    /// Whether this change overwrites `earlier`, which then need not be written.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Checkpoint(new), Self::Checkpoint(old)) => new.slot() == old.slot(),
            (Self::Draft(new, _), Self::Draft(old, _)) => new == old,
            _ => false,
        }
    }
}

impl Save {
    /// Adds the progress in an `earlier` save. Where both have a level's checkpoint or draft, or
    /// both have changed a setting, this one's is kept.
    pub(super) fn merge_earlier(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        let medals = [(later.medals, false), (later.changed_medals, true)].into_iter().flat_map(
            |(medals, is_changed)| {
                medals.into_iter().map(move |(level, count)| SaveChange::Medals {
                    level,
                    count,
                    is_changed,
                })
            },
        );
        let checkpoints =
            later.battles.into_iter().map(|battle| SaveChange::Checkpoint(battle.into()));
        let others = [
            SaveChange::Settings { from: Settings::default(), to: later.settings },
            SaveChange::WavesStarted(later.waves_started),
        ];
        medals.chain(checkpoints).chain(others).for_each(|change| change.apply(self));
        self.wins.extend(later.wins);
        self.drafts.extend(later.drafts);
        self.draft_scores.merge(later.draft_scores);
        for (keeper, scores) in later.keeper_scores {
            self.scores_mut(Some(keeper)).merge(scores);
        }
        self.logbook.merge(later.logbook);
    }
}

/// Moves the value at the key `from`, if any, to the key `to`.
fn rekey<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
    if let Some(value) = map.remove(from) {
        map.insert(to.into(), value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moved_level_keeps_its_medals_and_high_scores() {
        let best = HighScore { score: 900, cleared: 3, seed: 1, has_dawned: false };
        let earned_on = |level: &str| {
            let mut save = Save::default();
            for is_changed in [false, true] {
                SaveChange::Medals { level: level.into(), count: 2, is_changed }.apply(&mut save);
                for keeper in [None, Some("poacher".into())] {
                    let board = Leaderboard::for_map(level, is_changed);
                    SaveChange::Score { keeper, board, rank: 1, score: best }.apply(&mut save);
                }
            }
            save
        };
        let mut save = earned_on("old");
        for _ in 0..2 {
            SaveChange::Moved { from: "old".into(), to: "new".into() }.apply(&mut save);
            assert_eq!(save, earned_on("new"));
        }
    }
}
