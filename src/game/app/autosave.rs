//! When progress and settings are loaded and saved.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Screen, Settings, Toast},
        platform::{Save, SaveStore, SavedBattle, SavedProgress, level_key},
        session::{CurrentBattle, Session},
    },
    sim::core::Phase,
};

pub(super) fn plugin(app: &mut App) {
    let systems = (note_progress.run_if(in_state(Screen::Play)), write_save).chain();
    app.init_resource::<SavedProgress>()
        .init_resource::<SaveStore>()
        .add_systems(Update, systems.after(FrameSystems::React));
}

pub(super) fn load_save(
    mut commands: Commands,
    files: Res<Files>,
    mut toasts: MessageWriter<Toast>,
) {
    let (store, save, warning) = SaveStore::open(&files.data);
    commands.insert_resource(store);
    commands.insert_resource(save.settings);
    commands.insert_resource(SavedProgress { medals: save.medals, in_hand: save.in_hand });
    toasts.write_batch(warning.map(Toast::Warning));
}

/// Only a level that the player plays from its start, as it is in its file, counts.
fn note_progress(
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    mut saved: ResMut<SavedProgress>,
) {
    let is_own =
        session.mistake.is_none() && session.request.plan.is_none() && battle.playback.is_none();
    let has_news = battle.history.is_changed() || battle.phase.is_changed();
    let (level, is_won) = (&battle.battlefield.level, *battle.phase == Phase::Won);
    // Merely opening a level does not give up the checkpoint of another, or of the same.
    if !is_own
        || !has_news
        || session.has_unsaved_draft()
        || level.is_endless()
        || battle.history.is_untouched()
    {
        return;
    }
    let (key, (progress, record)) = (level_key(&files, &session.request.file), battle.checkpoint());
    if is_won && session.earns_medals(&battle.history) {
        let best = saved.medals.entry(key.clone()).or_default();
        *best = battle.progress.medals(level).max(*best);
    }
    let in_hand = SavedBattle {
        level: key,
        fingerprint: level.fingerprint,
        seed: session.request.seed,
        progress,
        record,
    };
    saved.in_hand = (!is_won).then_some(in_hand);
}

fn write_save(
    settings: Res<Settings>,
    saved: Res<SavedProgress>,
    mut store: ResMut<SaveStore>,
    mut toasts: MessageWriter<Toast>,
) {
    if settings.is_changed() || saved.is_changed() {
        toasts.write_batch(store.store(&Save::new(&settings, &saved)).map(Toast::Warning));
    }
}
