//! Trading with a night's market: buying, rerolling and holding an offer over.

use serde::{Deserialize, Serialize};

use super::{BattleProgress, Refusal};
use crate::{
    level::LensKind,
    sim::core::{Offer, Pick, Scenario},
};

/// What the player has done at the market, apart from their picks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarketState {
    /// The wave before which each reroll was made, counting from 0.
    pub rerolls: Vec<usize>,
    /// The credits that rerolls have cost, including those that a rewind took back.
    pub reroll_spending: u64,
    /// The credits that will be taken when the current wave ends.
    pub debt: u64,
    /// The offer that is being held over, if any.
    pub held: Option<Offer>,
    /// The name of each lens that the player owns, and that is in no turret.
    pub spare_lenses: Vec<String>,
    /// How many extra slots for charms the player has bought.
    pub bought_slots: usize,
}

impl BattleProgress {
    /// Returns how many times the current wave's market has been rerolled.
    pub fn reroll_count(&self) -> usize {
        self.market.rerolls.iter().filter(|&&wave| wave == self.wave).count()
    }

    /// Returns the offers that the market shows, including any that have been taken.
    pub fn shown_offers<'a>(&self, scenario: &'a Scenario) -> &'a [Offer] {
        scenario.offers_before(self.wave, self.reroll_count())
    }

    /// Returns each offer that can still be taken, with its index among those shown.
    pub fn open_offers<'a>(&self, scenario: &'a Scenario) -> Vec<(usize, &'a Offer)> {
        let is_open =
            |&(index, _): &(usize, _)| self.can_buy_more(scenario) && !self.has_taken(index);
        self.shown_offers(scenario).iter().enumerate().filter(is_open).collect()
    }

    /// Returns the price of the next reroll, or `None` if there can be no more.
    pub fn reroll_price(&self, scenario: &Scenario) -> Option<u32> {
        let (market, count) = (&scenario.market, self.reroll_count());
        let is_open =
            !scenario.offers_before(self.wave, 0).is_empty() && self.can_buy_more(scenario);
        (is_open && count < market.max_rerolls).then(|| {
            market.reroll_price.saturating_add(market.reroll_rise.saturating_mul(count as u32))
        })
    }

    /// Returns how many spare lenses of this kind the player has. Those cost nothing to fit.
    pub fn spare_count(&self, lens: &LensKind) -> usize {
        self.market.spare_lenses.iter().filter(|&name| *name == lens.name).count()
    }

    /// Returns the pick that would take the shown offer with this index.
    pub fn pick_of(&self, offer: usize) -> Pick {
        Pick { wave: self.wave, roll: self.reroll_count(), offer, ..Pick::default() }
    }

    /// Pays for the shown offer with this `index`, and takes it.
    pub(super) fn buy_offer(&mut self, scenario: &Scenario, index: usize) -> Result<(), Refusal> {
        let offer = self.open_offer(scenario, index)?;
        if self.needs_room_for(offer, scenario) {
            return Err(Refusal::CharmSlotsFull);
        }
        self.pay(scenario, scenario.price_of(offer))?;
        self.picks.push(self.pick_of(index));
        self.market.held.take_if(|held| held == offer);
        if let Offer::Lens(name) = offer
            && scenario.market.has_loose_lenses
        {
            self.market.spare_lenses.push(name.clone());
        }
        self.check_reaims_are_covered(scenario)
    }

    /// Pays for a reroll. The night draws the new offers when the field is next reset.
    pub(super) fn reroll(&mut self, scenario: &Scenario) -> Result<(), Refusal> {
        let paid = self.pay(scenario, self.reroll_price(scenario).ok_or(Refusal::NoRerolls)?)?;
        self.market.reroll_spending = self.market.reroll_spending.saturating_add(paid);
        self.market.rerolls.push(self.wave);
        Ok(())
    }

    /// Holds the shown offer with this `index` in place of any other, or lets go of it if it is
    /// held.
    pub(super) fn toggle_hold(&mut self, scenario: &Scenario, index: usize) -> Result<(), Refusal> {
        if !scenario.market.can_hold {
            return Err(Refusal::CannotHold);
        }
        let offer = self.open_offer(scenario, index)?;
        self.market.held = (self.market.held.as_ref() != Some(offer)).then(|| offer.clone());
        Ok(())
    }

    /// Charges for rerolls that a rewind took back. The credits are taken when the wave ends.
    pub(super) fn forfeit(&mut self, credits: u64) {
        self.market.debt = self.market.debt.saturating_add(credits);
        self.market.reroll_spending = self.market.reroll_spending.saturating_add(credits);
    }

    /// Returns the shown offer with this `index`, if it can still be taken.
    pub fn open_offer<'a>(
        &self,
        scenario: &'a Scenario,
        index: usize,
    ) -> Result<&'a Offer, Refusal> {
        let found = self.open_offers(scenario).into_iter().find(|&(open, _)| open == index);
        found.map(|(_, offer)| offer).ok_or(Refusal::NoSuchOffer(index))
    }

    /// Returns whether the shown offer with this `index` has been taken.
    fn has_taken(&self, index: usize) -> bool {
        let wanted = self.pick_of(index);
        self.picks.iter().any(|&pick| Pick { is_sold: false, upgrades: 0, ..pick } == wanted)
    }

    fn can_buy_more(&self, scenario: &Scenario) -> bool {
        self.picks.iter().filter(|pick| pick.wave == self.wave).count()
            < scenario.market.max_purchases
    }
}
