//! Turns a file as written into a [`Level`], or finds everything that is wrong with it.
//!
//! A check that fails records its finding and returns a harmless stand-in, so that the checks after
//! it still run. No stand-in reaches a `Level`.

mod doubts;
mod kinds;
mod lenses;
mod map;
mod narrows;
mod night;
mod offspring;
mod overlay;
mod troop_kinds;
mod turret_kinds;
mod values;
mod waves;

use std::{
    hash::Hasher,
    sync::{Arc, LazyLock},
};

use bevy::math::Vec2;
use fnv::FnvHasher;

pub(super) use self::map::Gates;
pub use self::{doubts::unit_warnings, night::check_nights};
use super::{
    Error, Level, Material, Surroundings, Units, Wave,
    files::{self, SharedFiles},
    format, limits,
    text::{Findings, Place, Source},
};

/// The units.ron inside the binary, and its kinds.
static BUILT_IN: LazyLock<(Source, Units)> = LazyLock::new(|| {
    let load = |source| Ok((lay_over(Units::default(), &source)?, source));
    let (units, source) = SharedFiles::built_in().units.and_then(load).expect("units.ron is valid");
    (source, units)
});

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

pub fn level(source: Source, shared_files: &SharedFiles) -> Result<Level, Error> {
    let shared = shared_units(shared_files)?;
    let file = source.parse(|file: &format::Level| file.format)?;

    // Limits come first and alone: nothing should be built from a file that is past one.
    let mut findings = Findings::default();
    findings.list_limits(&file);
    findings.into_result(&source)?;

    let mut findings = Findings::default();
    let units = findings.units(overlay::base_for_level(shared.clone(), &file), file.kinds());
    let before_map = findings.count();
    let size = findings.size(file.size);
    let gates = findings.gates(&file.gates, size);
    let map = findings.map(&file, size, &gates);
    let is_map_sound = findings.count() == before_map;
    findings.turrets(&file.turrets, &map, &units);
    findings.waves_or_night(&file);
    let lessons = findings.lessons(&file, size);
    let waves = findings.waves(file.waves(), &units, &gates, is_map_sound.then_some(&map));

    let shop = file.shop.iter().enumerate().filter_map(|(index, name)| {
        findings.turret_kind(&Place::of("shop").item(index), name, &units)
    });
    let shop: Vec<_> = shop.collect();

    let lenses = findings.lenses(&Place::of("lenses"), &file.lenses, &units);

    let mut count =
        |field, count, limit| findings.whole(&Place::of(field), count, limits::up_to(limit));
    let barricades = count("barricades", file.barricades, limits::BARRICADES);
    let spare_mirrors = count("spare_mirrors", file.spare_mirrors, limits::BARRICADES);
    let flares = count("flares", file.flares, limits::FLARES);
    let mut fingerprint = FnvHasher::default();
    let tables = shared_files.nights.iter().filter(|_| file.night.is_some());
    let kinds = shared_files.units.iter().chain(shared_files.pack_units.iter().flatten());
    for file in [&source].into_iter().chain(kinds).chain(tables) {
        file.text.lines().for_each(|line| fingerprint.write(line.as_bytes()));
    }
    let mut level = Level {
        name: findings
            .text(&Place::of("name"), &file.name.unwrap_or_else(|| files::stem(&source.path))),
        brief: findings.text(&Place::of("brief"), &file.brief),
        act: findings.text(&Place::of("act"), &file.act),
        epilogue: findings.text(&Place::of("epilogue"), &file.epilogue),
        seed: file.seed,
        lives: file
            .lives
            .map(|lives| findings.whole(&Place::of("lives"), lives, limits::POSITIVE_AMOUNT)),
        credits: findings.whole(&Place::of("credits"), file.credits, limits::AMOUNT),
        par: file.par.map(|par| findings.whole(&Place::of("par"), par, limits::AMOUNT)),
        scenery: file.scenery,
        sandbox: file.sandbox,
        autostart: file.autostart,
        workshop: file.workshop,
        lessons,
        turrets: file.turrets,
        fingerprint: fingerprint.finish(),

        shop,
        barricades,
        spare_mirrors,
        flares,
        lenses,
        surroundings: Surroundings::default(),
        slowest_pace: 1.0,
        map: Arc::new(map),
        gates: Arc::new(gates),
        waves,
        night: None,
        original: None,
        prospects: Arc::default(),
        units,
        shared_units: shared,
        source,
    };
    findings.into_result(&level.source)?;
    if let Some(written) = &file.night {
        let (rules, prospects) = night::rules(&level, written, &shared_files.nights.clone()?)?;
        level.waves =
            rules.waves.iter().map(|it| Wave { pay: it.pay, ..Wave::default() }).collect();
        (level.night, level.prospects) = (Some(Arc::new(rules)), prospects.into());
    }
    level.take_stock();
    Ok(level)
}

