//! Checks what a night starts the player with, and what its draft may offer.

use std::sync::Arc;

use super::layers::Layers;
use crate::level::{
    LensKind, TurretKind, Units,
    format::{Bargain, Joiners},
    limits,
    text::{Findings, Place},
};

/// The maximum number of troops that a bargain can add to each wave.
const MAX_JOINERS: usize = 100;

impl Layers<'_> {
    /// Looks up the kinds of turret that `first_kind` and `second_kind` name.
    pub fn starting_kinds(&mut self, units: &Units) -> [Option<Arc<TurretKind>>; 2] {
        let check = |(findings, place, name): (&mut Findings, Place, Option<&str>)| {
            findings.find_turret_kind(&place, name?, units)
        };
        [
            check(self.topmost("first_kind", |night| night.first_kind.as_deref())),
            check(self.topmost("second_kind", |night| night.second_kind.as_deref())),
        ]
    }

    /// Returns the kinds of turret that the draft may offer. With no list that is every kind but
    /// relays, so a kind that is added to units.ron is offered too.
    pub fn offered_turrets(&mut self, units: &Units) -> Vec<Arc<TurretKind>> {
        let (findings, list, names) = self.topmost("turrets", |night| night.turrets.as_deref());
        let Some(names) = names else {
            return units
                .turrets
                .values()
                .filter(|kind| !kind.loadout.is_relay())
                .cloned()
                .collect();
        };
        let check = |(index, name): (usize, &String)| {
            findings.find_turret_kind(&list.item(index), name, units)
        };
        names.iter().enumerate().filter_map(check).collect()
    }

    /// Returns the kinds of lens that the draft may offer. With no list that is every kind.
    pub fn offered_lenses(&mut self, units: &Units) -> Vec<Arc<LensKind>> {
        match self.topmost("lenses", |night| night.lenses.as_deref()) {
            (findings, list, Some(names)) => findings.check_lens_list(&list, names, units),
            _ => units.lenses.values().cloned().collect(),
        }
    }

    /// Checks and returns the bargains of the topmost layer that lists any.
    pub fn check_bargains(&mut self, units: &Units) -> Vec<Bargain> {
        let (findings, list, written) = self.list("bargains", |night| &night.bargains);
        let check = |(index, bargain)| findings.check_bargain(&list.item(index), bargain, units);
        written.iter().enumerate().map(check).collect()
    }
}

impl Findings {
    /// Checks a bargain. The result is safe to play even if mistakes were reported.
    pub fn check_bargain(&mut self, place: &Place, written: &Bargain, units: &Units) -> Bargain {
        let joins = written.joins.as_ref().and_then(|Joiners { troop, count }| {
            let (place, counts) = (place.field("joins"), 1.0..=MAX_JOINERS as f64);
            let count = self.check_whole(&place.field("count"), (*count).into(), counts);
            self.find_night_troop(&place.field("troop"), troop, units)?;
            Some(Joiners { troop: troop.clone(), count })
        });
        Bargain {
            name: self.check_text(&place.field("name"), &written.name),
            credits: self.check_whole(
                &place.field("credits"),
                written.credits.into(),
                limits::AMOUNT,
            ),
            pace: written
                .pace
                .map(|pace| self.check_number(&place.field("pace"), pace, 1.0..=10.0)),
            joins,
        }
    }
}
