//! Converts parsed levels and units.ron files of an older format to the current one. Only the
//! parsed value changes, never the text, so mistakes are still reported on the right lines.
//!
//! No format has removed a field. They differ in what the name of a kind means, because a kind with
//! an existing name changes that kind:
//!
//! - An author could not know the built-in kinds that were added after their file's format. A
//!   "mortar" of format 1, or a "moth" of format 2, therefore inherits nothing from the built-in
//!   one.
//! - In format 1, a units.ron replaced the built-in one completely, so its kinds inherit nothing.
//!
//! The migration lists such kinds in the file's [`ReplacedKinds`]. A file that states no format may
//! come from any release, so it is judged by whether its kinds are complete.

use std::collections::{BTreeSet, HashMap};

use super::{
    Units,
    format::{self, Count, Kinds, ReplacedKinds},
    limits::FORMAT_VERSION,
    text::{Findings, Place},
};

/// The kinds of turret that were built in when format 1 was current.
pub const FORMAT_1_TURRETS: [&str; 4] = ["sentry", "lance", "beacon", "hive"];
/// The kinds of troop that were built in when format 1 was current.
pub const FORMAT_1_TROOPS: [&str; 8] =
    ["marcher", "runner", "mite", "lure", "wasp", "skulker", "dazzler", "bulwark"];

/// The built-in kinds of turret that format 3 added.
const FORMAT_3_TURRETS: [&str; 1] = ["relay"];
/// The built-in kinds of troop that format 3 added.
const FORMAT_3_TROOPS: [&str; 1] = ["moth"];

/// Migrates a stack of files, from the lowest layer up. What an old file means depends on the kinds
/// in the layers beneath it, so this remembers them.
#[derive(Clone)]
pub struct Migration {
    /// The kinds of turret in the layers so far.
    turrets: KnownKinds,
    /// The kinds of troop in the layers so far.
    troops: KnownKinds,
}

impl Migration {
    /// Starts a stack whose lowest layer is the `built_in` kinds.
    pub fn new(built_in: &Units) -> Self {
        let troops = built_in.troops.iter().map(|kind| &kind.name);
        Self {
            turrets: KnownKinds::new(built_in.turrets.keys(), &FORMAT_1_TURRETS, &FORMAT_3_TURRETS),
            troops: KnownKinds::new(troops, &FORMAT_1_TROOPS, &FORMAT_3_TROOPS),
        }
    }

    /// Migrates a units.ron, and adds it to the stack.
    pub fn migrate_layer(&mut self, layer: &mut format::Layer) {
        let version = StatedFormat::read_and_upgrade(&mut layer.units.format);
        let (turrets, troops) = summarise(layer.units.kinds());
        let is_complete = |kind: &KindSummary| kind.is_complete;
        let looks_like_a_full_copy = turrets.iter().any(is_complete)
            && troops.iter().any(|kind| self.troops.contains(kind.name));
        let replaces_built_in = troops.iter().all(is_complete)
            && match version {
                StatedFormat::Unstated => looks_like_a_full_copy,
                StatedFormat::One => looks_like_a_full_copy || turrets.iter().all(is_complete),
                StatedFormat::Two | StatedFormat::Current => false,
            };
        if replaces_built_in {
            layer.replaced = standalone_kinds(&turrets, &troops, version);
        } else if version != StatedFormat::Current {
            layer.replaced = self.kinds_unknown_to(2, standalone_kinds(&turrets, &troops, version));
        }
        self.turrets.add_layer(&turrets, &layer.replaced.turrets);
        self.troops.add_layer(&troops, &layer.replaced.troops);
    }

    /// Migrates a level, with the layers in its `pack_kinds`. A level is the top of the stack.
    pub fn migrate_level(mut self, file: &mut format::Level) {
        file.pack_kinds.iter_mut().for_each(|layer| self.migrate_layer(layer));
        let version = StatedFormat::read_and_upgrade(&mut file.format);
        if version == StatedFormat::Current {
            return;
        }
        let (turrets, troops) = summarise(file.kinds());
        let format = if version == StatedFormat::Two { 2 } else { 1 };
        file.replaced = self.kinds_unknown_to(format, standalone_kinds(&turrets, &troops, version));
    }

    /// Returns those of `kinds` whose names are taken by kinds that are newer than `format`.
    fn kinds_unknown_to(&self, format: u32, mut kinds: ReplacedKinds) -> ReplacedKinds {
        kinds.turrets.retain(|name| self.turrets.format_of(name) > format);
        kinds.troops.retain(|name| self.troops.format_of(name) > format);
        kinds
    }
}

/// Warns about each kind that the migration kept apart from a newer kind of the same name.
pub fn warn_about_replaced_kinds(findings: &mut Findings, file: &format::Level) {
    let (turrets, troops) = summarise(file.kinds());
    for (field, kinds, replaced) in [
        ("turret_kinds", turrets, &file.replaced.turrets),
        ("troop_kinds", troops, &file.replaced.troops),
    ] {
        for (index, _) in kinds.iter().enumerate().filter(|(_, kind)| replaced.contains(kind.name))
        {
            findings.add_with_help(
                &Place::of(field).item(index),
                "this kind takes nothing from the built-in one of its name, which is newer than \
                 this file's format",
                format!("to change that one, write `format: {FORMAT_VERSION}`; to keep your own, rename it"),
            );
        }
    }
}

