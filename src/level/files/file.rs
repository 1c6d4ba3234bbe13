//! One file, on disk or inside the binary.

use std::path::{Path, PathBuf};

use super::{
    misplaced::unpack_advice,
    names::{entries_of, is_level_name, stem},
};
use crate::level::{
    format,
    text::{Error, Source, plain},
};

/// A file that is read from disk while it is there, and otherwise from its shipped copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    pub(super) shipped: Option<&'static [u8]>,
}

impl File {
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.to_owned(), shipped: None }
    }

    /// The RON files directly in `folder`.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files =
            entries_of(folder).into_iter().filter(|path| !path.is_dir() && is_level_name(path));
        files.map(|path| Self::on_disk(&PathBuf::from_iter(path.components()))).collect()
    }

    /// Whether a file of this name comes with the game.
    pub fn is_shipped(&self) -> bool {
        self.shipped.is_some()
    }

    /// Whether that copy is the one in use.
    pub fn is_built_in(&self) -> bool {
        self.shipped.is_some() && !self.path.exists()
    }

    /// On disk or inside the binary.
    pub fn exists(&self) -> bool {
        self.path.is_file() || self.is_built_in()
    }

    /// The file's name without `.ron`.
    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// As a level that has been parsed, and not checked.
    pub fn written_level(&self) -> Option<format::Level> {
        self.read().and_then(|text| text.parse(|level: &format::Level| level.format)).ok()
    }

    /// The name that players see, without loading the level.
    pub fn level_name(&self) -> String {
        plain(&self.written_level().and_then(|level| level.name).unwrap_or_else(|| self.stem()))
    }

    /// The copy inside the binary, whatever is on disk.
    pub fn built_in_copy(&self) -> Option<Source> {
        Source::decode(&self.path, self.shipped?).ok()
    }

    pub fn read(&self) -> Result<Source, Error> {
        match self.shipped.filter(|_| self.is_built_in()) {
            Some(bytes) => Source::decode(&self.path, bytes),
            None if let Some(advice) = unpack_advice(&self.path) => Err(advice.into()),
            None => Source::read(&self.path),
        }
    }
}
