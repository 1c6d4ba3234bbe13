//! Plays a night wave by wave, knowing only what a player is shown.

use std::{cmp::Reverse, sync::Arc};

use super::{Catalogue, Search, Solution, shopping::Appraiser, trial};
use crate::{
    battle::{Battle, Plan},
    level::Level,
    night::{Night, wait_for_scout},
    sim::{
        core::{Battlefield, Offer, Phase, Scenario},
        flow::{Playback, give_order},
        orders::{BattleProgress, Order},
    },
};

/// The search's `cost_weight`. It is lower than usual, since the solver cannot see the later waves
/// that it would be saving for.
const COST_WEIGHT: f32 = 0.5;
/// The market is rerolled only while this many credits would be left to buy with.
const CREDITS_TO_REROLL: u64 = 130;
/// The most rerolls of one market.
const MAX_REROLLS: usize = 3;
/// More lives are bought once no more than this many are left.
const FEW_LIVES: u64 = 10;

/// The settings with which the solver plays a night.
pub struct NightSearch<'a> {
    /// The `Search::effort` to use for each wave.
    pub effort: f64,
    /// Returns whether the solver may buy the turret or lens with this name. Mirrors go by
    /// `LevelCatalogue::MIRROR`.
    pub may_buy: &'a dyn Fn(&str) -> bool,
    pub buys_charms: bool,
}

/// Orders for the next wave, and the lives that it would cost after them.
struct Preparation {
    orders: Vec<Order>,
    lives_lost: u64,
}

