//! Warnings that the file alone gives cause for. None of them stops a level from loading.

use std::collections::HashSet;

use bevy::math::{Rect, Vec2};

use super::{
    overlay,
    units::{built_in_units, shared_units, units},
};
use crate::{
    geometry::{Capsule, Segment},
    level::{
        Error, Gait, Level, Loadout, Material, Units,
        files::SharedFiles,
        format::{self, Named},
        text::{Findings, Place, Severity, with_article},
    },
};

/// Scenery may run past the field's edges, but what lies wholly this far out was mistyped.
const FAR_OFF: f32 = 100.0;

/// Checks the topmost units.ron of `files`, and gives its warnings if it has any.
pub fn unit_warnings(files: &SharedFiles) -> Result<Option<String>, Error> {
    let (source, below) = match &files.pack_units {
        Some(source) => (source.clone()?, units(&files.units.clone()?)?),
        None => (files.units.clone()?, built_in_units()),
    };
    let file = source.parse(|file: &format::Units| file.format)?;
    let mut findings = Findings::default();
    findings.misspelt_units(&file, &below);
    findings.shorter_upgrades(&file.turret_kinds, &shared_units(files)?, u64::MAX);
    Ok(findings.render(&source, Severity::Warning))
}

impl Findings {
    /// `richest` is the most that the player can ever spend.
    pub fn add_warnings(&mut self, level: &Level, richest: u64) {
        let Ok(file) = level.source.parse(|file: &format::Level| file.format) else { return };
        self.near_misses(&file, level);
        self.ways_of_no_length(level);
        self.far_off(&file);
        self.namesakes(&file, &level.shared_units);
        self.dull_mirrors(level);
        self.idle_lenses(level);
        self.shorter_upgrades(&file.turret_kinds, &level.units, richest);
    }

    /// In a units.ron nothing shows that a kind is used. One that could not stand by itself, and is
    /// named nearly as a built-in one, was meant to change that.
    fn misspelt_units(&mut self, file: &format::Units, built_in: &Units) {
        let whole =
            file.turret_kinds.0.iter().filter(|(_, it)| it.like.is_some() || it.bands.is_some());
        let real = Vec::from_iter(built_in.turrets.keys().map(String::as_str));
        self.unused(
            ("turret_kinds", "turret kind"),
            &file.turret_kinds,
            whole.map(|it| &it.0),
            &real,
        );

        let whole = file.troop_kinds.0.iter().filter(|(_, it)| overlay::is_whole_troop(it));
        let real = Vec::from_iter(built_in.troops.iter().map(|kind| kind.name.as_str()));
        self.unused(("troop_kinds", "troop kind"), &file.troop_kinds, whole.map(|it| &it.0), &real);

        let whole = file
            .lens_kinds
            .0
            .iter()
            .filter(|(_, it)| it.like.is_some() || it.description.is_some());
        let real = Vec::from_iter(built_in.lenses.keys().map(String::as_str));
        self.unused(("lens_kinds", "lens kind"), &file.lens_kinds, whole.map(|it| &it.0), &real);
    }

