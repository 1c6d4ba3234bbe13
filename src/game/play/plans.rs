//! Saves the battle so far as a plan: when the player asks, and at the end of a night.

use std::fs;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Screen, Toast},
        input::Action,
        session::{CurrentBattle, Session},
    },
    level::{files::plan_heading, text::Source, writing},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_plan_on_request.run_if(in_state(Screen::Play)))
        .add_systems(Update, save_finished_night_plan.in_set(FrameSystems::React));
}

/// Handles `Action::SavePlan`, which saves the level instead if there are unsaved workshop edits.
fn save_plan_on_request(
    action: On<Action>,
    mut commands: Commands,
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    menu: Res<State<Menu>>,
) {
    if *action != Action::SavePlan {
        return;
    }
    // An author who is testing unsaved edits means to save the level, unless they chose this from
    // the menu.
    if session.has_unsaved_draft() && *menu == Menu::None {
        return commands.trigger(Action::SaveLevel);
    }
    commands.write_message(write_plan(&plan_text(&battle, &session), &session, &files));
}

/// Saves a finished night's plan, unless an identical one exists. This happens in the frame in
/// which the night ends, since the player may leave at once.
fn save_finished_night_plan(
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    mut toasts: MessageWriter<Toast>,
) {
    let has_just_ended = battle.night.as_ref().is_some_and(|night| {
        night.is_over(*battle.phase) && (night.is_changed() || battle.phase.is_changed())
    });
    if has_just_ended && battle.origin.is_own() {
        let text = plan_text(&battle, &session);
        // A night that is resumed at dawn has been saved before.
        let mut saved = files
            .saved_plans()
            .into_iter()
            .filter(|plan| plan.stem().starts_with(&session.file.stem()));
        if !saved.any(|plan| fs::read(plan.path).is_ok_and(|bytes| bytes == text.as_bytes())) {
            // Only a failure is shown, since a toast would cover the buttons of the results.
            if let warning @ Toast::Warning(_) = write_plan(&text, &session, &files) {
                toasts.write(warning);
            }
        }
    }
}

/// Returns the contents of a plan file for the battle so far.
fn plan_text(battle: &CurrentBattle, session: &Session) -> String {
    format!("{}\n{}", plan_heading(&session.file), battle.plan())
}

/// Writes `text` to a new file in the plans folder, and returns a toast that reports the result.
fn write_plan(text: &str, session: &Session, files: &Files) -> Toast {
    let path = writing::unused_path(&files.plans_folder(), &session.file.stem());
    match writing::write_new(&path, text.as_bytes()) {
        Ok(()) => Toast::Info(format!("Saved the plan as {}", Source::display_path(&path))),
        Err(error) => {
            Toast::Warning(format!("Cannot write {}: {error}", Source::display_path(&path)))
        }
    }
}
