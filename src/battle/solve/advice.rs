//! Finds advice for a player who is stuck, by running the solver from their current position.

use std::sync::Arc;

use super::{Search, Work, trial};
use crate::{
    sim::core::Scenario,
    sim::orders::{BattleProgress, Order},
};

/// The search's `cost_weight`. It is higher than usual, so that the advice asks little of the
/// player.
const THRIFT: f32 = 2.0;
/// The effort of the first search, which may not sell anything.
const EFFORT_TO_KEEP: f64 = 0.3;
/// Maximum work to spend on removing unnecessary orders from the advice.
const PRUNING: Work = 70_000_000;

/// A sequence of orders with which the player loses no more lives.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// The state of the battle before the first order.
    pub start: BattleProgress,
    /// The orders for each wave, from the wave of `start` up to the one that the player asked
    /// about.
    pub orders: Vec<Vec<Order>>,
}

/// Searches for orders that lose no lives from `start` to the end of the wave with index `last`.
/// Returns `None` if it finds none, or once `is_cancelled` returns true.
pub fn find_way(
    scenario: &Arc<Scenario>,
    battle_seed: u64,
    start: &BattleProgress,
    last: usize,
    is_unwanted: &impl Fn() -> bool,
) -> Option<Way> {
    let wave_count = (last + 1).min(scenario.waves.len()).saturating_sub(start.wave);
    let search = |may_sell, effort| Search {
        wave_count,
        thrift: THRIFT,
        may_sell,
        effort,
        ..Search::starting_from(scenario.clone(), battle_seed, start.clone())
    };
    let selling = search(true, 1.0);
    if wave_count == 1 && trial::play(&selling, start, &mut 0).is_none() {
        return Some(Way { start: selling.start, orders: vec![Vec::new()] });
    }

    let keeping = (start.worth() > 0)
        .then(|| search(false, EFFORT_TO_KEEP).first_clean(is_unwanted))
        .flatten();
    let best = keeping.or_else(|| selling.first_clean(is_unwanted))?;
    let mut orders = Vec::from_iter(best.orders().map(<[Order]>::to_vec));
    if let [only] = &mut orders[..] {
        prune(&selling, only);
    }
    Some(Way { start: selling.start, orders })
}

/// Removes the minor orders that the wave can be held without, so that the rest show what mattered.
fn prune(search: &Search, orders: &mut Vec<Order>) {
    let mut work = 0;
    for index in (0..orders.len()).rev() {
        let is_minor = matches!(
            orders[index],
            Order::Aim { .. } | Order::Priority { .. } | Order::Fit { .. } | Order::Upgrade { .. }
        );
        if is_minor && work < PRUNING {
            let others = orders[..index].iter().chain(&orders[index + 1..]);
            let without = search.start.after_all(others, &search.scenario);
            if without.is_ok_and(|progress| trial::play(search, &progress, &mut work).is_none()) {
                orders.remove(index);
            }
        }
    }
}

/// Tries `find_advice` from the starts of `earlier` waves, which are listed oldest first. It goes
/// back one wave, then two, four and so on.
pub fn find_way_back(
    scenario: &Arc<Scenario>,
    battle_seed: u64,
    earlier: &[BattleProgress],
    last: usize,
    is_unwanted: &impl Fn() -> bool,
) -> Option<Way> {
    let is_left = |back: &usize| (*back < earlier.len()).then_some(2 * back);
    let mut backs = std::iter::successors(Some(1), is_left).take_while(|_| !is_unwanted());
    backs.find_map(|back| {
        let start = earlier.get(earlier.len().saturating_sub(back))?;
        find_way(scenario, battle_seed, start, last, is_unwanted)
    })
}
