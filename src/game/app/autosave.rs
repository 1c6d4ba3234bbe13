//! Tells the save of each change to the settings and to the player's own battle.

use bevy::prelude::*;

use super::navigation;
use crate::{
    game::{
        core::{ControlSystems, Files, FrameSystems, Settings, Toast},
        platform::{Change, SaveStore, SavedBattle, Win},
        session::{Checkpoint, CurrentBattle, Session},
    },
    sim::{
        core::Phase,
        orders::{BattleProgress, OrderLog},
    },
};

pub(super) fn plugin(app: &mut App) {
    let noting = (note_settings, note_battle, write_save).chain();
    app.init_resource::<SaveStore>()
        // Also before navigation, which may put another battle in this one's place.
        .add_systems(
            PreUpdate,
            note_battle.in_set(ControlSystems::Navigate).before(navigation::navigate),
        )
        .add_systems(Update, noting.after(FrameSystems::React));
}

pub(super) fn load_save(
    mut commands: Commands,
    files: Res<Files>,
    mut toasts: MessageWriter<Toast>,
) {
    let (store, warning) = SaveStore::open(&files.data);
    commands.insert_resource(store.settings.clone());
    commands.insert_resource(store);
    toasts.write_batch(warning.map(Toast::Warning));
}

fn note_settings(
    settings: Res<Settings>,
    mut store: ResMut<SaveStore>,
    mut before: Local<Option<Settings>>,
) {
    if let Some(from) = before.replace(settings.clone()).filter(|from| *from != *settings) {
        store.record(Change::Settings { from, to: settings.clone() });
    }
}

/// Merely opening or reloading a level changes no checkpoint.
fn note_battle(battle: CurrentBattle, session: Res<Session>, mut store: ResMut<SaveStore>) {
    let has_news =
        battle.untouched.is_none() && (battle.history.is_changed() || battle.phase.is_changed());
    let (level, origin) = (&battle.battlefield.level, &battle.origin);
    if !has_news || !origin.is_own() || level.is_endless() {
        return;
    }
    let Some(Checkpoint { progress, record, earlier, .. }) = battle.checkpoint() else { return };
    store.record(Change::Checkpoint(Box::new(SavedBattle {
        level: session.key.clone(),
        fingerprint: level.fingerprint,
        seed: origin.seed,
        was_changed: origin.was_changed,
        progress,
        record: OrderLog { first_wave: origin.first_wave, ..record },
        earlier,
    })));
    if *battle.phase == Phase::Won {
        store.record(Change::EndBattle(origin.slot(&session)));
        if origin.earns_medals() {
            let BattleProgress { tally, lives_lost, peak_spent: spent, .. } = *battle.progress;
            let win = Win { killed: tally.killed, lives_lost, spent, ticks: tally.ticks };
            store.record(Change::Win(session.key.clone(), win));
            let count = battle.progress.medals(level);
            store.record(Change::Medals {
                level: session.key.clone(),
                count,
                is_changed: origin.was_changed,
            });
        }
    }
}

fn write_save(
    mut store: ResMut<SaveStore>,
    time: Res<Time<Real>>,
    mut toasts: MessageWriter<Toast>,
) {
    toasts.write_batch(store.write_in_background(time.elapsed()).map(Toast::Warning));
}
