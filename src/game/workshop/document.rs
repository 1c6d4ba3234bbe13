//! The level that is being edited: its text, the level loaded from that text, and its undo history.

use std::sync::Arc;

use bevy::prelude::*;

use super::{background_build::BackgroundBuild, edits::KindName, pack_edit::PackEdit};
use crate::{
    game::session::Session,
    level::{Level, format, text::Source},
};

/// The level that is open in the workshop. The resource is kept during trial battles, and removed
/// when the player leaves the level.
#[derive(Resource)]
pub struct Document {
    /// The text of the file as it was last read or written.
    pub(super) saved: Source,
    /// The text with the author's edits.
    pub(super) draft: Source,
    /// The parsed draft, or None if it has a syntax error. It may still fail validation.
    pub(super) file: Option<Arc<format::Level>>,
    /// The level built from the most recent draft that was valid.
    pub(super) last_valid_level: Arc<Level>,
    /// The build of a draft that is being dragged. While there is one, `last_valid_level` is
    /// behind.
    pub(super) background_build: Option<BackgroundBuild>,
    /// The number of waves in the last draft whose waves could be counted.
    pub(super) wave_count: usize,
    /// The kinds that the pack's units.ron lists.
    pub(super) pack_kinds: Vec<KindName>,
    /// The unsaved draft that the player's save holds a copy of, in case of a crash.
    pub(super) recovery_copy: Option<Source>,
    /// The most recent clash between unsaved edits and a change to the file on disk.
    pub(super) conflict: Option<Conflict>,
    /// The steps that can be undone, the most recent last.
    pub(super) undo: Vec<UndoStep>,
    /// The steps that have been undone, with the next to redo last. A new edit clears them.
    pub(super) redo: Vec<UndoStep>,
}

impl Document {
    /// Creates a document with no edits. `file` is None until the draft is first loaded.
    pub(super) fn new(source: Source, level: Arc<Level>) -> Self {
        Self {
            saved: source.clone(),
            draft: source,
            file: None,
            wave_count: level.waves.len(),
            last_valid_level: level,
            background_build: None,
            pack_kinds: Vec::new(),
            recovery_copy: None,
            conflict: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    /// Whether the draft differs from the file as it was last read or written.
    pub fn is_unsaved(&self) -> bool {
        self.draft != self.saved
    }

    /// Whether the level has a built-in copy, and the draft differs from it.
    pub(super) fn differs_from_original(&self, session: &Session) -> bool {
        session.built_in_copy.as_ref().is_some_and(|original| original.text != self.draft.text)
    }

    /// Returns the groups of a wave as they are written, or none if the draft does not parse.
    pub(super) fn groups(&self, wave: usize) -> &[format::Group] {
        let wave = self.file.as_ref().and_then(|file| file.waves().get(wave));
        wave.map_or(&[], |wave| &wave.groups)
    }
}

/// One step of the undo history: the text to go back or forward to.
pub struct UndoStep {
    /// The level's whole text, as it is once this step has been applied.
    pub text: Source,
    /// Whether the step was a change that another program made to the file.
    pub is_external: bool,
    /// The edit to make to the pack's units.ron when this step is applied, if any.
    pub pack_edit: Option<PackEdit>,
}

impl UndoStep {
    /// Makes a step that restores `text`, for a workshop edit that changed only the level.
    pub fn restoring(text: Source) -> Self {
        Self { text, is_external: false, pack_edit: None }
    }
}

/// A change to the level's file on disk, made while the workshop had unsaved edits.
#[derive(Clone)]
pub struct Conflict {
    /// The version that is on disk.
    pub theirs: Source,
    /// The draft merged with the version on disk. None if their changes overlap.
    pub merged: Option<Source>,
}
