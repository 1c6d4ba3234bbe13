//! Checks a units.ron, and compares its kinds with the built-in ones.

use std::sync::LazyLock;

use crate::level::{
    CharmKind, Error, LensKind, TroopKind, TurretKind, Units,
    files::SharedFiles,
    format,
    text::{Findings, Place, Source},
};

/// The text of the units.ron inside the binary, and its checked kinds.
static BUILT_IN: LazyLock<(Source, Units)> = LazyLock::new(|| {
    let load = |source| {
        Ok((apply_units_layer(Units::default(), &format::Layer::parse(&source)?, &source)?, source))
    };
    let (units, source) = SharedFiles::built_in().units.and_then(load).expect("units.ron is valid");
    (source, units)
});

/// Returns the kinds from the units.ron inside the binary, whatever is on disk.
pub fn built_in_units() -> &'static Units {
    &BUILT_IN.1
}

/// Whether `source` has the same text as the units.ron inside the binary.
pub fn is_built_in_units_file(source: &Source) -> bool {
    source.text == BUILT_IN.0.text
}

/// Whether a level would play differently with `units` than with the built-in kinds. Titles and
/// appearance do not count. A new kind counts only in a night, whose market offers every
/// turret, lens and charm.
pub(super) fn changes_gameplay(units: &Units, is_night: bool) -> bool {
    let built_in = &BUILT_IN.1;
    let is_turret_same = |built_in: &TurretKind| {
        units.turrets.get(&built_in.name).is_some_and(|kind| {
            (kind.cost, &kind.loadout, &kind.upgrades)
                == (built_in.cost, &built_in.loadout, &built_in.upgrades)
        })
    };
    let is_troop_same = |built_in: &TroopKind| {
        let TroopKind { title, description, shape, color, .. } = built_in.clone();
        units.troop_named(&built_in.name).is_some_and(|id| {
            TroopKind { title, description, shape, color, ..units.troop(id).clone() } == *built_in
        })
    };
    let is_lens_same = |built_in: &LensKind| {
        let LensKind { title, description, color, .. } = built_in.clone();
        units.lenses.get(&built_in.name).is_some_and(|kind| {
            LensKind { title, description, color, ..LensKind::clone(kind) } == *built_in
        })
    };
    let is_charm_same = |built_in: &CharmKind| {
        let CharmKind { title, description, picture, .. } = built_in.clone();
        units.charms.get(&built_in.name).is_some_and(|kind| {
            CharmKind { title, description, picture, ..CharmKind::clone(kind) } == *built_in
        })
    };
    let offers_more = units.turrets.len() > built_in.turrets.len()
        || units.lenses.len() > built_in.lenses.len()
        || units.charms.len() > built_in.charms.len();
    let is_same = built_in.turrets.values().all(|kind| is_turret_same(kind))
        && built_in.troops.iter().all(is_troop_same)
        && built_in.lenses.values().all(|kind| is_lens_same(kind))
        && (units.barricade, units.mirror, units.flare)
            == (built_in.barricade, built_in.mirror, built_in.flare);
    let has_same_charms = built_in.charms.values().all(|kind| is_charm_same(kind));
    !is_same || is_night && (offers_more || !has_same_charms)
}

/// Checks a units.ron that was parsed from `source`, and applies it on top of `base`.
pub fn apply_units_layer(
    base: Units,
    layer: &format::Layer,
    source: &Source,
) -> Result<Units, Error> {
    let mut findings = Findings::default();
    let units = findings.check_kinds(&Place::default(), base, layer.units.kinds(), &layer.replaced);
    findings.into_result(source).map(|()| units)
}
