//! Changes to the pack's units.ron. Unlike the level, that file has no draft: each edit, undo and
//! redo writes it immediately.

use std::{fs, path::PathBuf};

use super::draft::Workshop;
use crate::{
    game::core::Toast,
    level::{
        Error,
        text::Source,
        writing::{write_atomically, write_backup},
    },
};

/// A reversible change to a pack's units.ron.
#[derive(Clone)]
pub struct PackEdit {
    /// The path of the pack's units.ron.
    pub path: PathBuf,
    /// The file's text before the edit. None if the file did not exist.
    pub before: Option<Source>,
    /// The file's text after the edit. None if the edit deletes the file.
    pub after: Option<Source>,
    /// What the level's file held when this edit was last made or undone.
    pub saved_level: Source,
}

impl PackEdit {
    /// Returns the edit that undoes this one. `saved_level` is the current text of the level's
    /// file.
    pub fn reversed(self, saved_level: Source) -> Self {
        Self { before: self.after, after: self.before, saved_level, path: self.path }
    }
}

impl Workshop<'_, '_> {
    /// Writes `edit` to the pack's units.ron. If another program has changed the file, its changes
    /// are merged in, or kept in a backup if they cannot be merged.
    pub fn edit_pack(&mut self, edit: &PackEdit) -> Result<(), Error> {
        let PackEdit { path, before, after, .. } = edit;
        let cannot_write = |error| Error::new(format!("{}: {error}", Source::display_path(path)));
        let on_disk = path.exists().then(|| Source::read(path)).transpose()?;
        let mut new_text = after.clone();
        if let Some(theirs) = on_disk.as_ref().filter(|_| on_disk != *before) {
            let versions = before.as_ref().zip(after.as_ref());
            match versions.and_then(|(before, after)| {
                diffy::merge(&before.written, &after.written, &theirs.written).ok()
            }) {
                Some(merged) => new_text = Some(theirs.with_text(&merged)),
                None => {
                    let backup = Source::display_path(
                        &write_backup(path, &theirs.encode()).map_err(cannot_write)?,
                    );
                    self.toasts.write(Toast::Warning(format!(
                        "The pack's kinds had changed on disk, and are kept as {backup}"
                    )));
                }
            }
        }
        match &new_text {
            Some(text) => write_atomically(path, &text.encode()).map_err(cannot_write)?,
            None if on_disk.is_some() => fs::remove_file(path).map_err(cannot_write)?,
            None => {}
        }
        // The draft needs these kinds now, before the file watcher would notice them.
        self.watch.last_snapshot.shared.pack_units = new_text.map(Ok);
        self.watch.discard_poll();
        Ok(())
    }
}
