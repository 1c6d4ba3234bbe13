//! One wave of a night, as it was drawn.

use super::ScoutReport;
use crate::level::{Group, Units};
use crate::sim::core::Offer;

#[derive(Clone, Default)]
pub struct NightWave {
    pub pay: u32,
    /// Multiplies the health of its boss.
    pub boss_health: f32,
    pub offers: Vec<Offer>,
    /// What the enemy noticed before it chose this wave. `None` until the scout is back.
    pub report: Option<ScoutReport>,
    /// Text to show before the wave, if a plan or a save gives any in place of a report.
    pub hint: String,
    /// Before any bargain. Empty until the scout is back.
    pub groups: Vec<Group>,
}

impl NightWave {
    pub fn has_boss(&self, units: &Units) -> bool {
        self.groups.iter().any(|group| units.troop(group.troop).is_boss())
    }
}
