//! Undoing a single order.
//!
//! Undo keeps only what each order changed. A copy of the whole [`BattleProgress`] for each order
//! would be simpler, but a plan may give 100,000 orders to 2,000 turrets between two waves, and
//! that many copies would not fit in memory.

use super::{
    order::Order,
    progress::{Barricade, BattleProgress, PlacedTurret},
};
use crate::sim::core::{BarricadeId, GiverRecords, Offer, Pick, TurretId};

/// The state that one order between waves can change, as it was before the order. It cannot undo
/// `Start`, which changes more.
#[derive(Clone)]
pub struct UndoRecord {
    /// The credits spent, minus refunds, before the order.
    spent: u64,
    /// How many turrets had ever been built before the order.
    turrets_built: u32,
    /// How many walls and mirrors had ever been built before the order.
    barricades_built: u32,
    /// How many turrets had been re-aimed before the order.
    reaims_used: u32,
    /// What the player had from the market before the order, if the order could change that.
    holdings: Option<Box<Holdings>>,
    subject: OrderSubject,
}

/// What the player has from the market. Rerolls are not among it, since they are never undone.
#[derive(Clone)]
struct Holdings {
    picks: Vec<Pick>,
    held: Option<Offer>,
    spare_lenses: Vec<String>,
    bought_slots: usize,
    giver_records: GiverRecords,
}

/// The turret or barricade that an order acts on. If it existed before the order, this also holds
/// its index in its list and a copy of it.
#[derive(Clone)]
enum OrderSubject {
    Turret(TurretId, Option<(usize, PlacedTurret)>),
    Barricade(BarricadeId, Option<(usize, Barricade)>),
    Neither,
}

impl UndoRecord {
    /// Records the state that `order` would change. Call this before applying the order to
    /// `progress`.
    pub(super) fn capture(order: &Order, progress: &BattleProgress) -> Self {
        let BattleProgress { spent, turrets_built, barricades_built, reaims_used, .. } = *progress;
        let subject = match *order {
            Order::Build { .. } => OrderSubject::Turret(progress.next_turret_id(), None),
            Order::Aim { turret: id, .. }
            | Order::Priority { turret: id, .. }
            | Order::Upgrade { turret: id, .. }
            | Order::Fit { turret: id, .. }
            | Order::Unfit { turret: id, .. }
            | Order::Sell { turret: id }
            | Order::AddDrone { turret: id } => OrderSubject::Turret(
                id,
                find_with_index(&progress.turrets, |turret| turret.id == id),
            ),
            Order::Barricade { .. } | Order::Mirror { .. } => {
                OrderSubject::Barricade(BarricadeId(barricades_built), None)
            }
            Order::Dismantle { barricade: id } => OrderSubject::Barricade(
                id,
                find_with_index(&progress.barricades, |barricade| barricade.id == id),
            ),
            Order::Start
            | Order::Undo
            | Order::Steer { .. }
            | Order::Release { .. }
            | Order::Pick { .. }
            | Order::Reroll
            | Order::Hold { .. }
            | Order::SellCharm { .. }
            | Order::UpgradeCharm { .. }
            | Order::BuySlot
            | Order::Forfeit { .. }
            | Order::AddTroop { .. }
            | Order::Flare { .. } => OrderSubject::Neither,
        };
        let moves_lenses =
            matches!(order, Order::Fit { .. } | Order::Unfit { .. } | Order::Sell { .. });
        let holdings = (order.is_trade() || moves_lenses).then(|| {
            Box::new(Holdings {
                picks: progress.picks.clone(),
                held: progress.market.held.clone(),
                spare_lenses: progress.market.spare_lenses.clone(),
                bought_slots: progress.market.bought_slots,
                giver_records: progress.giver_records.clone(),
            })
        });
        Self { spent, turrets_built, barricades_built, reaims_used, holdings, subject }
    }

    /// Returns the turret that the order acts on, if any.
    pub fn turret(&self) -> Option<TurretId> {
        match self.subject {
            OrderSubject::Turret(id, _) => Some(id),
            OrderSubject::Barricade(..) | OrderSubject::Neither => None,
        }
    }

    /// Restores `progress` to its state before the order. Every later order must already have been
    /// undone.
    pub fn restore(self, progress: &mut BattleProgress) {
        progress.spent = self.spent;
        progress.turrets_built = self.turrets_built;
        progress.barricades_built = self.barricades_built;
        progress.reaims_used = self.reaims_used;
        if let Some(holdings) = self.holdings {
            (progress.picks, progress.giver_records) = (holdings.picks, holdings.giver_records);
            (progress.market.held, progress.market.spare_lenses) =
                (holdings.held, holdings.spare_lenses);
            progress.market.bought_slots = holdings.bought_slots;
        }
        match self.subject {
            OrderSubject::Turret(id, old) => {
                restore_item(&mut progress.turrets, old, |turret| turret.id == id)
            }
            OrderSubject::Barricade(id, old) => {
                restore_item(&mut progress.barricades, old, |barricade| barricade.id == id)
            }
            OrderSubject::Neither => {}
        }
    }
}

/// Returns the index and a clone of the first item in `list` that matches.
fn find_with_index<T: Clone>(list: &[T], is_match: impl Fn(&T) -> bool) -> Option<(usize, T)> {
    list.iter().position(is_match).map(|index| (index, list[index].clone()))
}

/// Removes the matching item from `list`, and reinserts `old` at its former index if there is one.
fn restore_item<T>(list: &mut Vec<T>, old: Option<(usize, T)>, is_match: impl Fn(&T) -> bool) {
    list.retain(|item| !is_match(item));
    if let Some((index, item)) = old {
        list.insert(index, item);
    }
}
