//! Decides which charms are worth buying, by trying each on the defence.
//!
//! A charm is judged by how much more damage the defence deals with it, against the last wave made
//! so tough that much of it gets through. Nothing here knows any charm by name, so a modder's are
//! judged too.

use std::sync::Arc;

use bevy::{prelude::*, tasks::ParallelSlice};

use super::trial::MAX_WAVE_DURATION;
use crate::{
    battle::Battle,
    job::new_worker_pool,
    level::Group,
    night::Night,
    sim::{
        core::{Battlefield, GiverRecords, Offer, Scenario},
        orders::{BattleProgress, Order},
        troop::{ActiveEffects, Hit},
    },
};

/// The factor by which troops are made tougher, again and again until enough of them get through.
const TOUGHNESS_STEP: u32 = 2;
/// The most that troops are made tougher by.
const MAX_TOUGHNESS: u32 = 32;
/// Troops are tough enough once they lose no more than this share of their health. A defence that
/// kills nearly all of them could show little of what a charm adds.
const MAX_HEALTH_SHARE_LOST: f32 = 0.65;
/// A trial has at most this many troops of each group. More would take longer, and show little more.
const MAX_GROUP_SIZE: u32 = 30;
/// The share of the pay that is still to come which is counted as part of the defence that a charm
/// improves.
const FUTURE_PAY_SHARE: f32 = 0.4;
/// A charm must be worth this many times its price, since it also takes up a slot.
const REQUIRED_RETURN: f32 = 2.0;
/// An upgrade takes no slot, and is bought only with credits that the next wave does not need.
const REQUIRED_RETURN_OF_UPGRADE: f32 = 0.6;
/// How much each re-aim adds to the worth of a defence. One wave cannot show this, because a
/// re-aim answers the waves to come.
const REAIM_WORTH: f32 = 0.15;

/// Tries charms on the defence of a night that is waiting for its next wave.
pub struct Appraiser<'a> {
    night: &'a Night,
    scenario: &'a Scenario,
    progress: &'a BattleProgress,
    seed: u64,
    /// Multiplies the health of every troop in a trial.
    toughness: u32,
    /// How many times its price a trade must be worth.
    required_return: f32,
}

/// How a defence did in one trial.
#[derive(Clone)]
struct TrialOutcome {
    damage: u64,
    /// The health that the wave entered with, not counting offspring.
    wave_health: u64,
    /// The credits that effects paid.
    credits: i64,
    /// What the charms had counted by the end.
    records: GiverRecords,
}

impl<'a> Appraiser<'a> {
    pub fn new(battle: &'a Battle) -> Self {
        let Battlefield { scenario, seed, .. } = battle.world.resource();
        Self {
            night: battle.world.resource(),
            scenario,
            progress: battle.progress(),
            seed: *seed,
            toughness: TOUGHNESS_STEP,
            required_return: REQUIRED_RETURN,
        }
    }

    /// Returns the orders that buy the charm on offer that is most worth its price. If no slot is
    /// free, they first sell the least useful charm or buy a slot. It is empty if none is worth
    /// buying.
    pub fn best_trade(mut self) -> Vec<Order> {
        let offers = self.progress.open_offers(self.scenario).into_iter();
        let picks = Vec::from_iter(
            offers
                .filter(|(_, offer)| matches!(offer, Offer::Charm(_)))
                .map(|(offer, _)| Order::Pick { offer }),
        );
        if picks.is_empty() {
            return Vec::new();
        }
        let unchanged = self.toughen();
        let mut ways_to_make_room = vec![Vec::new()];
        if self.progress.free_charm_slots(self.scenario) == 0 {
            let charms = self.scenario.charms(&self.progress.picks).into_iter();
            let sales = charms.map(|charm| vec![Order::SellCharm { charm: charm.name.clone() }]);
            ways_to_make_room =
                vec![self.best_of(sales.collect(), &unchanged), vec![Order::BuySlot]];
        }
        let trades = ways_to_make_room.iter().flat_map(|first| {
            picks.iter().map(|pick| first.iter().chain([pick]).cloned().collect())
        });
        self.best_of([Vec::new()].into_iter().chain(trades).collect(), &unchanged)
    }

    /// Returns the order that upgrades the charm that gains most by it, or nothing if no upgrade is
    /// worth its price.
    pub fn best_upgrade(mut self) -> Vec<Order> {
        let charms = self.scenario.charms(&self.progress.picks).into_iter();
        let mut upgrades = Vec::from_iter(
            charms.map(|charm| vec![Order::UpgradeCharm { charm: charm.name.clone() }]),
        );
        upgrades.retain(|upgrade| self.progress.with_orders(upgrade, self.scenario).is_ok());
        if upgrades.is_empty() {
            return Vec::new();
        }
        self.required_return = REQUIRED_RETURN_OF_UPGRADE;
        let unchanged = self.toughen();
        self.best_of([vec![Vec::new()], upgrades].concat(), &unchanged)
    }

