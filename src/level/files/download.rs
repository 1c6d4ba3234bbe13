//! Copies a player's files out of a download, into the data folder.
//!
//! Version 0.1.0 was downloaded with an `assets` folder beside the program, and players kept their
//! own levels in it. If that folder stayed in use, its old copies of the built-in levels would hide
//! the new ones, and deleting the download would delete the player's work.

use std::{
    collections::BTreeSet,
    env, fs,
    hash::Hasher,
    io,
    path::{Path, PathBuf},
};

use fnv::FnvHasher;

use super::{library::Library, names::visible_entries};
use crate::level::{
    Error, shipped,
    text::Source,
    writing::{write_atomically, write_backup},
};

/// The [`signature`] of each file that the download came with, one a line.
const DOWNLOADED_SIGNATURES: &str = include_str!("downloaded_assets.txt");
/// The file in the data folder that lists the [`signature`] of each file that has been copied. It
/// stops a level that the player has since edited or deleted there from being copied again.
const COPIED_LIST: &str = "copied-from-downloads.txt";

impl Library {
    /// Returns the library that the game and its commands use, and any notes to show the player. It
    /// is the one that [`Self::locate`] finds, unless that is the assets folder of a download. Then
    /// the player's files are copied to the data folder, which is used instead.
    pub fn for_player(
        assets: Option<PathBuf>,
        data: Option<PathBuf>,
    ) -> Result<(Self, Vec<String>), Error> {
        let is_explicit = assets.is_some();
        let found = Self::locate(assets, data)?;
        if is_explicit || !is_in_download(&found.assets) {
            return Ok((found, Vec::new()));
        }
        let in_data_folder = Self { assets: found.data.join("assets"), data: found.data.clone() };
        Ok(match in_data_folder.copy_from(&found.assets) {
            Ok(notes) => (in_data_folder, notes),
            Err(error) => {
                let [from, to] =
                    [&found.assets, &in_data_folder.assets].map(|path| Source::display_path(path));
                (
                    found,
                    vec![format!(
                        "{from} stays in use, since it cannot be copied to {to}: {error}"
                    )],
                )
            }
        })
    }

    /// Copies each file that the player has added to `download` or changed there, and returns notes
    /// to show. A different file that was already at the destination is kept as a backup.
    fn copy_from(&self, download: &Path) -> io::Result<Vec<String>> {
        let list = fs::read_to_string(self.data.join(COPIED_LIST)).unwrap_or_default();
        let mut copied = BTreeSet::from_iter(list.lines().map(String::from));
        let (mut count, mut notes) = (0, Vec::new());
        for path in files_under(download, &[&self.data, &self.assets]) {
            let Ok(relative) = path.strip_prefix(download) else { continue };
            let bytes = fs::read(&path)?;
            let file_signature = signature(relative, &bytes);
            let is_built_in = DOWNLOADED_SIGNATURES.lines().any(|line| line == file_signature)
                || shipped::bytes_of(relative) == Some(&bytes);
            if is_built_in || copied.contains(&file_signature) {
                continue;
            }
            let target = self.assets.join(relative);
            if let Ok(old) = fs::read(&target)
                && old != bytes
                && !copied.contains(&signature(relative, &old))
            {
                let backup = Source::display_path(&write_backup(&target, &old)?);
                notes.push(format!(
                    "a file of the same name was there already, and is kept as {backup}"
                ));
            }
            write_atomically(&target, &bytes)?;
            copied.insert(file_signature);
            count += 1;
        }
        if count > 0 {
            let list = String::from_iter(copied.into_iter().map(|line| line + "\n"));
            write_atomically(&self.data.join(COPIED_LIST), list.as_bytes())?;
            let [from, to] = [download, &self.assets].map(Source::display_path);
            notes.insert(
                0,
                format!(
                    "your files in {from} have been copied to {to}, so edit them there from now on"
                ),
            );
        }
        Ok(notes)
    }
}

/// Lists the visible files in `root` and in all its subfolders, except the `skipped` subfolders.
fn files_under(root: &Path, skipped: &[&Path]) -> Vec<PathBuf> {
    // Each folder is queued with the real paths to stay out of, which include its own ancestors, so
    // that a circular link is not followed.
    let excluded = Vec::from_iter(skipped.iter().filter_map(|path| path.canonicalize().ok()));
    let (mut files, mut folders) = (Vec::new(), vec![(root.to_owned(), excluded)]);
    while let Some((folder, mut excluded)) = folders.pop() {
        excluded.extend(folder.canonicalize());
        for path in visible_entries(&folder) {
            if path.is_file() {
                files.push(path);
            } else if path.canonicalize().is_ok_and(|real| !excluded.contains(&real)) {
                folders.push((path, excluded.clone()));
            }
        }
    }
    files
}

/// Whether `assets` is next to a copy of the program, and is not part of a source checkout.
fn is_in_download(assets: &Path) -> bool {
    let program = env::current_exe().ok().and_then(|path| Some(path.file_name()?.to_owned()));
    let mut names = program.into_iter().chain(["sightline".into(), "sightline.exe".into()]);
    names.any(|name| assets.with_file_name(name).is_file())
        && !assets.with_file_name("Cargo.toml").exists()
}

/// Identifies one version of a file: a hash of `bytes` that ignores line endings, followed by the
/// file's path relative to the assets folder.
fn signature(relative: &Path, bytes: &[u8]) -> String {
    let mut hash = FnvHasher::default();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hash.write(part));
    let parts = Vec::from_iter(relative.iter().map(|part| part.to_string_lossy()));
    format!("{:016x} {}", hash.finish(), parts.join("/"))
}
