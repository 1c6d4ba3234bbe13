//! Turns a file as written into a [`Level`], or finds everything that is wrong with it.
//!
//! A check that fails records its finding and returns a harmless stand-in, so that the checks after
//! it still run. No stand-in reaches a `Level`.

mod doubts;
mod kinds;
mod map;
mod narrows;
mod troop_kinds;
mod turret_kinds;
mod values;
mod waves;

use std::hash::Hasher;

use fnv::FnvHasher;

pub use self::doubts::unit_warnings;
use super::{
    Error, Level, Units, files, format, limits,
    text::{Findings, Place, Source},
};

pub fn units(source: &Source) -> Result<Units, Error> {
    let file = source.parse(|file: &format::Units| file.format)?;
    let mut findings = Findings::default();
    let units = findings.units(
        Units::default(),
        &file.turret_kinds,
        &file.troop_kinds,
        file.barricade.as_ref(),
    );
    findings.into_result(source).map(|()| units)
}

pub fn level(source: Source, units_source: &Source) -> Result<Level, Error> {
    let shared = units(units_source)?;
    let file = source.parse(|file: &format::Level| file.format)?;

    // Limits come first and alone: nothing should be built from a file that is past one.
    let mut findings = Findings::default();
    findings.list_limits(&file);
    findings.into_result(&source)?;

    let mut findings = Findings::default();
    let units = findings.units(
        shared.clone(),
        &file.turret_kinds,
        &file.troop_kinds,
        file.barricade.as_ref(),
    );
    let before_map = findings.count();
    let size = findings.size(file.size);
    let gates = findings.gates(&file.gates, size);
    let map = findings.map(&file, size, &gates);
    let is_map_sound = findings.count() == before_map;
    findings.turrets(&file.turrets, &map, &units);
    let waves = findings.waves(&file.waves, &units, &gates, is_map_sound.then_some(&map));

    let shop = file.shop.iter().enumerate().filter_map(|(index, name)| {
        findings.turret_kind(&Place::of("shop").item(index), name, &units)
    });
    let shop: Vec<_> = shop.collect();

    let barricades = findings.whole(
        &Place::of("barricades"),
        file.barricades,
        limits::up_to(limits::BARRICADES),
    );
    if barricades > 0 && units.barricade.is_none() {
        findings.add_with_help(
            &Place::of("barricades"),
            "units.ron does not describe a barricade",
            "add `barricade: (cost: 40, length: 80)`",
        );
    }
    let mut fingerprint = FnvHasher::default();
    for text in [&source.text, &units_source.text] {
        text.lines().for_each(|line| fingerprint.write(line.as_bytes()));
    }
    let level = Level {
        name: findings
            .text(&Place::of("name"), &file.name.unwrap_or_else(|| files::stem(&source.path))),
        brief: findings.text(&Place::of("brief"), &file.brief),
        seed: file.seed,
        lives: file
            .lives
            .map(|lives| findings.whole(&Place::of("lives"), lives, limits::POSITIVE_AMOUNT)),
        credits: findings.whole(&Place::of("credits"), file.credits, limits::AMOUNT),
        par: file.par.map(|par| findings.whole(&Place::of("par"), par, limits::AMOUNT)),
        scenery: file.scenery,
        sandbox: file.sandbox,
        workshop: file.workshop,
        turrets: file.turrets,
        fingerprint: fingerprint.finish(),

        shop,
        barricades,
        map,
        waves,
        units,
        shared_units: shared,
        source,
    };
    findings.into_result(&level.source).map(|()| level)
}

impl Findings {
    /// The lists that can be longest are held to their limits as they are read.
    fn list_limits(&mut self, file: &format::Level) {
        let scattered = file
            .rock_fields
            .iter()
            .fold(0, |sum: usize, field| sum.saturating_add(field.count as usize));
        for (field, what, count, limit) in [
            ("rock_fields", "rocks", scattered.saturating_add(file.rocks.len()), limits::ROCKS),
            ("rock_fields", "rock fields", file.rock_fields.len(), limits::ROCK_FIELDS),
            ("rivers", "rivers", file.rivers.len(), limits::AREAS),
            ("terraces", "terraces", file.terraces.len(), limits::AREAS),
            ("gates", "gates", file.gates.0.len(), limits::GATES),
            ("shop", "kinds in the shop", file.shop.len(), limits::SHOP),
        ] {
            self.at_most(&Place::of(field), what, count, limit);
        }
    }
}
