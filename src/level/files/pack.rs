//! Packs of levels. A pack is a folder under `levels`, or any other folder of levels that has a
//! units.ron. Its levels are played in order, with the kinds of that units.ron.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use super::{
    file::File,
    names::{
        CAMPAIGN_FOLDER, LEVELS_FOLDER, NIGHTS_FILE, NIGHTS_FOLDER, UNITS_FILE, is_named,
        path_ignoring_case, split_number, stem,
    },
};
use crate::level::{
    Error, format,
    text::{Place, Source, capitalised},
    writing::{rename, unused_path},
};

/// A folder of levels that are played in order, and may share a units.ron.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub folder: PathBuf,
}

impl Pack {
    /// Returns the pack that contains the file at `path`, if any.
    pub fn containing(path: &Path) -> Option<Self> {
        let absolute = path::absolute(path).ok()?;
        let folder = absolute.parent()?;
        let pack = Self { folder: path.parent().unwrap_or(folder).to_owned() };
        let is_pack = match folder.parent()?.ends_with(LEVELS_FOLDER) {
            true => {
                ![CAMPAIGN_FOLDER, NIGHTS_FOLDER].iter().any(|reserved| folder.ends_with(reserved))
            }
            // The units.ron of an assets folder belongs to the game, and does not make it a pack.
            false => {
                !folder.ends_with(LEVELS_FOLDER)
                    && !folder.join(LEVELS_FOLDER).is_dir()
                    && pack.units().is_some()
            }
        };
        is_pack.then_some(pack)
    }

