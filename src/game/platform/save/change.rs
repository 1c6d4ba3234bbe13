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
                fn rekey<T>(map: &mut BTreeMap<String, T>, from: &str, to: &str) {
                    let value = map.remove(from);
                    map.extend(value.map(|value| (to.into(), value)));
                }
                rekey(&mut save.medals, from, to);
                rekey(&mut save.wins, from, to);
                rekey(&mut save.drafts, from, to);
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
