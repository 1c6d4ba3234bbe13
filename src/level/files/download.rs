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

use super::{
    file::File,
    library::Library,
    names::{LEVELS, entries_of},
};
use crate::level::{
    Error, shipped,
    text::Source,
    writing::{write_atomically, write_backup},
};

/// The [`signature`] of each file that the download came with.
const DOWNLOADED: &str = include_str!("downloaded_assets.txt");
/// In the data folder: the [`signature`] of each file that has been copied. It is why a level that
/// the player has since edited or deleted there is not copied again.
const COPIED: &str = "copied-from-downloads.txt";

impl Library {
    /// The folders that the game and its commands use, and anything that the player should be told.
    /// These are the ones that [`Self::locate`] finds, unless that is the assets folder of a download.
    pub fn of_player(
        assets: Option<PathBuf>,
        data: Option<PathBuf>,
    ) -> Result<(Self, Vec<String>), Error> {
        let is_chosen = assets.is_some();
        let found = Self::locate(assets, data)?;
        if is_chosen || !is_in_download(&found.assets) {
            return Ok((found, Vec::new()));
        }
        let own = Self { assets: found.data.join("assets"), data: found.data.clone() };
        Ok(match own.copy_from(&found.assets) {
            Ok(notes) => (own, notes),
            Err(error) => {
                let [from, to] = [&found.assets, &own.assets].map(|path| Source::shorten(path));
                (
                    found,
                    vec![format!(
                        "{from} stays in use, since it cannot be copied to {to}: {error}"
                    )],
                )
            }
        })
    }

    /// Copies each file that the player has added to `download`, or changed there. One that was
    /// already in its place is kept as a backup.
    fn copy_from(&self, download: &Path) -> io::Result<Vec<String>> {
        let list = fs::read_to_string(self.data.join(COPIED)).unwrap_or_default();
        let mut copied = BTreeSet::from_iter(list.lines().map(String::from));
        let (mut count, mut notes) = (0, Vec::new());
        let mut folders =
            vec![download.to_owned(), download.join("solutions"), download.join(LEVELS)];
        folders.extend(entries_of(&download.join(LEVELS)));
        for File { path, .. } in folders.iter().flat_map(|folder| File::all_in(folder)) {
            let Ok(inside) = path.strip_prefix(download) else { continue };
            let bytes = fs::read(&path)?;
            let mark = signature(inside, &bytes);
            let is_stock = DOWNLOADED.lines().any(|line| line == mark)
                || shipped::bytes_of(inside) == Some(&bytes);
            if is_stock || copied.contains(&mark) {
                continue;
            }
            let target = self.assets.join(inside);
            if let Ok(old) = fs::read(&target)
                && old != bytes
                && !copied.contains(&signature(inside, &old))
            {
                let backup = Source::shorten(&write_backup(&target, &old)?);
                notes.push(format!(
                    "a file of the same name was there already, and is kept as {backup}"
                ));
            }
            write_atomically(&target, &bytes)?;
            copied.insert(mark);
            count += 1;
        }
        if count > 0 {
            let list = String::from_iter(copied.into_iter().map(|line| line + "\n"));
            write_atomically(&self.data.join(COPIED), list.as_bytes())?;
            let [from, to] = [download, &self.assets].map(Source::shorten);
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

/// Whether `assets` lies beside a copy of the game, and is not a checkout's.
fn is_in_download(assets: &Path) -> bool {
    let program = env::current_exe().ok().and_then(|path| Some(path.file_name()?.to_owned()));
    let mut names = program.into_iter().chain(["sightline".into(), "sightline.exe".into()]);
    names.any(|name| assets.with_file_name(name).is_file())
        && !assets.with_file_name("Cargo.toml").exists()
}

/// A hash of a file, whatever its line endings, and then its path `inside` the assets folder.
fn signature(inside: &Path, bytes: &[u8]) -> String {
    let mut hash = FnvHasher::default();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hash.write(part));
    let parts = Vec::from_iter(inside.iter().map(|part| part.to_string_lossy()));
    format!("{:016x} {}", hash.finish(), parts.join("/"))
}
