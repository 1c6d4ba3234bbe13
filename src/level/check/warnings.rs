//! Warnings that can be found from a file alone, without playing it. None of them stops a level
//! from loading.

use std::collections::HashSet;

use bevy::math::{Rect, Vec2};

use super::effects::offspring_places;
use crate::{
    geometry::{Capsule, Segment},
    level::{
        Gait, Level, Loadout, Material, Units,
        format::{self, NamedEntries},
        text::{Findings, Place, with_article},
    },
};

/// Scenery may extend past the field's edges, but anything that is entirely further out than this
/// is probably a typing mistake.
const FAR_OFF_DISTANCE: f32 = 100.0;

/// Finds the warnings for a units.ron. `below` are the kinds before it is applied, and `merged` are
/// the kinds afterwards.
pub fn unit_warnings(file: &format::Units, below: &Units, merged: &Units) -> Findings {
    let mut findings = Findings::default();
    findings.warn_misspelt_shared_kinds(file, below);
    findings.warn_shortening_upgrades(&file.turret_kinds, merged, u64::MAX);
    findings
}

impl Findings {
    /// Adds the warnings for `level`, which was built from `file`. `max_credits` is the most
    /// credits that the player can ever spend.
    pub(in crate::level) fn add_level_warnings(
        &mut self,
        file: &format::Level,
        level: &Level,
        max_credits: u64,
    ) {
        self.warn_misspelt_names(file, level);
        self.warn_empty_routes(level);
        self.warn_far_off_scenery(file);
        self.warn_covered_mirrors(level);
        self.warn_useless_lenses(level);
        self.warn_shortening_upgrades(&file.turret_kinds, &level.units, max_credits);
    }

    /// Warns about misspelt names in a units.ron. Nothing there shows whether a kind is used, so
    /// this looks for incomplete kinds whose names are close to those in `built_in`.
    fn warn_misspelt_shared_kinds(&mut self, file: &format::Units, built_in: &Units) {
        let complete = file
            .turret_kinds
            .0
            .iter()
            .filter(|(_, kind)| kind.like.is_some() || kind.bands.is_some());
        let known = Vec::from_iter(built_in.turrets.keys().map(String::as_str));
        self.warn_unused_near_misses(
            ("turret_kinds", "turret kind"),
            &file.turret_kinds,
            complete.map(|(name, _)| name),
            &known,
        );

        let complete = file.troop_kinds.0.iter().filter(|(_, kind)| {
            kind.like.is_some() || kind.health.is_some() && kind.speed.is_some()
        });
        let known = Vec::from_iter(built_in.troops.iter().map(|kind| kind.name.as_str()));
        self.warn_unused_near_misses(
            ("troop_kinds", "troop kind"),
            &file.troop_kinds,
            complete.map(|(name, _)| name),
            &known,
        );

        let complete = file
            .lens_kinds
            .0
            .iter()
            .filter(|(_, kind)| kind.like.is_some() || kind.description.is_some());
        let known = Vec::from_iter(built_in.lenses.keys().map(String::as_str));
        self.warn_unused_near_misses(
            ("lens_kinds", "lens kind"),
            &file.lens_kinds,
            complete.map(|(name, _)| name),
            &known,
        );

        let complete = file
            .charm_kinds
            .0
            .iter()
            .filter(|(_, kind)| kind.like.is_some() || kind.description.is_some());
        let known = Vec::from_iter(built_in.charms.keys().map(String::as_str));
        self.warn_unused_near_misses(
            ("charm_kinds", "charm kind"),
            &file.charm_kinds,
            complete.map(|(name, _)| name),
            &known,
        );
    }

    /// Warns about misspelt names in a level. A misspelt name defines a new kind or gate that
    /// nothing uses, and leaves the intended one unchanged.
    fn warn_misspelt_names(&mut self, file: &format::Level, level: &Level) {
        let shared = &level.shared_units;
        let groups = || file.waves().iter().flat_map(|wave| &wave.groups);
        // A kind with `like` is deliberately new, so both it and its parent count as used.
        let deliberate =
            file.turret_kinds.0.iter().flat_map(|(name, kind)| name_and_parent(name, &kind.like));
        let used =
            file.turrets.iter().map(|turret| &turret.kind).chain(&file.shop).chain(deliberate);
        let known: Vec<_> = shared.turrets.keys().map(String::as_str).collect();
        self.warn_unused_near_misses(
            ("turret_kinds", "turret kind"),
            &file.turret_kinds,
            used,
            &known,
        );

        let deliberate =
            file.troop_kinds.0.iter().flat_map(|(name, kind)| name_and_parent(name, &kind.like));
        let offspring = file
            .troop_kinds
            .0
            .iter()
            .flat_map(|(_, kind)| offspring_places(&Place::default(), kind));
        let offspring = offspring.map(|(_, name)| name);
        let night_troops = level.possible_groups.iter().map(|group| &level.troop_kind(group).name);
        let used = groups()
            .map(|group| &group.troop)
            .chain(night_troops)
            .chain(deliberate)
            .chain(offspring);
        let known: Vec<_> = shared.troops.iter().map(|kind| kind.name.as_str()).collect();
        self.warn_unused_near_misses(
            ("troop_kinds", "troop kind"),
            &file.troop_kinds,
            used,
            &known,
        );

        let deliberate =
            file.lens_kinds.0.iter().flat_map(|(name, kind)| name_and_parent(name, &kind.like));
        let used = file
            .turrets
            .iter()
            .flat_map(|turret| &turret.lenses)
            .chain(&file.lenses)
            .chain(deliberate);
        let known: Vec<_> = shared.lenses.keys().map(String::as_str).collect();
        self.warn_unused_near_misses(("lens_kinds", "lens kind"), &file.lens_kinds, used, &known);

        let used = groups().flat_map(|group| {
            [&group.from, &group.to, &group.respawn].into_iter().flatten().chain(&group.via)
        });
        let entrances = file.night.iter().flat_map(|night| night.entrances.iter().flatten());
        let used =
            used.chain(entrances.flat_map(|entrance| {
                [&entrance.from, &entrance.to].into_iter().chain(&entrance.via)
            }));
        self.warn_unused_near_misses(("gates", "gate"), &file.gates, used, &format::EDGE_GATES);
    }

