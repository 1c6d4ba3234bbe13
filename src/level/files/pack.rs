//! Packs. A pack is a folder under `levels`, or any other folder of levels that has a units.ron. Its
//! levels are played in order, with the kinds of that units.ron.

use std::{
    io,
    path::{self, Path, PathBuf},
};

use super::{
    file::File,
    names::{CAMPAIGN, LEVELS, NIGHTS, UNITS, is_named, path_in, split_number, stem},
};
use crate::level::{
    Error, format,
    text::{Place, Source, capitalised},
    writing::{rename, unused_path},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub folder: PathBuf,
}

impl Pack {
    /// The one that the file at `path` lies in.
    pub fn around(path: &Path) -> Option<Self> {
        let whole = path::absolute(path).ok()?;
        let folder = whole.parent()?;
        let pack = Self { folder: path.parent().unwrap_or(folder).to_owned() };
        let is_pack = match folder.parent()?.ends_with(LEVELS) {
            true => ![CAMPAIGN, NIGHTS].iter().any(|ours| folder.ends_with(ours)),
            // The units.ron of an assets folder is the game's, and no pack's.
            false => {
                !folder.ends_with(LEVELS) && !folder.join(LEVELS).is_dir() && pack.units().is_some()
            }
        };
        is_pack.then_some(pack)
    }

    /// Its folder's name.
    pub fn name(&self) -> String {
        let whole = path::absolute(self.folder.join(".")).unwrap_or_default();
        whole.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn heading(&self) -> String {
        capitalised(&self.name())
    }

    /// None if it has no kinds of its own.
    pub fn units(&self) -> Option<File> {
        Some(File::on_disk(&path_in(&self.folder, UNITS))).filter(|file| file.path.exists())
    }

    /// By the numbers that their names begin with, so 2 comes before 10, and then by name.
    pub fn levels(&self) -> Vec<File> {
        let mut levels = File::all_in(&self.folder);
        levels.retain(|file| !is_named(&file.path, UNITS));
        levels.sort_by_cached_key(|file| (number_of(&file.path).unwrap_or(u64::MAX), file.stem()));
        levels
    }

    /// The file name for a level called `name`, as in `03-name`. It comes last, unless it is
    /// `moved_from` a numbered file of this pack, whose place it keeps.
    pub fn stem_for(&self, name: &str, moved_from: Option<&Path>) -> String {
        let old = moved_from.filter(|path| path.parent() == Some(&self.folder)).map(stem);
        let (number, _) = split_number(old.as_deref().unwrap_or_default());
        if !number.is_empty() {
            return format!("{number}-{name}");
        }
        let last = self.levels().iter().filter_map(|file| number_of(&file.path)).max();
        format!("{:02}-{name}", last.unwrap_or(0).saturating_add(1))
    }

    /// Moves `level` to the place `index`, by numbering the files afresh. `on_move` is told each old
    /// path and its new one at once, since a later file may be locked.
    pub fn reorder(
        &self,
        level: &File,
        index: usize,
        mut on_move: impl FnMut(&Path, &Path),
    ) -> io::Result<()> {
        let (own, mut levels): (Vec<_>, Vec<_>) =
            self.levels().into_iter().partition(|it| it.path.file_name() == level.path.file_name());
        let index = index.min(levels.len());
        levels.splice(index..index, own);
        for (file, number) in
            levels.into_iter().zip(1..).filter(|(it, nth)| number_of(&it.path) != Some(*nth))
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

fn number_of(path: &Path) -> Option<u64> {
    split_number(&stem(path)).0.parse().ok()
}

impl Source {
    /// This level's text, for a copy in the pack `destination` or in none. A level that leaves its own
    /// pack takes that pack's kinds along in `pack_kinds`, so that it plays exactly as it did.
    pub fn taken_to(&self, destination: Option<&Pack>) -> Result<Self, Error> {
        let real_folder = |pack: &Pack| pack.folder.join(".").canonicalize().ok();
        let left = Pack::around(&self.path)
            .filter(|own| destination.and_then(real_folder) != real_folder(own));
        let Some(units) = left.and_then(|pack| pack.units()) else { return Ok(self.clone()) };
        let (units, list) = (units.read()?, Place::of("pack_kinds"));
        units.parse(|file: &format::Units| file.format)?;
        self.parse(|file: &format::Level| file.format)?;
        let kinds = units.value(&Place::default());
        kinds
            .and_then(|kinds| self.ensure(&list, "[]")?.insert(&list, 0, &kinds))
            .ok_or_else(|| Error::new("the pack's kinds cannot be written into this level"))
    }
}

impl File {
    /// What a command calls it: its stem, after its pack's name and a slash if it is in one.
    pub fn short_name(&self) -> String {
        let pack = Pack::around(&self.path).map(|pack| pack.name() + "/");
        pack.unwrap_or_default() + &self.stem()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_moves_before_one_that_fails_are_told() {
        let folder = tempfile::tempdir().unwrap();
        let pack = Pack { folder: folder.path().into() };
        let [first, second] = ["01-a.ron", "02-b.ron"].map(|it| pack.folder.join(it));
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
            ["01-ford.ron", "2 mill.ron", "03.ron", "last.ron"].map(|it| pack.folder.join(it));
        paths.iter().for_each(|path| fs::write(path, "").unwrap());
        let stems = paths.each_ref().map(|path| pack.stem_for("new", Some(path)));
        assert_eq!(stems, ["01-new", "2-new", "03-new", "04-new"]);
        assert_eq!(pack.stem_for("new", None), "04-new");
        assert_eq!(pack.stem_for("new", Some(Path::new("elsewhere/01-ford.ron"))), "04-new");
    }
}
