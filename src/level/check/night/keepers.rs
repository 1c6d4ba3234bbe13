//! Checks the keepers of a night.

use std::sync::Arc;

use super::layers::Layers;
use crate::level::{
    Units, format, limits,
    night::Keeper,
    text::{Findings, Place, capitalised},
};

impl Layers<'_> {
    /// Checks the keepers of all layers. One replaces a lower layer's keeper of the same name.
    pub fn check_keepers(&mut self, units: &Units) -> Vec<Arc<Keeper>> {
        let mut keepers = Vec::<Arc<Keeper>>::new();
        for layer in &mut self.0 {
            let (findings, list, written) =
                (&mut layer.findings, layer.place.field("keepers"), &layer.night.keepers);
            if !findings.check_count(
                &list,
                "keepers",
                written.0.len(),
                limits::MAX_NIGHT_LIST_LENGTH,
            ) {
                continue;
            }
            findings.check_unique_names(&list, "keeper", written);
            for (index, (name, keeper)) in written.0.iter().enumerate() {
                let keeper =
                    Arc::new(findings.check_keeper(&list.item(index), name, keeper, units));
                match keepers.iter_mut().find(|other| other.name == *name) {
                    Some(other) => *other = keeper,
                    None => keepers.push(keeper),
                }
            }
        }
        keepers
    }
}

impl Findings {
    fn check_keeper(
        &mut self,
        place: &Place,
        name: &str,
        written: &format::Keeper,
        units: &Units,
    ) -> Keeper {
        let at = |field| place.field(field);
        self.check_withheld(&at("withholds"), &written.withholds, units);
        Keeper {
            name: name.into(),
            title: self.check_text(
                &at("title"),
                &written.title.clone().unwrap_or_else(|| capitalised(name)),
            ),
            has: self.check_text(&at("has"), &written.has),
            lacks: self.check_text(&at("lacks"), &written.lacks),
            picture: self.check_picture(&at("picture"), &written.picture),
            gifts: self.check_gifts(&at("gives"), &written.gives, units),
            home: written
                .home
                .clone()
                .filter(|name| self.find_turret_kind(&at("home"), name, units).is_some()),
            mirror_cost: written
                .mirror_cost
                .map(|cost| self.check_whole(&at("mirror_cost"), cost, limits::AMOUNT)),
            mirror_distance: self.check_number(
                &at("mirror_distance"),
                written.mirror_distance,
                0.0..=*limits::DISTANCE.end(),
            ),
            withheld: written.withholds.clone(),
            effects: self.check_given_effects(
                place,
                &written.effects,
                &written.troop_effects,
                units,
            ),
        }
    }

    /// Reports each of `names` that is not the name of a kind of turret, lens or charm.
    pub(super) fn check_withheld(&mut self, list: &Place, names: &[String], units: &Units) {
        let known = || units.turrets.keys().chain(units.lenses.keys()).chain(units.charms.keys());
        for (index, name) in names.iter().enumerate() {
            if known().all(|other| other != name) {
                self.add_unknown(
                    &list.item(index),
                    "turret, lens or charm",
                    name,
                    known().map(String::as_str),
                );
            }
        }
    }
}
