//! Checks waves, and that every troop has a way to its gates.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::level::{
    Formation, Gait, Gate, Group, Level, Map, TroopKindId, Units, Wave, format, limits,
    text::{Findings, Place, thousands, with_article},
    wave::Gates,
};

/// No more closed ways than this are reported, since each may cost a tiling of its own.
const MAX_CLOSED: usize = 100;

/// Of `group` and its offspring, those that do not fly.
pub(super) fn walkers_of(group: &Group, units: &Units) -> impl Iterator<Item = Group> {
    group.with_offspring(units).filter(|group| units.troop(group.troop).gait != Gait::Fly)
}

impl Findings {
    /// Ways are checked only on a `map` that has no mistake of its own.
    pub(super) fn waves(
        &mut self,
        written: &[format::Wave],
        units: &Units,
        gates: &Gates,
        map: Option<&Map>,
    ) -> Vec<Wave> {
        let (mut walkers, mut family_sizes) = (Vec::new(), BTreeMap::new());
        let mut wave = |(index, wave): (usize, &format::Wave)| {
            let (place, sizes) = (Place::of("waves").item(index), &mut family_sizes);
            let list = place.field("groups");
            Wave {
                groups: self.groups(&list, &wave.groups, units, gates, sizes, &mut walkers),
                open_offers: 0,
                pay: self.whole(&place.field("pay"), wave.pay, limits::AMOUNT),
                hint: self.text(&place.field("hint"), &wave.hint),
            }
        };
        let waves = written.iter().enumerate().map(&mut wave).collect();
        if let Some(map) = map.filter(|_| !self.is_past_a_limit()) {
            self.ways(&walkers, units, map);
        }
        waves
    }

    /// The groups of one wave, from a file other than `level`'s. None if any does not fit it.
    pub fn groups_for(
        &mut self,
        level: &Level,
        list: &Place,
        written: &[format::Group],
    ) -> Option<Vec<Group>> {
        let (before, units, mut walkers) = (self.count(), &level.units, Vec::new());
        let groups =
            self.groups(list, written, units, &level.gates, &mut BTreeMap::new(), &mut walkers);
        if self.count() == before {
            self.ways(&walkers, units, &level.map);
        }
        (self.count() == before).then_some(groups)
    }

    /// Adds those whose ways must be checked to `walkers`.
    fn groups(
        &mut self,
        list: &Place,
        written: &[format::Group],
        units: &Units,
        gates: &Gates,
        family_sizes: &mut BTreeMap<TroopKindId, f64>,
        walkers: &mut Vec<(Place, Group)>,
    ) -> Vec<Group> {
        // Offspring count too. A `count` that is itself past the limit is reported by its group.
        let (mut groups, mut troops) = (written.len(), 0.0);
        for group in written {
            let (id, count) = (units.troop_named(&group.troop), group.count.unwrap_or(1.0));
            groups += id.map_or(0, |id| units.descendants(id).count());
            if count <= limits::TROOPS as f64 {
                troops += count * id.map_or(1.0, |id| units.family_size(id, family_sizes));
            }
        }
        let [groups_are, troops_are] = match groups > written.len() {
            true => ["groups, with their offspring,", "troops in a wave, with their offspring,"],
            false => ["groups", "troops in a wave"],
        };
        let is_modest = self.at_most(list, groups_are, groups, limits::GROUPS)
            && self.at_most(list, troops_are, troops as usize, limits::TROOPS);
        let check = |(index, group)| {
            let group = self.group(&list.item(index), group, units, gates)?;
            walkers.extend(walkers_of(&group, units).map(|group| (list.item(index), group)));
            Some(group)
        };
        written.iter().enumerate().filter(|_| is_modest).filter_map(check).collect()
    }

    pub(super) fn troop_kind(
        &mut self,
        place: &Place,
        name: &str,
        units: &Units,
    ) -> Option<TroopKindId> {
        let troop = units.troop_named(name);
        if troop.is_none() {
            let known = units.troops.iter().map(|kind| kind.name.as_str());
            self.add_unknown(place, "troop kind", name, known);
        }
        troop
    }

