//! Imports someone else's level or pack into the player's library. Nothing is added unless all of
//! it is valid, and nothing is overwritten.

use std::{io, path::Path};

use super::{
    Error, Level,
    files::{
        File, HIDDEN_PREFIXES, Library, MisplacedFile, NameTaken, NewLevel, UNITS_FILE, is_named,
        is_reserved_pack_name, is_ron_file,
    },
    pack::Pack,
    shared_units,
    text::Source,
    writing::{rename, temporary_folder_beside, try_numbered_names, write_new},
};

/// The result of importing a level or a pack.
#[derive(Debug)]
pub struct Import {
    /// The level's name, or the pack's heading.
    pub title: String,
    /// The imported levels, at their paths in the library.
    pub levels: Vec<File>,
    /// False if the library already had an identical copy, so nothing was written.
    pub is_new: bool,
}

impl Library {
    /// Imports the level file or the pack folder at `path`.
    pub fn import(&self, path: &Path) -> Result<Import, Error> {
        let file_name = Source::display_path(path.file_name().map_or(path, Path::new));
        if path.is_dir() {
            self.import_pack(&Pack { folder: path.to_owned() })
        } else if is_named(path, UNITS_FILE) {
            Err(Error::new(format!("{file_name} is not a level: add the folder of its pack")))
        } else if is_ron_file(path) {
            self.import_level(&File::on_disk(path))
        } else if let Some(file) = MisplacedFile::by_name(path) {
            Err(file.into())
        } else {
            Err(Error::new(format!(
                "{file_name} is neither a level's .ron file nor a pack's folder"
            )))
        }
    }

    /// Checks a level and copies it into the library. If another level has its name, the copy is
    /// numbered, unless that level is identical.
    fn import_level(&self, file: &File) -> Result<Import, Error> {
        let level = Level::build(file.read()?.for_destination(None)?, &self.shared_files_in(None))?;
        let (bytes, title) = (level.source.encode(), level.name);
        let is_night = level.night.is_some();
        let (copy, is_new) = try_numbered_names(&file.stem(), |stem| {
            match self.path_for_new_level(NewLevel { stem, is_night, ..NewLevel::default() }) {
                Ok(path) => Some((File::on_disk(&path), true)),
                Err(NameTaken(other)) => other
                    .read()
                    .is_ok_and(|existing| existing.encode() == bytes)
                    .then_some((other, false)),
            }
        });
        if is_new {
            write_new(&copy.path, &bytes).map_err(cannot_write(&copy.path))?;
        }
        Ok(Import { title, levels: vec![copy], is_new })
    }

    /// Checks every level of a pack, and copies the pack's RON files into the library.
    fn import_pack(&self, pack: &Pack) -> Result<Import, Error> {
        let (levels, shared) = (pack.levels(), self.shared_files_in(Some(pack)));
        // Only RON files are copied, so a level that is misnamed `.ron.txt` would be left behind.
        let mut misplaced = MisplacedFile::all_in(&pack.folder).into_iter();
        if let Some(file) =
            misplaced.find(|file| levels.is_empty() || is_ron_file(&file.path.with_extension("")))
        {
            return Err(file.into());
        }
        if levels.is_empty() {
            return Err(Error::new(format!("the folder {} has no levels in it", pack.name())));
        }
        shared_units(&shared)?;
        for level in &levels {
            Level::build(level.read()?, &shared)?;
        }
        let files = read_pack_files(pack)?;
        let name = pack.name();
        let visible =
            Some(name.trim_start_matches(HIDDEN_PREFIXES)).filter(|name| !name.is_empty());
        let is_usable = |candidate: &Pack| {
            !candidate.folder.exists()
                || read_pack_files(candidate).is_ok_and(|existing| existing == files)
        };
        let copy = try_numbered_names(visible.unwrap_or("pack"), |name| {
            Some(self.pack(name))
                .filter(|candidate| !is_reserved_pack_name(name) && is_usable(candidate))
        });
        let is_new = !copy.folder.exists();
        if is_new {
            write_folder(&copy.folder, &files).map_err(cannot_write(&copy.folder))?;
        }
        Ok(Import { title: copy.heading(), levels: copy.levels(), is_new })
    }
}

/// Reads the name and the bytes of each of a pack's levels, and of its units.ron and nights.ron.
fn read_pack_files(pack: &Pack) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let read = |file: File| {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok((name, file.read()?.encode()))
    };
    pack.levels().into_iter().chain(pack.units()).chain(pack.night_tables()).map(read).collect()
}

/// Creates `folder` with `files` in it. The folder appears complete, or not at all.
fn write_folder(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    // A temporary folder has private permissions, so the pack is made as a subfolder of it.
    let scratch = temporary_folder_beside(folder)?;
    let draft = scratch.path().join("pack");
    files.iter().try_for_each(|(name, bytes)| write_new(&draft.join(name), bytes))?;
    rename(&draft, folder)
}

/// Returns a function that turns an I/O error into a message that names `path`.
fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(format!("cannot write {}: {error}", Source::display_path(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_named_only_with_hidden_prefixes_still_gets_a_visible_folder() {
        let home = tempfile::tempdir().unwrap();
        let library = Library { assets: home.path().join("assets"), data: home.path().into() };
        write_new(&home.path().join("##/ford.ron"), b"(size: (9, 9), waves: [])").unwrap();
        library.import(&home.path().join("##")).unwrap();
        assert_eq!(library.packs(), [library.pack("pack")]);
    }
}
