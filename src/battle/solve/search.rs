//! The inputs of a search: its waves, its starting state, and what it may buy.

use std::sync::Arc;

use super::{HeadStart, candidate::Candidate};
use crate::{
    level::{LensKind, Level, Material, TurretKind},
    sim::{
        core::{Pick, Scenario},
        orders::BattleProgress,
    },
};

/// A machine-independent measure of computation. One unit is one turret looking at one troop in a
/// sketch.
pub(super) type Work = u64;

/// The subset of what the level sells that the search may buy.
#[derive(Clone)]
pub struct Catalogue {
    pub turrets: Vec<Arc<TurretKind>>,
    pub lenses: Vec<Arc<LensKind>>,
    /// Whether the search may buy mirrors.
    pub has_mirrors: bool,
}

impl Catalogue {
    /// The name that stands for mirrors in a list of turret and lens kinds.
    pub const MIRROR: &str = "mirror";

    /// Returns what is for sale after `picks`, limited to the names for which `is_wanted` returns
    /// true.
    pub fn filtered(scenario: &Scenario, picks: &[Pick], is_wanted: impl Fn(&str) -> bool) -> Self {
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

/// A problem for the solver, and the settings to solve it with. `Search::run` finds a plan.
pub struct Search {
    /// The waves, troops and offers of the battle to solve.
    pub scenario: Arc<Scenario>,
    /// What the search may buy.
    pub catalogue: Catalogue,
    /// The seed of the search's own random choices.
    pub seed: u64,
    /// A multiplier on how long the search continues without improvement. The default is 1.
    pub effort: f64,
    /// How much a cheap, simple plan is preferred to one that wins by a wide margin. The default is
    /// 1.
    pub cost_weight: f32,
    /// Whether the search may sell parts of the starting defence.
    pub may_sell: bool,
    /// The seed of the battle that is being solved.
    pub battle_seed: u64,
    /// The state of the battle before the first wave to solve.
    pub start: BattleProgress,
    /// The number of waves to solve, beginning with the wave of `start`.
    pub wave_count: usize,
    /// An earlier plan to carry on from.
    pub head_start: Option<HeadStart>,
}

impl Search {
    /// Returns a search through every wave of `level`, with everything that is for sale.
    pub fn new(level: Arc<Level>) -> Self {
        let (start, seed) = (BattleProgress::new(&level, 0), level.seed);
        Self::starting_from(Arc::new(Scenario::new(level)), seed, start)
    }

    /// Returns a search through every wave that is left after `start`, with all that is for sale by
    /// then.
    pub fn starting_from(scenario: Arc<Scenario>, battle_seed: u64, start: BattleProgress) -> Self {
        Self {
            catalogue: Catalogue::filtered(&scenario, &start.picks, |_| true),
            seed: 0,
            effort: 1.0,
            cost_weight: 1.0,
            may_sell: true,
            battle_seed,
            wave_count: scenario.waves.len().saturating_sub(start.wave),
            head_start: None,
            start,
            scenario,
        }
    }

    /// Returns the candidate that the search begins with: its head start, or the starting defence.
    pub(super) fn first_candidate(&self) -> Candidate {
        self.head_start
            .as_ref()
            .map_or_else(|| Candidate::new(self), |start| start.candidate.clone())
    }

    /// Returns how many barricades of `material` may stand at once.
    pub(super) fn max_barricades(&self, material: Material) -> u32 {
        self.scenario.supplies(&self.start.picks).max_standing(material)
    }

    /// Returns the total credits available by each wave of the search, including the refund value
    /// of the starting defence.
    pub(super) fn credits_by_wave(&self) -> Vec<u64> {
        let refund_value = self.start.total_refund();
        let mut progress = self.start.clone();
        let credits_at = |wave| {
            progress.wave = self.start.wave + wave;
            progress.credits(&self.scenario) + refund_value
        };
        (0..self.wave_count).map(credits_at).collect()
    }
}
