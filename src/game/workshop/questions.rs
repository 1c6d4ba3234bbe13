//! The two times that the author must be asked: on leaving unsaved edits, and when the file has
//! changed under them.

use bevy::prelude::*;

use super::state::WorkshopState;
use crate::game::{
    core::{FrameSystems, Menu, Navigate},
    input::{Action, Answer},
    ui::{Element, Panels, text, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let questions = (
        ask_about_unsaved.run_if(in_state(Menu::Unsaved)),
        ask_about_conflict.run_if(in_state(Menu::Conflict)),
    );
    app.add_systems(Update, questions.in_set(FrameSystems::Draw));
}

pub fn question(title: &str) -> Element {
    sheet().width(460.0).gap(6.0).scrolling().with(text(title).font(18.0).bold().wrap())
}

fn ask_about_unsaved(mut panels: ResMut<Panels>) {
    let sheet = question("The workshop has changes that are not saved.")
        .with(menu_item("Save and leave", Action::Answer(Answer::SaveAndLeave)))
        .with(noted_menu_item(
            "Leave",
            "and drop the changes",
            Action::Answer(Answer::DropAndLeave),
        ))
        .with(menu_item("Stay", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Unsaved, sheet));
}

fn ask_about_conflict(mut panels: ResMut<Panels>, state: Res<WorkshopState>) {
    let answer = |label, note, answer| noted_menu_item(label, note, Action::Answer(answer));
    let can_merge = state.conflict.as_ref().is_some_and(|conflict| conflict.merged.is_some());
    let sheet = question("The file has changed on disk, and you have changes here too.")
        .all(can_merge.then(|| answer("Merge them", "they change different lines", Answer::Merge)))
        .with(answer("Save mine", "the file's is kept as a copy", Answer::KeepMine))
        .with(answer("Load the file's", "mine is kept as a copy", Answer::KeepTheirs))
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Conflict, sheet));
}
