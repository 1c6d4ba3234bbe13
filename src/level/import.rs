//! Adds someone's level or pack to the player's own. Nothing is added unless all of it is sound, and
//! nothing is overwritten.

use std::{io, path::Path};

use super::{
    Error, Level,
    files::{
        File, HIDING_SIGNS, Library, Misplaced, NameTaken, NewLevel, UNITS, is_level_name,
        is_named, is_reserved,
    },
    pack::Pack,
    shared_units,
    text::Source,
    writing::{rename, scratch_folder_beside, try_names, write_new},
};

#[derive(Debug)]
pub struct Import {
    /// Its name, or its pack's heading.
    pub title: String,
    /// Where they now are.
    pub levels: Vec<File>,
    /// False if the same was there already.
    pub is_new: bool,
}

impl Library {
    /// `path` is a level's file or a pack's folder.
    pub fn import(&self, path: &Path) -> Result<Import, Error> {
        let shown = Source::shorten(path.file_name().map_or(path, Path::new));
        if path.is_dir() {
            self.import_pack(&Pack { folder: path.to_owned() })
        } else if is_named(path, UNITS) {
            Err(Error::new(format!("{shown} is not a level: add the folder of its pack")))
        } else if is_level_name(path) {
            self.import_level(&File::on_disk(path))
        } else if let Some(file) = Misplaced::by_name(path) {
            Err(file.into())
        } else {
            Err(Error::new(format!("{shown} is neither a level's .ron file nor a pack's folder")))
        }
    }

    fn import_level(&self, file: &File) -> Result<Import, Error> {
        let level = Level::build(file.read()?.taken_to(None)?, &self.shared_in(None))?;
        let (bytes, title) = (level.source.encode(), level.name);
        let is_night = level.night.is_some();
        let (copy, is_new) = try_names(&file.stem(), |stem| {
            match self.path_for(NewLevel { stem, is_night, ..NewLevel::default() }) {
                Ok(path) => Some((File::on_disk(&path), true)),
                Err(NameTaken(other)) => {
                    other.read().is_ok_and(|it| it.encode() == bytes).then_some((other, false))
                }
            }
        });
        if is_new {
            write_new(&copy.path, &bytes).map_err(cannot_write(&copy.path))?;
        }
        Ok(Import { title, levels: vec![copy], is_new })
    }

    fn import_pack(&self, pack: &Pack) -> Result<Import, Error> {
        let (levels, shared) = (pack.levels(), self.shared_in(Some(pack)));
        // Only RON files are copied, so a renamed one would be left behind.
        let mut misplaced = Misplaced::all_in(&pack.folder).into_iter();
        if let Some(file) =
            misplaced.find(|file| levels.is_empty() || is_level_name(&file.path.with_extension("")))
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
        let files = contents(pack)?;
        let name = pack.name();
        let visible = Some(name.trim_start_matches(HIDING_SIGNS)).filter(|it| !it.is_empty());
        let is_usable = |it: &Pack| !it.folder.exists() || contents(it).is_ok_and(|it| it == files);
        let copy = try_names(visible.unwrap_or("pack"), |name| {
            Some(self.pack(name)).filter(|it| !is_reserved(name) && is_usable(it))
        });
        let is_new = !copy.folder.exists();
        if is_new {
            write_folder(&copy.folder, &files).map_err(cannot_write(&copy.folder))?;
        }
        Ok(Import { title: copy.heading(), levels: copy.levels(), is_new })
    }
}

/// Its levels and its units.ron: each one's name and bytes.
fn contents(pack: &Pack) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let read = |file: File| {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok((name, file.read()?.encode()))
    };
    pack.levels().into_iter().chain(pack.units()).map(read).collect()
}

/// The folder appears whole, or not at all.
fn write_folder(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    // A temporary folder is private, so the pack is made inside one.
    let scratch = scratch_folder_beside(folder)?;
    let draft = scratch.path().join("pack");
    files.iter().try_for_each(|(name, bytes)| write_new(&draft.join(name), bytes))?;
    rename(&draft, folder)
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::new(format!("cannot write {}: {error}", Source::shorten(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_whose_whole_name_would_hide_it_still_gets_a_folder() {
        let home = tempfile::tempdir().unwrap();
        let library = Library { assets: home.path().join("assets"), data: home.path().into() };
        write_new(&home.path().join("##/ford.ron"), b"(size: (9, 9), waves: [])").unwrap();
        library.import(&home.path().join("##")).unwrap();
        assert_eq!(library.packs(), [library.pack("pack")]);
    }
}
