//! Saving the draft, and keeping both versions when the file has changed under it. No answer loses
//! a version unless it says so.

use std::{fs, path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    draft::Workshop,
    state::{Conflict, UndoStep, WorkshopState},
};
use crate::{
    game::{
        core::{Menu, Navigate, Screen, Toast},
        input::{Action, Answer, FileAction},
        platform::{Change, FilesChanged},
        session::LevelEdited,
    },
    level::{
        files::{CAMPAIGN, LEVELS},
        text::Source,
        writing,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_or_answer.run_if(resource_exists::<WorkshopState>))
        .add_observer(handle_file_change.run_if(resource_exists::<WorkshopState>));
}

fn save_or_answer(action: On<Action>, mut workshop: Workshop, screen: Res<State<Screen>>) {
    let answer = match *action {
        Action::SaveLevel if !workshop.state.is_dragging() => {
            workshop.finish_sketch();
            workshop.save();
            return;
        }
        Action::File(FileAction::Revert) => return workshop.revert(),
        Action::Answer(answer) => answer,
        _ => return,
    };
    workshop.navigate.write(Navigate::CloseMenu);
    match (answer, workshop.state.conflict.clone()) {
        (Answer::SaveAndLeave, _) => {
            if workshop.save() {
                workshop.navigate.write(Navigate::Proceed);
            }
        }
        (Answer::DropAndLeave, _) => {
            workshop.state.saved = workshop.state.draft.clone();
            workshop.store.record(Change::Draft(workshop.session.key.clone(), None));
            workshop.navigate.write(Navigate::Proceed);
        }
        (Answer::Merge, Some(Conflict { theirs, merged: Some(merged) })) => {
            workshop.adopt(theirs, merged, **screen)
        }
        (Answer::KeepMine, Some(Conflict { theirs, .. })) => {
            // Read again: it may have changed once more while the question stood.
            let bytes = fs::read(&theirs.path).unwrap_or_else(|_| theirs.encode());
            if workshop.keep_copy("disk", &bytes) {
                workshop.write();
            }
        }
        (Answer::KeepTheirs, Some(Conflict { theirs, .. })) => {
            if workshop.keep_copy("workshop", &workshop.state.draft.encode()) {
                workshop.adopt(theirs.clone(), theirs, **screen);
            }
        }
        (Answer::Merge | Answer::KeepMine | Answer::KeepTheirs, _) => {}
    }
}

/// The level's file or units.ron has been saved.
fn handle_file_change(_: On<FilesChanged>, mut workshop: Workshop, screen: Res<State<Screen>>) {
    let state = &workshop.state;
    match workshop.watch.last.level.clone() {
        // Our own save, or only the units.
        Ok(theirs) if theirs.written == state.saved.written => workshop.refresh(**screen),
        Ok(theirs) if state.is_unsaved() && theirs.written != state.draft.written => {
            workshop.raise_conflict(theirs)
        }
        Ok(theirs) => workshop.adopt(theirs.clone(), theirs, **screen),
        Err(mistake) => workshop.session.mistake = Some(mistake),
    }
}

impl Workshop<'_, '_> {
    /// Saves the built-in text over the level, once the author's version is safe in a copy.
    fn revert(&mut self) {
        self.navigate.write(Navigate::CloseMenus);
        let Some(original) = self.session.built_in.clone() else { return };
        if self.keep_copy("changed", &self.state.draft.encode()) {
            self.state.selected = default();
            self.commit(self.state.draft.clone(), self.state.draft.rewritten(&original.written));
            if self.session.file.is_built_in() {
                self.state.saved = self.state.draft.clone();
            } else {
                self.save();
            }
        }
    }

    /// Whether the file now holds the draft.
    pub fn save(&mut self) -> bool {
        let (file, state) = (self.session.file.clone(), &self.state);
        match file.read() {
            _ if !file.path.exists() => {}
            Ok(theirs)
                if [&state.saved.written, &state.draft.written].contains(&&theirs.written) => {}
            Ok(theirs) => {
                self.raise_conflict(theirs);
                return false;
            }
            // It cannot be shown or merged, but it is someone's, so it is kept.
            Err(_) if fs::read(&file.path).is_ok_and(|bytes| self.keep_copy("disk", &bytes)) => {}
            Err(_) => {
                let path = Source::shorten(&file.path);
                self.toasts.write(Toast::Warning(format!(
                    "{path} has changed and cannot be read, so it was left alone."
                )));
                return false;
            }
        }
        self.write()
    }

    fn write(&mut self) -> bool {
        let file = &self.session.file;
        let (path, is_copy) = (Source::shorten(&file.path), file.is_built_in());
        let outcome = writing::write_atomically(&file.path, &self.state.draft.encode());
        self.toasts.write(match &outcome {
            Ok(()) if is_copy => Toast::Info(format!("Saved your copy as {path}")),
            Ok(()) => Toast::Info(format!("Saved {path}")),
            Err(error) => Toast::Warning(format!("Cannot write {path}: {error}")),
        });
        if outcome.is_ok() {
            self.watch.discard_look();
            self.state.saved = self.state.draft.clone();
            // At once, since leaving may follow within the frame.
            self.store.record(Change::Draft(self.session.key.clone(), None));
        }
        outcome.is_ok()
    }

    pub fn raise_conflict(&mut self, theirs: Source) {
        let merged =
            diffy::merge(&self.state.saved.written, &self.state.draft.written, &theirs.written);
        let merged = merged.ok().map(|text| theirs.rewritten(&text));
        self.state.conflict = Some(Conflict { theirs, merged });
        self.navigate.write(Navigate::OpenMenu(Menu::Conflict));
    }

    /// Goes on from `draft`, with `saved` as what the file holds. What was there can be undone to.
    fn adopt(&mut self, saved: Source, draft: Source, screen: Screen) {
        let state = &mut *self.state;
        state.undo.push(UndoStep {
            is_outside: true,
            ..UndoStep::to(std::mem::replace(&mut state.draft, draft))
        });
        state.redo.clear();
        (state.saved, state.drag, state.slide, state.selected) = (saved, None, None, default());
        self.refresh(screen);
    }

    fn refresh(&mut self, screen: Screen) {
        let shown = self.state.last_good.fingerprint;
        if screen == Screen::Workshop {
            self.show_draft();
        } else if let Some(level) = self.load_draft().filter(|level| level.fingerprint != shown) {
            self.state.last_good = Arc::new(level);
            self.commands.trigger(LevelEdited(self.state.last_good.clone()));
        }
    }

    /// Writes a new file beside the level, though never into the campaign or a pack. False if it could not.
    fn keep_copy(&mut self, whose: &str, bytes: &[u8]) -> bool {
        let file = &self.session.file;
        let folder = file
            .path
            .parent()
            .filter(|folder| !folder.ends_with(CAMPAIGN) && self.session.pack.is_none());
        let folder = folder.map_or(self.files.assets.join(LEVELS), PathBuf::from);
        let path = writing::unused_path(&folder, &format!("{}-{whose}", file.stem()));
        // A version that cannot even be parsed is still kept, exactly as it is.
        let with_kinds = Source::decode(&file.path, bytes).and_then(|text| text.taken_to(None));
        let outcome =
            writing::write_new(&path, &with_kinds.map_or(bytes.to_vec(), |text| text.encode()));
        self.toasts.write(Toast::Warning(match &outcome {
            Ok(()) => format!("The other version is kept as {}", Source::shorten(&path)),
            Err(error) => format!("Cannot write {}: {error}", Source::shorten(&path)),
        }));
        outcome.is_ok()
    }
}
