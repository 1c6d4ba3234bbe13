//! Keeps a copy of unsaved edits in the save, and offers it at the next launch.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    questions::question,
    state::{UndoStep, WorkshopState},
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Toast, words::elide},
        input::Action,
        platform::{Change, SaveStore, SavedDraft},
        session::Session,
        ui::{Panels, widgets::*},
    },
    level::text::plain,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(discard_offered_draft)
        .add_systems(
            Update,
            keep_draft.in_set(FrameSystems::React).run_if(resource_exists::<WorkshopState>),
        )
        .add_systems(
            Update,
            ask_about_draft.in_set(FrameSystems::Draw).run_if(in_state(Menu::Recovery)),
        );
}

impl Workshop<'_, '_> {
    /// Takes up the level's unsaved edits, if it has some, so that new ones cannot displace them.
    pub fn recover_draft(&mut self) {
        self.store.refresh();
        let Some(SavedDraft { base, edited }) = self.store.drafts.get(&self.session.key) else {
            return;
        };
        let (on_disk, state) = (self.state.saved.clone(), &mut *self.state);
        (state.draft, state.kept) = (on_disk.rewritten(edited), Some(on_disk.rewritten(edited)));
        if state.draft == on_disk {
            return;
        }
        state.undo.push(UndoStep::to(on_disk.clone()));
        state.saved = on_disk.rewritten(base);
        self.toasts.write(Toast::Warning("Your unsaved edits are back.".into()));
        if state.saved != on_disk {
            self.raise_conflict(on_disk);
        }
    }
}

fn keep_draft(
    mut state: ResMut<WorkshopState>,
    session: Res<Session>,
    mut store: ResMut<SaveStore>,
) {
    let unsaved = state.is_unsaved().then(|| state.draft.clone());
    if !state.is_dragging() && unsaved != state.kept {
        let copy = unsaved.as_ref().map(|draft| SavedDraft {
            base: state.saved.written.to_string(),
            edited: draft.written.to_string(),
        });
        store.record(Change::Draft(session.key.clone(), copy));
        state.kept = unsaved;
    }
}

fn discard_offered_draft(
    action: On<Action>,
    mut store: ResMut<SaveStore>,
    mut navigate: MessageWriter<Navigate>,
) {
    if let Action::DiscardDraft(level) = &*action {
        store.record(Change::Draft(level.clone(), None));
        if store.drafts.is_empty() {
            navigate.write(Navigate::CloseMenu);
        }
    }
}

fn ask_about_draft(mut panels: ResMut<Panels>, store: Res<SaveStore>, files: Res<Files>) {
    let choices = store.drafts.keys().flat_map(|level| {
        let file = files.file(level);
        let name = format!("{}.ron", elide(&plain(&file.stem()), 22));
        [
            noted_menu_item("Open them", &name, Navigate::Edit(file)),
            noted_menu_item("Throw them away", &name, Action::DiscardDraft(level.clone())),
        ]
    });
    let sheet = question("The workshop had edits that were not saved.")
        .all(choices)
        .with(menu_item("Decide later", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Recovery, sheet));
}
