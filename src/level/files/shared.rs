//! units.ron and nights.ron, which many levels share.

use std::path::Path;

use super::names::{NIGHTS_FILE, UNITS_FILE};
use crate::level::{
    shipped,
    text::{Error, Source},
};

/// A snapshot of the files that a level is loaded on top of. Each is its text, or the error from
/// reading it.
#[derive(Clone, PartialEq)]
pub struct SharedFiles {
    /// The game's units.ron, which defines the kinds that all levels share.
    pub units: Result<Source, Error>,
    /// The units.ron of the level's pack, if it is in a pack that has one.
    pub pack_units: Option<Result<Source, Error>>,
    /// nights.ron. A mistake in it stops only nights from loading.
    pub nights: Result<Source, Error>,
    /// The nights.ron of the level's pack, if it is in a pack that has one.
    pub pack_nights: Option<Result<Source, Error>>,
}

impl SharedFiles {
    /// Returns the copies that are inside the binary.
    pub fn built_in() -> Self {
        let [units, nights] = [UNITS_FILE, NIGHTS_FILE].map(|name| {
            let path = Path::new(name);
            Source::decode(path, shipped::bytes_of(path).unwrap_or_default())
        });
        Self { units, pack_units: None, nights, pack_nights: None }
    }
}