/// The version in a file's `format` field: none, an older one or the current one.
#[derive(Clone, Copy, PartialEq)]
enum StatedFormat {
    Unstated,
    One,
    Two,
    Current,
}

impl StatedFormat {
    /// Reads a file's `format` field, and sets it to the current format.
    fn read_and_upgrade(field: &mut Option<Count>) -> Self {
        match field.replace(FORMAT_VERSION.into()) {
            None => Self::Unstated,
            Some(..2.0) => Self::One,
            Some(..3.0) => Self::Two,
            Some(_) => Self::Current,
        }
    }
}

/// What the migration needs to know about one kind of turret or troop in a file.
struct KindSummary<'a> {
    name: &'a str,
    /// The name of the kind that it says it inherits from, if any.
    like: Option<&'a str>,
    /// The format that introduced the kind, as release 2 wrote it in its units.ron.
    since: Option<Count>,
    /// Whether the kind has enough fields to be usable without inheriting any by its name.
    is_complete: bool,
}

/// Summarises the turrets and the troops of a file.
fn summarise(kinds: Kinds<'_>) -> (Vec<KindSummary<'_>>, Vec<KindSummary<'_>>) {
    let turrets = kinds.turrets.0.iter().map(|(name, kind)| KindSummary {
        name,
        like: kind.like.as_deref(),
        since: kind.since,
        is_complete: kind.like.is_some() || kind.bands.is_some() || kind.drones.is_some(),
    });
    let troops = kinds.troops.0.iter().map(|(name, kind)| KindSummary {
        name,
        like: kind.like.as_deref(),
        since: kind.since,
        is_complete: kind.like.is_some() || kind.health.is_some() && kind.speed.is_some(),
    });
    (turrets.collect(), troops.collect())
}

/// Returns the kinds of an old file that make sense by themselves. A kind that is `like` its own
/// name asks to inherit, so it is never among them.
fn standalone_kinds(
    turrets: &[KindSummary],
    troops: &[KindSummary],
    version: StatedFormat,
) -> ReplacedKinds {
    let names = |kinds: &[KindSummary], may_be_incomplete: bool| {
        let standalone = kinds
            .iter()
            .filter(|kind| kind.like != Some(kind.name) && (kind.is_complete || may_be_incomplete));
        standalone.map(|kind| kind.name.to_owned()).collect()
    };
    // No field of a turret is required, so in a file that states its format, even an empty turret
    // may be deliberate.
    ReplacedKinds {
        turrets: names(turrets, version != StatedFormat::Unstated),
        troops: names(troops, false),
    }
}

/// The turrets or the troops of the layers so far. Each name maps to the format that added that
/// kind, or the kind that it descends from.
#[derive(Clone)]
struct KnownKinds(HashMap<String, u32>);

