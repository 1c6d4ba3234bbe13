//! Records each change to the settings and to the player's own battle, and writes the save file.

use std::time::Duration;

use bevy::prelude::*;

use super::navigation;
use crate::{
    game::{
        calendar::{Today, Tonight},
        core::{ControlSystems, Files, Navigate, Settings, Toast},
        save::{
            HighScore, Leaderboard, LoggedNight, SaveChange, SaveStore, SavedBattle, WinTotals,
            level_key,
        },
        session::{Checkpoint, CurrentBattle, Session},
    },
    job::Jobs,
    night::Night,
    sim::{
        core::Phase,
        orders::{BattleProgress, OrderLog},
    },
};

/// How often a night is saved while a wave runs and nothing else has changed.
const NIGHT_SAVE_INTERVAL: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let save_systems = (record_settings, record_battle, write_save).chain();
    app.init_resource::<SaveStore>()
        .init_resource::<LastCheckpoint>()
        // The battle is also recorded before navigation, which may replace it with another.
        .add_systems(
            PreUpdate,
            record_battle.in_set(ControlSystems::Navigate).before(navigation::navigate),
        )
        .add_systems(Last, save_systems);
}

/// The battle's tick count and lives lost when it was last saved, and the time of that save.
#[derive(Resource, Default)]
pub(super) struct LastCheckpoint {
    /// Ticks simulated in the battle up to that save, over all its waves.
    ticks: u64,
    lives_lost: u64,
    /// Real time from the start of the app to that save.
    time: Duration,
}

/// Opens the save file and applies its settings. Any problem with the file is shown as a warning.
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

/// Records the settings in the save if they have changed since the previous frame.
fn record_settings(
    settings: Res<Settings>,
    mut store: ResMut<SaveStore>,
    mut previous: Local<Option<Settings>>,
) {
    if let Some(from) = previous.replace(settings.clone()).filter(|from| *from != *settings) {
        store.record(SaveChange::Settings { from, to: settings.clone() });
    }
}

/// Records a checkpoint of the player's own battle when it has changed, along with any win, medals
/// or night score. Merely opening or reloading a level records nothing.
pub(super) fn record_battle(
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    today: Res<Today>,
    time: Res<Time<Real>>,
    mut store: ResMut<SaveStore>,
    mut last: ResMut<LastCheckpoint>,
    mut navigations: MessageReader<Navigate>,
    mut exits: MessageReader<AppExit>,
) {
    // A night resumes at the tick where it was left, so it is also saved during a wave.
    let (ticks, lives_lost) = (battle.progress.tally.ticks, battle.progress.lives_lost);
    let may_be_leaving = navigations.read().count() + exits.read().count() > 0;
    let is_due = may_be_leaving
        || lives_lost != last.lives_lost
        || time.elapsed() >= last.time + NIGHT_SAVE_INTERVAL;
    let has_night_changed = battle
        .night
        .as_ref()
        .is_some_and(|night| night.is_changed() || is_due && ticks != last.ticks);
    // Steering gives several orders a second. They matter only to a night, whose next save has
    // them.
    let is_steering = battle.history.log.orders.last().is_some_and(|last| last.order.is_steering());
    let has_changed = battle.untouched.is_none()
        && (battle.history.is_changed() && !is_steering
            || battle.phase.is_changed()
            || has_night_changed);
    let (level, origin) = (&battle.battlefield.level, &battle.origin);
    if !has_changed || !origin.is_own() || level.is_endless() {
        return;
    }
    let Some(Checkpoint { progress, order_log, earlier_waves, night, .. }) = battle.checkpoint()
    else {
        return;
    };
    *last = LastCheckpoint { ticks, lives_lost, time: time.elapsed() };
    store.record(SaveChange::Checkpoint(Box::new(SavedBattle {
        level: session.key.clone(),
        fingerprint: level.fingerprint,
        seed: origin.seed,
        was_changed: origin.was_changed,
        progress,
        order_log: OrderLog { first_wave: origin.first_wave, ..order_log },
        earlier_waves,
        night,
    })));
    if let Some(night) = &battle.night {
        record_night(night, &battle, &session, &files, &today, &mut store);
    } else if *battle.phase == Phase::Won {
        store.record(SaveChange::EndBattle(origin.save_slot(&session)));
        if origin.earns_medals() {
            let BattleProgress { tally, lives_lost, peak_spent: spent, .. } = *battle.progress;
            let win = WinTotals { killed: tally.killed, lives_lost, spent, ticks: tally.ticks };
            store.record(SaveChange::Win(session.key.clone(), win));
            let count = battle.progress.medals(level);
            store.record(SaveChange::Medals {
                level: session.key.clone(),
                count,
                is_changed: origin.was_changed,
            });
        }
    }
}

/// Records the charms that a night has found, and its score when it is won or lost, and drops its
/// checkpoint once it cannot be continued. A lost night scores even if it is then rewound.
fn record_night(
    night: &Night,
    battle: &CurrentBattle,
    session: &Session,
    files: &Files,
    today: &Today,
    store: &mut SaveStore,
) {
    let (origin, phase, cleared) = (&battle.origin, *battle.phase, battle.progress.wave);
    let charms = Vec::from_iter(
        battle
            .battlefield
            .scenario
            .charms(&battle.progress.picks)
            .iter()
            .map(|charm| charm.name.clone()),
    );
    for name in &charms {
        if !store.logbook.found.contains(name) {
            store.record(SaveChange::FoundCharm(name.clone()));
        }
    }
    if night.is_over(phase) && !night.can_continue_after_dawn(phase) {
        store.record(SaveChange::EndBattle(origin.save_slot(session)));
    }
    if matches!(phase, Phase::Won | Phase::Lost) && origin.earns_medals() {
        let score = Night::score(&battle.battlefield.scenario, &battle.history, &battle.progress);
        let best = HighScore {
            score,
            cleared,
            seed: night.seed,
            has_dawned: cleared >= night.waves_until_dawn,
        };
        // An earlier day's night must not displace today's scores.
        let is_tonight = Tonight::for_date(files, today.0).is_some_and(|tonight| {
            tonight.seed == night.seed
                && level_key(files, &tonight.map) == session.key
                && !origin.was_changed
        });
        let boards = [
            Some(Leaderboard::for_map(&session.key, origin.was_changed)),
            is_tonight.then_some(Leaderboard::Tonight),
        ];
        let keeper = (!night.has_format_2_tables).then(|| night.keeper.name.clone());
        for board in boards.into_iter().flatten() {
            store.record(SaveChange::Score {
                keeper: keeper.clone(),
                board,
                rank: night.rank,
                score: best,
            });
        }
        if let Some(keeper) = keeper {
            let (map, rank, HighScore { seed, has_dawned, .. }) =
                (session.key.clone(), night.rank, best);
            store.record(SaveChange::Log(LoggedNight {
                map,
                keeper,
                rank,
                seed,
                score,
                cleared,
                has_dawned,
                charms,
            }));
        }
    }
}

/// Writes recorded changes to disk in the background. If the save could not be read at first and
/// now has been, its settings are applied.
fn write_save(
    mut store: ResMut<SaveStore>,
    mut settings: ResMut<Settings>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
    mut toasts: MessageWriter<Toast>,
) {
    let was_loaded = store.is_loaded();
    toasts.write_batch(store.write_in_background(&jobs, time.elapsed()).map(Toast::Warning));
    if store.is_loaded() && !was_loaded {
        settings.clone_from(&store.settings);
    }
}