    fn group(
        &mut self,
        place: &Place,
        written: &format::Group,
        units: &Units,
        gates: &Gates,
    ) -> Option<Group> {
        let troop = self.troop_kind(&place.field("troop"), &written.troop, units);
        let count = self.whole(
            &place.field("count"),
            written.count.unwrap_or(1.0),
            limits::up_to(limits::TROOPS),
        );
        let delay = self.time(&place.field("delay"), written.delay);
        let every = self.time(&place.field("every"), written.every.unwrap_or(format::Group::EVERY));
        let pace = self.number(&place.field("pace"), written.pace.unwrap_or(1.0), limits::PACE);
        let formation = match written.formation {
            Formation::Wedge { side, back } => {
                let [side, back] = [("side", side), ("back", back)].map(|(name, value)| {
                    self.number(&place.field("formation").field(name), value, limits::DISTANCE)
                });
                Formation::Wedge { side, back }
            }
            plain => plain,
        };
        if !self.at_most(&place.field("via"), "gates in `via`", written.via.len(), limits::VIA) {
            return None;
        }

        let from = self.gate(&place.field("from"), written.entrance(), gates);
        let respawn =
            written.respawn.as_ref().map(|name| self.gate(&place.field("respawn"), name, gates));
        let mut stops: Vec<_> = written
            .via
            .iter()
            .enumerate()
            .map(|(index, name)| self.gate(&place.field("via").item(index), name, gates))
            .collect();
        stops.push(self.gate(&place.field("to"), written.exit(), gates));
        let respawn = respawn.map_or(Some(None), |gate| gate.map(Some))?;
        let gates = stops.into_iter().collect::<Option<_>>()?;
        Some(Group {
            troop: troop?,
            count,
            from: from?,
            gates,
            delay,
            every,
            formation,
            pace,
            spread: written.spread,
            respawn,
        })
    }

    pub(super) fn gate(&mut self, place: &Place, name: &str, gates: &Gates) -> Option<Gate> {
        let found = gates.get_key_value(name);
        if found.is_none() {
            self.add_unknown(place, "gate", name, gates.keys().map(|name| &**name));
        }
        found.and_then(|(name, line)| Some(Gate { name: name.clone(), line: (*line)? }))
    }

    pub(super) fn ways(&mut self, walkers: &[(Place, Group)], units: &Units, map: &Map) {
        let terrain = map.terrain(&[]);
        let radii: BTreeSet<u32> =
            walkers.iter().map(|(_, group)| units.troop(group.troop).radius.to_bits()).collect();
        let tiles: f32 =
            radii.into_iter().map(|bits| terrain.ground.intricacy(f32::from_bits(bits))).sum();
        if tiles > limits::NAV_TILES as f32 {
            let message = format!(
                "finding ways here would take more tiles than the limit of {}",
                thousands(limits::NAV_TILES as f64)
            );
            return self.add_with_help(
                &Place::of("walls"),
                message,
                "use shorter walls, larger troops, or fewer sizes of troop",
            );
        }
        let (mut checked, before) = (HashSet::new(), self.count());
        for (place, group) in walkers {
            if self.count() - before >= MAX_CLOSED {
                break;
            }
            let kind = units.troop(group.troop);
            if !checked.insert(group.route_key(kind)) {
                continue;
            }
            if let Some(closed) = terrain.closed_stretch(group, kind) {
                let message = format!(
                    "{} has no way from \"{}\" to \"{}\"",
                    with_article(&kind.name),
                    closed.from.name,
                    closed.to.name
                );
                let help = match closed.entry {
                    Some(at) => format!(
                        "one that enters at ({:.0}, {:.0}) is shut in; a gap of {} is always wide enough",
                        at.x,
                        at.y,
                        4.0 * kind.radius
                    ),
                    None => format!(
                        "\"{}\" is in a wall, rock or terrace, or too near one for it to stand there",
                        closed.to.name
                    ),
                };
                let (help, narrowest) = self.narrows(help, &terrain.ground, &closed, kind.radius);
                self.add_with_help(place, message, help);
                self.point_out(narrowest.or(closed.entry).unwrap_or(closed.to.line.at(0.5)));
            } else if kind.gait == Gait::Wander
                && terrain
                    .nav_route(group, kind)
                    .settle(&terrain.ground, group.from.line.a)
                    .is_none()
            {
                self.add(place, format!("{} has nowhere to stand", with_article(&kind.name)));
            }
        }
    }
}
