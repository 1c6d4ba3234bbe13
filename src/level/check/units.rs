//! Lays each units.ron over the one beneath it: the built-in one, the player's, then a pack's.

use std::sync::LazyLock;

use super::overlay;
use crate::level::{
    Error, LensKind, TroopKind, TurretKind, Units,
    files::SharedFiles,
    format,
    text::{Findings, Place, Source},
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
    with_pack(units(&files.units.clone()?)?, files)
}

/// Lays the pack's units.ron, if there is one, over `units`.
pub(super) fn with_pack(units: Units, files: &SharedFiles) -> Result<Units, Error> {
    match &files.pack_units {
        Some(source) => lay_over(units, &source.clone()?),
        None => Ok(units),
    }
}

/// Whether a level would play differently with `units` than with the built-in kinds. Names and looks
/// do not count. A new kind counts only in a night, whose draft offers every turret and lens.
pub(super) fn changes_play(units: &Units, is_night: bool) -> bool {
    let stock = &BUILT_IN.1;
    let is_turret_same = |stock: &TurretKind| {
        units.turrets.get(&stock.name).is_some_and(|kind| {
            (kind.cost, &kind.loadout, &kind.upgrades)
                == (stock.cost, &stock.loadout, &stock.upgrades)
        })
    };
    let is_troop_same = |stock: &TroopKind| {
        let TroopKind { title, description, since, shape, color, .. } = stock.clone();
        units.troop_named(&stock.name).is_some_and(|id| {
            TroopKind { title, description, since, shape, color, ..units.troop(id).clone() }
                == *stock
        })
    };
    let is_lens_same = |stock: &LensKind| {
        let LensKind { title, description, color, .. } = stock.clone();
        units.lenses.get(&stock.name).is_some_and(|kind| {
            LensKind { title, description, color, ..LensKind::clone(kind) } == *stock
        })
    };
    let offers_more =
        units.turrets.len() > stock.turrets.len() || units.lenses.len() > stock.lenses.len();
    let is_same = stock.turrets.values().all(|kind| is_turret_same(kind))
        && stock.troops.iter().all(is_troop_same)
        && stock.lenses.values().all(|kind| is_lens_same(kind))
        && (units.barricade, units.mirror, units.flare)
            == (stock.barricade, stock.mirror, stock.flare);
    !is_same || is_night && offers_more
}

/// The built-in kinds, with a units.ron laid over them.
pub fn units(source: &Source) -> Result<Units, Error> {
    let (built_in, units) = &*BUILT_IN;
    if source.text == built_in.text { Ok(units.clone()) } else { lay_over(units.clone(), source) }
}

fn lay_over(base: Units, source: &Source) -> Result<Units, Error> {
    let file = source.parse(|file: &format::Units| file.format)?;
    let mut findings = Findings::default();
    let units = findings.units_layer(&Place::default(), base, &file);
    findings.into_result(source).map(|()| units)
}

impl Findings {
    /// Lays the contents of a units.ron, written at `place`, over `base`.
    pub(super) fn units_layer(
        &mut self,
        place: &Place,
        base: Units,
        layer: &format::Units,
    ) -> Units {
        self.units(place, overlay::base_for_units(base, layer), layer.kinds())
    }
}
