//! Turns a candidate into the orders that a player would give.

use super::{
    Search,
    candidate::{Aim, Candidate, Item},
};
use crate::sim::{
    core::{Phase, TurretId},
    orders::{BattleProgress, Order},
};

/// The orders given before one wave, and the state of the battle after them.
#[derive(Clone)]
pub struct Preparation {
    pub orders: Vec<Order>,
    pub progress: BattleProgress,
}

impl Candidate {
    /// Returns the orders for each wave, given the budget for each in `credits`. If the rules
    /// refuse a purchase, the error is its index in the list.
    pub fn prepare(&self, search: &Search, credits: &[u64]) -> Result<Vec<Preparation>, usize> {
        let mut ids: Vec<Option<TurretId>> = vec![None; self.sites.len()];
        let (mut progress, mut bought, mut waves) = (search.start.clone(), 0, Vec::new());
        for (wave, &credits) in credits.iter().enumerate() {
            progress.wave = search.start.wave + wave;
            let mut orders = Vec::new();
            let mut give = |progress: &mut BattleProgress, order: Order| {
                let is_obeyed = progress.obey(&order, &search.scenario, Phase::Waiting).is_ok();
                orders.extend(is_obeyed.then_some(order));
                is_obeyed
            };
            for sale in self.sales(search).into_iter().filter(|_| wave == 0) {
                give(&mut progress, sale);
            }
            let due = std::mem::replace(&mut bought, self.affordable(credits))..bought;
            for (purchase, index) in self.list[due.clone()].iter().zip(due) {
                if let Item::Turret(site) = purchase.item {
                    let id = self.sites[site].turret.id;
                    ids[site] = Some(if purchase.is_kept { id } else { progress.next_turret() });
                }
                let order = || self.order(&purchase.item, wave, &ids);
                if !purchase.is_kept && !order().is_some_and(|it| give(&mut progress, it)) {
                    return Err(index);
                }
            }
            for (site, turret) in
                self.sites.iter().zip(&ids).filter_map(|(it, &id)| Some((it, id?)))
            {
                let Some(now) = progress.turret(turret).map(Aim::of) else { continue };
                let Aim { facing, sweep, priority } = site.aims[wave];
                if (now.facing, now.sweep) != (facing, sweep) {
                    give(&mut progress, Order::Aim { turret, facing, sweep });
                }
                if now.priority != priority {
                    give(&mut progress, Order::Priority { turret, priority });
                }
            }
            waves.push(Preparation { orders, progress: progress.clone() });
        }
        Ok(waves)
    }

    /// Returns the orders that sell everything in the starting defence that is not on the list.
    fn sales(&self, search: &Search) -> Vec<Order> {
        let mut turrets = Vec::from_iter(search.start.turrets.iter().map(|it| it.id));
        let mut barricades = Vec::from_iter(search.start.barricades.iter().map(|it| it.id));
        for purchase in self.list.iter().filter(|it| it.is_kept) {
            match &purchase.item {
                &Item::Turret(site) => turrets.retain(|&id| id != self.sites[site].turret.id),
                Item::StandingBarricade(kept) => barricades.retain(|&id| id != kept.id),
                _ => {}
            }
        }
        let sold = turrets.into_iter().map(|turret| Order::Sell { turret });
        sold.chain(barricades.into_iter().map(|barricade| Order::Dismantle { barricade })).collect()
    }

    /// Returns the order that buys `item` in `wave`. `ids` holds the turret id of each site built
    /// so far. Returns `None` if the item already exists, or its turret does not.
    fn order(&self, item: &Item, wave: usize, ids: &[Option<TurretId>]) -> Option<Order> {
        Some(match *item {
            Item::Turret(site) => {
                let (placement, aim) =
                    (&self.sites[site].turret.placement, self.sites[site].aims[wave]);
                let (kind, at) = (placement.kind.clone(), placement.at);
                Order::Build { kind, at, facing: aim.facing, sweep: aim.sweep }
            }
            Item::Upgrade(site, ref name) => {
                Order::Upgrade { turret: ids[site]?, upgrade: name.clone() }
            }
            Item::Lens(site, ref lens) => {
                Order::Fit { turret: ids[site]?, lens: lens.name.clone() }
            }
            Item::Barricade { material, at, angle } => Order::barricade(material, at, angle),
            Item::StandingBarricade(_) => return None,
        })
    }
}
