//! Checks the names of kinds and counters in effects, once all of a file's kinds are known.

use std::collections::BTreeSet;

use crate::level::{
    Action, Effects, Units, format, limits,
    text::{Findings, Place},
};

impl Findings {
    /// Checks the names in the effects of the kinds `written` at `root`, which are among `units`.
    pub fn check_effect_names(&mut self, root: &Place, written: format::Kinds, units: &Units) {
        // A lens can read a counter that its turret's kind keeps, and the other way round.
        let of_turrets = counters_of(units.turret_effects());
        for (index, (_, kind)) in written.turrets.0.iter().enumerate().take(limits::MAX_KINDS) {
            let place = root.field("turret_kinds").item(index);
            self.check_names_in(
                &place.field("effects"),
                kind.effects.iter().flatten(),
                &of_turrets,
                units,
            );
            for (index, upgrade) in kind.upgrades.iter().flatten().enumerate() {
                let place = place.field("upgrades").item(index);
                self.check_names_in(&place.field("effects"), &upgrade.effects, &of_turrets, units);
            }
        }
        for (index, (_, kind)) in written.lenses.0.iter().enumerate().take(limits::MAX_KINDS) {
            let place = root.field("lens_kinds").item(index);
            self.check_names_in(
                &place.field("effects"),
                kind.effects.iter().flatten(),
                &of_turrets,
                units,
            );
            for (index, bonus) in kind.bonuses.iter().flatten().enumerate() {
                let place = place.field("bonuses").item(index).field("when");
                self.check_condition_names(&place, &bonus.when, &of_turrets, units);
            }
        }
        for (index, (name, kind)) in written.troops.0.iter().enumerate().take(limits::MAX_KINDS) {
            let own = counters_of(units.troop_named(name).map(|id| &units.troop(id).effects));
            let place = root.field("troop_kinds").item(index);
            self.check_names_in(
                &place.field("effects"),
                kind.effects.iter().flatten(),
                &own,
                units,
            );
        }
    }

    /// Checks the names in the effects at `list`, whose owner can have `counters`.
    pub(super) fn check_names_in<'a>(
        &mut self,
        list: &Place,
        written: impl IntoIterator<Item = &'a format::Effect>,
        counters: &BTreeSet<&str>,
        units: &Units,
    ) {
        for (index, effect) in written.into_iter().enumerate() {
            let place = list.item(index);
            for (field, list) in [("when", &effect.when), ("unless", &effect.unless)] {
                for (index, condition) in list.iter().enumerate() {
                    self.check_condition_names(
                        &place.field(field).item(index),
                        condition,
                        counters,
                        units,
                    );
                }
            }
            if let Some(format::Per::Counter { name }) = &effect.per {
                self.check_counter_name(&place.field("per"), name, counters);
            }
            for (index, action) in effect.actions.iter().enumerate() {
                if let format::Action::Reset { name } = action {
                    self.check_counter_name(&place.field("do").item(index), name, counters);
                }
            }
        }
    }

    fn check_condition_names(
        &mut self,
        place: &Place,
        condition: &format::Condition,
        counters: &BTreeSet<&str>,
        units: &Units,
    ) {
        match condition {
            format::Condition::Counted { name, .. } => {
                self.check_counter_name(place, name, counters)
            }
            format::Condition::Kind { name } => {
                self.find_troop_kind(&place.field("name"), name, units);
            }
            _ => {}
        }
    }

    fn check_counter_name(&mut self, place: &Place, name: &str, counters: &BTreeSet<&str>) {
        if !counters.contains(name) {
            self.add_with_help(
                &place.field("name"),
                format!("nothing adds to the counter \"{name}\", so it is always 0"),
                format!(
                    "check its spelling, or add an effect with `do: [Count(name: \"{name}\")]`"
                ),
            );
        }
    }
}

/// Returns the name of each counter that any of `lists` adds to.
pub(super) fn counters_of<'a>(lists: impl IntoIterator<Item = &'a Effects>) -> BTreeSet<&'a str> {
    let actions = lists.into_iter().flat_map(Effects::actions);
    let names = actions.filter_map(|(_, action)| match action {
        Action::Count { name, .. } => Some(&**name),
        _ => None,
    });
    names.collect()
}

/// Returns the name of each kind that the troop kind written at `place` splits into, summons,
/// spawns or becomes, with the place of the value that names it.
pub fn offspring_places<'a>(
    place: &Place,
    kind: &'a format::TroopKind,
) -> Vec<(Place, &'a String)> {
    let splits = kind.splits.iter().map(|splits| (place.field("splits"), &splits.troop));
    let summons = kind.summons.iter().map(|summons| (place.field("summons"), &summons.troop));
    let mut named = Vec::from_iter(splits.chain(summons));
    for (index, effect) in kind.effects.iter().flatten().enumerate() {
        let list = place.field("effects").item(index).field("do");
        named.extend(effect.actions.iter().enumerate().filter_map(
            |(index, action)| match action {
                format::Action::Spawn { troop, .. } | format::Action::Become { troop } => {
                    Some((list.item(index), troop))
                }
                _ => None,
            },
        ));
    }
    named
}
