//! Undoing a single order.
//!
//! Undo keeps only what each order changed. A copy of the whole [`BattleProgress`] for each order
//! would be simpler, but a plan may give 100,000 orders to 2,000 turrets between two waves, and
//! that many copies would not fit in memory.

use super::{
    order::Order,
    progress::{Barricade, BattleProgress, PlacedTurret},
};
use crate::sim::core::{BarricadeId, TurretId};

/// The state that one order between waves can change, as it was before the order. It cannot undo
/// `Start`, which changes more.
#[derive(Clone)]
pub struct Reversal {
    spent: u64,
    turrets_built: u32,
    barricades_built: u32,
    pick_count: usize,
    subject: Subject,
}

/// The turret or barricade that an order acts on. If it existed before the order, this also holds
/// its index in its list and a copy of it.
#[derive(Clone)]
enum Subject {
    Turret(TurretId, Option<(usize, PlacedTurret)>),
    Barricade(BarricadeId, Option<(usize, Barricade)>),
    Neither,
}

impl Reversal {
    /// Records the state that `order` would change. Call this before applying the order to
    /// `progress`.
    pub(super) fn of(order: &Order, progress: &BattleProgress) -> Self {
        let BattleProgress { spent, turrets_built, barricades_built, .. } = *progress;
        let subject = match *order {
            Order::Build { .. } => Subject::Turret(progress.next_turret(), None),
            Order::Aim { turret: id, .. }
            | Order::Priority { turret: id, .. }
            | Order::Upgrade { turret: id, .. }
            | Order::Fit { turret: id, .. }
            | Order::Sell { turret: id }
            | Order::AddDrone { turret: id } => {
                Subject::Turret(id, copy(&progress.turrets, |turret| turret.id == id))
            }
            Order::Barricade { .. } | Order::Mirror { .. } => {
                Subject::Barricade(BarricadeId(barricades_built), None)
            }
            Order::Dismantle { barricade: id } => {
                Subject::Barricade(id, copy(&progress.barricades, |barricade| barricade.id == id))
            }
            Order::Start
            | Order::Undo
            | Order::Pick { .. }
            | Order::AddTroop { .. }
            | Order::Flare { .. } => Subject::Neither,
        };
        Self { spent, turrets_built, barricades_built, pick_count: progress.picks.len(), subject }
    }

    /// Returns the turret that the order acts on, if any.
    pub fn turret(&self) -> Option<TurretId> {
        match self.subject {
            Subject::Turret(id, _) => Some(id),
            Subject::Barricade(..) | Subject::Neither => None,
        }
    }

    /// Restores `progress` to its state before the order. Every later order must already have been
    /// undone.
    pub fn apply(self, progress: &mut BattleProgress) {
        progress.spent = self.spent;
        progress.turrets_built = self.turrets_built;
        progress.barricades_built = self.barricades_built;
        progress.picks.truncate(self.pick_count);
        match self.subject {
            Subject::Turret(id, old) => put_back(&mut progress.turrets, old, |it| it.id == id),
            Subject::Barricade(id, old) => {
                put_back(&mut progress.barricades, old, |it| it.id == id)
            }
            Subject::Neither => {}
        }
    }
}

/// Returns the index and a clone of the first item in `list` that matches.
fn copy<T: Clone>(list: &[T], is_it: impl Fn(&T) -> bool) -> Option<(usize, T)> {
    list.iter().position(is_it).map(|index| (index, list[index].clone()))
}

/// Removes the matching item from `list`, and reinserts `old` at its former index if there is one.
fn put_back<T>(list: &mut Vec<T>, old: Option<(usize, T)>, is_it: impl Fn(&T) -> bool) {
    list.retain(|item| !is_it(item));
    if let Some((index, item)) = old {
        list.insert(index, item);
    }
}
