//! Checks waves, and that every troop has a route to its gates.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::level::{
    Formation, Gait, Gate, Group, Level, Map, Terrain, TroopKindId, Units, Wave, format, limits,
    text::{Findings, Place, format_thousands, with_article},
    wave::Gates,
};

/// The maximum number of closed routes to report, because finding each may need a nav grid of its
/// own.
const MAX_CLOSED_ROUTES: usize = 100;

/// Returns `group` and the groups of its offspring, leaving out any that fly.
pub(super) fn walking_groups(group: &Group, units: &Units) -> impl Iterator<Item = Group> {
    group.with_offspring(units).filter(|group| units.troop(group.troop).gait != Gait::Fly)
}

impl Findings {
    /// Checks the waves. Their routes are checked only if there is a `map`, which the caller leaves
    /// out when the map has mistakes of its own.
    pub(super) fn check_waves(
        &mut self,
        written: &[format::Wave],
        units: &Units,
        gates: &Gates,
        map: Option<&Map>,
    ) -> Vec<Wave> {
        let (mut walkers, mut family_sizes) = (vec![Vec::new(); written.len()], BTreeMap::new());
        let mut wave = |(index, wave): (usize, &format::Wave)| {
            let (place, sizes) = (Place::of("waves").item(index), &mut family_sizes);
            let (list, walkers) = (place.field("groups"), &mut walkers[index]);
            Wave {
                groups: self.check_groups(&list, &wave.groups, units, gates, sizes, walkers),
                pay: self.check_whole(&place.field("pay"), wave.pay, limits::AMOUNT),
                hint: self.check_text(&place.field("hint"), &wave.hint),
            }
        };
        let waves = written.iter().enumerate().map(&mut wave).collect();
        if let Some(map) = map.filter(|_| !self.has_exceeded_limit()) {
            for layout in map.layouts(0..written.len()) {
                let terrain = map.terrain(layout.start, &[]);
                self.check_routes(&walkers[layout].concat(), units, &terrain);
            }
        }
        waves
    }

    /// Checks the routes of `walkers` that could come in any wave, as those of a night can.
    pub(super) fn check_routes_in_every_layout(
        &mut self,
        walkers: &[(Place, Group)],
        level: &Level,
    ) {
        let mistakes_before = self.count();
        for layout in level.map.layouts(0..limits::MAX_NIGHT_WAVES) {
            if self.count() == mistakes_before {
                self.check_routes(walkers, &level.units, &level.map.terrain(layout.start, &[]));
            }
        }
    }

    /// Checks one wave's groups from another file, such as a plan, against `level`. None if any of
    /// them has a mistake.
    pub fn check_groups_for_level(
        &mut self,
        level: &Level,
        list: &Place,
        written: &[format::Group],
    ) -> Option<Vec<Group>> {
        let (mistakes_before, units, mut walkers) = (self.count(), &level.units, Vec::new());
        let groups = self.check_groups(
            list,
            written,
            units,
            &level.gates,
            &mut BTreeMap::new(),
            &mut walkers,
        );
        if self.count() == mistakes_before {
            self.check_routes_in_every_layout(&walkers, level);
        }
        (self.count() == mistakes_before).then_some(groups)
    }

    /// Checks one wave's groups, and adds those whose routes must be checked to `walkers`.
    /// `family_sizes` caches how many troops each kind can become.
    fn check_groups(
        &mut self,
        list: &Place,
        written: &[format::Group],
        units: &Units,
        gates: &Gates,
        family_sizes: &mut BTreeMap<TroopKindId, f64>,
        walkers: &mut Vec<(Place, Group)>,
    ) -> Vec<Group> {
        // Offspring count towards the limits. A `count` that is itself past the limit is left for
        // its group to report.
        let (mut groups, mut troops) = (written.len(), 0.0);
        for group in written {
            let (id, count) = (units.troop_named(&group.troop), group.count.unwrap_or(1.0));
            groups += id.map_or(0, |id| units.descendants(id).count());
            if count <= limits::MAX_TROOPS as f64 {
                troops += count * id.map_or(1.0, |id| units.family_size(id, family_sizes));
            }
        }
        let [groups_label, troops_label] = match groups > written.len() {
            true => ["groups, with their offspring,", "troops in a wave, with their offspring,"],
            false => ["groups", "troops in a wave"],
        };
        let is_within_limits = self.check_count(list, groups_label, groups, limits::MAX_GROUPS)
            && self.check_count(list, troops_label, troops as usize, limits::MAX_TROOPS);
        let check = |(index, group)| {
            let group = self.check_group(&list.item(index), group, units, gates)?;
            walkers.extend(walking_groups(&group, units).map(|group| (list.item(index), group)));
            Some(group)
        };
        written.iter().enumerate().filter(|_| is_within_limits).filter_map(check).collect()
    }

