//! Carries the battle over when its level changes.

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
    app.add_observer(reload_level).add_observer(adopt_level);
}

/// The level in hand has been edited. The wave returns to its checkpoint, on this version.
#[derive(Event)]
pub struct LevelEdited(pub Arc<Level>);

fn reload_level(change: On<FilesChanged>, mut commands: Commands, mut session: ResMut<Session>) {
    // The workshop has its own say in what a changed file means.
    if session.draft.is_none() {
        session.mistake = change.0.clone().err();
        if let Ok(level) = &change.0 {
            commands.trigger(LevelEdited(level.clone()));
        }
    }
}

fn adopt_level(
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
        _ => format!("Reloaded. {}", words::refunded(dropped)),
    }));
}
