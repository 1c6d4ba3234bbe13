//! The level that is being edited: its text, what that loads as, and its undo history.

use std::sync::Arc;

use bevy::prelude::*;

use super::{edits::KindName, pack_edit::PackEdit};
use crate::{
    game::session::Session,
    level::{Level, format, text::Source},
};

/// The level that is open in the workshop. It lasts through trials, until the level is left.
#[derive(Resource)]
pub struct Document {
    /// The text of the file as it was last read or written.
    pub(super) saved: Source,
    /// The text with the author's edits.
    pub(super) draft: Source,
    /// The parsed draft, if it parses. It may still have mistakes of meaning.
    pub(super) file: Option<Arc<format::Level>>,
    /// The level from the last draft that had no mistake.
    pub(super) last_good: Arc<Level>,
    /// The number of waves in the last draft whose waves could be counted.
    pub(super) wave_count: usize,
    /// The kinds that the pack's units.ron lists.
    pub(super) pack_kinds: Vec<KindName>,
    /// The unsaved draft that the player's save holds a copy of, in case of a crash.
    pub(super) recovery_copy: Option<Source>,
    pub(super) conflict: Option<Conflict>,
    pub(super) undo: Vec<UndoStep>,
    pub(super) redo: Vec<UndoStep>,
}

impl Document {
    pub(super) fn new(source: Source, level: Arc<Level>) -> Self {
        Self {
            saved: source.clone(),
            draft: source,
            file: None,
            wave_count: level.waves.len(),
            last_good: level,
            pack_kinds: Vec::new(),
            recovery_copy: None,
            conflict: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    /// Whether the level has a built-in copy, and the draft differs from it.
    pub(super) fn differs_from_original(&self, session: &Session) -> bool {
        session.built_in.as_ref().is_some_and(|original| original.text != self.draft.text)
    }

    /// Returns the groups of a wave as they are written, or none if the draft does not parse.
    pub(super) fn groups(&self, wave: usize) -> &[format::Group] {
        let wave = self.file.as_ref().and_then(|file| file.waves().get(wave));
        wave.map_or(&[], |wave| &wave.groups)
    }
}

/// One step of the undo history: the text to go back or forward to.
pub struct UndoStep {
    pub text: Source,
    /// Whether the step was a change that another program made to the file.
    pub is_outside: bool,
    /// What must happen to the pack's units.ron along with it.
    pub pack_edit: Option<PackEdit>,
}

impl UndoStep {
    /// Makes a step that was taken in the workshop and changed only the level.
    pub fn to(text: Source) -> Self {
        Self { text, is_outside: false, pack_edit: None }
    }
}

/// The file has changed under unsaved edits.
#[derive(Clone)]
pub struct Conflict {
    /// The version that is on disk.
    pub theirs: Source,
    /// The two versions together, if their changes do not touch.
    pub merged: Option<Source>,
}
