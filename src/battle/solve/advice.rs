//! Finds advice for a player who is stuck, by running the solver from their current position.

use std::sync::Arc;

use super::{Search, Work, trial};
use crate::sim::{
    core::Scenario,
    orders::{BattleProgress, Order},
};

/// The search's `cost_weight`. It is higher than usual, so that the advice asks little of the
/// player.
const COST_WEIGHT: f32 = 2.0;
/// The effort of the first search, which may not sell anything.
const EFFORT_WITHOUT_SELLING: f64 = 0.3;
/// Maximum work to spend on removing unnecessary orders from the advice.
const MAX_PRUNING_WORK: Work = 70_000_000;

/// A sequence of orders with which the player loses no more lives.
#[derive(Clone, Debug, PartialEq)]
pub struct AdvicePlan {
    /// The state of the battle before the first order.
    pub start: BattleProgress,
    /// The orders for each wave, from the wave of `start` up to the one that the player asked
    /// about.
    pub orders: Vec<Vec<Order>>,
}

/// Searches for orders that lose no lives from `start` to the end of the wave with index
/// `last_wave`. Returns `None` if it finds none, or once `is_cancelled` returns true.
pub fn find_advice(
    scenario: &Arc<Scenario>,
    battle_seed: u64,
    start: &BattleProgress,
    last_wave: usize,
    is_cancelled: &impl Fn() -> bool,
) -> Option<AdvicePlan> {
    let wave_count = (last_wave + 1).min(scenario.waves.len()).saturating_sub(start.wave);
    let search = |may_sell, effort| Search {
        wave_count,
        cost_weight: COST_WEIGHT,
        may_sell,
        effort,
        ..Search::starting_from(scenario.clone(), battle_seed, start.clone())
    };
    let search_with_selling = search(true, 1.0);
    if wave_count == 1 && trial::play_wave(&search_with_selling, start, &mut 0).is_harmless() {
        return Some(AdvicePlan { start: search_with_selling.start, orders: vec![Vec::new()] });
    }

    let without_selling = (start.total_refund() > 0)
        .then(|| search(false, EFFORT_WITHOUT_SELLING).find_flawless(is_cancelled))
        .flatten();
    let best = without_selling.or_else(|| search_with_selling.find_flawless(is_cancelled))?;
    let mut orders = Vec::from_iter(best.orders().map(<[Order]>::to_vec));
    if let [only_wave] = &mut orders[..] {
        prune_orders(&search_with_selling, only_wave);
    }
    Some(AdvicePlan { start: search_with_selling.start, orders })
}

/// Removes the minor orders that the wave can be held without, so that the rest show what mattered.
fn prune_orders(search: &Search, orders: &mut Vec<Order>) {
    let mut work = 0;
    for index in (0..orders.len()).rev() {
        let is_minor = matches!(
            orders[index],
            Order::Aim { .. } | Order::Priority { .. } | Order::Fit { .. } | Order::Upgrade { .. }
        );
        if is_minor && work < MAX_PRUNING_WORK {
            let others = orders[..index].iter().chain(&orders[index + 1..]);
            let without = search.start.with_orders(others, &search.scenario);
            if without
                .is_ok_and(|progress| trial::play_wave(search, &progress, &mut work).is_harmless())
            {
                orders.remove(index);
            }
        }
    }
}

/// Tries `find_advice` from the starts of `earlier` waves, which are listed oldest first. It goes
/// back one wave, then two, four and so on.
pub fn find_earlier_advice(
    scenario: &Arc<Scenario>,
    battle_seed: u64,
    earlier: &[BattleProgress],
    last_wave: usize,
    is_cancelled: &impl Fn() -> bool,
) -> Option<AdvicePlan> {
    let next_distance =
        |waves_back: &usize| (*waves_back < earlier.len()).then_some(2 * waves_back);
    let mut distances =
        std::iter::successors(Some(1), next_distance).take_while(|_| !is_cancelled());
    distances.find_map(|waves_back| {
        let start = earlier.get(earlier.len().saturating_sub(waves_back))?;
        find_advice(scenario, battle_seed, start, last_wave, is_cancelled)
    })
}
