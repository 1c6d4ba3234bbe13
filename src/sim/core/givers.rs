//! Whatever gives effects to a whole battle, and the record of what each has done.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

/// The values of counters, by name. One that is not listed is 0.
pub type Counters = BTreeMap<Arc<str>, u32>;

/// Something that gives effects to every turret or every troop.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Giver {
    Keeper,
    Rank,
    /// The charm with this name.
    Charm(String),
}

/// What one giver's effects have counted and earned, over all the waves since the player got it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GiverRecord {
    /// The counters that the turrets share.
    pub counters: Counters,
    /// How many times its effects have fired, or have changed a shot.
    pub firings: u64,
    /// The damage that its actions have dealt, and that its modifiers have added to shots.
    pub damage: u64,
    /// The credits that its actions have paid.
    pub credits: i64,
}

/// The record of each giver that has one.
pub type GiverRecords = BTreeMap<Giver, GiverRecord>;

impl GiverRecord {
    /// Returns what has been fired and earned since the record was `earlier`.
    pub fn since(self, earlier: &Self) -> Self {
        Self {
            firings: self.firings.saturating_sub(earlier.firings),
            damage: self.damage.saturating_sub(earlier.damage),
            credits: self.credits.saturating_sub(earlier.credits),
            ..self
        }
    }

    pub fn add_firing(&mut self) {
        self.firings = self.firings.saturating_add(1);
    }

    pub fn add_damage(&mut self, damage: f32) {
        self.damage = self.damage.saturating_add(damage.round() as u64);
    }
}
