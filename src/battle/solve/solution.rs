//! The result of a search.

use super::{candidate::Candidate, orders::WaveOrders, scorer::TrialResult};
use crate::{
    battle::Plan,
    level::Ticks,
    sim::orders::{BattleProgress, Order, OrderLog, TimedOrder},
};

/// A plan that the search found, with its result under the real rules.
#[derive(Clone)]
pub struct Solution {
    /// The shopping list and aims that the orders were made from.
    pub(super) candidate: Candidate,
    /// The orders and the resulting defence for each wave of the search.
    pub(super) waves: Vec<WaveOrders>,
    /// What happened in each wave of the search.
    pub(super) trial_results: Vec<TrialResult>,
    /// The total harm from leaks, as `LeakDamage` measures it.
    pub(super) harm: f32,
    /// The lives lost over all the waves of the search.
    pub lives_lost: u64,
}

impl Solution {
    /// Returns whether the plan loses no lives.
    pub fn is_flawless(&self) -> bool {
        self.harm == 0.0
    }

    /// Returns the credits spent by the last wave.
    pub fn spent(&self) -> u64 {
        self.waves.last().map_or(0, |last| last.progress.spent)
    }

    /// Returns the orders to give before each wave of the search.
    pub fn orders(&self) -> impl Iterator<Item = &[Order]> {
        self.waves.iter().map(|wave| &wave.orders[..])
    }

    /// Returns the state of the battle after each wave's orders.
    pub fn defences(&self) -> impl Iterator<Item = &BattleProgress> {
        self.waves.iter().map(|wave| &wave.progress)
    }

    /// Converts the solution into a plan with this seed. The search must have started at the
    /// level's first wave.
    pub fn to_plan(&self, seed: u64) -> Plan {
        let timed_orders = self.orders().zip(1..).flat_map(|(orders, wave)| {
            let orders = orders.iter().cloned().chain([Order::Start]);
            orders.map(move |order| TimedOrder { wave, tick: Ticks(0), order })
        });
        Plan::new(seed, OrderLog { first_wave: 0, orders: timed_orders.collect() })
    }

    /// Returns whether this solution is better than `other`: fewer lives lost, then less harm, then
    /// a lower price.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let rank = |solution: &Self| {
            (solution.lives_lost, solution.harm, solution.candidate.total_price())
        };
        rank(self) < rank(other)
    }
}
