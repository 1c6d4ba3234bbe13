//! Tells the save of each change to the settings and to the player's own battle.

use bevy::prelude::*;

use super::navigation;
use crate::{
    game::{
        core::{ControlSystems, Files, FrameSystems, Settings, Toast},
        platform::{Best, Board, Change, SaveStore, SavedBattle, Win, level_key},
        session::{Checkpoint, CurrentBattle, Session, Tonight},
    },
    night::Night,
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
fn note_battle(
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    mut store: ResMut<SaveStore>,
    mut had_cost_a_life: Local<bool>,
) {
    // Leaving a night's wave once it has cost a life uses a rewind, so its first leak is saved.
    let is_first_leak = battle.has_cost_a_life() && !*had_cost_a_life;
    *had_cost_a_life = battle.has_cost_a_life();
    let has_night_news =
        battle.night.as_ref().is_some_and(|night| night.is_changed() || is_first_leak);
    let has_news = battle.untouched.is_none()
        && (battle.history.is_changed() || battle.phase.is_changed() || has_night_news);
    let (level, origin) = (&battle.battlefield.level, &battle.origin);
    if !has_news || !origin.is_own() || level.is_endless() {
        return;
    }
    let Some(Checkpoint { progress, record, earlier, night, .. }) = battle.checkpoint() else {
        return;
    };
    store.record(Change::Checkpoint(Box::new(SavedBattle {
        level: session.key.clone(),
        fingerprint: level.fingerprint,
        seed: origin.seed,
        was_changed: origin.was_changed,
        progress,
        record: OrderLog { first_wave: origin.first_wave, ..record },
        earlier,
        night,
    })));
    if let Some(night) = &battle.night {
        note_night(night, &battle, &session, &files, &mut store);
    } else if *battle.phase == Phase::Won {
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

/// A night that is lost scores even if it is then rewound.
fn note_night(
    night: &Night,
    battle: &CurrentBattle,
    session: &Session,
    files: &Files,
    store: &mut SaveStore,
) {
    let (origin, phase, cleared) = (&battle.origin, *battle.phase, battle.progress.wave);
    if night.is_over(phase) {
        store.record(Change::EndBattle(origin.slot(session)));
    }
    if matches!(phase, Phase::Won | Phase::Lost) && origin.earns_medals() {
        let score = night.score(&battle.history, &battle.progress);
        let best = Best { score, cleared, seed: night.seed, has_dawned: cleared >= night.dawn };
        let is_tonight = Tonight::with_seed(files, night.seed).is_some_and(|tonight| {
            level_key(files, &tonight.map) == session.key && !origin.was_changed
        });
        let boards = [
            Some(Board::of(&session.key, origin.was_changed)),
            is_tonight.then_some(Board::Tonight),
        ];
        for board in boards.into_iter().flatten() {
            store.record(Change::Score(board, night.rank, best));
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
