//! Changes to the pack's units.ron. Unlike the level, it has no draft: it is written at once, and
//! written again by undo and redo.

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

#[derive(Clone)]
pub struct PackEdit {
    pub path: PathBuf,
    /// What the file holds before the edit, and after it. None: there is no file.
    pub from: Option<Source>,
    pub to: Option<Source>,
    /// What the level's file held when this edit was last made or undone.
    pub saved_level: Source,
}

impl PackEdit {
    pub fn reversed(self, saved_level: Source) -> Self {
        Self { from: self.to, to: self.from, saved_level, path: self.path }
    }
}

impl Workshop<'_, '_> {
    /// Any change that has since been made to the file elsewhere is merged in, or else kept as a backup.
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
        // The draft needs these kinds now, and the watch would notice them only a moment later.
        self.watch.last.shared.pack_units = new.map(Ok);
        self.watch.discard_look();
        Ok(())
    }
}
