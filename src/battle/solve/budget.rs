//! What a candidate's purchases cost, and what it can afford in each wave, where effects change
//! prices or pay credits.
//!
//! Only income that is certain in a flawless wave is counted, so a plan never relies on luck.

use rand::rngs::Xoshiro256PlusPlus as Random;

use super::{
    Search,
    candidate::{Candidate, Item},
};
use crate::{
    level::{Action, Effects, Trigger},
    sim::{
        core::Scenario,
        orders::{Neighbourhood, PlacedTurret},
    },
};

impl Candidate {
    /// Returns the total credits available by each wave of the search, but at most `cap`.
    pub fn budgets(&self, search: &Search, cap: u64) -> Vec<u64> {
        let mut earned = 0_i64;
        let budget = |(wave, credits): (usize, u64)| {
            let budget = credits.saturating_add_signed(earned).min(cap);
            if search.scenario.units.has_effects {
                let turrets = self.defence(search, wave, budget).turrets;
                earned = earned.saturating_add(certain_income(
                    &search.scenario,
                    search.start.wave + wave,
                    &turrets,
                ));
            }
            budget
        };
        search.credits_by_wave().into_iter().enumerate().map(budget).collect()
    }

    /// Brings the prices on the list up to date, and drops random purchases until the rest fit the
    /// last wave's budget.
    pub fn trim_to_budget(&mut self, search: &Search, cap: u64, rng: &mut Random) {
        if search.scenario.units.has_effects {
            self.update_prices(search);
        }
        self.trim_to_cap(search, self.budgets(search, cap).last().copied().unwrap_or(0), rng);
    }

    /// Prices each new turret as it would be beside those that come before it on the list.
    fn update_prices(&mut self, search: &Search) {
        let (scenario, mut built) = (&*search.scenario, Vec::new());
        for purchase in &mut self.shopping_list {
            let Item::Turret(site) = purchase.item else { continue };
            let turret = &self.sites[site].turret;
            let cost = Neighbourhood::new(
                scenario,
                &built,
                search.start.wave,
                &search.start.giver_records,
            )
            .cost_of(scenario, &turret.placement);
            if let Some(cost) = cost.filter(|_| !purchase.is_owned) {
                purchase.price = cost.into();
            }
            built.push(turret.clone());
        }
    }
}

/// Returns what effects are sure to pay in `wave` if no life is lost: what `turrets` pay as it
/// starts and ends, and the bounties of the troops that must be killed.
pub fn certain_income(scenario: &Scenario, wave: usize, turrets: &[PlacedTurret]) -> i64 {
    let pay = |effects: &Effects, triggers: &[Trigger]| -> i64 {
        let paying = effects
            .triggered
            .iter()
            .filter(|effect| triggers.contains(&effect.trigger) && !effect.fires_once_for_all());
        paying.map(|effect| effect.certain_pay()).sum()
    };
    let loadouts = turrets.iter().filter_map(|turret| turret.loadout(scenario));
    let farms =
        loadouts.map(|loadout| pay(&loadout.effects, &[Trigger::WaveStart, Trigger::WaveEnd]));
    let bounties = scenario.waves[wave].groups.iter().map(|group| {
        let kind = scenario.units.troop(group.troop);
        let can_change =
            kind.effects.actions().any(|(_, action)| matches!(action, Action::Become(_)));
        let count = if kind.lives > 0 && !can_change { group.count } else { 0 };
        pay(&kind.effects, &[Trigger::Death]).saturating_mul(count.into())
    });
    farms.chain(bounties).fold(0, i64::saturating_add)
}
