//! Checks a whole level, part by part, and puts it together.

use std::{hash::Hasher, sync::Arc};

use bevy::math::Vec2;
use fnv::FnvHasher;

use super::{night, units::changes_gameplay};
use crate::level::{
    Error, Level, Material, PaletteOverrides, Stat, Units,
    files::{self, SharedFiles},
    format, limits,
    text::{Findings, Place, Source},
};

/// Checks `file`, which was parsed from `source`, and builds the level. `game_units` are the kinds
/// after the player's units.ron is applied, and `shared` are the kinds after the pack's is too.
pub fn build_level(
    source: Source,
    file: format::Level,
    game_units: &Units,
    mut shared: Units,
    shared_files: &SharedFiles,
) -> Result<Level, Error> {
    // Limits are checked first and by themselves, so that nothing is built from an oversized file.
    let mut findings = Findings::default();
    findings.check_list_limits(&file);
    findings.into_result(&source)?;

    let mut findings = Findings::default();
    for (index, layer) in file.pack_kinds.iter().enumerate() {
        let place = Place::of("pack_kinds").item(index);
        shared = findings.check_kinds(&place, shared, layer.units.kinds(), &layer.replaced);
    }
    let units =
        findings.check_kinds(&Place::default(), shared.clone(), file.kinds(), &file.replaced);
    let count_before_map = findings.count();
    let size = findings.check_size(file.size);
    let gates = findings.check_gates(&file.gates, size);
    let map = findings.check_map(&file, size, &gates);
    let is_map_valid = findings.count() == count_before_map;
    findings.check_turrets(&file.turrets, &map, &units);
    findings.check_waves_or_night(&file);
    let lessons = findings.check_lessons(&file, size);
    let waves = findings.check_waves(file.waves(), &units, &gates, is_map_valid.then_some(&map));

    let shop = file.shop.iter().enumerate().filter_map(|(index, name)| {
        findings.find_turret_kind(&Place::of("shop").item(index), name, &units)
    });
    let shop: Vec<_> = shop.collect();
    let lenses =
        findings.check_kind_list(&Place::of("lenses"), "lens kind", &file.lenses, &units.lenses);
    let charms =
        findings.check_kind_list(&Place::of("charms"), "charm kind", &file.charms, &units.charms);

    let mut count =
        |field, count, limit| findings.check_whole(&Place::of(field), count, limits::up_to(limit));
    let barricades = count("barricades", file.barricades, limits::MAX_BARRICADES);
    let spare_mirrors = count("spare_mirrors", file.spare_mirrors, limits::MAX_BARRICADES);
    let flares = count("flares", file.flares, limits::MAX_FLARES);
    let mut level = Level {
        name: findings.check_text(
            &Place::of("name"),
            &file.name.unwrap_or_else(|| files::stem(&source.path)),
        ),
        brief: findings.check_text(&Place::of("brief"), &file.brief),
        act: findings.check_text(&Place::of("act"), &file.act),
        epilogue: findings.check_text(&Place::of("epilogue"), &file.epilogue),
        seed: file.seed,
        lives: file
            .lives
            .map(|lives| findings.check_whole(&Place::of("lives"), lives, limits::POSITIVE_AMOUNT)),
        credits: findings.check_whole(&Place::of("credits"), file.credits, limits::AMOUNT),
        par: file.par.map(|par| findings.check_whole(&Place::of("par"), par, limits::AMOUNT)),
        scenery: file.scenery,
        palette: check_palette(&mut findings, &file.palette),
        crowd: file.crowd,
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
        charms,
        map: Arc::new(map),
        gates: Arc::new(gates),
        waves,
        night: None,
        varied_from: None,
        possible_groups: Arc::default(),
        units,
        shared_units: shared,
        has_changed_units: changes_gameplay(game_units, file.night.is_some()),
        source,
    };
    findings.check_mirror_count(&level);
    findings.into_result(&level.source)?;
    if let Some(written) = &file.night {
        level = night::build_night(level, written, shared_files)?;
    }

    Ok(level)
}

