//! The ways in which a save can change. Applying one twice is the same as once.

use std::collections::BTreeMap;

use super::{
    format::{Save, SavedBattle, SavedDraft, Slot, Win},
    scores::{Best, Board},
};
use crate::game::core::Settings;

#[derive(Clone, Debug)]
pub enum Change {
    /// Only the settings that differ between the two are set.
    Settings {
        from: Settings,
        to: Settings,
    },
    /// They count only if they beat the best so far.
    Medals {
        level: String,
        count: u8,
        is_changed: bool,
    },
    /// By level.
    Win(String, Win),
    /// At a rank. It too counts only if it beats the best so far.
    Score(Board, u8, Best),
    Checkpoint(Box<SavedBattle>),
    /// The battle was won, or begun again.
    EndBattle(Slot),
    /// By level. None once the edits are saved, undone or thrown away.
    Draft(String, Option<SavedDraft>),
    /// A level's file has moved, and all that is kept of it goes along.
    Moved {
        from: String,
        to: String,
    },
    /// At least so many, ever.
    WavesStarted(u8),
}

impl Change {
    pub(super) fn apply(&self, save: &mut Save) {
        match self {
            Self::Settings { from, to } => save.settings.follow(from, to),
            Self::Medals { level, count, is_changed } => {
                let medals = if *is_changed { &mut save.changed_medals } else { &mut save.medals };
                let best = medals.entry(level.clone()).or_default();
                *best = *count.max(best);
            }
            Self::Win(level, win) => drop(save.wins.insert(level.clone(), *win)),
            Self::Score(board, rank, night) => save.scores.enter(board, *rank, *night),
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
                save.scores.move_map(from, to);
                let battles = save.battles.iter_mut().filter(|battle| battle.level == *from);
                battles.for_each(|battle| battle.level.clone_from(to));
            }
            Self::WavesStarted(count) => save.waves_started = save.waves_started.max(*count),
        }
    }

    /// Whether `earlier` need no longer be written.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Checkpoint(new), Self::Checkpoint(old)) => new.slot() == old.slot(),
            (Self::Draft(new, _), Self::Draft(old, _)) => new == old,
            _ => false,
        }
    }
}

impl Save {
    /// Adds the progress in an `earlier` save. Where both have a level's checkpoint or draft, or both have
    /// changed a setting, this one's is kept.
    pub(super) fn take_back(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        let medals = [(later.medals, false), (later.changed_medals, true)].into_iter().flat_map(
            |(medals, is_changed)| {
                medals.into_iter().map(move |(level, count)| Change::Medals {
                    level,
                    count,
                    is_changed,
                })
            },
        );
        let checkpoints = later.battles.into_iter().map(|battle| Change::Checkpoint(battle.into()));
        let others = [
            Change::Settings { from: Settings::default(), to: later.settings },
            Change::WavesStarted(later.waves_started),
        ];
        medals.chain(checkpoints).chain(others).for_each(|change| change.apply(self));
        self.wins.extend(later.wins);
        self.drafts.extend(later.drafts);
        self.scores.enter_all(later.scores);
    }
}

fn rekey<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
    if let Some(value) = map.remove(from) {
        map.insert(to.into(), value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moved_level_takes_its_medals_and_its_best_nights_along() {
        let best = Best { score: 900, cleared: 3, seed: 1, has_dawned: false };
        let earned_on = |level: &str| {
            let mut save = Save::default();
            for is_changed in [false, true] {
                Change::Medals { level: level.into(), count: 2, is_changed }.apply(&mut save);
                Change::Score(Board::of(level, is_changed), 1, best).apply(&mut save);
            }
            save
        };
        let mut save = earned_on("old");
        for _ in 0..2 {
            Change::Moved { from: "old".into(), to: "new".into() }.apply(&mut save);
            assert_eq!(save, earned_on("new"));
        }
    }
}
