//! Crash recovery: keeps a copy of unsaved edits in the player's save, and offers it at the next
//! launch.

use bevy::prelude::*;

use super::{
    document::{Document, UndoStep},
    draft::Workshop,
    questions::question,
    tools::Tools,
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Toast, words::elide},
        save::{Change, SaveStore, SavedDraft},
        session::Session,
        ui::{Panels, widgets::*},
    },
    level::text::plain,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(discard_offered_draft)
        .add_systems(
            Update,
            keep_draft.in_set(FrameSystems::React).run_if(resource_exists::<Document>),
        )
        .add_systems(
            Update,
            ask_about_draft.in_set(FrameSystems::Draw).run_if(in_state(Menu::Recovery)),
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
            (on_disk.rewritten(edited), Some(on_disk.rewritten(edited)));
        if document.draft == on_disk {
            return;
        }
        document.undo.push(UndoStep::to(on_disk.clone()));
        document.saved = on_disk.rewritten(base);
        self.toasts.write(Toast::Warning("Your unsaved edits are back.".into()));
        if document.saved != on_disk {
            self.raise_conflict(on_disk);
        }
    }
}

/// Keeps the recovery copy in the player's save in step with the unsaved draft, except during a
/// drag.
fn keep_draft(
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
        store.record(Change::Draft(session.key.clone(), copy));
        document.recovery_copy = unsaved;
    }
}

/// Throws away the recovered edits of the level that has this name in the save.
#[derive(Event, Clone)]
struct DiscardDraft(String);

fn discard_offered_draft(
    discard: On<DiscardDraft>,
    mut store: ResMut<SaveStore>,
    mut navigate: MessageWriter<Navigate>,
) {
    store.record(Change::Draft(discard.0.clone(), None));
    if store.drafts.is_empty() {
        navigate.write(Navigate::CloseMenu);
    }
}

/// Builds the dialog that offers to open or discard each recovered draft.
fn ask_about_draft(mut panels: ResMut<Panels>, store: Res<SaveStore>, files: Res<Files>) {
    let choices = store.drafts.keys().flat_map(|level| {
        let file = files.file(level);
        let name = format!("{}.ron", elide(&plain(&file.stem()), 22));
        [
            noted_menu_item("Open them", &name, Navigate::Edit(file)),
            noted_menu_item("Throw them away", &name, DiscardDraft(level.clone())),
        ]
    });
    let sheet = question("The workshop had edits that were not saved.")
        .all(choices)
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Recovery, sheet));
}
