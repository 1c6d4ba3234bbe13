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
    save::SaveChange,
    ui::{Element, Panels, text, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let dialogs = (
        build_unsaved_dialog.run_if(in_state(Menu::Unsaved)),
        build_conflict_dialog.run_if(in_state(Menu::Conflict)),
    );
    app.add_observer(leave_workshop.run_if(resource_exists::<Document>))
        .add_observer(resolve_conflict.run_if(resource_exists::<Document>))
        .add_systems(Update, dialogs.in_set(FrameSystems::Draw));
}

/// Builds an empty dialog with this title.
pub fn dialog_sheet(title: &str) -> Element {
    dialog_box().width(460.0).gap(6.0).scrolling().with(text(title).font_size(18.0).bold().wrap())
}

/// The author's answer when they are about to leave unsaved edits.
#[derive(Event, Clone, Copy)]
enum LeaveWorkshop {
    AfterSaving,
    WithoutSaving,
}

/// Saves or discards the edits as the author chose, then continues the navigation that was
/// interrupted. Stays if saving fails.
fn leave_workshop(answer: On<LeaveWorkshop>, mut workshop: Workshop) {
    workshop.navigate.write(Navigate::CloseMenu);
    let may_leave = match *answer {
        LeaveWorkshop::AfterSaving => workshop.save(),
        LeaveWorkshop::WithoutSaving => {
            workshop.document.saved = workshop.document.draft.clone();
            workshop.store.record(SaveChange::Draft(workshop.session.key.clone(), None));
            true
        }
    };
    if may_leave {
        workshop.navigate.write(Navigate::Proceed);
    }
}

/// Builds the dialog that asks whether to save before leaving.
fn build_unsaved_dialog(mut panels: ResMut<Panels>) {
    let sheet = dialog_sheet("The workshop has changes that are not saved.")
        .with(menu_item("Save and leave", LeaveWorkshop::AfterSaving))
        .with(menu_item_with_note("Leave", "and drop the changes", LeaveWorkshop::WithoutSaving))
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

/// Acts on the author's answer to a clash between unsaved edits and a changed file. If only one
/// version is kept, the other is backed up first.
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
                workshop.accept_external_change(theirs, merged, **screen);
            }
        }
        ResolveConflict::KeepMine => {
            // Read the file again, since it may have changed while the dialog was open.
            let bytes = fs::read(&theirs.path).unwrap_or_else(|_| theirs.encode());
            if workshop.save_backup_copy("disk", &bytes) {
                workshop.overwrite_file();
            }
        }
        ResolveConflict::KeepTheirs => {
            if workshop.save_backup_copy("workshop", &workshop.document.draft.encode()) {
                workshop.accept_external_change(theirs.clone(), theirs, **screen);
            }
        }
    }
}

/// Builds the dialog that asks which version to keep when the file has changed on disk.
fn build_conflict_dialog(mut panels: ResMut<Panels>, document: Res<Document>) {
    let can_merge = document.conflict.as_ref().is_some_and(|conflict| conflict.merged.is_some());
    let sheet = dialog_sheet("The file has changed on disk, and you have changes here too.")
        .with_all(can_merge.then(|| {
            menu_item_with_note("Merge them", "they change different lines", ResolveConflict::Merge)
        }))
        .with(menu_item_with_note(
            "Save mine",
            "the version on disk is kept as a copy",
            ResolveConflict::KeepMine,
        ))
        .with(menu_item_with_note(
            "Load the file",
            "mine is kept as a copy",
            ResolveConflict::KeepTheirs,
        ))
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Conflict, sheet));
}
