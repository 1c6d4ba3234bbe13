//! Checks that the kinds which troops split into, summon, spawn or become exist, and do not form a
//! cycle.

use super::effects::offspring_places;
use crate::level::{
    Units,
    format::{self, NamedEntries},
    limits,
    text::{Findings, Place, with_article},
};

impl Findings {
    /// Reports offspring that are unknown, form a cycle or are of too many kinds. In the last two
    /// cases the kind's offspring are removed, so that later checks can rely on the rest.
    pub(super) fn check_offspring(
        &mut self,
        list: &Place,
        units: &mut Units,
        written: &NamedEntries<format::TroopKind>,
    ) {
        for (index, (name, kind)) in written.0.iter().enumerate().take(limits::MAX_KINDS) {
            let place = list.item(index);
            let named = offspring_places(&place, kind);
            for (place, troop) in &named {
                self.find_troop_kind(&place.field("troop"), troop, units);
            }
            let Some(id) = units.troop_named(name) else { continue };
            let family: Vec<_> =
                units.descendants(id).take(limits::MAX_DESCENDANT_KINDS + 1).collect();
            let leads_back = |troop: &str| {
                let child = units.troop_named(troop);
                child.is_some_and(|child| {
                    units.descendants(child).take(limits::MAX_KINDS).any(|kind| kind == id)
                })
            };
            let culprit = named.iter().find(|(_, troop)| family.contains(&id) && leads_back(troop));
            let place = culprit.or(named.first()).map_or(place, |(place, _)| place.clone());
            if family.contains(&id) {
                let kind = units.troop(id);
                // A kind that names no offspring itself has inherited them.
                let is_by_effect = place.name() == "do"
                    || named.is_empty()
                        && kind.traits.iter().all(|inherited| inherited.offspring().is_none());
                let (message, help) = if is_by_effect {
                    (
                        "leads back to itself through `Spawn` or `Become`",
                        "give each stage a kind of its own, with its own `effects`, or `effects: []` for the last",
                    )
                } else {
                    (
                        "produces more of itself through `splits` or `summons`",
                        "give its offspring a kind of their own, with a `count` of 0 there",
                    )
                };
                let message =
                    format!("{} {message}, so its wave could never end", with_article(name));
                self.add_with_help(&place, message, help);
            } else if self.check_count(
                &place,
                "kinds of offspring",
                family.len(),
                limits::MAX_DESCENDANT_KINDS,
            ) {
                continue;
            }
            let kind = &mut units.troops[usize::from(id.0)];
            kind.traits.retain(|troop_trait| troop_trait.offspring().is_none());
            kind.effects.triggered.clear();
        }
    }
}
