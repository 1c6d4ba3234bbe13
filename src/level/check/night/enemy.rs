//! Checks the groups that a night may send, and that each of its waves can be filled.

use std::collections::BTreeMap;

use super::layers::Layers;
use crate::level::{
    Formation, Gait, TroopKindId, Units,
    format::{self, NightGroup},
    limits,
    night::{Escort, GroupRule, WaveRule},
    text::{Findings, Place, format_thousands, suggestion, with_article},
};

/// The most troops that one troop of a night may become, itself included. A family of this size
/// fits in any part of a wave.
const MAX_FAMILY_SIZE: f64 = (limits::MAX_NIGHT_TROOPS / (2 * limits::MAX_WAVE_PARTS)) as f64;

/// The entries for one group name in all layers, lowest first. Each has its layer's index and its
/// place.
type Entries<'a> = Vec<(usize, Place, &'a NightGroup)>;

impl<'a> Layers<'a> {
    /// Merges and checks the groups of all layers, and returns them sorted by name. A group with a
    /// weight of 0 is left out.
    pub fn check_groups(&mut self, units: &Units) -> Vec<GroupRule> {
        let mut by_name = BTreeMap::<&str, Entries>::new();
        for (index, layer) in self.0.iter_mut().enumerate() {
            let (list, groups) = (layer.place.field("groups"), &layer.night.groups);
            if layer.findings.check_count(
                &list,
                "groups",
                groups.0.len(),
                limits::MAX_NIGHT_LIST_LENGTH,
            ) {
                layer.findings.check_unique_names(&list, "group", groups);
                for (position, (name, group)) in groups.0.iter().enumerate() {
                    by_name.entry(name).or_default().push((index, list.item(position), group));
                }
            }
        }
        let names = Vec::from_iter(by_name.keys().copied());
        by_name
            .iter()
            .filter_map(|(name, entries)| self.check_group(name, entries, &names, units))
            .collect()
    }