    /// Looks up a kind of troop by name, and reports the name if there is no such kind.
    pub(super) fn find_troop_kind(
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

    /// Checks one group of a wave. Returns `None` if its troop or a gate cannot be resolved.
    fn check_group(
        &mut self,
        place: &Place,
        written: &format::Group,
        units: &Units,
        gates: &Gates,
    ) -> Option<Group> {
        let troop = self.find_troop_kind(&place.field("troop"), &written.troop, units);
        let count = self.check_whole(
            &place.field("count"),
            written.count.unwrap_or(1.0),
            limits::up_to(limits::MAX_TROOPS),
        );
        let delay = self.check_duration(&place.field("delay"), written.delay);
        let every = self.check_duration(
            &place.field("every"),
            written.every.unwrap_or(format::Group::DEFAULT_INTERVAL),
        );
        let pace =
            self.check_number(&place.field("pace"), written.pace.unwrap_or(1.0), limits::PACE);
        let formation = match written.formation {
            Formation::Wedge { side, back } => {
                let [side, back] = [("side", side), ("back", back)].map(|(name, value)| {
                    self.check_number(
                        &place.field("formation").field(name),
                        value,
                        limits::DISTANCE,
                    )
                });
                Formation::Wedge { side, back }
            }
            other => other,
        };
        if !self.check_count(
            &place.field("via"),
            "gates in `via`",
            written.via.len(),
            limits::MAX_VIA_GATES,
        ) {
            return None;
        }

        let from = self.find_gate(&place.field("from"), written.entrance(), gates);
        let respawn = written
            .respawn
            .as_ref()
            .map(|name| self.find_gate(&place.field("respawn"), name, gates));
        let mut stops: Vec<_> = written
            .via
            .iter()
            .enumerate()
            .map(|(index, name)| self.find_gate(&place.field("via").item(index), name, gates))
            .collect();
        stops.push(self.find_gate(&place.field("to"), written.exit(), gates));
        let respawn = respawn.map_or(Some(None), |gate| gate.map(Some))?;
        let gates = stops.into_iter().collect::<Option<_>>()?;
        Some(Group {
            troop: troop?,
            count,
            from: from?,
            gates,
            delay,
            interval: every,
            formation,
            pace,
            spread: written.spread,
            respawn,
        })
    }

    /// Looks up a gate by name, and reports the name if there is no such gate. A gate with a
    /// mistake of its own also gives none.
    pub(super) fn find_gate(&mut self, place: &Place, name: &str, gates: &Gates) -> Option<Gate> {
        let found = gates.get_key_value(name);
        if found.is_none() {
            self.add_unknown(place, "gate", name, gates.keys().map(|name| &**name));
        }
        found.and_then(|(name, line)| Some(Gate { name: name.clone(), line: (*line)? }))
    }

    /// Checks that each group in `walkers` can walk its whole route, and that the nav grids for
    /// them stay within the limit.
    fn check_routes(&mut self, walkers: &[(Place, Group)], units: &Units, terrain: &Terrain) {
        let radii: BTreeSet<u32> =
            walkers.iter().map(|(_, group)| units.troop(group.troop).radius.to_bits()).collect();
        let radii = Vec::from_iter(radii.into_iter().map(f32::from_bits));
        let tiles: f32 =
            radii.iter().map(|&radius| terrain.ground.estimated_tile_count(radius)).sum();
        if tiles > limits::MAX_NAV_TILES as f32 {
            let message = format!(
                "finding routes here would take more tiles than the limit of {}",
                format_thousands(limits::MAX_NAV_TILES as f64)
            );
            return self.add_with_help(
                &Place::of("walls"),
                message,
                "use shorter walls, larger troops, or fewer sizes of troop",
            );
        }
        terrain.ground.build_tiles_in_parallel(&radii);
        let (mut checked, mistakes_before) = (HashSet::new(), self.count());
        for (place, group) in walkers {
            if self.count() - mistakes_before >= MAX_CLOSED_ROUTES {
                break;
            }
            let kind = units.troop(group.troop);
            if !checked.insert(group.route_key(kind)) {
                continue;
            }
            if let Some(closed) = terrain.find_closed_leg(group, kind) {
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
                let (help, narrowest) =
                    self.describe_narrowest_gap(help, &terrain.ground, &closed, kind.radius);
                self.add_with_help(place, message, help);
                self.set_latest_position(
                    narrowest.or(closed.entry).unwrap_or(closed.to.line.point_at(0.5)),
                );
            } else if kind.gait == Gait::Wander
                && terrain
                    .nav_route(group, kind)
                    .nearest_start_position(&terrain.ground, group.from.line.a)
                    .is_none()
            {
                self.add(place, format!("{} has nowhere to stand", with_article(&kind.name)));
            }
        }
    }
}