    /// A misspelt name makes a new kind or gate, and leaves the one that was meant as it was.
    fn near_misses(&mut self, file: &format::Level, level: &Level) {
        let shared = &level.shared_units;
        let groups = || file.waves().iter().flat_map(|wave| &wave.groups);
        // A kind that says what it is `like` was meant to be new, and uses that one.
        let heirs = file.turret_kinds.0.iter().flat_map(|(name, it)| heir(name, &it.like));
        let used = file.turrets.iter().map(|turret| &turret.kind).chain(&file.shop).chain(heirs);
        let real: Vec<_> = shared.turrets.keys().map(String::as_str).collect();
        self.unused(("turret_kinds", "turret kind"), &file.turret_kinds, used, &real);

        let heirs = file.troop_kinds.0.iter().flat_map(|(name, it)| heir(name, &it.like));
        let offspring = file.troop_kinds.0.iter().flat_map(|(_, it)| {
            it.splits.iter().map(|it| &it.troop).chain(it.summons.iter().map(|it| &it.troop))
        });
        let prospects = level.prospects.iter().map(|group| &level.troop_kind(group).name);
        let used = groups().map(|it| &it.troop).chain(prospects).chain(heirs).chain(offspring);
        let real: Vec<_> = shared.troops.iter().map(|kind| kind.name.as_str()).collect();
        self.unused(("troop_kinds", "troop kind"), &file.troop_kinds, used, &real);

        let heirs = file.lens_kinds.0.iter().flat_map(|(name, it)| heir(name, &it.like));
        let used = file.turrets.iter().flat_map(|it| &it.lenses).chain(&file.lenses).chain(heirs);
        let real: Vec<_> = shared.lenses.keys().map(String::as_str).collect();
        self.unused(("lens_kinds", "lens kind"), &file.lens_kinds, used, &real);

        let used = groups()
            .flat_map(|it| [&it.from, &it.to, &it.respawn].into_iter().flatten().chain(&it.via));
        let entrances = file.night.iter().flat_map(|night| night.entrances.iter().flatten());
        let used =
            used.chain(entrances.flat_map(|it| [&it.from, &it.to].into_iter().chain(&it.via)));
        self.unused(("gates", "gate"), &file.gates, used, &format::EDGES);
    }

    fn unused<'a, T>(
        &mut self,
        (field, what): (&'static str, &str),
        written: &Named<T>,
        used: impl Iterator<Item = &'a String>,
        real: &[&str],
    ) {
        let used: HashSet<_> = used.collect();
        for (index, (name, _)) in written.0.iter().enumerate() {
            if !used.contains(name)
                && !real.contains(&name.as_str())
                && let Some(meant) = real.iter().find(|real| is_near_miss(name, real))
            {
                self.add_with_help(
                    &Place::of(field).item(index),
                    format!("\"{name}\" is a new {what}, and nothing uses it"),
                    format!("did you mean to change \"{meant}\"?"),
                );
            }
        }
    }

    fn namesakes(&mut self, file: &format::Level, shared: &Units) {
        let fields = ["turret_kinds", "troop_kinds"];
        for (field, indices) in fields.into_iter().zip(overlay::namesakes(shared, file)) {
            for index in indices {
                self.add_with_help(
                    &Place::of(field).item(index),
                    "this kind takes nothing from the built-in one of its name, which is newer than format 1",
                    "to change that one, write `format: 2`; to keep your own, rename it",
                );
            }
        }
    }

    fn dull_mirrors(&mut self, level: &Level) {
        let terrain = level.map.terrain(&[]);
        for (index, points) in level.map.lines(Material::Mirror).iter().enumerate() {
            let is_covered = |mirror: Segment| {
                let near = terrain
                    .scenery
                    .obstacles()
                    .within(Rect::from_center_size(mirror.at(0.5), Vec2::ZERO));
                let covers =
                    |it: &Capsule| [mirror.a, mirror.b].iter().all(|&end| it.distance(end) < 1e-4);
                // It is one of them itself.
                near.filter(covers).count() > 1
            };
            if Segment::chain(points).any(is_covered) {
                self.add_with_help(
                    &Place::of("mirrors").item(index),
                    "part of this mirror lies on something else, and reflects nothing",
                    "leave a gap in the wall for it, or move it 1 aside",
                );
            }
        }
    }

    fn idle_lenses(&mut self, level: &Level) {
        for (index, lens) in level.lenses.iter().enumerate() {
            let suits = |loadout: &Loadout| lens.suits(loadout, level.surroundings);
            if !level
                .turret_kinds()
                .any(|it| suits(&it.loadout) || it.upgrades.iter().any(|it| suits(&it.loadout)))
            {
                self.add(
                    &Place::of("lenses").item(index),
                    "this lens would do nothing on any turret here",
                );
            }
        }
    }

