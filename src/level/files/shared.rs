//! units.ron and nights.ron, which many levels share.

use std::path::Path;

use super::names::{NIGHT_TABLES, UNITS};
use crate::level::{
    shipped,
    text::{Error, Source},
};

/// The files that levels lie over, as they were at one moment.
#[derive(Clone, PartialEq)]
pub struct SharedFiles {
    pub units: Result<Source, Error>,
    /// Of a level in a pack that has a units.ron.
    pub pack_units: Option<Result<Source, Error>>,
    /// Only a night is stopped by a mistake in it.
    pub nights: Result<Source, Error>,
}

impl SharedFiles {
    /// Those inside the binary.
    pub fn built_in() -> Self {
        let [units, nights] = [UNITS, NIGHT_TABLES].map(|name| {
            let path = Path::new(name);
            Source::decode(path, shipped::bytes_of(path).unwrap_or_default())
        });
        Self { units, pack_units: None, nights }
    }
}
