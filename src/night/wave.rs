//! One wave of a night, as it was generated.

use super::ScoutReport;
use crate::{
    level::{Group, Units},
    sim::core::Offer,
};

/// One wave of a night: its troops, its pay, and the offers made before it.
#[derive(Clone, Default)]
pub struct NightWave {
    /// The credits that the player earns for the wave.
    pub pay: u32,
    /// Multiplies the health of the wave's boss.
    pub boss_health_multiplier: f32,
    /// The draft's offers before this wave. Empty if it has no draft.
    pub offers: Vec<Offer>,
    /// What the enemy noticed before it chose this wave. `None` until the scout has finished.
    pub report: Option<ScoutReport>,
    /// Text to show before the wave, if a plan or a save gives any in place of a report.
    pub hint: String,
    /// The wave's troops, before any bargain is applied. Empty until the scout has chosen them.
    pub groups: Vec<Group>,
}

impl NightWave {
    pub fn has_boss(&self, units: &Units) -> bool {
        self.groups.iter().any(|group| units.troop(group.troop).is_boss())
    }
}
