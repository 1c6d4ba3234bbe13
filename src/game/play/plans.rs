//! Saves the battle so far as a plan.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Files, Menu, Screen, Toast},
        input::Action,
        session::{CurrentBattle, Session},
    },
    level::{files::plan_heading, text::Source, writing},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_plan.run_if(in_state(Screen::Play)));
}

fn save_plan(
    action: On<Action>,
    mut commands: Commands,
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    menu: Res<State<Menu>>,
    mut toasts: MessageWriter<Toast>,
) {
    if *action != Action::SavePlan {
        return;
    }
    // An author who is trying their edits means the level, unless they chose this from the menu.
    if session.has_unsaved_draft() && *menu == Menu::None {
        return commands.trigger(Action::SaveLevel);
    }
    let path = writing::unused_path(&files.plans_folder(), &session.file.stem());
    let text = format!("{}\n{}", plan_heading(&session.file), battle.plan());
    toasts.write(match writing::write_new(&path, text.as_bytes()) {
        Ok(()) => Toast::Info(format!("Saved the plan as {}", Source::shorten(&path))),
        Err(error) => Toast::Warning(format!("Cannot write {}: {error}", Source::shorten(&path))),
    });
}
