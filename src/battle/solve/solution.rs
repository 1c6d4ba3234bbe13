//! What a search finds.

use super::{candidate::Candidate, orders::Preparation};
use crate::{
    battle::Plan,
    level::Ticks,
    sim::orders::{BattleProgress, Order, OrderLog, TimedOrder},
};

/// A plan, and what it came to by the real rules.
#[derive(Clone)]
pub struct Solution {
    pub(super) candidate: Candidate,
    pub(super) waves: Vec<Preparation>,
    pub(super) harm: f32,
    pub lives_lost: u64,
}

impl Solution {
    pub fn is_clean(&self) -> bool {
        self.harm == 0.0
    }

    pub fn spent(&self) -> u64 {
        self.waves.last().map_or(0, |last| last.progress.spent)
    }

    /// Before each of the search's waves.
    pub fn orders(&self) -> impl Iterator<Item = &[Order]> {
        self.waves.iter().map(|wave| &wave.orders[..])
    }

    /// How things stand after each wave's orders.
    pub fn defences(&self) -> impl Iterator<Item = &BattleProgress> {
        self.waves.iter().map(|wave| &wave.progress)
    }

    /// For a search that began with the level.
    pub fn plan(&self, seed: u64) -> Plan {
        let timed = self.orders().zip(1..).flat_map(|(orders, wave)| {
            let orders = orders.iter().cloned().chain([Order::Start]);
            orders.map(move |order| TimedOrder { wave, tick: Ticks(0), order })
        });
        Plan::new(seed, OrderLog { first_wave: 0, orders: timed.collect() })
    }

    /// Fewer lives lost, then less harm, then less spent.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let rank = |it: &Self| (it.lives_lost, it.harm, it.candidate.price());
        rank(self) < rank(other)
    }
}
