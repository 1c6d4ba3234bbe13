//! The `Workshop` system parameter: edits the draft (the level's unsaved text), keeps the undo
//! history, and shows the result on the field.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    document::{Document, UndoStep},
    edits::{Editor, kinds::kinds_in},
    selection::Selection,
    things::Thing,
    tools::Tools,
    trial_state::Trials,
    view::WorkshopView,
};
use crate::{
    game::{
        core::{Files, Navigate, Toast, words::elide},
        input::Cursor,
        platform::FileWatch,
        save::SaveStore,
        session::{Session, start_battle},
    },
    level::{Error, Level, format, text::Source},
};

/// Maximum number of earlier edits that the undo history keeps.
const MAX_UNDO_STEPS: usize = 500;

/// Mutable access to everything that an edit may change. Each of the workshop's modules adds its
/// own methods.
#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub document: ResMut<'w, Document>,
    pub tools: ResMut<'w, Tools>,
    pub view: ResMut<'w, WorkshopView>,
    /// The battles that were suspended on entering the workshop, which playing the draft can
    /// resume.
    pub trials: ResMut<'w, Trials>,
    pub session: ResMut<'w, Session>,
    /// Detects changes on disk to the level's file and the shared files.
    pub watch: ResMut<'w, FileWatch>,
    pub cursor: Res<'w, Cursor>,
    pub files: Res<'w, Files>,
    /// The player's save, which is separate from the level's file.
    pub store: ResMut<'w, SaveStore>,
    pub toasts: MessageWriter<'w, Toast>,
    pub navigate: MessageWriter<'w, Navigate>,
}

impl Workshop<'_, '_> {
    /// Returns an editor of the current draft, if the draft parses.
    pub fn editor(&self) -> Option<Editor> {
        self.tools.editor(&self.document, &self.cursor)
    }

    /// Parses and builds the draft, and updates the state derived from it. Returns None if the
    /// draft is invalid, and stores the error in the session for display.
    pub fn load_draft(&mut self) -> Option<Level> {
        self.parse_draft();
        let draft = self.document.draft.clone();
        let built = self.document.background_build.take().and_then(|build| build.wait_for(&draft));
        self.accept_build(
            built.unwrap_or_else(|| Level::build(draft, &self.watch.last_snapshot.shared)),
        )
    }

    /// Parses the draft without checking it, which is all that its handles need.
    pub(super) fn parse_draft(&mut self) {
        let Self { document, watch, .. } = self;
        document.file = document.draft.parse(|file: &format::Level| file.format).ok().map(Arc::new);
        document.pack_kinds =
            watch.last_snapshot.shared.pack_units.iter().flatten().flat_map(kinds_in).collect();
    }

    /// Updates the state that follows from the result of building the draft, and returns its level.
    pub(super) fn accept_build(&mut self, built: Result<Level, Error>) -> Option<Level> {
        let Self { document, view, session, .. } = self;
        let built_wave_count = built.as_ref().map(|level| level.waves.len()).ok();
        let listed_wave_count =
            document.file.as_ref().and_then(|file| Some(file.waves.as_ref()?.len()));
        document.wave_count = built_wave_count.or(listed_wave_count).unwrap_or(document.wave_count);
        view.wave = view.wave.min(document.wave_count.saturating_sub(1));
        view.group = view.group.min(document.groups(view.wave).len().saturating_sub(1));
        session.load_error = built.as_ref().err().cloned();
        session.has_level |= built.is_ok();
        built.ok()
    }

    /// Loads the draft and returns its level, or the last valid level if the draft is invalid.
    pub fn load_last_valid_level(&mut self) -> Arc<Level> {
        if let Some(level) = self.load_draft() {
            self.document.last_valid_level = Arc::new(level);
        }
        self.document.last_valid_level.clone()
    }

    /// Reloads the draft and shows it on the field, as a new battle at the selected wave.
    pub fn show_draft(&mut self) {
        self.load_last_valid_level();
        self.show_last_valid_level();
    }

    /// Shows the level of the last valid draft on the field, as a new battle at the selected wave.
    pub(super) fn show_last_valid_level(&mut self) {
        let level = self.view.without_hidden_turrets(self.document.last_valid_level.clone());
        self.commands.queue(start_battle(level, self.trials.origin(self.view.wave)));
    }

