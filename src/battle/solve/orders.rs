//! Turns a candidate into the orders that a player would give.

use super::{
    Search,
    budget::certain_income,
    candidate::{Aim, Candidate, Item},
};
use crate::sim::{
    core::{Phase, TurretId},
    orders::{BattleProgress, Order},
};

/// The orders given before one wave, and the state of the battle after them.
#[derive(Clone)]
pub struct WaveOrders {
    pub orders: Vec<Order>,
    /// The state of the battle once `orders` have been given, before the wave is played.
    pub progress: BattleProgress,
}

impl Candidate {
    /// Returns the orders for each wave, given the budget for each in `credits`. If the rules
    /// refuse a purchase, the error is its index in the list.
    pub fn to_wave_orders(
        &self,
        search: &Search,
        credits: &[u64],
    ) -> Result<Vec<WaveOrders>, usize> {
        let mut turret_ids: Vec<Option<TurretId>> = vec![None; self.sites.len()];
        let (mut progress, mut bought_count, mut waves) = (search.start.clone(), 0, Vec::new());
        for (wave, &credits) in credits.iter().enumerate() {
            progress.wave = search.start.wave + wave;
            let mut orders = Vec::new();
            let mut try_give = |progress: &mut BattleProgress, order: Order| {
                let is_accepted =
                    progress.apply_order(&order, &search.scenario, Phase::Waiting).is_ok();
                orders.extend(is_accepted.then_some(order));
                is_accepted
            };
            for sale in self.sell_orders(search).into_iter().filter(|_| wave == 0) {
                try_give(&mut progress, sale);
            }
            let due =
                std::mem::replace(&mut bought_count, self.affordable_count(credits))..bought_count;
            for (purchase, index) in self.shopping_list[due.clone()].iter().zip(due) {
                if let Item::Turret(site) = purchase.item {
                    let id = self.sites[site].turret.id;
                    turret_ids[site] =
                        Some(if purchase.is_owned { id } else { progress.next_turret_id() });
                }
                let order = || self.purchase_order(&purchase.item, wave, &turret_ids);
                if !purchase.is_owned
                    && !order().is_some_and(|order| try_give(&mut progress, order))
                {
                    return Err(index);
                }
            }
            for (site, turret) in
                self.sites.iter().zip(&turret_ids).filter_map(|(site, &id)| Some((site, id?)))
            {
                let Some(current_aim) = progress.turret(turret).map(Aim::from_turret) else {
                    continue;
                };
                let Aim { facing, sweep, priority } = site.aims[wave];
                if (current_aim.facing, current_aim.sweep) != (facing, sweep) {
                    try_give(&mut progress, Order::Aim { turret, facing, sweep });
                }
                if current_aim.priority != priority {
                    try_give(&mut progress, Order::Priority { turret, priority });
                }
            }
            waves.push(WaveOrders { orders, progress: progress.clone() });
            progress.earn(
                &search.scenario,
                certain_income(&search.scenario, progress.wave, &progress.turrets),
            );
        }
        Ok(waves)
    }

    /// Returns the orders that sell everything in the starting defence that is not on the list.
    fn sell_orders(&self, search: &Search) -> Vec<Order> {
        let mut turrets = Vec::from_iter(search.start.turrets.iter().map(|turret| turret.id));
        let mut barricades =
            Vec::from_iter(search.start.barricades.iter().map(|barricade| barricade.id));
        for purchase in self.shopping_list.iter().filter(|purchase| purchase.is_owned) {
            match &purchase.item {
                &Item::Turret(site) => turrets.retain(|&id| id != self.sites[site].turret.id),
                Item::ExistingBarricade(kept) => barricades.retain(|&id| id != kept.id),
                _ => {}
            }
        }
        let sold = turrets.into_iter().map(|turret| Order::Sell { turret });
        sold.chain(barricades.into_iter().map(|barricade| Order::Dismantle { barricade })).collect()
    }

    /// Returns the order that buys `item` in `wave`. `turret_ids` holds the turret id of each site
    /// built so far. Returns `None` if the item already exists, or its turret does not.
    fn purchase_order(
        &self,
        item: &Item,
        wave: usize,
        turret_ids: &[Option<TurretId>],
    ) -> Option<Order> {
        Some(match *item {
            Item::Turret(site) => {
                let (placement, aim) =
                    (&self.sites[site].turret.placement, self.sites[site].aims[wave]);
                let (kind, at) = (placement.kind.clone(), placement.at);
                Order::Build { kind, at, facing: aim.facing, sweep: aim.sweep }
            }
            Item::Upgrade(site, ref name) => {
                Order::Upgrade { turret: turret_ids[site]?, upgrade: name.clone() }
            }
            Item::Lens(site, ref lens) => {
                Order::Fit { turret: turret_ids[site]?, lens: lens.name.clone() }
            }
            Item::Barricade { material, at, angle } => Order::barricade(material, at, angle),
            Item::ExistingBarricade(_) => return None,
        })
    }
}
