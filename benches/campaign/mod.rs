//! Lists the campaign's levels for the benchmarks that run on each of them.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Returns the folder of the game's assets.
pub fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")
}

/// Returns the file name and path of each level whose name begins with one of the program's
/// arguments, in order. With no arguments, it returns every level.
pub fn chosen_levels() -> Vec<(String, PathBuf)> {
    let prefixes =
        Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let files = fs::read_dir(assets().join("levels/campaign")).expect("the campaign");
    let mut levels = Vec::from_iter(
        files.flatten().map(|file| (file.file_name().display().to_string(), file.path())),
    );
    levels.retain(|(name, _)| {
        prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    levels.sort();
    levels
}
