//! Loads a checked level, or the shared kinds, from a name, a file or a text.

use std::path::Path;

use super::{
    Error, Level, Units, check,
    files::{File, Library, SharedFiles},
    format,
    migrate::{self, Migration},
    text::{Findings, Severity, Source},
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

    /// Parses, migrates and checks a level, on top of the `shared` files.
    pub(crate) fn build(source: Source, shared: &SharedFiles) -> Result<Self, Error> {
        let game = LoadedKinds::of_game(&shared.units.clone()?)?;
        let LoadedKinds { units, migration } = game.clone().with_pack(shared)?;
        let mut file = format::Level::parse(&source)?;
        migration.migrate_level(&mut file);
        check::build_level(source, file, &game.units, units, shared)
    }

    /// Returns a level with an empty field, to show in place of a file that has never loaded.
    pub(crate) fn blank(path: &Path) -> Self {
        let text = "(size: (1040, 600), waves: [()])";
        Self::build(Source::new(path, text), &SharedFiles::built_in())
            .expect("an empty level is valid")
    }
}

impl Library {
    /// Loads the level in `file`, with the shared files that apply to it.
    pub fn open(&self, file: &File) -> Result<Level, Error> {
        Level::build(file.read()?, &self.shared_files_for(&file.path))
    }

    /// Finds a level by its path or name, as [`Self::find`] does, and loads it.
    pub fn load(&self, level: &Path) -> Result<Level, Error> {
        self.open(&self.find(level)?)
    }
}

impl File {
    /// Checks this file as a units.ron.
    pub fn check_units(&self) -> Result<(), Error> {
        LoadedKinds::of_game(&self.read()?).map(drop)
    }
}

impl Findings {
    /// Adds the warnings that can be found in the text of `level`. `max_credits` is the most that
    /// the player can ever spend.
    pub fn add_warnings(&mut self, level: &Level, max_credits: u64) {
        let Ok(mut file) = format::Level::parse(&level.source) else { return };
        // The migration's warnings are about built-in kinds, so no other layer is needed.
        LoadedKinds::built_in().migration.migrate_level(&mut file);
        migrate::warn_about_replaced_kinds(self, &file);
        self.add_level_warnings(&file, level, max_credits);
    }
}

/// The kinds from the units.ron files that have been loaded so far: the built-in file, then the
/// player's, then a pack's.
#[derive(Clone)]
struct LoadedKinds {
    /// The kinds, with every layer so far applied.
    units: Units,
    /// What is needed to migrate the next file, if it is in an older format.
    migration: Migration,
}

impl LoadedKinds {
    /// Starts with only the kinds from the units.ron inside the binary.
    fn built_in() -> Self {
        let units = check::built_in_units();
        Self { units: units.clone(), migration: Migration::new(units) }
    }

    /// Loads the built-in kinds, with the player's units.ron on top.
    fn of_game(source: &Source) -> Result<Self, Error> {
        let built_in = Self::built_in();
        if check::is_built_in_units_file(source) {
            Ok(built_in)
        } else {
            built_in.with_layer(source)
        }
    }

    /// Adds the pack's units.ron, if there is one.
    fn with_pack(self, files: &SharedFiles) -> Result<Self, Error> {
        match &files.pack_units {
            Some(source) => self.with_layer(&source.clone()?),
            None => Ok(self),
        }
    }

    /// Parses, migrates and checks one more units.ron.
    fn with_layer(mut self, source: &Source) -> Result<Self, Error> {
        let mut layer = format::Layer::parse(source)?;
        self.migration.migrate_layer(&mut layer);
        Ok(Self { units: check::apply_units_layer(self.units, &layer, source)?, ..self })
    }
}

/// Loads the kinds that a level starts from: those of the game, with its pack's on top.
pub fn shared_units(files: &SharedFiles) -> Result<Units, Error> {
    Ok(LoadedKinds::of_game(&files.units.clone()?)?.with_pack(files)?.units)
}

/// Checks the topmost units.ron of `files`, and returns the text of its warnings if it has any.
pub fn unit_warnings(files: &SharedFiles) -> Result<Option<String>, Error> {
    let (source, below) = match &files.pack_units {
        Some(source) => (source.clone()?, LoadedKinds::of_game(&files.units.clone()?)?),
        None => (files.units.clone()?, LoadedKinds::built_in()),
    };
    let file = format::Layer::parse(&source)?.units;
    let findings = check::unit_warnings(&file, &below.units, &shared_units(files)?);
    Ok(findings.render(&source, Severity::Warning))
}

/// Checks nights.ron by itself, by building a night on an empty field.
pub fn check_nights(shared: &SharedFiles) -> Result<(), Error> {
    let field =
        r#"(size: (400, 400), lives: 1, night: (entrances: [(from: "top", to: "bottom")]))"#;
    Level::build(Source::new("", field), shared).map(drop)
}
