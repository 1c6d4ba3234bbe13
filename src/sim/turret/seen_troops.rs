//! The troops that several eyes have seen so far, so that no troop is looked for twice.

use std::cell::{Cell, RefCell};

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use crate::sim::troop::{TroopIndex, TroopSlot};

/// A set of troops, which a scan can add to while it also asks what is in it.
pub(super) struct SeenTroops<'a> {
    index: &'a TroopIndex,
    /// Whether the troop in each slot of the index is in the set. This is the quickest to ask.
    is_seen: Vec<Cell<bool>>,
    /// The same set as bits, which are the quickest to list.
    slots: RefCell<FixedBitSet>,
}

impl<'a> SeenTroops<'a> {
    /// Returns an empty set of the troops in `index`.
    pub fn new(index: &'a TroopIndex) -> Self {
        let slots = FixedBitSet::with_capacity(index.len()).into();
        Self { index, is_seen: vec![Cell::new(false); index.len()], slots }
    }

    #[inline]
    pub fn contains(&self, slot: TroopSlot) -> bool {
        self.is_seen[slot as usize].get()
    }

    /// Adds the troop in `slot` if `is_seen` returns true. That is not called for a troop that is
    /// in the set already.
    #[inline]
    pub fn add_if(&self, slot: TroopSlot, is_seen: impl FnOnce() -> bool) {
        if !self.contains(slot) && is_seen() {
            self.is_seen[slot as usize].set(true);
            self.slots.borrow_mut().insert(slot as usize);
        }
    }

    /// Returns the troops in the order of their slots. That follows their order in memory, which
    /// makes looking them up quickest.
    pub fn into_entities(self) -> impl Iterator<Item = Entity> {
        self.slots.into_inner().into_ones().map(|slot| self.index.troop(slot as TroopSlot).entity)
    }
}
