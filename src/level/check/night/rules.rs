//! Assembles a night's rules, and checks its entrances, ranks and routes.

use std::collections::BTreeSet;

use super::layers::Layers;
use crate::level::{
    Error, Group, Level, Ticks, TroopKindId, Units,
    check::waves::walking_groups,
    files::SharedFiles,
    format, limits,
    night::{Entrance, NightRules, Rank},
    text::{Findings, Place, Source},
};

/// Builds the rules of `level` from the built-in nights.ron, the player's (`tables`) and the
/// level's own `night` (`written`). Also returns every group that the night could send.
pub fn build_rules(
    level: &Level,
    written: &format::Night,
    tables: &Source,
) -> Result<(NightRules, Vec<Group>), Error> {
    let parse = format::Night::parse;
    let built_in = SharedFiles::built_in().nights?;
    let (built_in_file, file, units) = (parse(&built_in)?, parse(tables)?, &level.units);
    let mut layers = Layers::default();
    layers.push(&built_in, Place::default(), &built_in_file);
    layers.push(tables, Place::default(), &file);
    layers.push(&level.source, Place::of("night"), written);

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
    let (turrets, lenses) = (layers.offered_turrets(units), layers.offered_lenses(units));
    let (bargains, ranks) = (layers.check_bargains(units), layers.check_ranks());
    let growth = layers.number("growth", |night| night.growth, 1.0..=100.0);
    let max_entry_time = layers.number("longest", |night| night.longest, 1.0..=600.0);
    let candidates = layers.whole_number(
        "candidates",
        |night| night.candidates,
        1.0..=limits::MAX_CANDIDATES as f64,
    );
    layers.into_result()?;

    let missing = || Error::new("nights.ron names no kind of turret to start with");
    let rules = NightRules {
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
        has_changed_tables: file != built_in_file,
    };
    let possible_groups = possible_groups(&rules, units);
    check_night_routes(level, written, &possible_groups)?;
    Ok((rules, possible_groups))
}

/// Returns a group of one troop for each kind that the night may send, on each of its routes.
fn possible_groups(rules: &NightRules, units: &Units) -> Vec<Group> {
    let groups = rules
        .groups
        .iter()
        .flat_map(|group| [Some(group.troop), group.escort.map(|escort| escort.troop)]);
    let joiners =
        rules.bargains.iter().map(|bargain| units.troop_named(&bargain.joins.as_ref()?.troop));
    let bosses = rules.waves.iter().flat_map(|wave| wave.bosses.iter().copied());
    let troops: BTreeSet<TroopKindId> = groups.chain(joiners).flatten().chain(bosses).collect();
    let routes = rules
        .entrances
        .iter()
        .flat_map(|entrance| (0..entrance.routes.len()).map(move |index| (entrance, index)));
    routes
        .flat_map(|(entrance, route)| troops.iter().map(move |&troop| entrance.group(route, troop)))
        .collect()
}

/// Checks that each group that the night may send can walk its route.
fn check_night_routes(
    level: &Level,
    written: &format::Night,
    possible_groups: &[Group],
) -> Result<(), Error> {
    let (mut findings, list) = (Findings::default(), Place::of("night").field("entrances"));
    let place = |group: &Group| {
        let mut entrances = written.entrances.iter().flatten();
        list.item(
            entrances.position(|entrance| entrance.from == *group.from.name).unwrap_or_default(),
        )
    };
    let walkers = possible_groups.iter().flat_map(|group| walking_groups(group, &level.units));
    let walkers = Vec::from_iter(walkers.map(|group| (place(&group), group)));
    findings.check_routes_in_every_layout(&walkers, level);
    findings.into_result(&level.source)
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

    /// Checks and returns the difficulty ranks of the topmost layer that lists them.
    fn check_ranks(&mut self) -> Vec<Rank> {
        let (findings, list, written) = self.list("ranks", |night| &night.ranks);
        if written.len() != limits::RANK_COUNT {
            let last = limits::RANK_COUNT - 1;
            findings.add(&list, format!("`ranks` needs one for each rank from 0 to {last}"));
        }
        let check = |(index, rank): (usize, &format::Rank)| {
            let place = list.item(index);
            Rank {
                budget_multiplier: findings.check_number(
                    &place.field("budget"),
                    rank.budget,
                    limits::FACTOR,
                ),
                pace: findings.check_number_or(&place.field("pace"), rank.pace, limits::PACE, 1.0),
                candidate_percentile: findings.check_number(
                    &place.field("cunning"),
                    rank.cunning,
                    limits::FRACTION,
                ),
                max_rewinds: (rank.rewinds).map(|count| {
                    findings.check_whole(&place.field("rewinds"), count, limits::AMOUNT)
                }),
            }
        };
        written.iter().enumerate().map(check).collect()
    }
}