    /// Returns the name of the pack's folder.
    pub fn name(&self) -> String {
        let absolute = path::absolute(self.folder.join(".")).unwrap_or_default();
        absolute.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Returns the pack's name as a title to show.
    pub fn heading(&self) -> String {
        capitalised(&self.name())
    }

    /// Returns the pack's units.ron, if it has one.
    pub fn units(&self) -> Option<File> {
        Some(File::on_disk(&path_ignoring_case(&self.folder, UNITS_FILE)))
            .filter(|file| file.path.exists())
    }

    /// Returns the pack's nights.ron, if it has one. A file of that name that is a level stays a
    /// level.
    pub fn night_tables(&self) -> Option<File> {
        let is_level =
            |file: &File| file.read().is_ok_and(|source| format::Level::parse(&source).is_ok());
        Some(File::on_disk(&path_ignoring_case(&self.folder, NIGHTS_FILE)))
            .filter(|file| file.path.exists() && !is_level(file))
    }

    /// Lists the pack's levels in playing order: by the numbers that their names begin with, so
    /// that 2 comes before 10, and then by name.
    pub fn levels(&self) -> Vec<File> {
        let mut levels = File::all_in(&self.folder);
        let is_tables =
            |file: &File| is_named(&file.path, NIGHTS_FILE) && self.night_tables().is_some();
        levels.retain(|file| !is_named(&file.path, UNITS_FILE) && !is_tables(file));
        levels.sort_by_cached_key(|file| {
            (leading_number(&file.path).unwrap_or(u64::MAX), file.stem())
        });
        levels
    }

    /// Returns the numbered file name for a level called `name`, as in `03-name`. The level goes
    /// last, unless it is `moved_from` a numbered file of this pack, in which case it keeps that
    /// number.
    pub fn stem_for(&self, name: &str, moved_from: Option<&Path>) -> String {
        let old = moved_from.filter(|path| path.parent() == Some(&self.folder)).map(stem);
        let (number, _) = split_number(old.as_deref().unwrap_or_default());
        if !number.is_empty() {
            return format!("{number}-{name}");
        }
        let last = self.levels().iter().filter_map(|file| leading_number(&file.path)).max();
        format!("{:02}-{name}", last.unwrap_or(0).saturating_add(1))
    }

    /// Moves `level` to position `index`, by renumbering the files. `on_move` is called with the
    /// old and new path straight after each rename, because a later rename may fail.
    pub fn reorder(
        &self,
        level: &File,
        index: usize,
        mut on_move: impl FnMut(&Path, &Path),
    ) -> io::Result<()> {
        let (moved, mut levels): (Vec<_>, Vec<_>) = self
            .levels()
            .into_iter()
            .partition(|file| file.path.file_name() == level.path.file_name());
        let index = index.min(levels.len());
        levels.splice(index..index, moved);
        for (file, number) in levels
            .into_iter()
            .zip(1..)
            .filter(|(file, number)| leading_number(&file.path) != Some(*number))
        {
            let old = file.stem();
            let name = split_number(&old).1.trim_start_matches('-');
            let new =
                unused_path(&self.folder, format!("{number:02}-{name}").trim_end_matches('-'));
            rename(&file.path, &new)?;
            on_move(&file.path, &new);
        }
        Ok(())
    }
}

/// Returns the number that a file's name begins with, if any.
fn leading_number(path: &Path) -> Option<u64> {
    split_number(&stem(path)).0.parse().ok()
}

impl Source {
    /// Returns this level's text as it should be saved in the pack `destination`, or in no pack. A
    /// level that leaves its pack takes that pack's kinds along in `pack_kinds`, so that it plays
    /// exactly as it did.
    pub fn for_destination(&self, destination: Option<&Pack>) -> Result<Self, Error> {
        let real_folder = |pack: &Pack| pack.folder.join(".").canonicalize().ok();
        let old_pack = Pack::containing(&self.path)
            .filter(|current| destination.and_then(real_folder) != real_folder(current));
        let Some(units) = old_pack.and_then(|pack| pack.units()) else { return Ok(self.clone()) };
        let (units, list) = (units.read()?, Place::of("pack_kinds"));
        format::Layer::parse(&units)?;
        format::Level::parse(self)?;
        let kinds = units.value(&Place::default());
        kinds
            .and_then(|kinds| self.ensure(&list, "[]")?.insert(&list, 0, &kinds))
            .ok_or_else(|| Error::new("the pack's kinds cannot be written into this level"))
    }
}

impl File {
    /// Returns the name by which commands refer to this level: its stem, after its pack's name and
    /// a slash if it is in a pack.
    pub fn short_name(&self) -> String {
        let pack = Pack::containing(&self.path).map(|pack| pack.name() + "/");
        pack.unwrap_or_default() + &self.stem()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn renames_before_a_failed_one_are_still_reported() {
        let folder = tempfile::tempdir().unwrap();
        let pack = Pack { folder: folder.path().into() };
        let [first, second] = ["01-a.ron", "02-b.ron"].map(|name| pack.folder.join(name));
        [&first, &second].iter().for_each(|path| fs::write(path, "").unwrap());
        let mut moves = Vec::new();
        let outcome = pack.reorder(&File::on_disk(&second), 0, |from, to| {
            moves.push([stem(from), stem(to)]);
            fs::remove_file(&first).unwrap();
        });
        assert!(outcome.is_err());
        assert_eq!(moves, [["02-b", "01-b"]]);
    }

    #[test]
    fn a_new_level_comes_last_and_a_renamed_one_keeps_its_number() {
        let folder = tempfile::tempdir().unwrap();
        let pack = Pack { folder: folder.path().into() };
        let paths =
            ["01-ford.ron", "2 mill.ron", "03.ron", "last.ron"].map(|name| pack.folder.join(name));
        paths.iter().for_each(|path| fs::write(path, "").unwrap());
        let stems = paths.each_ref().map(|path| pack.stem_for("new", Some(path)));
        assert_eq!(stems, ["01-new", "2-new", "03-new", "04-new"]);
        assert_eq!(pack.stem_for("new", None), "04-new");
        assert_eq!(pack.stem_for("new", Some(Path::new("elsewhere/01-ford.ron"))), "04-new");
    }
}
