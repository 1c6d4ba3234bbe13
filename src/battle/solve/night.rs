//! Plays a night wave by wave, knowing only what a player is shown.

use std::sync::Arc;

use super::{Catalogue, Search, Solution, trial};
use crate::{
    battle::{Battle, Plan},
    level::Level,
    night::{Night, wait_for_scout},
    sim::{
        core::{Battlefield, Offer, Phase, Pick},
        flow::{Playback, give_order},
        orders::Order,
    },
};

/// The search's `cost_weight`. It is lower than usual, since the solver cannot see the later waves
/// that it would be saving for.
const COST_WEIGHT: f32 = 0.5;

/// The settings with which the solver plays a night.
pub struct NightSearch<'a> {
    /// The `Search::effort` to use for each wave.
    pub effort: f64,
    /// Returns whether the solver may buy the turret or lens with this name. Mirrors go by
    /// `LevelCatalogue::MIRROR`.
    pub may_buy: &'a dyn Fn(&str) -> bool,
}

impl NightSearch<'_> {
    /// Plays the night that `start` sets up until it is won or lost, and calls `report` after each
    /// wave.
    pub fn play(&self, level: Arc<Level>, start: &Plan, mut report: impl FnMut(&Battle)) -> Battle {
        let mut battle = Battle::following(level, start);
        battle.world.remove_resource::<Playback>();
        while *battle.world.resource::<Phase>() == Phase::Waiting {
            wait_for_scout(&mut battle.world);
            for order in self.choose_orders(&battle).iter().chain([&Order::Start]) {
                give_order(&mut battle.world, order).ok();
            }
            battle.run(trial::MAX_WAVE_DURATION.seconds().into());
            report(&battle);
        }
        battle
    }

    /// Returns the orders to give before the next wave, including which offer to pick.
    fn choose_orders(&self, battle: &Battle) -> Vec<Order> {
        let offers = battle.world.resource::<Night>().offers(battle.progress().wave);
        let indices = 0..offers.len();
        let (bargains, mut useful_offers): (Vec<_>, Vec<_>) =
            indices.partition(|&index| matches!(offers[index], Offer::Bargain(_)));
        useful_offers.retain(|&index| self.could_use(&offers[index]));

        // Searching as if every useful offer had been taken shows which one is needed most.
        let mut best = self.solve_next_wave(battle, useful_offers.iter().copied());
        let use_count = |&index: &usize| {
            solution_orders(&best).filter(|order| order_uses_offer(order, &offers[index])).count()
        };
        let mut pick = useful_offers.iter().rev().copied().max_by_key(use_count);
        if useful_offers.iter().filter(|index| use_count(index) > 0).count() > 1 {
            best = self.solve_next_wave(battle, pick);
        }
        let lives_lost = |solution: &Option<Solution>| {
            solution.as_ref().map_or(0, |solution| solution.lives_lost)
        };
        if let Some(&bargain) = bargains.first().filter(|_| lives_lost(&best) > 0) {
            let with_bargain = self.solve_next_wave(battle, [bargain]);
            if lives_lost(&with_bargain) < lives_lost(&best) {
                (best, pick) = (with_bargain, Some(bargain));
            }
        }
        pick.map(|offer| Order::Pick { offer })
            .into_iter()
            .chain(solution_orders(&best).cloned())
            .collect()
    }

    /// Returns whether the solver could make use of `offer`. Bargains are considered separately.
    fn could_use(&self, offer: &Offer) -> bool {
        match offer {
            Offer::Turret(name) | Offer::Lens(name) => (self.may_buy)(name),
            Offer::Mirrors(_) => (self.may_buy)(Catalogue::MIRROR),
            Offer::Barricades(_) | Offer::Lives(_) => true,
            Offer::Flares(_) | Offer::Bargain(_) => false,
        }
    }

    /// Returns the best solution to the next wave, supposing that the offers with these indices
    /// were taken. Returns `None` if the defence already holds.
    fn solve_next_wave(
        &self,
        battle: &Battle,
        taken: impl IntoIterator<Item = usize>,
    ) -> Option<Solution> {
        let (mut start, night) = (battle.progress().clone(), battle.world.resource::<Night>());
        start.picks.extend(taken.into_iter().map(|offer| Pick { wave: start.wave, offer }));
        let scenario = Arc::new(night.scenario(&start.picks));
        let seed = battle.world.resource::<Battlefield>().seed;
        let search = Search {
            catalogue: Catalogue::filtered(&scenario, &start.picks, self.may_buy),
            seed: seed ^ start.wave as u64,
            effort: self.effort,
            cost_weight: COST_WEIGHT,
            wave_count: 1,
            ..Search::starting_from(scenario, seed, start)
        };
        if trial::play_wave(&search, &search.start, &mut 0).is_harmless() {
            return None;
        }
        // Try without selling first: a sale refunds only part of the price, and later waves will
        // need those credits.
        let no_selling = Search { may_sell: false, ..search };
        let without_selling = no_selling.run_until_flawless(|| false);
        if without_selling.as_ref().is_some_and(Solution::is_flawless) {
            return without_selling;
        }
        let with_selling = Search { may_sell: true, ..no_selling }.run_until_flawless(|| false);
        without_selling.into_iter().chain(with_selling).min_by_key(|solution| solution.lives_lost)
    }
}

/// Returns all the orders of `solution`, if there is one.
fn solution_orders(solution: &Option<Solution>) -> impl Iterator<Item = &Order> {
    solution.iter().flat_map(Solution::orders).flatten()
}

/// Returns whether `order` buys something that `offer` provides.
fn order_uses_offer(order: &Order, offer: &Offer) -> bool {
    match (order, offer) {
        (Order::Build { kind, .. }, Offer::Turret(name)) => kind == name,
        (Order::Fit { lens, .. }, Offer::Lens(name)) => lens == name,
        (Order::Mirror { .. }, Offer::Mirrors(_))
        | (Order::Barricade { .. }, Offer::Barricades(_)) => true,
        _ => false,
    }
}