/// Hashes the level's text and the shared files that it uses, ignoring their line endings.
fn fingerprint(source: &Source, shared_files: &SharedFiles, is_night: bool) -> u64 {
    let mut fingerprint = FnvHasher::default();
    let tables = shared_files
        .nights
        .iter()
        .chain(shared_files.pack_nights.iter().flatten())
        .filter(|_| is_night);
    let kinds = shared_files.units.iter().chain(shared_files.pack_units.iter().flatten());
    for file in [source].into_iter().chain(kinds).chain(tables) {
        file.text.lines().for_each(|line| fingerprint.write(line.as_bytes()));
    }
    fingerprint.finish()
}

impl Findings {
    /// Checks that the level has exactly one of `waves` and `night`, and that a night has `lives`.
    fn check_waves_or_night(&mut self, file: &format::Level) {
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

    /// Checks that a level in which light can bounce again has few enough mirrors to play smoothly.
    fn check_mirror_count(&mut self, level: &Level) {
        if level.map.bounces > 1 || level.has_modifier_of(Stat::Bounces) {
            let count = level.map.mirror_count() + level.spare_mirrors as usize;
            let has_mirrors = !level.map.lines(Material::Mirror).is_empty();
            self.check_count(
                &Place::of(if has_mirrors { "mirrors" } else { "spare_mirrors" }),
                "mirror segments, where light can bounce more than once,",
                count,
                limits::MAX_MIRRORS_WITH_BOUNCES,
            );
        }
    }

    /// Reports any lesson whose turret does not exist or whose probe is off a field of `size`.
    /// Returns the lessons with their text checked.
    fn check_lessons(&mut self, file: &format::Level, size: Vec2) -> Vec<format::Lesson> {
        let check = |(index, lesson): (usize, &format::Lesson)| {
            let place = Place::of("lessons").item(index);
            let is_listed =
                |turret: f64| (0..file.turrets.len()).any(|listed| listed as f64 == turret);
            if lesson.turret.is_some_and(|turret| !is_listed(turret)) {
                let help = format!("the level has {}, counted from 0", file.turrets.len());
                self.add_with_help(&place.field("turret"), "there is no such turret", help);
            }
            if let Some(at) = lesson.probe {
                self.check_on_field(&place.field("probe"), "this probe", at, size);
            }
            format::Lesson {
                title: self.check_text(&place.field("title"), &lesson.title),
                text: self.check_text(&place.field("text"), &lesson.text),
                ..*lesson
            }
        };
        file.lessons.iter().enumerate().map(check).collect()
    }

    /// Checks the lengths of the level's lists. The lists that can be longest were already limited
    /// while they were parsed.
    fn check_list_limits(&mut self, file: &format::Level) {
        let scattered = file
            .rock_fields
            .iter()
            .fold(0, |sum: usize, field| sum.saturating_add(field.count as usize));
        for (field, what, count, limit) in [
            ("rock_fields", "rocks", scattered.saturating_add(file.rocks.len()), limits::MAX_ROCKS),
            ("rock_fields", "rock fields", file.rock_fields.len(), limits::MAX_ROCK_FIELDS),
            ("rivers", "rivers", file.rivers.len(), limits::MAX_AREAS),
            ("terraces", "terraces", file.terraces.len(), limits::MAX_AREAS),
            ("timed_walls", "timed walls", file.timed_walls.len(), limits::MAX_TIMED_WALLS),
            ("gates", "gates", file.gates.0.len(), limits::MAX_GATES),
            ("pack_kinds", "packs", file.pack_kinds.len(), limits::MAX_PACK_LAYERS),
            ("lessons", "lessons", file.lessons.len(), limits::MAX_LESSONS),
            ("shop", "kinds in the shop", file.shop.len(), limits::MAX_SHOP_ITEMS),
            ("lenses", "lenses for sale", file.lenses.len(), limits::MAX_SHOP_ITEMS),
            ("charms", "charms", file.charms.len(), limits::MAX_CHARMS),
        ] {
            self.check_count(&Place::of(field), what, count, limit);
        }
    }
}

/// Parses the colours of the level's `palette`.
fn check_palette(findings: &mut Findings, palette: &format::Palette) -> PaletteOverrides {
    let mut color = |name, text: &Option<String>| {
        Some(findings.check_color(&Place::of("palette").field(name), text.as_ref()?))
    };
    PaletteOverrides {
        ground: color("ground", &palette.ground),
        foliage: color("foliage", &palette.foliage),
        stone: color("stone", &palette.stone),
        water: color("water", &palette.water),
        night: color("night", &palette.night),
    }
}
