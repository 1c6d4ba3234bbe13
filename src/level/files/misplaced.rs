//! Finds files that were meant as levels or packs, but have a name or location that the game cannot
//! use.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{
    file::File,
    library::Library,
    names::{
        LEVELS_FOLDER, NIGHTS_FILE, UNITS_FILE, is_named, is_ron_file, is_same_ignoring_case,
        path_ignoring_case, visible_entries,
    },
};
use crate::level::{
    Error,
    text::{Source, sanitise},
};

/// The extensions of archives, in which packs are often shared.
const ARCHIVE_EXTENSIONS: [&str; 5] = ["zip", "7z", "rar", "gz", "tar"];

/// A file or folder that the game ignores because of its name or location. It displays as a
/// sentence that names the file and the fix.
#[derive(Clone, Debug, PartialEq)]
pub struct MisplacedFile {
    pub path: PathBuf,
    /// What is wrong, as the rest of a sentence that begins with the file's name.
    pub problem: &'static str,
    /// What the player should do about it.
    pub fix: String,
}

impl MisplacedFile {
    /// Judges a file by its name alone. It is misplaced if it is an archive, or ends in `.ron.txt`.
    pub fn by_name(path: &Path) -> Option<Self> {
        archive_advice(path).or_else(|| {
            let meant = path.with_extension("");
            let is_text = path.extension()?.eq_ignore_ascii_case("txt") && is_ron_file(&meant);
            is_text.then(|| Self {
                path: path.into(),
                problem: "ends in .txt, which a text editor may have added",
                fix: format!("rename it to {}", file_name(&meant)),
            })
        })
    }

    /// Lists what is misplaced in a folder that should hold levels directly, such as a pack's.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let too_deep = |path: &Path| {
            (!File::all_in(path).is_empty()).then(|| Self {
                path: path.into(),
                problem: "is one folder too deep",
                fix: format!("move it directly into the game's {LEVELS_FOLDER} folder"),
            })
        };
        let entries = visible_entries(folder).into_iter();
        entries
            .filter_map(
                |path| if path.is_dir() { too_deep(&path) } else { Self::check_file(&path) },
            )
            .collect()
    }

    /// Judges one file. It is misplaced by its name, or if it duplicates units.ron or nights.ron in
    /// another letter case.
    fn check_file(path: &Path) -> Option<Self> {
        let table = [UNITS_FILE, NIGHTS_FILE].into_iter().find(|table| is_named(path, table));
        let used =
            path.parent().zip(table).map(|(folder, table)| path_ignoring_case(folder, table));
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
        paths.any(|path| is_same_ignoring_case(&first_word(&file_name(&path)), &first_word(name)))
    }
}

/// Returns the advice to unpack `path`, if it is an archive.
pub(super) fn archive_advice(path: &Path) -> Option<MisplacedFile> {
    let extension = path.extension()?;
    ARCHIVE_EXTENSIONS.iter().any(|archive| extension.eq_ignore_ascii_case(archive)).then(|| {
        MisplacedFile {
            path: path.into(),
            problem: "is an archive",
            fix: "unpack it, and use the level or the folder that is inside".into(),
        }
    })
}

/// Returns the last part of `path`, made safe to show in a message.
fn file_name(path: &Path) -> String {
    sanitise(&path.file_name().unwrap_or_default().to_string_lossy())
}

impl fmt::Display for MisplacedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}: {}", Source::display_path(&self.path), self.problem, self.fix)
    }
}

impl From<MisplacedFile> for Error {
    fn from(file: MisplacedFile) -> Self {
        Self::new(file.to_string())
    }
}

impl Library {
    /// Lists everything that is misplaced in the assets folder.
    pub fn misplaced_files(&self) -> Vec<MisplacedFile> {
        let entries = [self.assets.clone(), self.assets.join(LEVELS_FOLDER)]
            .map(|folder| visible_entries(&folder));
        let files = entries.iter().flatten().filter(|path| !path.is_dir());
        let folders = entries[1].iter().filter(|path| path.is_dir());
        let in_folders = folders.flat_map(|folder| MisplacedFile::all_in(folder));
        files.filter_map(|path| MisplacedFile::check_file(path)).chain(in_folders).collect()
    }
}