impl KnownKinds {
    /// Starts with the `built_in` names. Any that is in neither list came with format 2.
    fn new<'a>(
        built_in: impl Iterator<Item = &'a String>,
        in_format_1: &[&str],
        from_format_3: &[&str],
    ) -> Self {
        let format_of = |name: &str| match name {
            _ if in_format_1.contains(&name) => 1,
            _ if from_format_3.contains(&name) => 3,
            _ => 2,
        };
        Self(built_in.map(|name| (name.clone(), format_of(name))).collect())
    }

    fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Returns the format that added the kind, or its ancestor. It is 1 for an unknown kind.
    fn format_of(&self, name: &str) -> u32 {
        self.0.get(name).copied().unwrap_or(1)
    }

    /// Records the kinds of one more layer, each after the kind that it is `like`.
    fn add_layer(&mut self, kinds: &[KindSummary], replaced: &BTreeSet<String>) {
        for name in replaced {
            self.0.remove(name);
        }
        let mut pending: HashMap<_, _> = kinds.iter().map(|kind| (kind.name, kind)).collect();
        for kind in kinds {
            let first = pending.remove(kind.name);
            let ancestry = std::iter::successors(first, |child| pending.remove(child.like?));
            for kind in Vec::from_iter(ancestry).into_iter().rev() {
                let inherited = self.format_of(kind.like.unwrap_or(kind.name));
                self.0.insert(
                    kind.name.into(),
                    kind.since.map_or(inherited, |since| since.ceil() as u32),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{check::built_in_units, text::Source};

    const RELEASE_1_UNITS: &str = include_str!("../../tests/fixtures/release-1/units.ron");
    const RELEASE_2_UNITS: &str = include_str!("../../tests/fixtures/release-2/units.ron");

    fn names(replaced: &ReplacedKinds) -> Vec<String> {
        replaced.turrets.iter().chain(&replaced.troops).cloned().collect()
    }

    /// Migrates a units.ron, and returns the names of the kinds that it replaces.
    fn add_units(migration: &mut Migration, text: &str) -> Vec<String> {
        let mut layer = format::Layer::parse(&Source::new("", text)).unwrap();
        migration.migrate_layer(&mut layer);
        assert_eq!(layer.units.format, Some(FORMAT_VERSION.into()));
        names(&layer.replaced)
    }

    fn replaced_by_units(text: &str) -> Vec<String> {
        add_units(&mut Migration::new(built_in_units()), text)
    }

    /// The names of the kinds that a level with these `fields` replaces, on top of `units`.
    fn replaced_by_level(units: &str, fields: &str) -> Vec<String> {
        let mut migration = Migration::new(built_in_units());
        add_units(&mut migration, units);
        let source = Source::new("", &format!("(size: (9, 9), {fields})"));
        let mut file = format::Level::parse(&source).unwrap();
        migration.migrate_level(&mut file);
        assert_eq!(file.format, Some(FORMAT_VERSION.into()));
        names(&file.replaced)
    }

    #[test]
    fn the_first_releases_units_replace_exactly_the_kinds_of_format_1() {
        let expected = names(&ReplacedKinds {
            turrets: FORMAT_1_TURRETS.map(String::from).into(),
            troops: FORMAT_1_TROOPS.map(String::from).into(),
        });
        assert_eq!(replaced_by_units(RELEASE_1_UNITS), expected);
        assert_eq!(replaced_by_units(&RELEASE_1_UNITS.replacen("format: 1,", "", 1)), expected);
        assert!(replaced_by_units(RELEASE_2_UNITS).is_empty());
    }

    #[test]
    fn an_old_units_file_replaces_kinds_only_if_it_is_complete() {
        let turret = r#"turret_kinds: {"sentry": (bands: [])}"#;
        assert_eq!(replaced_by_units(&format!("(format: 1, {turret})")), ["sentry"]);
        for partial in [
            format!("({turret})"),
            format!(r#"(format: 1, {turret}, troop_kinds: {{"mite": (speed: 9)}})"#),
            r#"(format: 1, turret_kinds: {"sentry": (cost: 80)})"#.into(),
        ] {
            assert!(replaced_by_units(&partial).is_empty(), "{partial}");
        }
    }

    #[test]
    fn an_old_level_replaces_only_newer_kinds_that_it_defines_by_itself() {
        let complete = r#"turret_kinds: {"mortar": (bands: []), "sentry": (bands: [])},
            troop_kinds: {"brood": (health: 9, speed: 9), "mender": (health: 9)}"#;
        let (bare, inheriting) =
            (r#"turret_kinds: {"mortar": ()}"#, r#"turret_kinds: {"mortar": (like: "mortar")}"#);
        for units in ["()", RELEASE_1_UNITS, RELEASE_2_UNITS] {
            for (format, kinds, expected) in [
                ("", complete, &["mortar", "brood"][..]),
                ("format: 1,", complete, &["mortar", "brood"]),
                ("format: 2,", complete, &[]),
                ("", bare, &[]),
                ("format: 1,", bare, &["mortar"]),
                ("format: 1,", inheriting, &[]),
            ] {
                let fields = format!("{format} {kinds}");
                assert_eq!(replaced_by_level(units, &fields), expected, "{fields}");
            }
        }
    }

    #[test]
    fn a_file_of_format_2_keeps_its_own_relay_and_moth() {
        let kinds = r#"turret_kinds: {"relay": (cost: 5), "mortar": (bands: [])},
            troop_kinds: {"moth": (health: 9, speed: 9), "brood": (health: 9, speed: 9)}"#;
        assert_eq!(replaced_by_level("()", &format!("format: 2, {kinds}")), ["relay", "moth"]);
        assert_eq!(replaced_by_units(&format!("(format: 2, {kinds})")), ["relay", "moth"]);
        assert!(replaced_by_level("()", &format!("format: 3, {kinds}")).is_empty());

        // A level builds on the moth of its own pack, as it always did.
        let pack = format!("(format: 2, {kinds})");
        assert!(replaced_by_level(&pack, &format!("format: 2, {kinds}")).is_empty());
    }

    #[test]
    fn whether_a_kind_is_newer_depends_on_the_layers_beneath_the_level() {
        let level =
            r#"troop_kinds: {"brood": (health: 9, speed: 9), "ogre": (health: 9, speed: 9)}"#;
        for (units, expected) in [
            (r#"(format: 1, troop_kinds: {"brood": (health: 1, speed: 1)})"#, &[][..]),
            (r#"(troop_kinds: {"ogre": (like: "mite")})"#, &["brood"]),
            (r#"(troop_kinds: {"ogre": (like: "a"), "a": (like: "brood")})"#, &["brood", "ogre"]),
            (
                r#"(troop_kinds: {"ogre": (like: "mite", since: 2), "brood": (since: 1)})"#,
                &["ogre"],
            ),
        ] {
            assert_eq!(replaced_by_level(units, level), expected, "{units}");
            assert_eq!(
                replaced_by_level("()", &format!("pack_kinds: [{units}], {level}")),
                expected
            );
        }
    }
}
