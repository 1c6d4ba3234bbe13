//! Checks a whole level, part by part, and puts it together.

use std::{hash::Hasher, sync::Arc};

use bevy::math::Vec2;
use fnv::FnvHasher;

use super::{
    night, overlay,
    units::{self, changes_play, with_pack},
};
use crate::level::{
    Error, Level, Surroundings, Tints, Wave,
    files::{self, SharedFiles},
    format, limits,
    text::{Findings, Place, Source},
};

pub fn level(source: Source, shared_files: &SharedFiles) -> Result<Level, Error> {
    let game_units = units::units(&shared_files.units.clone()?)?;
    let mut shared = with_pack(game_units.clone(), shared_files)?;
    let file = source.parse(|file: &format::Level| file.format)?;

    // Limits come first and alone: nothing should be built from a file that is past one.
    let mut findings = Findings::default();
    findings.list_limits(&file);
    findings.into_result(&source)?;

    let mut findings = Findings::default();
    for (index, layer) in file.pack_kinds.iter().enumerate() {
        shared = findings.units_layer(&Place::of("pack_kinds").item(index), shared, layer);
    }
    let base = overlay::base_for_level(shared.clone(), &file);
    let units = findings.units(&Place::default(), base, file.kinds());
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
        palette: tints(&mut findings, &file.palette),
        sandbox: file.sandbox,
        autostart: file.autostart,
        workshop: file.workshop,
        lessons,
        turrets: file.turrets,
        fingerprint: fingerprint(&source, shared_files, file.night.is_some()),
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
        has_changed_units: changes_play(&game_units, file.night.is_some()),
        source,
    };
    findings.into_result(&level.source)?;
    if let Some(written) = &file.night {
        let (rules, prospects) = night::rules(&level, written, &shared_files.nights.clone()?)?;
        level.waves =
            rules.waves.iter().map(|it| Wave { pay: it.pay, ..Wave::default() }).collect();
        (level.night, level.prospects) = (Some(Arc::new(rules)), prospects.into());
    }
    level.update_derived();
    Ok(level)
}

/// A hash of the level's text and of the shared files that it uses, whatever their line endings.
fn fingerprint(source: &Source, shared_files: &SharedFiles, is_night: bool) -> u64 {
    let mut fingerprint = FnvHasher::default();
    let tables = shared_files.nights.iter().filter(|_| is_night);
    let kinds = shared_files.units.iter().chain(shared_files.pack_units.iter().flatten());
    for file in [source].into_iter().chain(kinds).chain(tables) {
        file.text.lines().for_each(|line| fingerprint.write(line.as_bytes()));
    }
    fingerprint.finish()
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
            ("pack_kinds", "packs", file.pack_kinds.len(), limits::PACK_KINDS),
            ("lessons", "lessons", file.lessons.len(), limits::LESSONS),
            ("shop", "kinds in the shop", file.shop.len(), limits::SHOP),
            ("lenses", "lenses for sale", file.lenses.len(), limits::SHOP),
        ] {
            self.at_most(&Place::of(field), what, count, limit);
        }
    }
}

fn tints(findings: &mut Findings, palette: &format::Palette) -> Tints {
    let mut color = |name, text: &Option<String>| {
        Some(findings.color(&Place::of("palette").field(name), text.as_ref()?))
    };
    Tints {
        ground: color("ground", &palette.ground),
        foliage: color("foliage", &palette.foliage),
        stone: color("stone", &palette.stone),
        water: color("water", &palette.water),
        night: color("night", &palette.night),
    }
}
