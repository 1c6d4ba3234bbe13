//! Fitting lenses to turrets and, where a market allows it, taking them out again.

use std::sync::Arc;

use super::{BattleProgress, PlacedTurret, Refusal};
use crate::{
    level::{LensKind, Surroundings, limits},
    sim::core::{Scenario, TurretId},
};

impl BattleProgress {
    /// Fits the lens `name` to a turret. It uses a spare one if the player has any, and otherwise
    /// buys one.
    pub(super) fn fit_lens(
        &mut self,
        scenario: &Scenario,
        id: TurretId,
        name: &str,
    ) -> Result<(), Refusal> {
        let lens = self.fittable_lenses(scenario).into_iter().find(|lens| lens.name == name);
        let lens = lens.ok_or_else(|| Refusal::NotForSale(name.into()))?;
        let surroundings = scenario.surroundings(&self.picks);
        self.turret_mut(id)?.check_lens(scenario, &lens, surroundings)?;
        match self.market.spare_lenses.iter().position(|spare| spare == name) {
            Some(index) => drop(self.market.spare_lenses.remove(index)),
            // The player keeps a loose lens when its turret is sold, so it adds nothing to the
            // refund.
            None if scenario.market.has_loose_lenses => drop(self.pay(scenario, lens.cost)?),
            None => self.turret_mut(id)?.receipt.paid += self.pay(scenario, lens.cost)?,
        }
        self.turret_mut(id)?.placement.lenses.push(name.into());
        Ok(())
    }

    /// Returns the kinds of lens that are for sale, followed by any others that the player has
    /// spare.
    pub fn fittable_lenses(&self, scenario: &Scenario) -> Vec<Arc<LensKind>> {
        let mut lenses = scenario.lenses_for_sale(&self.picks);
        let others = scenario
            .units
            .lenses
            .values()
            .filter(|lens| self.spare_count(lens) > 0 && !lenses.contains(lens));
        lenses.extend(Vec::from_iter(others.cloned()));
        lenses
    }

    /// Takes the lens `name` out of a turret, and keeps it as a spare.
    pub(super) fn unfit_lens(
        &mut self,
        scenario: &Scenario,
        id: TurretId,
        name: &str,
    ) -> Result<(), Refusal> {
        if !scenario.market.has_loose_lenses {
            return Err(Refusal::LensesAreFixed);
        }
        let lenses = &mut self.turret_mut(id)?.placement.lenses;
        let index = lenses
            .iter()
            .position(|lens| lens == name)
            .ok_or_else(|| Refusal::LensNotFitted(name.into()))?;
        let lens = lenses.remove(index);
        self.market.spare_lenses.push(lens);
        Ok(())
    }
}

impl PlacedTurret {
    /// Checks that `lens` may be fitted to this turret, ignoring its cost.
    pub fn check_lens(
        &self,
        scenario: &Scenario,
        lens: &LensKind,
        surroundings: Surroundings,
    ) -> Result<(), Refusal> {
        if self.placement.lenses.contains(&lens.name) {
            Err(Refusal::LensAlreadyFitted)
        } else if self.placement.lenses.len() >= limits::MAX_LENSES_PER_TURRET {
            Err(Refusal::LensSlotsFull)
        } else if !self
            .loadout(scenario)
            .is_some_and(|loadout| lens.is_useful_on(&loadout, surroundings))
        {
            Err(Refusal::LensHasNoEffect)
        } else {
            Ok(())
        }
    }
}
