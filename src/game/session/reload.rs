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
    sim::orders::refit,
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
    if !std::mem::replace(&mut session.has_level, true) || battle.playback.is_some() {
        return commands.queue(start_battle(level, &session.request));
    }
    let (progress, record) = battle.checkpoint();
    let checkpoint = refit(&progress, record, &level);
    toasts.write(Toast::Info(match checkpoint.dropped as u64 {
        0 => "Reloaded".into(),
        dropped => {
            format!("Reloaded. Refunded {} that no longer fit", words::several(dropped, "build"))
        }
    }));
    commands.queue(resume_battle(level, session.request.seed, checkpoint));
}
