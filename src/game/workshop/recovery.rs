//! Crash recovery: keeps a copy of unsaved edits in the player's save, and offers it at the next
//! launch.

use bevy::prelude::*;

use super::{
    dialogs::dialog_sheet,
    document::{Document, UndoStep},
    draft::Workshop,
    tools::Tools,
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Toast, words::elide},
        save::{SaveChange, SaveStore, SavedDraft},
        session::Session,
        ui::{Panels, widgets::*},
    },
    level::text::sanitise,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(discard_offered_draft)
        .add_systems(
            Update,
            update_recovery_copy.in_set(FrameSystems::React).run_if(resource_exists::<Document>),
        )
        .add_systems(
            Update,
            build_recovery_dialog.in_set(FrameSystems::Draw).run_if(in_state(Menu::Recovery)),
        );
}

impl Workshop<'_, '_> {
    /// Restores the level's unsaved edits from the player's save, if there are any, before new
    /// edits can overwrite them. Raises a conflict if the file has changed since.
    pub fn recover_draft(&mut self) {
        self.store.refresh();
        let Some(SavedDraft { base, edited }) = self.store.drafts.get(&self.session.key) else {
            return;
        };
        let (on_disk, document) = (self.document.saved.clone(), &mut *self.document);
        (document.draft, document.recovery_copy) =
            (on_disk.with_text(edited), Some(on_disk.with_text(edited)));
        if document.draft == on_disk {
            return;
        }
        document.undo.push(UndoStep::restoring(on_disk.clone()));
        document.saved = on_disk.with_text(base);
        self.toasts.write(Toast::Warning("Your unsaved edits are back.".into()));
        if document.saved != on_disk {
            self.raise_conflict(on_disk);
        }
    }
}

/// Keeps the recovery copy in the player's save in step with the unsaved draft, except during a
/// drag.
fn update_recovery_copy(
    mut document: ResMut<Document>,
    tools: Res<Tools>,
    session: Res<Session>,
    mut store: ResMut<SaveStore>,
) {
    let unsaved = document.is_unsaved().then(|| document.draft.clone());
    if !tools.is_dragging() && unsaved != document.recovery_copy {
        let copy = unsaved.as_ref().map(|draft| SavedDraft {
            base: document.saved.written.to_string(),
            edited: draft.written.to_string(),
        });
        store.record(SaveChange::Draft(session.key.clone(), copy));
        document.recovery_copy = unsaved;
    }
}

/// Throws away the recovered edits of the level that has this name in the save.
#[derive(Event, Clone)]
struct DiscardDraft(String);

/// Deletes a level's recovered edits from the save, and closes the menu if no others remain.
fn discard_offered_draft(
    discard: On<DiscardDraft>,
    mut store: ResMut<SaveStore>,
    mut navigate: MessageWriter<Navigate>,
) {
    store.record(SaveChange::Draft(discard.0.clone(), None));
    if store.drafts.is_empty() {
        navigate.write(Navigate::CloseMenu);
    }
}

/// Builds the dialog that offers to open or discard each recovered draft.
fn build_recovery_dialog(mut panels: ResMut<Panels>, store: Res<SaveStore>, files: Res<Files>) {
    let choices = store.drafts.keys().flat_map(|level| {
        let file = files.file(level);
        let name = format!("{}.ron", elide(&sanitise(&file.stem()), 22));
        [
            menu_item_with_note("Open them", &name, Navigate::Edit(file)),
            menu_item_with_note("Throw them away", &name, DiscardDraft(level.clone())),
        ]
    });
    let sheet = dialog_sheet("The workshop had edits that were not saved.")
        .with_all(choices)
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Recovery, sheet));
}
