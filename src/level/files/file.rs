//! One file, on disk or inside the binary.

use std::path::{Path, PathBuf};

use super::{
    misplaced::archive_advice,
    names::{is_ron_file, stem, visible_entries},
};
use crate::level::{
    format,
    text::{Error, Source, sanitise},
};

/// A file that is read from disk while it is there, and otherwise from its shipped copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Where the file is on disk, or where it would be if only its built-in copy exists.
    pub path: PathBuf,
    /// The contents of the built-in file of the same name, if there is one.
    pub(super) shipped: Option<&'static [u8]>,
}

impl File {
    /// Refers to the file at `path`, with no built-in copy to fall back on.
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.to_owned(), shipped: None }
    }

    /// Lists the RON files that are directly in `folder`.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files =
            visible_entries(folder).into_iter().filter(|path| !path.is_dir() && is_ron_file(path));
        files.map(|path| Self::on_disk(&PathBuf::from_iter(path.components()))).collect()
    }

    /// Whether a file of this name comes with the game.
    pub fn is_shipped(&self) -> bool {
        self.shipped.is_some()
    }

    /// Whether the copy inside the binary is the one in use, because there is no file on disk.
    pub fn is_built_in(&self) -> bool {
        self.shipped.is_some() && !self.path.exists()
    }

    /// Whether the file exists, either on disk or inside the binary.
    pub fn exists(&self) -> bool {
        self.path.is_file() || self.is_built_in()
    }

    /// Returns the file's name without `.ron`.
    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// Parses the file as a level, without checking it. None if it cannot be read or parsed.
    pub fn parse_level(&self) -> Option<format::Level> {
        self.read().and_then(|text| format::Level::parse(&text)).ok()
    }

    /// Returns the level's name as players see it, without checking the level.
    pub fn level_name(&self) -> String {
        sanitise(&self.parse_level().and_then(|level| level.name).unwrap_or_else(|| self.stem()))
    }

    /// Returns the copy inside the binary, whatever is on disk. None if the file is not shipped.
    pub fn built_in_copy(&self) -> Option<Source> {
        Source::decode(&self.path, self.shipped?).ok()
    }

    /// Reads the text from disk, or else from the built-in copy. An archive gives an error with
    /// advice.
    pub fn read(&self) -> Result<Source, Error> {
        match self.shipped.filter(|_| self.is_built_in()) {
            Some(bytes) => Source::decode(&self.path, bytes),
            None if let Some(advice) = archive_advice(&self.path) => Err(advice.into()),
            None => Source::read(&self.path),
        }
    }
}
