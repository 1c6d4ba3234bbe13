//! Lays each units.ron over the one beneath it: the built-in one, the player's, then a pack's.

use std::sync::LazyLock;

use super::overlay;
use crate::level::{
    Error, Units,
    files::SharedFiles,
    format,
    text::{Findings, Source},
};

/// The units.ron inside the binary, and its kinds.
static BUILT_IN: LazyLock<(Source, Units)> = LazyLock::new(|| {
    let load = |source| Ok((lay_over(Units::default(), &source)?, source));
    let (units, source) = SharedFiles::built_in().units.and_then(load).expect("units.ron is valid");
    (source, units)
});

pub(super) fn built_in_units() -> Units {
    BUILT_IN.1.clone()
}

/// The kinds that a level starts from: those of units.ron, with its pack's laid over them.
pub fn shared_units(files: &SharedFiles) -> Result<Units, Error> {
    let units = units(&files.units.clone()?)?;
    match &files.pack_units {
        Some(source) => lay_over(units, &source.clone()?),
        None => Ok(units),
    }
}

/// The built-in kinds, with a units.ron laid over them.
pub fn units(source: &Source) -> Result<Units, Error> {
    let (built_in, units) = &*BUILT_IN;
    if source.text == built_in.text { Ok(units.clone()) } else { lay_over(units.clone(), source) }
}

fn lay_over(base: Units, source: &Source) -> Result<Units, Error> {
    let file = source.parse(|file: &format::Units| file.format)?;
    let mut findings = Findings::default();
    let units = findings.units(overlay::base_for_units(base, &file), file.kinds());
    findings.into_result(source).map(|()| units)
}
