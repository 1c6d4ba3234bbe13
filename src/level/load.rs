//! Loading: from a name, a file or a text to a checked level.

use std::path::Path;

use super::{
    Error, Level, check,
    files::{File, Library, SharedFiles},
    text::Source,
};

impl Level {
    /// Loads a path, or a level's file name without `.ron`, as the `sightline` command does.
    pub fn load(level: impl AsRef<Path>) -> Result<Self, Error> {
        Library::locate(None, None)?.load(level.as_ref())
    }

    /// Reads a level from its text, with the kinds of unit that ship with the game.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::build(Source::new("level.ron", text), &SharedFiles::built_in())
    }

    pub(crate) fn build(source: Source, shared: &SharedFiles) -> Result<Self, Error> {
        check::level(source, shared)
    }

    /// An empty field, to stand in for a file that has never been good.
    pub(crate) fn blank(path: &Path) -> Self {
        let text = "(size: (1040, 600), waves: [()])";
        Self::build(Source::new(path, text), &SharedFiles::built_in())
            .expect("an empty level is valid")
    }
}

impl Library {
    pub fn open(&self, file: &File) -> Result<Level, Error> {
        Level::build(file.read()?, &self.shared(&file.path))
    }

    pub fn load(&self, level: &Path) -> Result<Level, Error> {
        self.open(&self.find(level)?)
    }
}

impl File {
    /// Checks it as a units.ron.
    pub fn check_units(&self) -> Result<(), Error> {
        check::units(&self.read()?).map(drop)
    }
}

/// Checks nights.ron by itself, on an open field.
pub fn check_nights(shared: &SharedFiles) -> Result<(), Error> {
    let field =
        r#"(size: (400, 400), lives: 1, night: (entrances: [(from: "top", to: "bottom")]))"#;
    Level::build(Source::new("", field), shared).map(drop)
}
