//! Checks what a night starts the player with, and what its market may offer.

use std::sync::Arc;

use super::layers::Layers;
use crate::level::{
    CharmKind, LensKind, TurretKind, Units,
    format::{Bargain, Count, Joiners, Market},
    limits,
    night::MarketRules,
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

    /// Returns the kinds of turret that the market may offer. With no list that is every kind,
    /// so a kind that is added to units.ron is offered too.
    pub fn offered_turrets(&mut self, units: &Units) -> Vec<Arc<TurretKind>> {
        let (findings, list, names) = self.topmost("turrets", |night| night.turrets.as_deref());
        let Some(names) = names else { return units.turrets.values().cloned().collect() };
        let check = |(index, name): (usize, &String)| {
            findings.find_turret_kind(&list.item(index), name, units)
        };
        names.iter().enumerate().filter_map(check).collect()
    }

    /// Returns the kinds of lens that the market may offer. With no list that is every kind.
    pub fn offered_lenses(&mut self, units: &Units) -> Vec<Arc<LensKind>> {
        match self.topmost("lenses", |night| night.lenses.as_deref()) {
            (findings, list, Some(names)) => {
                findings.check_kind_list(&list, "lens kind", names, &units.lenses)
            }
            _ => units.lenses.values().cloned().collect(),
        }
    }

    /// Returns the kinds of charm that the market may offer. With no list that is every kind.
    pub fn offered_charms(&mut self, units: &Units) -> Vec<Arc<CharmKind>> {
        match self.topmost("charms", |night| night.charms.as_deref()) {
            (findings, list, Some(names)) => {
                findings.check_kind_list(&list, "charm kind", names, &units.charms)
            }
            _ => units.charms.values().cloned().collect(),
        }
    }

    /// Merges and checks the fields of `market`.
    pub fn check_market(&mut self) -> MarketRules {
        let mut whole = |name, value: fn(&Market) -> Option<Count>, bounds| {
            let (findings, place, value) = self.topmost("market", |night| value(&night.market));
            findings.check_whole_or(&place.field(name), value, bounds, 0)
        };
        let counts = MarketRules {
            offer_count: whole("offers", |market| market.offers, limits::up_to(limits::MAX_OFFERS))
                as usize,
            interval: whole("every", |market| market.every, 1.0..=limits::MAX_NIGHT_WAVES as f64)
                as usize,
            max_purchases: whole("purchases", |market| market.purchases, limits::POSITIVE_AMOUNT)
                as usize,
            turret_price: whole("turret_price", |market| market.turret_price, limits::AMOUNT),
            supply_price: whole("supply_price", |market| market.supply_price, limits::AMOUNT),
            max_rerolls: whole(
                "rerolls",
                |market| market.rerolls,
                limits::up_to(limits::MAX_REROLLS),
            ) as usize,
            reroll_price: whole("reroll_price", |market| market.reroll_price, limits::AMOUNT),
            reroll_rise: whole("reroll_rise", |market| market.reroll_rise, limits::AMOUNT),
            max_interest: whole("max_interest", |market| market.max_interest, limits::AMOUNT),
            reaim_pay: whole("reaim_pay", |market| market.reaim_pay, limits::AMOUNT),
            charm_slots: whole(
                "charm_slots",
                |market| market.charm_slots,
                limits::up_to(limits::MAX_CHARMS),
            ) as usize,
            extra_slots: whole(
                "extra_slots",
                |market| market.extra_slots,
                limits::up_to(limits::MAX_CHARMS),
            ) as usize,
            slot_price: whole("slot_price", |market| market.slot_price, limits::AMOUNT),
            charm_upgrades: whole(
                "charm_upgrades",
                |market| market.charm_upgrades,
                limits::up_to(limits::MAX_CHARM_UPGRADES),
            ) as u8,
            max_repeats: whole("repeats", |market| market.repeats, limits::POSITIVE_AMOUNT)
                as usize,
            last_bargain_wave: whole(
                "last_bargain",
                |market| market.last_bargain,
                limits::up_to(limits::MAX_NIGHT_WAVES),
            ) as usize,
            ..MarketRules::default()
        };
        let mut number = |name, value: fn(&Market) -> Option<f32>, bounds| {
            let (findings, place, value) = self.topmost("market", |night| value(&night.market));
            findings.check_number_or(&place.field(name), value, bounds, 0.0)
        };
        MarketRules {
            price_multiplier: number("prices", |market| market.prices, limits::MULTIPLIER),
            interest_rate: number("interest", |market| market.interest, limits::FRACTION),
            lens_share: number("lens_share", |market| market.lens_share, limits::FRACTION),
            can_hold: self.flag(|night| night.market.hold),
            has_loose_lenses: self.flag(|night| night.market.loose_lenses),
            ..counts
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
