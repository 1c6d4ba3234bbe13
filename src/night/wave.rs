//! One wave of a night, as it was drawn.

use super::offer::Offer;
use crate::level::{Group, Units};

#[derive(Clone, Default)]
pub struct NightWave {
    pub pay: u32,
    /// Multiplies the health of its boss.
    pub boss_health: f32,
    pub offers: Vec<Offer>,
    /// What the enemy noticed.
    pub line: String,
    /// Before any bargain. Empty until the scout is back.
    pub groups: Vec<Group>,
}

impl NightWave {
    pub fn has_boss(&self, units: &Units) -> bool {
        self.groups.iter().any(|group| units.troop(group.troop).boss)
    }
}
