//! Actions on the battle as a whole: starting a wave, going back, and leaving for the workshop.

use bevy::prelude::*;

use super::confirm::Confirmation;
use crate::{
    game::{
        core::{FrameSystems, Menu, Navigate, Screen, Toast},
        input::{Action, Bindings},
        save::{Change, SaveStore},
        session::{CurrentBattle, Session, order, restart_battle, rewind_to},
    },
    sim::{
        core::{Phase, PhaseChanged},
        orders::Order,
    },
};

/// Real seconds after a wave ends in which nothing starts the next: that press was meant for the last.
const START_DELAY: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FreshlyCleared>()
        .add_observer(control_wave.run_if(in_state(Screen::Play)))
        .add_observer(restart_or_edit.run_if(in_state(Screen::Play)))
        .add_systems(Update, note_wave_end.in_set(FrameSystems::React));
}

/// When the last wave was cleared, in real seconds. None once the battle has gone on, or back.
#[derive(Resource, Default)]
struct FreshlyCleared(Option<f32>);

fn note_wave_end(
    mut changes: MessageReader<PhaseChanged>,
    mut cleared: ResMut<FreshlyCleared>,
    time: Res<Time<Real>>,
) {
    for change in changes.read() {
        cleared.0 = (*change == PhaseChanged::Cleared).then(|| time.elapsed_secs());
    }
}

fn control_wave(
    action: On<Action>,
    mut commands: Commands,
    session: Res<Session>,
    cleared: Res<FreshlyCleared>,
    battle: CurrentBattle,
    bindings: Res<Bindings>,
    time: Res<Time<Real>>,
    mut confirmation: Confirmation,
) {
    let is_too_soon = cleared.0.is_some_and(|cleared| time.elapsed_secs() - cleared < START_DELAY);
    match *action {
        Action::StartWave if is_too_soon || !session.has_level => {}
        // No wave starts unseen.
        Action::StartWave if battle.is_scouting() => {
            commands.write_message(Toast::Refusal("they are still scouting".into()));
        }
        Action::StartWave => {
            let question =
                format!("Start without picking an offer? {} confirms.", bindings.hint(&action));
            if confirmation.allows(&action, battle.is_drafting(), question) {
                commands.queue(order(Order::Start))
            }
        }
        Action::Undo => commands.queue(order(Order::Undo)),
        // One wave back is to try again. Further back throws play away, so it is chosen from a list,
        // as it always is where rewinds are counted.
        Action::Rewind => {
            let is_counted = battle.rewinds_left() > Some(0);
            match battle.history.wave_starts().last().map(|start| start.progress.wave) {
                Some(_) if is_counted || cleared.0.is_none() && *battle.phase == Phase::Waiting => {
                    commands.trigger(Action::Go(Navigate::OpenMenu(Menu::Rewind)))
                }
                wave => commands.queue(rewind_to(wave.unwrap_or_default())),
            }
        }

        _ => {}
    }
}

/// Their keys lie beside some that are used all the time, so they ask before they throw play away.
/// Choosing from a menu is no slip.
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
    let (record, key) = (&battle.history.record, bindings.hint(&action));
    let (would_lose, question) = match *action {
        // With no level there is nothing to restart, and a checkpoint may be waiting for it.
        Action::Restart if session.has_level => (
            battle.progress.wave > record.first_wave
                || *battle.phase == Phase::Lost
                || record.orders.iter().any(|timed| timed.order != Order::Start),
            format!(
                "Restart the level? {key} confirms. {} rewinds one wave.",
                bindings.hint(&Action::Rewind)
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
    let can_go_on = battle.night.as_ref().is_some_and(|night| night.can_go_on(*battle.phase));
    let is_played_for_keeps = (*battle.phase != Phase::Won || can_go_on)
        && battle.playback.is_none()
        && !battle.battlefield.level.is_endless();
    if !confirmation.allows(
        &action,
        would_lose && is_played_for_keeps && *menu == Menu::None,
        question,
    ) {
        return;
    }
    if *action == Action::Restart {
        if battle.origin.is_own() {
            store.record(Change::EndBattle(battle.origin.slot(&session)));
        }
        commands.queue(restart_battle);
    } else {
        navigate.write(Navigate::Workshop);
    }
}