    /// Warns about each name in `written` that is not `used`, and is nearly one of the `known`
    /// names.
    fn warn_unused_near_misses<'a, T>(
        &mut self,
        (field, what): (&'static str, &str),
        written: &NamedEntries<T>,
        used: impl Iterator<Item = &'a String>,
        known: &[&str],
    ) {
        let used: HashSet<_> = used.collect();
        for (index, (name, _)) in written.0.iter().enumerate() {
            if !used.contains(name)
                && !known.contains(&name.as_str())
                && let Some(meant) = known.iter().find(|known| is_near_miss(name, known))
            {
                self.add_with_help(
                    &Place::of(field).item(index),
                    format!("\"{name}\" is a new {what}, and nothing uses it"),
                    format!("did you mean to change \"{meant}\"?"),
                );
            }
        }
    }

    /// Warns about mirrors that lie on another obstacle, where they reflect nothing.
    fn warn_covered_mirrors(&mut self, level: &Level) {
        let terrain = level.map.terrain(0, &[]);
        for (index, points) in level.map.lines(Material::Mirror).iter().enumerate() {
            let is_covered = |mirror: Segment| {
                let near = terrain
                    .scenery
                    .obstacles()
                    .within(Rect::from_center_size(mirror.point_at(0.5), Vec2::ZERO));
                let covers = |shape: &Capsule| {
                    [mirror.a, mirror.b].iter().all(|&end| shape.distance(end) < 1e-4)
                };
                // The mirror is itself one of the obstacles found.
                near.filter(covers).count() > 1
            };
            if Segment::polyline(points).any(is_covered) {
                self.add_with_help(
                    &Place::of("mirrors").item(index),
                    "part of this mirror lies on something else, and reflects nothing",
                    "leave a gap in the wall for it, or move it 1 aside",
                );
            }
        }
    }

    /// Warns about lenses for sale that would do nothing on any turret of the level.
    fn warn_useless_lenses(&mut self, level: &Level) {
        let surroundings = level.surroundings(level.groups_from(0), level.spare_mirrors > 0);
        for (index, lens) in level.lenses.iter().enumerate() {
            let is_useful = |loadout: &Loadout| lens.is_useful_on(loadout, surroundings);
            if !level.turret_kinds().any(|kind| {
                is_useful(&kind.loadout)
                    || kind
                        .upgrades
                        .iter()
                        .any(|upgrade| is_useful(&kind.loadout.upgraded(&upgrade.effects)))
            }) {
                self.add(
                    &Place::of("lenses").item(index),
                    "this lens would do nothing on any turret here",
                );
            }
        }
    }

    /// Warns about groups that enter at their own exit, and so leak at once.
    fn warn_empty_routes(&mut self, level: &Level) {
        for (wave, groups) in level.waves.iter().map(|wave| &wave.groups).enumerate() {
            for (index, group) in groups.iter().enumerate() {
                // With another gate in `via` it is a round trip, and a wanderer heads for no exit.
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

    /// Warns about scenery that is entirely far outside the field.
    fn warn_far_off_scenery(&mut self, file: &format::Level) {
        let mut check = |field, what, index, points: &[Vec2], radius: f32| {
            let bounds = points.iter().fold(Rect::EMPTY, |all, &point| all.union_point(point));
            let outside = (bounds.min - file.size).max(-bounds.max).max(Vec2::ZERO);
            if outside.length() - radius > FAR_OFF_DISTANCE {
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
                check(material.field_name(), material.noun(), index, line, 0.0);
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

    /// Warns about upgrades that shorten a turret's range. That happens easily, because an
    /// upgrade's `bands` replace all of the kind's, even when those reach further.
    fn warn_shortening_upgrades(
        &mut self,
        written: &NamedEntries<format::TurretKind>,
        units: &Units,
        max_credits: u64,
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
                    // An inherited upgrade that the player can never afford is not worth a warning.
                    (None, Some(_)) if u64::from(upgrade.cost) <= max_credits => (
                        place.field("bands"),
                        "that upgrade is inherited: give this kind `upgrades` of its own",
                    ),
                    (None, _) => continue,
                };
                let shortened = measures
                    .iter()
                    .map(|(what, measure)| {
                        (
                            what,
                            measure(&kind.loadout),
                            measure(&kind.loadout.upgraded(&upgrade.effects)),
                        )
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

/// Returns the name of a kind and of its parent if it has `like`, and otherwise nothing.
fn name_and_parent<'a>(
    name: &'a String,
    like: &'a Option<String>,
) -> impl Iterator<Item = &'a String> {
    like.iter().flat_map(move |parent| [name, parent])
}

/// Whether `name` is one typing mistake away from `known`, or two if `known` is long. Letter case
/// is ignored.
fn is_near_miss(name: &str, known: &str) -> bool {
    let max_typos = if known.len() >= 6 { 2 } else { 1 };
    known.len() <= 80
        && name.len().abs_diff(known.len()) <= max_typos
        && strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase()) <= max_typos
}
