//! What a search is asked: which waves, from what start, and with what to buy.

use std::sync::Arc;

use crate::{
    level::{LensKind, Level, TurretKind},
    sim::orders::BattleProgress,
};

/// The measure of effort. One turret's look at one troop in a sketch is 1.
pub(super) type Work = u64;

/// What the search may buy, of all that the level sells.
#[derive(Clone)]
pub struct Kit {
    pub turrets: Vec<Arc<TurretKind>>,
    pub lenses: Vec<Arc<LensKind>>,
    pub has_mirrors: bool,
}

impl Kit {
    /// What spare mirrors are called, among the names of kinds.
    pub const MIRROR: &str = "mirror";

    pub fn only(level: &Level, is_wanted: impl Fn(&str) -> bool) -> Self {
        Self {
            turrets: level.shop.iter().filter(|kind| is_wanted(&kind.name)).cloned().collect(),
            lenses: level.lenses.iter().filter(|kind| is_wanted(&kind.name)).cloned().collect(),
            has_mirrors: level.spare_mirrors > 0 && is_wanted(Self::MIRROR),
        }
    }
}

pub struct Search {
    pub level: Arc<Level>,
    pub kit: Kit,
    /// Varies the search.
    pub seed: u64,
    /// Multiplies its patience.
    pub effort: f64,
    /// Multiplies what credits and orders count for, against a wide margin.
    pub thrift: f32,
    pub may_sell: bool,
    pub battle_seed: u64,
    /// How things stand before the first of its waves.
    pub start: BattleProgress,
    pub wave_count: usize,
}

impl Search {
    /// Through every wave, with all that is for sale.
    pub fn new(level: Arc<Level>) -> Self {
        Self {
            kit: Kit::only(&level, |_| true),
            seed: 0,
            effort: 1.0,
            thrift: 1.0,
            may_sell: true,
            battle_seed: level.seed,
            start: BattleProgress::new(&level, 0),
            wave_count: level.waves.len(),
            level,
        }
    }

    /// What there is to pay with by each wave, if all that stands were sold.
    pub(super) fn credits(&self) -> Vec<u64> {
        let worth = self.start.worth();
        let mut progress = self.start.clone();
        let at = |wave| {
            progress.wave = self.start.wave + wave;
            progress.credits(&self.level) + worth
        };
        (0..self.wave_count).map(at).collect()
    }
}
