//! Packs. A folder under `levels` is one: its levels are played in order, over its own units.ron.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use super::{
    files::{CAMPAIGN, File, LEVELS, Library, NIGHTS, UNITS, is_hidden, stem},
    text::{capitalised, plain},
    writing::unused_path,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub folder: PathBuf,
}

impl Pack {
    /// The one that the file at `path` lies in, in any assets folder.
    pub fn around(path: &Path) -> Option<Self> {
        let whole = path::absolute(path).ok()?;
        let folder = whole.parent()?;
        let is_ours = [CAMPAIGN, NIGHTS].iter().any(|ours| folder.ends_with(ours));
        (folder.parent()?.ends_with(LEVELS) && !is_ours)
            .then(|| Self { folder: path.parent().unwrap_or(folder).to_owned() })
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
        Some(File::on_disk(&self.folder.join(UNITS))).filter(|file| file.path.exists())
    }

    /// By the numbers that their names begin with, so 2 comes before 10, and then by name.
    pub fn levels(&self) -> Vec<File> {
        let mut levels = File::all_in(&self.folder.join("."));
        levels.retain(|file| !file.path.ends_with(UNITS));
        levels.sort_by_cached_key(|file| (number_of(&file.path).unwrap_or(u64::MAX), file.stem()));
        levels
    }

    /// The file name for one more level at its end, as in `03-name`.
    pub fn next_stem(&self, name: &str) -> String {
        let last = self.levels().iter().filter_map(|file| number_of(&file.path)).max();
        format!("{:02}-{name}", last.unwrap_or(0).saturating_add(1))
    }
    /// Moves `level` to the place `index`, by numbering the files afresh. Gives each old path and its new one.
    pub fn reorder(&self, level: &File, index: usize) -> io::Result<Vec<[PathBuf; 2]>> {
        let (own, mut levels): (Vec<_>, Vec<_>) =
            self.levels().into_iter().partition(|it| it.path.file_name() == level.path.file_name());
        let index = index.min(levels.len());
        levels.splice(index..index, own);
        let mut moves = Vec::new();
        for (file, number) in
            levels.into_iter().zip(1..).filter(|(it, nth)| number_of(&it.path) != Some(*nth))
        {
            let old = file.stem();
            let name =
                old.trim_start_matches(|sign: char| sign.is_ascii_digit()).trim_start_matches('-');
            let new =
                unused_path(&self.folder, format!("{number:02}-{name}").trim_end_matches('-'));
            fs::rename(&file.path, &new)?;
            moves.push([file.path, new]);
        }
        Ok(moves)
    }
}

fn number_of(path: &Path) -> Option<u64> {
    stem(path).split(|sign: char| !sign.is_ascii_digit()).next()?.parse().ok()
}

impl Library {
    /// It need not exist.
    pub fn pack(&self, name: &str) -> Pack {
        Pack { folder: self.assets.join(LEVELS).join(name) }
    }

    /// In the order of their names. One may have no levels.
    pub fn packs(&self) -> Vec<Pack> {
        let entries = fs::read_dir(self.assets.join(LEVELS)).into_iter().flatten().flatten();
        let folders = entries.map(|it| it.path()).filter(|path| path.is_dir() && !is_hidden(path));
        let mut packs = Vec::from_iter(folders.filter_map(|it| Pack::around(&it.join(UNITS))));
        packs.sort_by_cached_key(|pack| (pack.name().to_lowercase(), pack.name()));
        packs
    }

    /// The levels that `level` is played among, in order: the campaign's, its pack's, or none.
    pub fn series_of(&self, level: &File) -> Vec<File> {
        let whole = |path: &Path| path::absolute(path).unwrap_or_default();
        match Pack::around(&level.path) {
            Some(pack) => pack.levels(),
            None if whole(&level.path).starts_with(whole(&self.assets.join(CAMPAIGN))) => {
                self.levels_in(CAMPAIGN)
            }
            None => Vec::new(),
        }
    }
}

/// Whether `name` would do for a level's file or a pack's folder, on any system.
pub fn is_plain_name(name: &str) -> bool {
    let is_odd = plain(name) != name || name.contains(|sign| r#"/\:*?"<>|"#.contains(sign));
    let has_odd_ends = name.starts_with(['.', '#', '~', '-']) || name.ends_with(['.', ' ']);
    !(is_odd || has_odd_ends || name.trim().is_empty() || is_device(name))
}

/// Windows takes these names for devices, whatever follows a dot.
pub fn is_device(name: &str) -> bool {
    let name = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&name.as_str())
        || port.is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric))
}

/// Whether the game keeps a folder of this name for itself.
pub fn is_reserved(name: &str) -> bool {
    let folder = format!("{LEVELS}/{name}");
    [CAMPAIGN, NIGHTS, "levels/levels"].iter().any(|ours| ours.eq_ignore_ascii_case(&folder))
}