    fn ways_of_no_length(&mut self, level: &Level) {
        for (wave, groups) in level.waves.iter().map(|wave| &wave.groups).enumerate() {
            for (index, group) in groups.iter().enumerate() {
                // With a gate in `via` it is a round trip, and a wanderer heads for no exit.
                if group.gates.iter().all(|gate| gate.line == group.from.line)
                    && level.troop_kind(group).gait != Gait::Wander
                {
                    self.add_with_help(
                        &Place::of("waves").item(wave).field("groups").item(index).field("to"),
                        format!(
                            "these troops enter and leave at \"{}\", so they leak at once",
                            group.from.name
                        ),
                        "change `from` or `to`, which are \"top\" and \"bottom\" if left out",
                    );
                }
            }
        }
    }

    fn far_off(&mut self, file: &format::Level) {
        let mut check = |field, what, index, points: &[Vec2], radius: f32| {
            let bounds = points.iter().fold(Rect::EMPTY, |all, &point| all.union_point(point));
            let outside = (bounds.min - file.size).max(-bounds.max).max(Vec2::ZERO);
            if outside.length() - radius > FAR_OFF {
                let Vec2 { x, y } = file.size;
                self.add(
                    &Place::of(field).item(index),
                    format!(
                        "this {what} is far off the field, which runs from (0, 0) to ({x}, {y})"
                    ),
                );
            }
        };
        for (index, rock) in file.rocks.iter().enumerate() {
            check("rocks", "rock", index, &[rock.at], rock.radius);
        }
        for material in Material::ALL {
            for (index, line) in file.lines(material).iter().enumerate() {
                check(material.field(), material.noun(), index, line, 0.0);
            }
        }
        for (index, field) in file.rock_fields.iter().enumerate() {
            let largest = field.radius.map_or(0.0, |(_, largest)| largest);
            check("rock_fields", "rock field", index, &field.area, largest);
        }
        for (index, river) in file.rivers.iter().enumerate() {
            check("rivers", "river", index, river.points(), river.width.unwrap_or(0.0) / 2.0);
        }
        for (index, terrace) in file.terraces.iter().enumerate() {
            check("terraces", "terrace", index, &terrace.area, 0.0);
        }
    }

    /// The `bands` that an upgrade lists replace the kind's whole, even where the kind's are longer.
    fn shorter_upgrades(
        &mut self,
        written: &Named<format::TurretKind>,
        units: &Units,
        richest: u64,
    ) {
        let measures: [(&str, fn(&Loadout) -> f32); 2] =
            [("range", Loadout::range), ("weapons' range", Loadout::weapon_range)];
        for (index, (name, written)) in written.0.iter().enumerate() {
            let (place, Some(kind)) =
                (Place::of("turret_kinds").item(index), units.turrets.get(name))
            else {
                continue;
            };
            for (index, upgrade) in kind.upgrades.iter().enumerate() {
                let (place, help) = match (&written.upgrades, &written.bands) {
                    (Some(_), _) => (
                        place.field("upgrades").item(index).field("bands"),
                        "an upgrade's `bands` replace all of the kind's, so list the outer ones too",
                    ),
                    // An inherited one that cannot be bought is no concern of the author's.
                    (None, Some(_)) if u64::from(upgrade.cost) <= richest => (
                        place.field("bands"),
                        "that upgrade is inherited: give this kind `upgrades` of its own",
                    ),
                    (None, _) => continue,
                };
                let shortened = measures
                    .iter()
                    .map(|(what, measure)| {
                        (what, measure(&kind.loadout), measure(&upgrade.loadout))
                    })
                    .find(|(_, before, after)| after < before);
                if let Some((what, before, after)) = shortened {
                    let message = format!(
                        "the upgrade \"{}\" shortens {}'s {what} from {before} to {after}",
                        upgrade.name,
                        with_article(name)
                    );
                    self.add_with_help(&place, message, help);
                }
            }
        }
    }
}

fn heir<'a>(name: &'a String, like: &'a Option<String>) -> impl Iterator<Item = &'a String> {
    like.iter().flat_map(move |parent| [name, parent])
}

/// One slip of the fingers apart, or two in a long name. Letter case is no difference.
fn is_near_miss(name: &str, real: &str) -> bool {
    let slips = if real.len() >= 6 { 2 } else { 1 };
    real.len() <= 80
        && name.len().abs_diff(real.len()) <= slips
        && strsim::osa_distance(&name.to_lowercase(), &real.to_lowercase()) <= slips
}