    /// Makes the troops tougher until enough get through, and returns how the defence then does.
    fn toughen(&mut self) -> TrialOutcome {
        let mut outcome = self.play(self.progress);
        while self.toughness < MAX_TOUGHNESS
            && outcome.damage as f32 > MAX_HEALTH_SHARE_LOST * outcome.wave_health as f32
        {
            self.toughness *= TOUGHNESS_STEP;
            outcome = self.play(self.progress);
        }
        outcome
    }

    /// Returns the one of `trades` that leaves the player best off. The earliest wins a tie.
    /// `unchanged` is how the defence does with no trade.
    fn best_of(&self, trades: Vec<Vec<Order>>, unchanged: &TrialOutcome) -> Vec<Order> {
        let worths = trades.par_chunk_map(&new_worker_pool(), 1, |_, chunk| {
            self.worth_after(&chunk[0], unchanged)
        });
        let allowed =
            trades.into_iter().zip(worths).filter_map(|(trade, worth)| Some((trade, worth?)));
        allowed.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(trade, _)| trade).unwrap_or_default()
    }

    /// Returns what the defence and the credits are worth over the rest of the night after `trade`,
    /// in credits. `None` if the rules refuse it.
    fn worth_after(&self, trade: &[Order], unchanged: &TrialOutcome) -> Option<f32> {
        let mut progress = self.progress.with_orders(trade, self.scenario).ok()?;
        let waves_left =
            &self.scenario.waves[progress.wave..self.night.waves_until_dawn.max(progress.wave + 1)];
        let mut outcome = if trade.is_empty() { unchanged.clone() } else { self.play(&progress) };
        // A charm that grows is judged as it would be halfway through the waves that are left.
        let mut has_grown = false;
        for (giver, after) in &outcome.records {
            let counters = &mut progress.giver_records.entry(giver.clone()).or_default().counters;
            for (name, &value) in &after.counters {
                let counter = counters.entry(name.clone()).or_default();
                let growth = value.saturating_sub(*counter);
                *counter =
                    counter.saturating_add(growth.saturating_mul(waves_left.len() as u32 / 2));
                has_grown |= growth > 0;
            }
        }
        if has_grown {
            outcome = self.play(&progress);
        }
        let future_pay: f32 = waves_left.iter().map(|wave| wave.pay as f32).sum();
        let defence = self.progress.total_refund() as f32 + FUTURE_PAY_SHARE * future_pay;
        let income = outcome.credits as f32 * waves_left.len() as f32;
        let price = progress.spent as f32 - self.progress.spent as f32;
        let gain = outcome.damage as f32 / unchanged.damage.max(1) as f32
            * self.flexibility(&progress)
            / self.flexibility(self.progress);
        Some(defence * gain + income - self.required_return * price.max(0.0))
    }

    /// Returns the factor by which the re-aims that go with `progress` multiply a defence's worth.
    fn flexibility(&self, progress: &BattleProgress) -> f32 {
        let reaims = self.scenario.max_reaims(&progress.picks);
        1.0 + REAIM_WORTH * reaims.unwrap_or_default() as f32
    }

    /// Plays the last wave again, toughened, against the defence and charms of `progress`. The
    /// defence was aimed for that wave, and so shows more against it than against the next.
    fn play(&self, progress: &BattleProgress) -> TrialOutcome {
        let (wave, mut scenario) = (progress.wave, self.night.scenario(&progress.picks));
        scenario.waves[wave].groups = scenario.waves[wave.saturating_sub(1)].groups.clone();
        for group in &mut scenario.waves[wave].groups {
            group.count = group.count.min(MAX_GROUP_SIZE);
        }
        scenario.darkened_terrace = None;
        scenario
            .units
            .troops
            .iter_mut()
            .for_each(|kind| kind.health = kind.health.saturating_mul(self.toughness));
        let group_health = |group: &Group| {
            u64::from(group.count) * u64::from(scenario.units.troop(group.troop).health)
        };
        let wave_health = scenario.waves[wave].groups.iter().map(group_health).sum();
        let givers = scenario.givers.clone();
        let (mut battle, mut damage) =
            (Battle::before_wave(Arc::new(scenario), self.seed, progress.clone()), 0);
        for _ in 0..MAX_WAVE_DURATION.0 {
            if battle.is_wave_over(wave) {
                break;
            }
            battle.step_ignoring_defeat();
            let hits = battle.world.resource::<Messages<Hit>>().iter_current_update_messages();
            damage += hits.map(|hit| u64::from(hit.health_lost)).sum::<u64>();
        }
        let records = GiverRecords::from_iter(
            givers.into_iter().zip(battle.world.resource::<ActiveEffects>().givers.clone()),
        );
        let credits = |records: &GiverRecords| {
            records.values().map(|record| record.credits).fold(0, i64::saturating_add)
        };
        TrialOutcome {
            damage,
            wave_health,
            credits: credits(&records).saturating_sub(credits(&progress.giver_records)),
            records,
        }
    }
}
