//! Puts a night's rules together, and checks its entrances, its ranks and its ways.

use std::collections::BTreeSet;

use super::layers::Layers;
use crate::level::{
    Error, Group, Level, Ticks, TroopKindId, Units,
    check::waves::walkers_of,
    files::SharedFiles,
    format, limits,
    night::{Entrance, NightRules, Rank},
    text::{Findings, Place, Source},
};

/// The rules of `level`, whose `night` is as `written`, and its prospects.
pub fn rules(
    level: &Level,
    written: &format::Night,
    tables: &Source,
) -> Result<(NightRules, Vec<Group>), Error> {
    let parse = |source: &Source| source.parse(|file: &format::Night| file.format);
    let built_in = SharedFiles::built_in().nights?;
    let (built_in_file, file, units) = (parse(&built_in)?, parse(tables)?, &level.units);
    let mut layers = Layers::default();
    layers.lay(&built_in, Place::default(), &built_in_file);
    layers.lay(tables, Place::default(), &file);
    layers.lay(&level.source, Place::of("night"), written);

    let entrances = layers.entrances(level);
    let groups = layers.groups(units);
    let waves = layers.waves(units, &groups);
    let [first_kind, second_kind] = layers.starting_kinds(units);
    let roster = layers.number("roster", |night| night.roster, limits::SHARE);
    let mut supply = |name, value, limit| layers.whole(name, value, limits::up_to(limit));
    let spare_mirrors = supply("spare_mirrors", |it| it.spare_mirrors, limits::BARRICADES);
    let barricades = supply("barricades", |it| it.barricades, limits::BARRICADES);
    let flares = supply("flares", |it| it.flares, limits::FLARES);
    let lives = supply("lives", |it| it.lives, limits::OFFERED_LIVES);
    let (turrets, lenses) = (layers.turrets(units), layers.lenses(units));
    let (bargains, ranks) = (layers.bargains(units), layers.ranks());
    let growth = layers.number("growth", |night| night.growth, 1.0..=100.0);
    let longest = layers.number("longest", |night| night.longest, 1.0..=600.0);
    let candidates =
        layers.whole("candidates", |it| it.candidates, 1.0..=limits::CANDIDATES as f64);
    layers.into_result()?;

    let missing = || Error::new("nights.ron names no kind of turret to start with");
    let rules = NightRules {
        entrances,
        groups,
        roster,
        waves,
        growth,
        longest: Ticks::from_seconds(longest),
        candidates: candidates as usize,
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
        is_retuned: format!("{file:?}") != format!("{built_in_file:?}"),
    };
    let prospects = prospects(&rules, units);
    check_ways(level, written, &prospects)?;
    Ok((rules, prospects))
}

fn prospects(rules: &NightRules, units: &Units) -> Vec<Group> {
    let groups = rules.groups.iter().flat_map(|it| [Some(it.troop), it.escort.map(|it| it.troop)]);
    let joiners = rules.bargains.iter().map(|it| units.troop_named(&it.joins.as_ref()?.troop));
    let bosses = rules.waves.iter().flat_map(|wave| wave.bosses.iter().copied());
    let troops: BTreeSet<TroopKindId> = groups.chain(joiners).flatten().chain(bosses).collect();
    let routes =
        rules.entrances.iter().flat_map(|it| (0..it.routes.len()).map(move |nth| (it, nth)));
    routes.flat_map(|(it, route)| troops.iter().map(move |&troop| it.group(route, troop))).collect()
}

fn check_ways(level: &Level, written: &format::Night, prospects: &[Group]) -> Result<(), Error> {
    let (mut findings, list) = (Findings::default(), Place::of("night").field("entrances"));
    let place = |group: &Group| {
        let mut entrances = written.entrances.iter().flatten();
        list.item(entrances.position(|it| it.from == *group.from.name).unwrap_or_default())
    };
    let walkers = prospects.iter().flat_map(|group| walkers_of(group, &level.units));
    let walkers = Vec::from_iter(walkers.map(|group| (place(&group), group)));
    findings.ways(&walkers, &level.units, &level.map);
    findings.into_result(&level.source)
}

impl Layers<'_> {
    /// Those that share a `from` are one entrance, with a choice of routes.
    fn entrances(&mut self, level: &Level) -> Vec<Entrance> {
        let (findings, list, written) = self.list("entrances", |night| &night.entrances);
        if written.is_empty() {
            findings.add_with_help(
                &list,
                "a night needs at least one entrance",
                r#"write `entrances: [(from: "top", to: "bottom")]`"#,
            );
        }
        let mut entrances = Vec::<Entrance>::new();
        for (index, way) in written.iter().enumerate() {
            let place = list.item(index);
            findings.at_most(&place.field("via"), "gates in `via`", way.via.len(), limits::VIA);
            let mut gate = |place: Place, name: &str| findings.gate(&place, name, &level.gates);
            let from = gate(place.field("from"), &way.from);
            let via = way.via.iter().enumerate();
            let mut route =
                Vec::from_iter(via.map(|(nth, it)| gate(place.field("via").item(nth), it)));
            route.push(gate(place.field("to"), &way.to));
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

    fn ranks(&mut self) -> Vec<Rank> {
        let (findings, list, written) = self.list("ranks", |night| &night.ranks);
        if written.len() != limits::RANKS {
            let last = limits::RANKS - 1;
            findings.add(&list, format!("`ranks` needs one for each rank from 0 to {last}"));
        }
        let check = |(index, rank): (usize, &format::Rank)| {
            let place = list.item(index);
            Rank {
                budget: findings.number(&place.field("budget"), rank.budget, limits::FACTOR),
                pace: findings.number_or(&place.field("pace"), rank.pace, limits::PACE, 1.0),
                cunning: findings.number(&place.field("cunning"), rank.cunning, limits::SHARE),
                rewinds: (rank.rewinds)
                    .map(|count| findings.whole(&place.field("rewinds"), count, limits::AMOUNT)),
            }
        };
        written.iter().enumerate().map(check).collect()
    }
}
