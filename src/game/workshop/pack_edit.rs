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
    pub path: PathBuf,
    /// The file's text before the edit. None if the file did not exist.
    pub from: Option<Source>,
    /// The file's text after the edit. None if the edit deletes the file.
    pub to: Option<Source>,
    /// What the level's file held when this edit was last made or undone.
    pub saved_level: Source,
}

impl PackEdit {
    /// Returns the edit that undoes this one. `saved_level` is the current text of the level's
    /// file.
    pub fn reversed(self, saved_level: Source) -> Self {
        Self { from: self.to, to: self.from, saved_level, path: self.path }
    }
}

impl Workshop<'_, '_> {
    /// Writes `edit` to the pack's units.ron. If another program has changed the file, its changes
    /// are merged in, or kept in a backup if they cannot be merged.
    pub fn edit_pack(&mut self, edit: &PackEdit) -> Result<(), Error> {
        let PackEdit { path, from, to, .. } = edit;
        let cannot_write = |error| Error::new(format!("{}: {error}", Source::shorten(path)));
        let on_disk = path.exists().then(|| Source::read(path)).transpose()?;
        let mut new = to.clone();
        if let Some(theirs) = on_disk.as_ref().filter(|_| on_disk != *from) {
            let both = from.as_ref().zip(to.as_ref());
            match both.and_then(|(from, to)| {
                diffy::merge(&from.written, &to.written, &theirs.written).ok()
            }) {
                Some(merged) => new = Some(theirs.rewritten(&merged)),
                None => {
                    let backup = Source::shorten(
                        &write_backup(path, &theirs.encode()).map_err(cannot_write)?,
                    );
                    self.toasts.write(Toast::Warning(format!(
                        "The pack's kinds had changed on disk, and are kept as {backup}"
                    )));
                }
            }
        }
        match &new {
            Some(text) => write_atomically(path, &text.encode()).map_err(cannot_write)?,
            None if on_disk.is_some() => fs::remove_file(path).map_err(cannot_write)?,
            None => {}
        }
        // The draft needs these kinds now, before the file watcher would notice them.
        self.watch.last.shared.pack_units = new.map(Ok);
        self.watch.discard_look();
        Ok(())
    }
}
