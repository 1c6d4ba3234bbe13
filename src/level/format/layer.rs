//! A units.ron as one layer in the stack of kinds that a level uses.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::kinds::Units;
use crate::level::text::{Error, Source};

/// A units.ron, or a copy of one in a level's `pack_kinds`.
#[derive(Debug, Deserialize, PartialEq)]
#[serde(transparent)]
pub struct Layer {
    /// The kinds as they are written in the file.
    pub units: Units,
    /// The layer's kinds that inherit nothing from a lower layer's kind of the same name.
    #[serde(skip)]
    pub replaced: ReplacedKinds,
}

impl Layer {
    /// Parses a units.ron, without migrating it or checking its values.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        source.parse(|layer: &Self| layer.units.format)
    }
}

/// The names of the kinds in a file that replace a lower layer's kind of the same name, instead of
/// inheriting from it. Authors cannot write this; [`crate::level::migrate`] fills it in.
#[derive(Debug, Default, PartialEq)]
pub struct ReplacedKinds {
    pub turrets: BTreeSet<String>,
    pub troops: BTreeSet<String>,
}
