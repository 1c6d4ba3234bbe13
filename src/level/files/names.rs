//! The names of files and folders: the game's own, and those that a player may use.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::level::text::plain;

pub const UNITS: &str = "units.ron";
pub const NIGHT_TABLES: &str = "nights.ron";
pub const LEVELS: &str = "levels";
pub const CAMPAIGN: &str = "levels/campaign";
pub const NIGHTS: &str = "levels/nights";

/// A name that begins with one of these is passed over. Editors leave `.x.ron.swp`, `#x.ron#`,
/// `.#x.ron` and `~$x.ron`, and macOS `._x.ron`.
pub const HIDING_SIGNS: [char; 3] = ['.', '#', '~'];

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The digits that a file's name begins with, if any, and the rest: `03` and `-blind-spot`.
pub fn split_number(stem: &str) -> (&str, &str) {
    stem.split_at(stem.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(stem.len()))
}

/// Whether Windows and macOS, which ignore capitals, would take these for one name.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Whether the last part of `path` is `name`, in any capitals.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The file `name` in `folder`, with whatever capitals it has there. It need not exist.
pub fn path_in(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    entries_of(folder).into_iter().find(|path| is_named(path, name)).unwrap_or(exact)
}

/// The files and folders directly in `folder` that are not hidden, in the order of their names. An
/// empty path stands for the working folder.
pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name()));
    let mut paths = Vec::from_iter(paths.filter(|path| !is_hidden(path)));
    paths.sort();
    paths
}

pub fn is_level_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        && !is_hidden(path)
}

pub fn is_hidden(path: &Path) -> bool {
    stem(path).starts_with(HIDING_SIGNS)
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
