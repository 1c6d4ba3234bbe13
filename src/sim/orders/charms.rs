//! The charms that the player has bought: their slots, upgrading them and selling them.

use super::{BattleProgress, Refusal};
use crate::{
    level::limits,
    sim::core::{Giver, Offer, Scenario},
};

/// The percentage of what a charm and its upgrades cost that it is sold for.
const CHARM_REFUND_PERCENT: u64 = 50;

impl BattleProgress {
    /// Returns how many more charms the player has room for.
    pub fn free_charm_slots(&self, scenario: &Scenario) -> usize {
        let bought = self.market.bought_slots.min(limits::MAX_CHARMS);
        (scenario.market.charm_slots + bought + scenario.level.charms.len())
            .saturating_sub(scenario.charms(&self.picks).len())
    }

    /// Returns whether `offer` is a charm, and every slot is full.
    pub fn needs_room_for(&self, offer: &Offer, scenario: &Scenario) -> bool {
        matches!(offer, Offer::Charm(_)) && self.free_charm_slots(scenario) == 0
    }

    /// Returns the price of one more slot for a charm, or `None` if no more are for sale.
    pub fn slot_price(&self, scenario: &Scenario) -> Option<u32> {
        let (market, bought) = (&scenario.market, self.market.bought_slots);
        let is_for_sale = bought < market.extra_slots
            && (1..limits::MAX_CHARMS).contains(&(market.charm_slots + bought));
        is_for_sale.then(|| market.marked_up(market.slot_price.saturating_mul(1 << bought)))
    }

    /// Returns how many times the charm called `name` has been upgraded.
    pub fn charm_upgrades(&self, scenario: &Scenario, name: &str) -> u8 {
        scenario.pick_of_charm(&self.picks, name).map_or(0, |index| self.picks[index].upgrades)
    }

    /// Returns the price of the next upgrade of the charm called `name`, or `None` if it can have
    /// no more, or none would change it.
    pub fn charm_upgrade_price(&self, scenario: &Scenario, name: &str) -> Option<u32> {
        let pick = self.picks[scenario.pick_of_charm(&self.picks, name)?];
        let charm = scenario.charm_of(pick)?;
        (pick.upgrades < scenario.market.charm_upgrades
            && charm.effects_after(pick.upgrades + 1) != charm.effects_after(pick.upgrades))
        .then(|| price_of_level(scenario, name, pick.upgrades + 1))
    }

    /// Returns what selling the charm called `name` would pay, or `None` if it cannot be sold.
    pub fn charm_refund(&self, scenario: &Scenario, name: &str) -> Option<u64> {
        let upgrades = self.picks[scenario.pick_of_charm(&self.picks, name)?].upgrades;
        let paid: u64 =
            (0..=upgrades).map(|level| u64::from(price_of_level(scenario, name, level))).sum();
        Some(paid * CHARM_REFUND_PERCENT / 100)
    }

    /// Pays for one more slot for a charm.
    pub(super) fn buy_slot(&mut self, scenario: &Scenario) -> Result<(), Refusal> {
        self.pay(scenario, self.slot_price(scenario).ok_or(Refusal::NoSlotsForSale)?)?;
        self.market.bought_slots += 1;
        Ok(())
    }

    /// Pays for the next upgrade of the charm called `name`.
    pub(super) fn upgrade_charm(&mut self, scenario: &Scenario, name: &str) -> Result<(), Refusal> {
        let index = scenario
            .pick_of_charm(&self.picks, name)
            .ok_or_else(|| Refusal::NoSuchCharm(name.into()))?;
        self.pay(
            scenario,
            self.charm_upgrade_price(scenario, name).ok_or(Refusal::CharmCannotBeUpgraded)?,
        )?;
        self.picks[index].upgrades += 1;
        Ok(())
    }

    /// Sells the charm called `name`. Whatever it had counted is lost.
    pub(super) fn sell_charm(&mut self, scenario: &Scenario, name: &str) -> Result<(), Refusal> {
        let sale = scenario.pick_of_charm(&self.picks, name).zip(self.charm_refund(scenario, name));
        let (index, refund) = sale.ok_or_else(|| Refusal::NoSuchCharm(name.into()))?;
        self.picks[index].is_sold = true;
        self.spent = self.spent.saturating_sub(refund);
        self.giver_records.remove(&Giver::Charm(name.into()));
        self.check_reaims_are_covered(scenario)
    }
}

/// Returns the price of the charm called `name` if `upgrade` is 0, and otherwise of its upgrade
/// with that number. The first costs twice as much as the charm, the second three times, and so on.
fn price_of_level(scenario: &Scenario, name: &str, upgrade: u8) -> u32 {
    scenario.price_of(&Offer::Charm(name.into())).saturating_mul(1 + u32::from(upgrade))
}
