//! Files that were meant as levels or packs, but which the game cannot use as they are named or placed.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{
    file::File,
    library::Library,
    names::{
        LEVELS, NIGHT_TABLES, UNITS, entries_of, is_level_name, is_named, is_same_name, path_in,
    },
};
use crate::level::{
    Error,
    text::{Source, plain},
};

const ARCHIVES: [&str; 5] = ["zip", "7z", "rar", "gz", "tar"];

/// It displays as a sentence that names the file and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Misplaced {
    pub path: PathBuf,
    /// The rest of a sentence that begins with the file's name.
    pub problem: &'static str,
    pub fix: String,
}

impl Misplaced {
    /// What is wrong with the name of the file at `path`, if it is an archive or a renamed RON file.
    pub fn by_name(path: &Path) -> Option<Self> {
        unpack_advice(path).or_else(|| {
            let meant = path.with_extension("");
            let is_text = path.extension()?.eq_ignore_ascii_case("txt") && is_level_name(&meant);
            is_text.then(|| Self {
                path: path.into(),
                problem: "ends in .txt, which a text editor may have added",
                fix: format!("rename it to {}", file_name(&meant)),
            })
        })
    }

    /// What is misplaced in a folder that should hold levels directly, as a pack's does.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let too_deep = |path: &Path| {
            (!File::all_in(path).is_empty()).then(|| Self {
                path: path.into(),
                problem: "is one folder too deep",
                fix: format!("move it directly into the game's {LEVELS} folder"),
            })
        };
        let entries = entries_of(folder).into_iter();
        entries
            .filter_map(|path| if path.is_dir() { too_deep(&path) } else { Self::file(&path) })
            .collect()
    }

    fn file(path: &Path) -> Option<Self> {
        let table = [UNITS, NIGHT_TABLES].into_iter().find(|table| is_named(path, table));
        let used = path.parent().zip(table).map(|(folder, table)| path_in(folder, table));
        match used.filter(|used| used.canonicalize().ok() != path.canonicalize().ok()) {
            Some(used) => Some(Self {
                path: path.into(),
                problem: "differs only in capitals from the file that is used",
                fix: format!("move what you need into {}", file_name(&used)),
            }),
            None => Self::by_name(path),
        }
    }

    /// Whether a player who asks for the level `name` means this file, or a level in this folder.
    pub(super) fn is_meant_by(&self, name: &str) -> bool {
        let inside = File::all_in(&self.path).into_iter().map(|file| file.path);
        let mut paths = inside.chain([self.path.clone()]);
        let first_word = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
        paths.any(|path| is_same_name(&first_word(&file_name(&path)), &first_word(name)))
    }
}

pub(super) fn unpack_advice(path: &Path) -> Option<Misplaced> {
    let extension = path.extension()?;
    ARCHIVES.iter().any(|archive| extension.eq_ignore_ascii_case(archive)).then(|| Misplaced {
        path: path.into(),
        problem: "is an archive",
        fix: "unpack it, and use the level or the folder that is inside".into(),
    })
}

fn file_name(path: &Path) -> String {
    plain(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl fmt::Display for Misplaced {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}: {}", Source::shorten(&self.path), self.problem, self.fix)
    }
}

impl From<Misplaced> for Error {
    fn from(file: Misplaced) -> Self {
        Self::new(file.to_string())
    }
}

impl Library {
    /// All that is misplaced in the assets folder.
    pub fn misplaced(&self) -> Vec<Misplaced> {
        let entries =
            [self.assets.clone(), self.assets.join(LEVELS)].map(|folder| entries_of(&folder));
        let files = entries.iter().flatten().filter(|path| !path.is_dir());
        let folders = entries[1].iter().filter(|path| path.is_dir());
        let in_folders = folders.flat_map(|folder| Misplaced::all_in(folder));
        files.filter_map(|path| Misplaced::file(path)).chain(in_folders).collect()
    }
}
