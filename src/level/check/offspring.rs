//! Checks that the kinds which troops split into or summon exist, and do not form a cycle.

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
            let splits = kind.splits.as_ref().map(|splits| ("splits", &splits.troop));
            let named = splits
                .into_iter()
                .chain(kind.summons.as_ref().map(|summons| ("summons", &summons.troop)));
            for (field, troop) in named.clone().filter(|entry| units.troop_named(entry.1).is_none())
            {
                let known = units.troops.iter().map(|kind| kind.name.as_str());
                self.add_unknown(&place.field(field).field("troop"), "troop kind", troop, known);
            }
            let Some(id) = units.troop_named(name) else { continue };
            let family: Vec<_> =
                units.descendants(id).take(limits::MAX_DESCENDANT_KINDS + 1).collect();
            let place = named.map(|(field, _)| place.field(field)).next().unwrap_or(place);
            if family.contains(&id) {
                self.add_with_help(
                    &place,
                    format!(
                        "{} produces more of itself through `splits` or `summons`, so its wave could never end",
                        with_article(name)
                    ),
                    "give its offspring a kind of their own, with a `count` of 0 there",
                );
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
        }
    }
}
