//! What a search is asked: which waves, from what start, and with what to buy.

use std::sync::Arc;

use crate::{
    level::{LensKind, Level, Material, TurretKind},
    sim::{
        core::{Pick, Scenario},
        orders::BattleProgress,
    },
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

    pub fn only(scenario: &Scenario, picks: &[Pick], is_wanted: impl Fn(&str) -> bool) -> Self {
        Self {
            turrets: scenario
                .turrets_for_sale(picks)
                .into_iter()
                .filter(|kind| is_wanted(&kind.name))
                .collect(),
            lenses: scenario
                .lenses_for_sale(picks)
                .into_iter()
                .filter(|kind| is_wanted(&kind.name))
                .collect(),
            has_mirrors: scenario.supplies(picks).mirrors > 0 && is_wanted(Self::MIRROR),
        }
    }
}

pub struct Search {
    pub scenario: Arc<Scenario>,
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
        let (start, seed) = (BattleProgress::new(&level, 0), level.seed);
        Self::starting_from(Arc::new(Scenario::new(level)), seed, start)
    }

    /// Returns a search through every wave that is left after `start`, with all that is for sale by then.
    pub fn starting_from(scenario: Arc<Scenario>, battle_seed: u64, start: BattleProgress) -> Self {
        Self {
            kit: Kit::only(&scenario, &start.picks, |_| true),
            seed: 0,
            effort: 1.0,
            thrift: 1.0,
            may_sell: true,
            battle_seed,
            wave_count: scenario.waves.len().saturating_sub(start.wave),
            start,
            scenario,
        }
    }

    /// Returns how many barricades of `material` may stand at once.
    pub(super) fn max_standing(&self, material: Material) -> u32 {
        self.scenario.supplies(&self.start.picks).max_standing(material)
    }

    /// What there is to pay with by each wave, if all that stands were sold.
    pub(super) fn credits(&self) -> Vec<u64> {
        let worth = self.start.worth();
        let mut progress = self.start.clone();
        let at = |wave| {
            progress.wave = self.start.wave + wave;
            progress.credits(&self.scenario) + worth
        };
        (0..self.wave_count).map(at).collect()
    }
}
