//! Actions on the battle as a whole: starting a wave, undoing, rewinding, restarting, and opening
//! the workshop.

use bevy::prelude::*;

use super::confirm::Confirmation;
use crate::{
    game::{
        core::{FrameSystems, Menu, Navigate, Screen, Toast},
        input::{Action, Bindings},
        save::{SaveChange, SaveStore},
        session::{CurrentBattle, Session, order, restart_battle, rewind_to},
    },
    sim::{
        core::{Phase, PhaseChanged},
        orders::Order,
    },
};

/// Real seconds after a wave ends during which the next cannot be started. A press that soon was
/// meant for the wave that has just ended.
const START_DELAY: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaveClearedAt>()
        .add_observer(handle_wave_action.run_if(in_state(Screen::Play)))
        .add_observer(restart_or_edit.run_if(in_state(Screen::Play)))
        .add_systems(Update, record_wave_end.in_set(FrameSystems::React));
}

/// The real time, in seconds, at which the last wave was cleared. None once the phase has changed
/// again.
#[derive(Resource, Default)]
struct WaveClearedAt(Option<f32>);

/// Notes the real time at which a wave is cleared, and forgets it at any other change of phase.
fn record_wave_end(
    mut changes: MessageReader<PhaseChanged>,
    mut cleared: ResMut<WaveClearedAt>,
    time: Res<Time<Real>>,
) {
    for change in changes.read() {
        cleared.0 = (*change == PhaseChanged::Cleared).then(|| time.elapsed_secs());
    }
}

/// Handles the actions that start a wave, undo an order, and rewind.
fn handle_wave_action(
    action: On<Action>,
    mut commands: Commands,
    session: Res<Session>,
    cleared: Res<WaveClearedAt>,
    battle: CurrentBattle,
    bindings: Res<Bindings>,
    time: Res<Time<Real>>,
    mut confirmation: Confirmation,
) {
    let is_too_soon = cleared.0.is_some_and(|cleared| time.elapsed_secs() - cleared < START_DELAY);
    match *action {
        Action::StartWave if is_too_soon || !session.has_level => {}
        // A wave cannot start before the player has been shown it.
        Action::StartWave if battle.is_scouting() => {
            commands.write_message(Toast::Refusal("they are still scouting".into()));
        }
        Action::StartWave => {
            let question = format!(
                "Start without picking an offer? {} confirms.",
                bindings.key_label(&action)
            );
            if confirmation.confirm(&action, battle.has_free_offers(), question) {
                commands.queue(order(Order::Start))
            }
        }
        Action::Undo => commands.queue(order(Order::Undo)),
        // Retrying the wave just played rewinds at once. Going further back discards play, so the
        // wave is chosen from a menu, as it always is when rewinds are limited.
        Action::Rewind => {
            let has_limited_rewinds = battle.rewinds_left() > Some(0);
            match battle.history.wave_starts().last().map(|start| start.progress.wave) {
                Some(_)
                    if has_limited_rewinds
                        || cleared.0.is_none() && *battle.phase == Phase::Waiting =>
                {
                    commands.trigger(Action::Go(Navigate::OpenMenu(Menu::Rewind)))
                }
                wave => commands.queue(rewind_to(wave.unwrap_or_default())),
            }
        }

        _ => {}
    }
}

/// Handles the actions that restart the level and open the workshop. Their keys are next to
/// frequently used ones, so they ask for confirmation before discarding play, unless chosen from a
/// menu.
fn restart_or_edit(
    action: On<Action>,
    mut commands: Commands,
    battle: CurrentBattle,
    session: Res<Session>,
    bindings: Res<Bindings>,
    menu: Res<State<Menu>>,
    mut store: ResMut<SaveStore>,
    mut navigate: MessageWriter<Navigate>,
    mut confirmation: Confirmation,
) {
    let (record, key) = (&battle.history.log, bindings.key_label(&action));
    let (would_lose, question) = match *action {
        // With no level there is nothing to restart, and a checkpoint may be waiting for it.
        Action::Restart if session.has_level => (
            battle.progress.wave > record.first_wave
                || *battle.phase == Phase::Lost
                || record.orders.iter().any(|timed| timed.order != Order::Start),
            format!(
                "Restart the level? {key} confirms. {} rewinds one wave.",
                bindings.key_label(&Action::Rewind)
            ),
        ),
        Action::Edit => (
            *battle.phase == Phase::Running
                && !session.has_unsaved_draft()
                && battle.night.is_none(),
            format!("The workshop takes this wave back to its start. {key} confirms."),
        ),
        _ => return,
    };
    let can_continue =
        battle.night.as_ref().is_some_and(|night| night.can_continue_after_dawn(*battle.phase));
    let has_progress_at_stake = (*battle.phase != Phase::Won || can_continue)
        && battle.playback.is_none()
        && !battle.battlefield.level.is_endless();
    if !confirmation.confirm(
        &action,
        would_lose && has_progress_at_stake && *menu == Menu::None,
        question,
    ) {
        return;
    }
    if *action == Action::Restart {
        if battle.origin.is_own() {
            store.record(SaveChange::EndBattle(battle.origin.save_slot(&session)));
        }
        commands.queue(restart_battle);
    } else {
        navigate.write(Navigate::Workshop);
    }
}