impl NightSearch<'_> {
    /// Plays the night that `start` sets up until it is won or lost, and calls `report` after each
    /// wave that is held.
    pub fn play(&self, level: Arc<Level>, start: &Plan, mut report: impl FnMut(&Battle)) -> Battle {
        let mut battle = Battle::following(level, start);
        battle.world.remove_resource::<Playback>();
        while *battle.world.resource::<Phase>() == Phase::Waiting {
            wait_for_scout(&mut battle.world);
            self.prepare(&mut battle);
            give_order(&mut battle.world, &Order::Start).ok();
            battle.run(trial::MAX_WAVE_DURATION.seconds().into());
            if *battle.world.resource::<Phase>() != Phase::Lost {
                report(&battle);
            }
        }
        battle
    }

    /// Shops, builds and aims for the next wave.
    fn prepare(&self, battle: &mut Battle) {
        let give = |battle: &mut Battle, orders: &[Order]| {
            orders.iter().for_each(|order| drop(give_order(&mut battle.world, order)))
        };
        let progress = battle.progress().clone();
        let bearable = bearable_loss(battle);
        let trades = self.charm_trades(battle);
        let mut best = self.prepare_after(battle, trades.clone());
        // A charm may pay off only later, and must not cost lives now.
        if best.lives_lost > bearable && !trades.is_empty() {
            let without = self.prepare_after(battle, Vec::new());
            if without.lives_lost < best.lives_lost {
                best = without;
            }
        }
        let offers = progress.open_offers(battle.scenario());
        let bargain = offers.iter().find(|(_, offer)| matches!(offer, Offer::Bargain(_)));
        if let Some(&(offer, _)) = bargain.filter(|_| best.lives_lost > bearable) {
            let with_bargain =
                self.prepare_after(battle, [trades, vec![Order::Pick { offer }]].concat());
            if with_bargain.lives_lost < best.lives_lost {
                best = with_bargain;
            }
        }
        give(battle, &best.orders);
        // What is left goes on a stronger charm, once the slots are full or the defence needs it.
        if self.buys_charms
            && (best.lives_lost > 0 || battle.progress().free_charm_slots(battle.scenario()) == 0)
        {
            let upgrade = Appraiser::new(battle).best_upgrade();
            give(battle, &upgrade);
        }

        for _ in 0..MAX_REROLLS {
            let (progress, scenario) = (battle.progress(), battle.scenario());
            let is_night_won =
                progress.wave + 1 == scenario.waves.len() && best.lives_lost <= bearable;
            let can_spare =
                |price| progress.credits(scenario) >= CREDITS_TO_REROLL + u64::from(price);
            if !self.buys_charms
                || is_night_won
                || !progress.reroll_price(scenario).is_some_and(can_spare)
            {
                break;
            }
            give(battle, &[Order::Reroll]);
            let trades = self.charm_trades(battle);
            if !trades.is_empty()
                && let with_charm = self.prepare_after(battle, trades)
                && with_charm.lives_lost <= best.lives_lost
            {
                give(battle, &with_charm.orders);
                best = with_charm;
            }
        }
        let (progress, scenario) = (battle.progress(), battle.scenario());
        let lives = progress
            .open_offers(scenario)
            .into_iter()
            .find(|(_, offer)| matches!(offer, Offer::Lives(_)));
        if let Some((offer, _)) =
            lives.filter(|_| progress.lives(scenario) <= Some(FEW_LIVES + best.lives_lost))
        {
            give(battle, &[Order::Pick { offer }]);
        }
    }

    /// Returns the orders that buy the best charm on offer, if one is worth its price.
    fn charm_trades(&self, battle: &Battle) -> Vec<Order> {
        if self.buys_charms { Appraiser::new(battle).best_trade() } else { Vec::new() }
    }

    /// Returns the best way to meet the next wave that begins with `trades`. It buys whichever
    /// other offers it needs.
    fn prepare_after(&self, battle: &Battle, trades: Vec<Order>) -> Preparation {
        let scenario = battle.scenario();
        let Ok(start) = battle.progress().with_orders(&trades, scenario) else {
            return Preparation { orders: Vec::new(), lives_lost: u64::MAX };
        };
        let mut offers = start.open_offers(scenario);
        offers.retain(|(_, offer)| self.could_use(offer));

        // Searching as if every useful offer had been taken shows which are needed.
        let mut supposed = start.clone();
        supposed.picks.extend(offers.iter().map(|&(index, _)| start.pick_of(index)));
        let mut solution = self.solve_next_wave(battle, supposed);
        let use_count = |offer| {
            solution_orders(&solution).filter(|order| order_uses_offer(order, offer)).count()
        };
        offers.retain(|(_, offer)| use_count(offer) > 0);
        offers.sort_by_key(|(_, offer)| Reverse(use_count(offer)));
        let mut picks = Vec::from_iter(offers.iter().map(|&(offer, _)| Order::Pick { offer }));
        let with_charms = battle.world.resource::<Night>().scenario(&start.picks);
        if !picks.is_empty()
            && start
                .with_orders(picks.iter().chain(solution_orders(&solution)), &with_charms)
                .is_err()
        {
            picks.truncate(1);
            picks.retain(|pick| start.with_orders([pick], scenario).is_ok());
            solution =
                self.solve_next_wave(battle, start.with_orders(&picks, scenario).unwrap_or(start));
        }
        Preparation {
            orders: trades
                .into_iter()
                .chain(picks)
                .chain(solution_orders(&solution).cloned())
                .collect(),
            lives_lost: solution.map_or(0, |solution| solution.lives_lost),
        }
    }

    /// Returns whether the solver could make use of `offer`. Charms, lives and bargains are
    /// considered separately.
    fn could_use(&self, offer: &Offer) -> bool {
        match offer {
            Offer::Turret(name) | Offer::Lens(name) => (self.may_buy)(name),
            Offer::Mirrors(_) => (self.may_buy)(Catalogue::MIRROR),
            Offer::Barricades(_) => true,
            Offer::Charm(_) | Offer::Lives(_) | Offer::Flares(_) | Offer::Bargain(_) => false,
        }
    }

    /// Returns the best solution to the next wave from `start`, or `None` if that defence already
    /// holds.
    fn solve_next_wave(&self, battle: &Battle, start: BattleProgress) -> Option<Solution> {
        let scenario = Arc::new(expected_scenario(battle.world.resource(), &start));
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
        if without_selling
            .as_ref()
            .is_some_and(|solution| solution.lives_lost <= bearable_loss(battle))
        {
            return without_selling;
        }
        let with_selling = Search { may_sell: true, ..no_selling }.run_until_flawless(|| false);
        without_selling.into_iter().chain(with_selling).min_by_key(|solution| solution.lives_lost)
    }
}

/// Returns how many lives the next wave may cost before it is worth searching other ways to meet
/// it. That is none until the last few waves, and all but one in the last.
fn bearable_loss(battle: &Battle) -> u64 {
    let (progress, scenario) = (battle.progress(), battle.scenario());
    let waves_left = (scenario.waves.len() - progress.wave) as u64;
    progress.lives(scenario).unwrap_or_default().saturating_sub(1) / waves_left.pow(2)
}

/// Returns the scenario to prepare for after `progress`. If the next wave hides a group, that could
/// come by any open entrance, so a part of one is expected at each.
fn expected_scenario(night: &Night, progress: &BattleProgress) -> Scenario {
    let (mut scenario, wave) = (night.scenario(&progress.picks), progress.wave);
    if night.hides_troops_in(wave) {
        let guesses = night.guess_hidden_groups(wave);
        scenario.waves[wave].groups.extend(guesses);
    }
    scenario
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