    /// Replaces the draft with `draft`, and records an undo step that restores `before` if the two
    /// differ.
    pub fn commit(&mut self, before: Source, draft: Source) {
        if before != draft {
            let Document { undo, redo, .. } = &mut *self.document;
            undo.drain(..undo.len().saturating_sub(MAX_UNDO_STEPS - 1));
            undo.push(UndoStep::restoring(before));
            redo.clear();
        }
        self.preview(draft);
    }

    /// Applies `edit` to the draft as one undo step, and returns true. If the draft does not parse
    /// or `edit` returns None, shows a refusal and returns false.
    pub fn edit(&mut self, edit: impl FnOnce(&Editor) -> Option<Source>) -> bool {
        let edited = self.editor().and_then(|editor| edit(&editor));
        let is_applied = edited.is_some();
        match edited {
            Some(draft) => self.commit(self.document.draft.clone(), draft),
            None => self.refuse_edit(),
        }
        is_applied
    }

    /// Applies an edit that adds things, as one undo step, and selects the new things.
    pub fn add_things(&mut self, edit: impl FnOnce(&Editor) -> Option<(Source, Vec<Thing>)>) {
        let mut added = Vec::new();
        let is_applied = self.edit(|editor| {
            let (text, things) = edit(editor)?;
            added = things;
            Some(text)
        });
        if is_applied {
            self.tools.selection = added.into_iter().collect();
        }
    }

    /// Shows a toast that says why the author's request was refused.
    pub fn refuse(&mut self, reason: impl Into<String>) {
        self.toasts.write(Toast::Refusal(reason.into()));
    }

    /// Shows a toast that says that the requested edit could not be made.
    pub fn refuse_edit(&mut self) {
        let reason = if self.document.file.is_some() {
            "that cannot be changed here: edit the file"
        } else {
            "fix the file first"
        };
        self.refuse(reason);
    }

    /// Replaces the draft and shows it on the field, without recording an undo step.
    pub fn preview(&mut self, draft: Source) {
        if self.document.draft != draft || self.document.background_build.is_some() {
            self.document.draft = draft;
            self.show_draft();
        }
    }

    /// Undoes one step if `is_undo`, and otherwise redoes one. Also applies the step's edit to the
    /// pack's units.ron, if it has one.
    pub fn step_history(&mut self, is_undo: bool) {
        let steps = if is_undo { &self.document.undo } else { &self.document.redo };
        let pack_edit = steps.last().and_then(|step| step.pack_edit.clone());
        if let Some(Err(error)) = pack_edit.as_ref().map(|edit| self.edit_pack(edit)) {
            self.toasts.write(Toast::Warning(format!(
                "Cannot change the pack's kinds. {}",
                error.summary().trim()
            )));
            return;
        }
        let Document { undo, redo, draft, file, saved, .. } = &mut *self.document;
        // If the level was saved after a kind moved to the pack, undoing the move must save the
        // level again. Otherwise the kind would be in neither file.
        let must_save =
            is_undo && pack_edit.as_ref().is_some_and(|edit| edit.saved_level != *saved);
        let (from, to) = if is_undo { (undo, redo) } else { (redo, undo) };
        let Some(UndoStep { text, is_external, .. }) = from.pop() else { return };
        to.push(UndoStep {
            text: draft.clone(),
            is_external,
            pack_edit: pack_edit.map(|edit| edit.reversed(saved.clone())),
        });
        if is_external && is_undo {
            let change = first_difference(&draft.written, &text.written);
            self.toasts.write(Toast::Warning(format!(
                "Undid a change made outside the workshop, at {change}. Redo brings it back."
            )));
        }
        let count_things = |file: &Option<Arc<format::Level>>| {
            file.as_deref().map(|file| Thing::all(file).count())
        };
        let count_before = count_things(file);
        self.preview(text);
        if must_save {
            self.save();
        }
        // Things are identified by list index, so the selection is dropped if their number changed.
        let is_same_count = count_things(&self.document.file) == count_before;
        let things = std::mem::take(&mut self.tools.selection).things;
        self.tools.selection = Selection::from_iter(things.into_iter().filter(|_| is_same_count));
    }
}

/// Describes the first line of `text` that differs from `other`, as in "line 7, `credits: 777,`".
fn first_difference(text: &str, other: &str) -> String {
    let equal_lines =
        text.lines().zip(other.lines()).take_while(|(line, other_line)| line == other_line).count();
    format!(
        "line {}, `{}`",
        equal_lines + 1,
        elide(text.lines().nth(equal_lines).unwrap_or_default().trim(), 40)
    )
}
