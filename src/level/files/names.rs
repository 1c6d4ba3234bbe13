//! The names of files and folders: the game's own, and those that a player may use.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::level::text::sanitise;

/// The name of the file that defines kinds, in the assets folder or in a pack.
pub const UNITS_FILE: &str = "units.ron";
/// The name of the file of tables from which nights draw their waves and offers.
pub const NIGHTS_FILE: &str = "nights.ron";
/// The folder of all levels, relative to the assets folder.
pub const LEVELS_FOLDER: &str = "levels";
/// The folder of the campaign's levels, relative to the assets folder.
pub const CAMPAIGN_FOLDER: &str = "levels/campaign";
/// The folder of the maps for Nights, relative to the assets folder.
pub const NIGHTS_FOLDER: &str = "levels/nights";

/// A file whose name begins with one of these characters is ignored. Editors leave `.x.ron.swp`,
/// `#x.ron#`, `.#x.ron` and `~$x.ron`, and macOS leaves `._x.ron`.
pub const HIDDEN_PREFIXES: [char; 3] = ['.', '#', '~'];

/// Returns a file's name without its folder or extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Splits a file's name into its leading digits, if any, and the rest: `03` and `-blind-spot`.
pub fn split_number(stem: &str) -> (&str, &str) {
    stem.split_at(stem.find(|character: char| !character.is_ascii_digit()).unwrap_or(stem.len()))
}

/// Whether two names are equal apart from letter case, as Windows and macOS compare them.
pub fn is_same_ignoring_case(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Whether the last part of `path` is `name`, ignoring letter case.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|file_name| file_name.eq_ignore_ascii_case(name))
}

/// Returns the path of `name` in `folder`, in whatever letter case it has on disk. The file need
/// not exist.
pub fn path_ignoring_case(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    visible_entries(folder).into_iter().find(|path| is_named(path, name)).unwrap_or(exact)
}

/// Lists the files and folders directly in `folder` that are not hidden, sorted by name. An empty
/// path means the working folder.
pub fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name()));
    let mut paths = Vec::from_iter(paths.filter(|path| !is_hidden(path)));
    paths.sort();
    paths
}

/// Whether `path` names a RON file that is not hidden.
pub fn is_ron_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        && !is_hidden(path)
}

/// Whether the file's name begins with one of the [`HIDDEN_PREFIXES`].
pub fn is_hidden(path: &Path) -> bool {
    stem(path).starts_with(HIDDEN_PREFIXES)
}

/// Whether `name` is valid for a level's file or a pack's folder on every operating system.
pub fn is_portable_name(name: &str) -> bool {
    let has_bad_character =
        sanitise(name) != name || name.contains(|character| r#"/\:*?"<>|"#.contains(character));
    let has_bad_ends = name.starts_with(['.', '#', '~', '-']) || name.ends_with(['.', ' ']);
    !(has_bad_character || has_bad_ends || name.trim().is_empty() || is_device_name(name))
}

/// Whether Windows reserves `name` for a device, as it does `con` and `lpt1` with any extension.
pub fn is_device_name(name: &str) -> bool {
    let name = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&name.as_str())
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.starts_with(char::is_numeric)
        })
}

/// Whether `name` is one of the game's own folders, so that a pack cannot have it.
pub fn is_reserved_pack_name(name: &str) -> bool {
    let folder = format!("{LEVELS_FOLDER}/{name}");
    [CAMPAIGN_FOLDER, NIGHTS_FOLDER, "levels/levels"]
        .iter()
        .any(|reserved| reserved.eq_ignore_ascii_case(&folder))
}
