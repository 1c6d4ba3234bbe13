//! One wave of a night, as it was generated.

use std::sync::Arc;

use bevy::math::Vec2;

use super::{ScoutReplay, ScoutReport};
use crate::{
    level::{Group, Units},
    sim::core::Offer,
};

/// One wave of a night: its troops, its pay, and the offers made before it.
#[derive(Clone, Default)]
pub struct NightWave {
    /// The credits that the player earns for the wave.
    pub pay: u32,
    /// What interest, unused re-aims and effects had paid in all when the wave's market opened.
    pub earned_before: i64,
    /// Multiplies the health of the wave's boss.
    pub boss_health_multiplier: f32,
    /// Multiplies the health of every other troop.
    pub toughness: f32,
    /// The market's offers before this wave: first as it opened, and then after each reroll so far.
    pub offers: Vec<Vec<Offer>>,
    /// A point of the terrace on which the wave's boss puts out every turret, if it does.
    pub darkened_at: Option<Vec2>,
    /// The attack that the scout liked. A save keeps it for the coming wave, and a plan does not.
    pub replay: Option<Arc<ScoutReplay>>,
    /// What the enemy noticed before it chose this wave. `None` until the scout has finished.
    pub report: Option<ScoutReport>,
    /// Text to show before the wave, if a plan or a save gives any in place of a report.
    pub hint: String,
    /// The wave's troops, before any bargain is applied. Empty until the scout has chosen them.
    pub groups: Vec<Group>,
    /// More troops, which the player is not shown until the wave starts.
    pub hidden: Vec<Group>,
}

/// The troops of a wave that the scout may choose.
#[derive(Clone, Default)]
pub struct Candidate {
    /// The groups that the player is shown, with the leading group first.
    pub groups: Vec<Group>,
    pub hidden: Vec<Group>,
}

impl NightWave {
    pub fn has_boss(&self, units: &Units) -> bool {
        self.groups.iter().any(|group| units.troop(group.troop).is_boss())
    }
}
