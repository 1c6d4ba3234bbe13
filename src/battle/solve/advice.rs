//! Help for a player who is stuck: the search, from their own standing.

use std::sync::Arc;

use super::{Search, Work, trial};
use crate::{
    sim::core::Scenario,
    sim::orders::{BattleProgress, Order},
};

/// It weighs each credit and order more than a whole plan does, so as to ask little of the player.
const THRIFT: f32 = 2.0;
/// How hard it first tries with nothing sold, and the most work that goes into shortening a way.
const EFFORT_TO_KEEP: f64 = 0.3;
const PRUNING: Work = 70_000_000;

/// Orders with which no more lives are lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// How things stand before the first of them.
    pub start: BattleProgress,
    /// For that wave, and for each after it up to the one that was asked about.
    pub orders: Vec<Vec<Order>>,
}

/// Looks for a way from `start` to the end of the wave `last`. It gives up once it `is_unwanted`.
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

/// Drops the orders that the wave can be held without, so that those left show what mattered.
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

/// The same from one of the `earlier` waves' starts: one wave back, then two, four and so on.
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
