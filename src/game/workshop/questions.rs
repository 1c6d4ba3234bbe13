//! Two confirmation dialogs: one for leaving with unsaved edits, and one for when the file changes
//! on disk while there are unsaved edits.

use std::fs;

use bevy::prelude::*;

use super::{
    document::{Conflict, Document},
    draft::Workshop,
};
use crate::game::{
    core::{FrameSystems, Menu, Navigate, Screen},
    save::Change,
    ui::{Element, Panels, text, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let questions = (
        ask_about_unsaved.run_if(in_state(Menu::Unsaved)),
        ask_about_conflict.run_if(in_state(Menu::Conflict)),
    );
    app.add_observer(leave.run_if(resource_exists::<Document>))
        .add_observer(resolve_conflict.run_if(resource_exists::<Document>))
        .add_systems(Update, questions.in_set(FrameSystems::Draw));
}

/// Builds an empty dialog with this title.
pub fn question(title: &str) -> Element {
    sheet().width(460.0).gap(6.0).scrolling().with(text(title).font(18.0).bold().wrap())
}

/// The author's answer when they are about to leave unsaved edits.
#[derive(Event, Clone, Copy)]
enum Leave {
    AfterSaving,
    WithoutSaving,
}

/// Saves or discards the edits as the author chose, then continues the navigation that was
/// interrupted. Stays if saving fails.
fn leave(answer: On<Leave>, mut workshop: Workshop) {
    workshop.navigate.write(Navigate::CloseMenu);
    let may_leave = match *answer {
        Leave::AfterSaving => workshop.save(),
        Leave::WithoutSaving => {
            workshop.document.saved = workshop.document.draft.clone();
            workshop.store.record(Change::Draft(workshop.session.key.clone(), None));
            true
        }
    };
    if may_leave {
        workshop.navigate.write(Navigate::Proceed);
    }
}

/// Builds the dialog that asks whether to save before leaving.
fn ask_about_unsaved(mut panels: ResMut<Panels>) {
    let sheet = question("The workshop has changes that are not saved.")
        .with(menu_item("Save and leave", Leave::AfterSaving))
        .with(noted_menu_item("Leave", "and drop the changes", Leave::WithoutSaving))
        .with(menu_item("Stay", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Unsaved, sheet));
}

/// The author's answer when the file has changed under unsaved edits.
#[derive(Event, Clone, Copy)]
enum ResolveConflict {
    /// Combines both sets of changes in the draft.
    Merge,
    /// Saves the draft over the file, keeping a copy of the version on disk.
    KeepMine,
    /// Loads the version on disk, keeping a copy of the draft.
    KeepTheirs,
}

fn resolve_conflict(
    answer: On<ResolveConflict>,
    mut workshop: Workshop,
    screen: Res<State<Screen>>,
) {
    workshop.navigate.write(Navigate::CloseMenu);
    let Some(Conflict { theirs, merged }) = workshop.document.conflict.clone() else { return };
    match *answer {
        ResolveConflict::Merge => {
            if let Some(merged) = merged {
                workshop.adopt(theirs, merged, **screen);
            }
        }
        ResolveConflict::KeepMine => {
            // Read the file again, since it may have changed while the dialog was open.
            let bytes = fs::read(&theirs.path).unwrap_or_else(|_| theirs.encode());
            if workshop.keep_copy("disk", &bytes) {
                workshop.write();
            }
        }
        ResolveConflict::KeepTheirs => {
            if workshop.keep_copy("workshop", &workshop.document.draft.encode()) {
                workshop.adopt(theirs.clone(), theirs, **screen);
            }
        }
    }
}

/// Builds the dialog that asks which version to keep when the file has changed on disk.
fn ask_about_conflict(mut panels: ResMut<Panels>, document: Res<Document>) {
    let can_merge = document.conflict.as_ref().is_some_and(|conflict| conflict.merged.is_some());
    let sheet = question("The file has changed on disk, and you have changes here too.")
        .all(can_merge.then(|| {
            noted_menu_item("Merge them", "they change different lines", ResolveConflict::Merge)
        }))
        .with(noted_menu_item(
            "Save mine",
            "the file's is kept as a copy",
            ResolveConflict::KeepMine,
        ))
        .with(noted_menu_item(
            "Load the file's",
            "mine is kept as a copy",
            ResolveConflict::KeepTheirs,
        ))
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Conflict, sheet));
}
