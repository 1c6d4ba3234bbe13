//! Reloads the level when it is edited, and carries the battle over to the new version.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    battle::{CurrentBattle, resume_battle, start_battle},
    state::Session,
};
use crate::{
    game::{
        core::{Toast, words},
        platform::FilesChanged,
    },
    level::Level,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(reload_level).add_observer(apply_edited_level);
}

/// Triggered with the new version of the current level after an edit. The battle returns to its
/// checkpoint on that version.
#[derive(Event)]
pub struct LevelEdited(pub Arc<Level>);

/// Triggers `LevelEdited` when the level's files change on disk, or records their error.
fn reload_level(change: On<FilesChanged>, mut commands: Commands, mut session: ResMut<Session>) {
    // Once the workshop has a draft, the workshop decides what to do about a changed file.
    if session.draft.is_none() {
        session.load_error = change.0.clone().err();
        if let Ok(level) = &change.0 {
            commands.trigger(LevelEdited(level.clone()));
        }
    }
}

/// Moves the battle onto the edited level: resumes it from its checkpoint, or restarts it if it has
/// none or is a replay.
fn apply_edited_level(
    edited: On<LevelEdited>,
    mut commands: Commands,
    battle: CurrentBattle,
    mut session: ResMut<Session>,
    mut toasts: MessageWriter<Toast>,
) {
    let level = edited.0.clone();
    session.has_level = true;
    let dropped = match battle.checkpoint().filter(|_| battle.playback.is_none()) {
        Some(checkpoint) => {
            let (resume, dropped) = resume_battle(level, checkpoint);
            commands.queue(resume);
            dropped
        }
        None => {
            commands.queue(start_battle(level, battle.origin.clone()));
            0
        }
    };
    toasts.write(Toast::Info(match dropped {
        0 => "Reloaded".into(),
        _ => format!("Reloaded. {}", words::refund_message(dropped)),
    }));
}
