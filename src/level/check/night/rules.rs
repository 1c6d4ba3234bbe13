//! Assembles a night's rules, and checks its entrances.

use std::sync::Arc;

use super::{layers::Layers, layouts::check_night_routes};
use crate::level::{
    Error, Level, Ticks,
    files::SharedFiles,
    format, limits,
    night::{Entrance, NightRules},
    text::{Place, Source},
};

/// The built-in tables of format 2, with what its rules meant written in today's fields. Nights
/// that were begun with them are still played by them.
const FORMAT_2_TABLES: &str = include_str!("format-2.ron");

/// Makes `level` a night. Its rules come from the built-in nights.ron, the player's, its pack's and
/// the level's own `night`, which is `written`.
pub fn build_night(
    level: Level,
    written: &format::Night,
    shared: &SharedFiles,
) -> Result<Level, Error> {
    let parse = |source: Result<Source, Error>| {
        source.and_then(|source| Ok((format::Night::parse(&source)?, source)))
    };
    let (built_in, own) = (parse(SharedFiles::built_in().nights)?, parse(shared.nights.clone())?);
    let of_pack = shared.pack_nights.clone().map(parse).transpose()?;
    let format_2 = parse(Ok(Source::new("nights.ron", FORMAT_2_TABLES)))?;
    let has_changed_tables = own.0 != built_in.0;
    let build = |files: Vec<&(format::Night, Source)>| {
        let mut layers = Layers::default();
        files.into_iter().for_each(|(night, source)| layers.push(source, Place::default(), night));
        layers.push(&level.source, Place::of("night"), written);
        build_rules(layers, &level, has_changed_tables)
    };
    let rules = build([&built_in, &own].into_iter().chain(&of_pack).collect())?;
    let own_if_old = Some(&own).filter(|(night, _)| night.format.is_none_or(|format| format < 3.0));
    let of_format_2 = build([&format_2].into_iter().chain(own_if_old).collect()).ok().map(Arc::new);
    let rules = NightRules { of_format_2, ..rules };
    let level = level.with_night_rules(rules.clone());
    check_night_routes(&level, written, &rules)?;
    Ok(level)
}

/// Merges and checks the tables in `layers`.
fn build_rules(
    mut layers: Layers,
    level: &Level,
    has_changed_tables: bool,
) -> Result<NightRules, Error> {
    let units = &level.units;
    let entrances = layers.check_entrances(level);
    let groups = layers.check_groups(units);
    let waves = layers.check_waves(units, &groups);
    let [first_kind, second_kind] = layers.starting_kinds(units);
    let roster = layers.number("roster", |night| night.roster, limits::FRACTION);
    let mut offered = |name, value, limit| layers.whole_number(name, value, limits::up_to(limit));
    let spare_mirrors =
        offered("spare_mirrors", |night| night.spare_mirrors, limits::MAX_BARRICADES);
    let barricades = offered("barricades", |night| night.barricades, limits::MAX_BARRICADES);
    let flares = offered("flares", |night| night.flares, limits::MAX_FLARES);
    let lives = offered("lives", |night| night.lives, limits::MAX_OFFERED_LIVES);
    let (mut turrets, mut lenses, mut charms) =
        (layers.offered_turrets(units), layers.offered_lenses(units), layers.offered_charms(units));
    let (findings, list, withheld) = layers.list("withholds", |night| &night.withholds);
    findings.check_withheld(&list, withheld, units);
    turrets.retain(|kind| !withheld.contains(&kind.name));
    lenses.retain(|kind| !withheld.contains(&kind.name));
    charms.retain(|kind| !withheld.contains(&kind.name));
    let (market, keepers, layouts) =
        (layers.check_market(), layers.check_keepers(units), layers.check_layouts(level));
    let terrace_fraction = layers.number("terraces", |night| night.terraces, limits::FRACTION);
    let has_crowds = layers.flag(|night| night.crowd);
    let (bargains, ranks) = (layers.check_bargains(units), layers.check_ranks(units));
    let growth = layers.number("growth", |night| night.growth, 1.0..=100.0);
    let max_entry_time = layers.number("longest", |night| night.longest, 1.0..=600.0);
    let candidates = layers.whole_number(
        "candidates",
        |night| night.candidates,
        1.0..=limits::MAX_CANDIDATES as f64,
    );
    layers.into_result()?;

    let missing = || Error::new("nights.ron names no kind of turret to start with");
    Ok(NightRules {
        entrances,
        groups,
        roster_fraction: roster,
        waves,
        growth,
        max_entry_time: Ticks::from_seconds(max_entry_time),
        candidate_count: candidates as usize,
        ranks,
        first_kind: first_kind.ok_or_else(missing)?,
        second_kind: second_kind.ok_or_else(missing)?,
        turrets,
        lenses,
        spare_mirrors,
        barricades,
        flares,
        lives,
        bargains,
        charms,
        market,
        keepers,
        has_crowds,
        terrace_fraction,
        layouts,
        has_changed_tables,
        of_format_2: None,
    })
}

impl Layers<'_> {
    /// Checks the entrances. Entries with the same `from` gate become one entrance with several
    /// routes.
    fn check_entrances(&mut self, level: &Level) -> Vec<Entrance> {
        let (findings, list, written) = self.list("entrances", |night| &night.entrances);
        if written.is_empty() {
            findings.add_with_help(
                &list,
                "a night needs at least one entrance",
                r#"write `entrances: [(from: "top", to: "bottom")]`"#,
            );
        }
        let mut entrances = Vec::<Entrance>::new();
        for (index, entry) in written.iter().enumerate() {
            let place = list.item(index);
            findings.check_count(
                &place.field("via"),
                "gates in `via`",
                entry.via.len(),
                limits::MAX_VIA_GATES,
            );
            let mut gate =
                |place: Place, name: &str| findings.find_gate(&place, name, &level.gates);
            let from = gate(place.field("from"), &entry.from);
            let via = entry.via.iter().enumerate();
            let mut route =
                Vec::from_iter(via.map(|(index, name)| gate(place.field("via").item(index), name)));
            route.push(gate(place.field("to"), &entry.to));
            let Some((from, route)) = from.zip(route.into_iter().collect::<Option<Vec<_>>>())
            else {
                continue;
            };
            if route.iter().all(|gate| gate.line == from.line) {
                findings.add(&place.field("to"), "troops would leave where they enter");
            }
            match entrances.iter_mut().find(|other| other.from.name == from.name) {
                Some(other) => other.routes.push(route),
                None => entrances.push(Entrance { from, routes: vec![route] }),
            }
        }
        entrances
    }
}
