//! Plays a night wave by wave, knowing only what a player is shown.

use std::sync::Arc;

use super::{Kit, Search, Solution, trial};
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
const THRIFT: f32 = 0.5;

/// The settings with which the solver plays a night.
pub struct NightSearch<'a> {
    /// The `Search::effort` to use for each wave.
    pub effort: f64,
    /// Returns whether the solver may buy the turret or lens with this name. Mirrors go by
    /// `Catalogue::MIRROR`.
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
            for order in self.prepare(&battle).iter().chain([&Order::Start]) {
                give_order(&mut battle.world, order).ok();
            }
            battle.run(trial::LONGEST_WAVE.seconds().into());
            report(&battle);
        }
        battle
    }

    /// Returns the orders to give before the next wave, including which offer to pick.
    fn prepare(&self, battle: &Battle) -> Vec<Order> {
        let offers = battle.world.resource::<Night>().offers(battle.progress().wave);
        let all = 0..offers.len();
        let (bargains, mut goods): (Vec<_>, Vec<_>) =
            all.partition(|&nth| matches!(offers[nth], Offer::Bargain(_)));
        goods.retain(|&nth| self.could_use(&offers[nth]));

        // Searching as if every useful offer had been taken shows which one is needed most.
        let mut best = self.search(battle, goods.iter().copied());
        let uses = |&nth: &usize| orders(&best).filter(|it| needs(it, &offers[nth])).count();
        let mut pick = goods.iter().rev().copied().max_by_key(uses);
        if goods.iter().filter(|nth| uses(nth) > 0).count() > 1 {
            best = self.search(battle, pick);
        }
        let lives_lost = |it: &Option<Solution>| it.as_ref().map_or(0, |it| it.lives_lost);
        if let Some(&bargain) = bargains.first().filter(|_| lives_lost(&best) > 0) {
            let bought_off = self.search(battle, [bargain]);
            if lives_lost(&bought_off) < lives_lost(&best) {
                (best, pick) = (bought_off, Some(bargain));
            }
        }
        pick.map(|offer| Order::Pick { offer }).into_iter().chain(orders(&best).cloned()).collect()
    }

    /// Returns whether the solver could make use of `offer`. Bargains are considered separately.
    fn could_use(&self, offer: &Offer) -> bool {
        match offer {
            Offer::Turret(name) | Offer::Lens(name) => (self.may_buy)(name),
            Offer::Mirrors(_) => (self.may_buy)(Kit::MIRROR),
            Offer::Barricades(_) | Offer::Lives(_) => true,
            Offer::Flares(_) | Offer::Bargain(_) => false,
        }
    }

    /// Returns the best solution to the next wave, supposing that the offers with these indices
    /// were taken. Returns `None` if the defence already holds.
    fn search(&self, battle: &Battle, taken: impl IntoIterator<Item = usize>) -> Option<Solution> {
        let (mut start, night) = (battle.progress().clone(), battle.world.resource::<Night>());
        start.picks.extend(taken.into_iter().map(|offer| Pick { wave: start.wave, offer }));
        let scenario = Arc::new(night.scenario(&start.picks));
        let seed = battle.world.resource::<Battlefield>().seed;
        let search = Search {
            kit: Kit::only(&scenario, &start.picks, self.may_buy),
            seed: seed ^ start.wave as u64,
            effort: self.effort,
            thrift: THRIFT,

            wave_count: 1,
            ..Search::starting_from(scenario, seed, start)
        };
        if trial::play(&search, &search.start, &mut 0).is_none() {
            return None;
        }
        // Try without selling first: a sale refunds only part of the price, and later waves will
        // need those credits.
        let keeping = Search { may_sell: false, ..search };
        let kept = keeping.until_clean(|| false);
        if kept.as_ref().is_some_and(Solution::is_clean) {
            return kept;
        }
        let sold = Search { may_sell: true, ..keeping }.until_clean(|| false);
        kept.into_iter().chain(sold).min_by_key(|solution| solution.lives_lost)
    }
}

/// Returns all the orders of `solution`, if there is one.
fn orders(solution: &Option<Solution>) -> impl Iterator<Item = &Order> {
    solution.iter().flat_map(Solution::orders).flatten()
}

/// Returns whether `order` buys something that `offer` provides.
fn needs(order: &Order, offer: &Offer) -> bool {
    match (order, offer) {
        (Order::Build { kind, .. }, Offer::Turret(name)) => kind == name,
        (Order::Fit { lens, .. }, Offer::Lens(name)) => lens == name,
        (Order::Mirror { .. }, Offer::Mirrors(_))
        | (Order::Barricade { .. }, Offer::Barricades(_)) => true,
        _ => false,
    }
}