    /// Looks up one field of a group in the topmost of `entries` that sets it. Returns that entry's
    /// findings, the field's place and the value. If none sets it, they belong to the topmost
    /// entry.
    fn group_field<T>(
        &mut self,
        entries: &Entries<'a>,
        name: &'static str,
        value: impl Fn(&'a NightGroup) -> Option<T>,
    ) -> (&mut Findings, Place, Option<T>) {
        let setter = entries.iter().rposition(|(.., group)| value(group).is_some());
        let (layer, place, group) = &entries[setter.unwrap_or(entries.len() - 1)];
        (&mut self.0[*layer].findings, place.field(name), value(group))
    }

    /// Merges the `entries` for the group `name`. `names` lists all the groups, for suggestions.
    fn check_group(
        &mut self,
        name: &str,
        entries: &Entries<'a>,
        names: &[&str],
        units: &Units,
    ) -> Option<GroupRule> {
        let (findings, place, weight) = self.group_field(entries, "weight", |group| group.weight);
        let weight = findings.check_number_or(&place, weight, limits::AMOUNT, 1.0);
        let (findings, place, price) = self.group_field(entries, "price", |group| group.price);
        if price.is_none() {
            let others = names.iter().copied().filter(|other| *other != name);
            let help = suggestion(name, others, '"');
            findings.add_with_help(
                &place,
                format!("\"{name}\" is a new group, so it needs a `price`"),
                help,
            );
        }
        let price = findings.check_number(&place, price?, limits::PRICE);
        if weight <= 0.0 {
            return None;
        }

        let (findings, place, troop) =
            self.group_field(entries, "troop", |group| group.troop.as_deref());
        let troop = findings.find_night_troop(&place, troop.unwrap_or(name), units);
        let (findings, place, first) =
            self.group_field(entries, "first_wave", |group| group.first_wave);
        let first_wave =
            findings.check_whole_or(&place, first, 1.0..=limits::MAX_NIGHT_WAVES as f64, 1);
        let (findings, place, formation) =
            self.group_field(entries, "formation", |group| group.formation);
        if matches!(formation, Some(Formation::Wedge { .. })) {
            findings.add(&place, "a night's groups vary in size, so none can be a `Wedge`");
        }
        let (findings, place, every) = self.group_field(entries, "every", |group| group.every);
        let every = findings.check_duration(&place, every.unwrap_or(1.0));
        let (findings, place, pace) = self.group_field(entries, "pace", |group| group.pace);
        let pace = findings.check_number_or(&place, pace, limits::PACE, 1.0);
        let (findings, place, escort) =
            self.group_field(entries, "escort", |group| group.escort.as_ref());
        let escort = escort.and_then(|escort| findings.check_escort(&place, escort, units));
        Some(GroupRule {
            name: name.into(),
            troop: troop?,
            price,
            first_wave: first_wave as usize - 1,
            weight,
            formation: formation.unwrap_or_default(),
            interval: every,
            pace,
            escort,
            is_horde: self.group_field(entries, "horde", |group| group.horde).2.unwrap_or_default(),
        })
    }

    /// Checks the waves, and that one of `groups` can lead each of them.
    pub fn check_waves(&mut self, units: &Units, groups: &[GroupRule]) -> Vec<WaveRule> {
        // If a group has a mistake, it is unknown which waves can be filled.
        let are_groups_valid = self.is_valid();
        let scale = self.number("budget", |night| night.budget, limits::FACTOR);
        let (findings, list, written) = self.list("waves", |night| &night.waves);
        if written.is_empty() && findings.count() == 0 {
            findings.add(&list, "a night needs at least one wave");
        }
        let check = |(index, wave): (usize, &format::NightWave)| {
            let place = list.item(index);
            let rule = findings.check_wave_rule(&place, wave, scale, units);
            if are_groups_valid && !groups.iter().any(|group| group.can_lead(index, &rule)) {
                let (number, with) = (index + 1, if rule.is_horde { "with" } else { "without" });
                findings.add_with_help(
                    &place,
                    format!("no group can lead wave {number}"),
                    format!("it needs one {with} `horde: true`, whose `weight` is above 0 and whose `first_wave` is at most {number}"),
                );
            }
            rule
        };
        written.iter().enumerate().map(check).collect()
    }
}

impl Findings {
    /// Looks up a kind of troop, and checks that a night can send it: it and its offspring must
    /// reach an exit, and must not be too many.
    pub(super) fn find_night_troop(
        &mut self,
        place: &Place,
        name: &str,
        units: &Units,
    ) -> Option<TroopKindId> {
        let id = self.find_troop_kind(place, name, units)?;
        let mut family = units.descendants(id).chain([id]).map(|id| units.troop(id));
        let size = units.family_size(id, &mut BTreeMap::new());
        let message = match family.find(|kind| kind.gait == Gait::Wander || kind.speed == 0.0) {
            Some(kind) => {
                format!(
                    "{} never reaches an exit, so a night cannot send it",
                    with_article(&kind.name)
                )
            }
            None if size > MAX_FAMILY_SIZE => format!(
                "{} can become {} troops, and in a night the limit is {MAX_FAMILY_SIZE}",
                with_article(name),
                format_thousands(size)
            ),
            None => return Some(id),
        };
        self.add(place, message);
        None
    }

    /// Checks a group's escort. Returns `None` if its troop is not one that a night can send.
    fn check_escort(
        &mut self,
        place: &Place,
        written: &format::Escort,
        units: &Units,
    ) -> Option<Escort> {
        let one_for =
            self.check_whole(&place.field("one_for"), written.one_for, limits::POSITIVE_AMOUNT);
        let pace = self.check_number_or(&place.field("pace"), written.pace, limits::PACE, 1.0);
        let troop = self.find_night_troop(&place.field("troop"), &written.troop, units)?;
        Some(Escort { troop, troops_per_escort: one_for, pace })
    }

    /// Checks one wave, and multiplies its budget by `scale`.
    fn check_wave_rule(
        &mut self,
        place: &Place,
        written: &format::NightWave,
        scale: f32,
        units: &Units,
    ) -> WaveRule {
        let bosses = written.bosses.iter().enumerate().filter_map(|(index, name)| {
            self.find_night_troop(&place.field("bosses").item(index), name, units)
        });
        let (bosses, parts) = (bosses.collect(), 1.0..=limits::MAX_WAVE_PARTS as f64);
        WaveRule {
            budget: scale
                * self.check_number(&place.field("budget"), written.budget, limits::PRICE),
            pay: self.check_whole(&place.field("pay"), written.pay, limits::AMOUNT),
            group_count: self.check_whole_or(&place.field("parts"), written.parts, parts, 1)
                as usize,
            bosses,
            boss_health_multiplier: self.check_number_or(
                &place.field("boss_health"),
                written.boss_health,
                limits::FACTOR,
                1.0,
            ),
            is_horde: written.horde,
            opens_entrance: written.opens,
            toughness: self.check_number_or(
                &place.field("health"),
                written.health,
                limits::FACTOR,
                1.0,
            ),
            drifts: written.drifts,
        }
    }
}