impl Level {
    /// Works out again what follows from its troops and from what it sells.
    pub(crate) fn take_stock(&mut self) {
        (self.surroundings, self.slowest_pace) = (surroundings(self), slowest_pace(self));
    }
}

fn surroundings(level: &Level) -> Surroundings {
    let has = |material| !level.map.lines(material).is_empty();
    let listed = level.groups_from(0).map(|group| group.troop);
    let mut kinds = listed.flat_map(|id| level.units.descendants(id).chain([id]));
    Surroundings {
        has_mirrors: has(Material::Mirror) || level.spare_mirrors > 0,
        has_hedges_or_smoke: has(Material::Hedge)
            || kinds.any(|id| level.units.troop(id).smoke.is_some()),
    }
}

fn slowest_pace(level: &Level) -> f32 {
    let units = &level.units;

    // In a sandbox, a turret may borrow another kind's drones.
    let kinds = level.turret_kinds().chain(units.turrets.values().filter(|_| level.sandbox));
    let loadouts = kinds.flat_map(|kind| {
        kind.upgrades.iter().map(|upgrade| &upgrade.loadout).chain([&kind.loadout])
    });
    let fitted = level.turrets.iter().flat_map(|placement| &placement.lenses);
    let lenses = fitted.filter_map(|name| units.lenses.get(name)).chain(&level.lenses);
    let paces = loadouts.map(|loadout| loadout.slowest_pace());
    paces
        .chain(lenses.filter_map(|lens| Some(lens.optics.slow?.pace)))
        .chain((level.flares > 0).then_some(units.flare.pace))
        .fold(1.0, f32::min)
}

impl Findings {
    fn waves_or_night(&mut self, file: &format::Level) {
        match (&file.waves, &file.night) {
            (None, None) => self.add_with_help(
                &Place::default(),
                "the field `waves` is missing",
                "a level needs either `waves` or a `night`",
            ),
            (Some(_), Some(_)) => self.add_with_help(
                &Place::of("waves"),
                "a night draws its own waves",
                "take out either `waves` or `night`",
            ),
            (None, Some(_)) if file.lives.is_none() => self.add_with_help(
                &Place::of("night"),
                "a night needs `lives`",
                "write `lives: 20` beside `size`",
            ),
            _ => {}
        }
    }

    fn lessons(&mut self, file: &format::Level, size: Vec2) -> Vec<format::Lesson> {
        let check = |(index, lesson): (usize, &format::Lesson)| {
            let place = Place::of("lessons").item(index);
            let is_listed = |turret: f64| (0..file.turrets.len()).any(|it| it as f64 == turret);
            if lesson.turret.is_some_and(|turret| !is_listed(turret)) {
                let help = format!("the level has {}, counted from 0", file.turrets.len());
                self.add_with_help(&place.field("turret"), "there is no such turret", help);
            }
            if let Some(at) = lesson.probe {
                self.on_field(&place.field("probe"), "this probe", at, size);
            }
            format::Lesson {
                title: self.text(&place.field("title"), &lesson.title),
                text: self.text(&place.field("text"), &lesson.text),
                ..*lesson
            }
        };
        file.lessons.iter().enumerate().map(check).collect()
    }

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
            ("lessons", "lessons", file.lessons.len(), limits::LESSONS),
            ("shop", "kinds in the shop", file.shop.len(), limits::SHOP),
            ("lenses", "lenses for sale", file.lenses.len(), limits::SHOP),
        ] {
            self.at_most(&Place::of(field), what, count, limit);
        }
    }
}
