//! Saving the draft, and handling changes that other programs make to the file. No version is lost
//! unless the author chooses to discard it.

use std::{fs, path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    document::{Conflict, Document, UndoStep},
    draft::Workshop,
};
use crate::{
    game::{
        core::{Menu, Navigate, Screen, Toast},
        input::Action,
        platform::FilesChanged,
        save::SaveChange,
        session::LevelEdited,
    },
    level::{
        files::{CAMPAIGN_FOLDER, LEVELS_FOLDER},
        text::Source,
        writing,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_on_request.run_if(resource_exists::<Document>))
        .add_observer(revert_level.run_if(resource_exists::<Document>))
        .add_observer(handle_file_change.run_if(resource_exists::<Document>));
}

/// Handles the Save action: finishes any sketch and saves the draft. Ignored during a drag.
fn save_on_request(action: On<Action>, mut workshop: Workshop) {
    if *action == Action::SaveLevel && !workshop.tools.is_dragging() {
        workshop.finish_sketch();
        workshop.save();
    }
}

/// Replaces the level with its built-in copy.
#[derive(Event, Clone)]
pub struct RevertLevel;

/// Replaces the level with its built-in copy, after backing up the draft.
fn revert_level(_: On<RevertLevel>, mut workshop: Workshop) {
    workshop.revert();
}

/// Responds to a change on disk to the level's file or a units.ron. Loads the new text, or raises a
/// conflict if there are unsaved edits.
fn handle_file_change(_: On<FilesChanged>, mut workshop: Workshop, screen: Res<State<Screen>>) {
    let document = &workshop.document;
    match workshop.watch.last_snapshot.level.clone() {
        // Either the workshop itself saved the level, or only a units.ron changed.
        Ok(theirs) if theirs.written == document.saved.written => workshop.reload_draft(**screen),
        Ok(theirs) if document.is_unsaved() && theirs.written != document.draft.written => {
            workshop.raise_conflict(theirs)
        }
        Ok(theirs) => workshop.accept_external_change(theirs.clone(), theirs, **screen),
        Err(mistake) => workshop.session.load_error = Some(mistake),
    }
}

impl Workshop<'_, '_> {
    /// Saves the built-in text over the level, once the author's version is safe in a copy.
    fn revert(&mut self) {
        self.navigate.write(Navigate::CloseMenus);
        let Some(original) = self.session.built_in_copy.clone() else { return };
        if self.save_backup_copy("changed", &self.document.draft.encode()) {
            self.tools.selection = default();
            self.commit(
                self.document.draft.clone(),
                self.document.draft.with_text(&original.written),
            );
            if self.session.file.is_built_in() {
                self.document.saved = self.document.draft.clone();
            } else {
                self.save();
            }
        }
    }

    /// Saves the draft, unless another program has changed the file, which raises a conflict
    /// instead. Returns whether the file now holds the draft.
    pub fn save(&mut self) -> bool {
        let (file, document) = (self.session.file.clone(), &self.document);
        match file.read() {
            _ if !file.path.exists() => {}
            Ok(theirs)
                if [&document.saved.written, &document.draft.written]
                    .contains(&&theirs.written) => {}
            Ok(theirs) => {
                self.raise_conflict(theirs);
                return false;
            }
            // The file cannot be decoded or merged, so keep a copy of it before overwriting it.
            Err(_)
                if fs::read(&file.path)
                    .is_ok_and(|bytes| self.save_backup_copy("disk", &bytes)) => {}
            Err(_) => {
                let path = Source::display_path(&file.path);
                self.toasts.write(Toast::Warning(format!(
                    "{path} has changed and cannot be read, so it was left alone."
                )));
                return false;
            }
        }
        self.overwrite_file()
    }

    /// Writes the draft over the file, whatever that holds. Returns whether it succeeded.
    pub fn overwrite_file(&mut self) -> bool {
        let file = &self.session.file;
        let (path, is_copy) = (Source::display_path(&file.path), file.is_built_in());
        let outcome = writing::write_atomically(&file.path, &self.document.draft.encode());
        self.toasts.write(match &outcome {
            Ok(()) if is_copy => Toast::Info(format!("Saved your copy as {path}")),
            Ok(()) => Toast::Info(format!("Saved {path}")),
            Err(error) => Toast::Warning(format!("Cannot write {path}: {error}")),
        });
        if outcome.is_ok() {
            self.watch.discard_poll();
            self.document.saved = self.document.draft.clone();
            // Clear the recovery copy now, since the workshop may close within this frame.
            self.store.record(SaveChange::Draft(self.session.key.clone(), None));
        }
        outcome.is_ok()
    }

    /// Records a conflict with `theirs`, the version on disk, and opens the dialog that resolves
    /// it.
    pub fn raise_conflict(&mut self, theirs: Source) {
        let merged = diffy::merge(
            &self.document.saved.written,
            &self.document.draft.written,
            &theirs.written,
        );
        let merged = merged.ok().map(|text| theirs.with_text(&text));
        self.document.conflict = Some(Conflict { theirs, merged });
        self.navigate.write(Navigate::OpenMenu(Menu::Conflict));
    }

    /// Accepts an external change: `saved` becomes the file's known text, and `draft` the new
    /// draft. Undo restores the previous draft.
    pub fn accept_external_change(&mut self, saved: Source, draft: Source, screen: Screen) {
        let (document, tools) = (&mut *self.document, &mut *self.tools);
        document.undo.push(UndoStep {
            is_external: true,
            ..UndoStep::restoring(std::mem::replace(&mut document.draft, draft))
        });
        document.redo.clear();
        (document.saved, tools.drag, tools.timeline_drag, tools.selection) =
            (saved, None, None, default());
        self.reload_draft(screen);
    }

    /// Reloads the draft. In the workshop, shows it on the field. On other screens, triggers
    /// `LevelEdited` if the level is valid and has changed.
    fn reload_draft(&mut self, screen: Screen) {
        let old_fingerprint = self.document.last_valid_level.fingerprint;
        if screen == Screen::Workshop {
            self.show_draft();
        } else if let Some(level) =
            self.load_draft().filter(|level| level.fingerprint != old_fingerprint)
        {
            self.document.last_valid_level = Arc::new(level);
            self.commands.trigger(LevelEdited(self.document.last_valid_level.clone()));
        }
    }

    /// Writes `bytes` to a new file named after the level and `suffix`, and returns whether that
    /// worked. The file goes beside the level or, for a level in the campaign or a pack, in the
    /// levels folder.
    pub fn save_backup_copy(&mut self, suffix: &str, bytes: &[u8]) -> bool {
        let file = &self.session.file;
        let folder = file
            .path
            .parent()
            .filter(|folder| !folder.ends_with(CAMPAIGN_FOLDER) && self.session.pack.is_none());
        let folder = folder.map_or(self.files.assets.join(LEVELS_FOLDER), PathBuf::from);
        let path = writing::unused_path(&folder, &format!("{}-{suffix}", file.stem()));
        // A version that cannot even be parsed is still kept, exactly as it is.
        let with_kinds =
            Source::decode(&file.path, bytes).and_then(|text| text.for_destination(None));
        let outcome =
            writing::write_new(&path, &with_kinds.map_or(bytes.to_vec(), |text| text.encode()));
        self.toasts.write(Toast::Warning(match &outcome {
            Ok(()) => format!("The other version is kept as {}", Source::display_path(&path)),
            Err(error) => format!("Cannot write {}: {error}", Source::display_path(&path)),
        }));
        outcome.is_ok()
    }
}
