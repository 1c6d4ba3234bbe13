//! The result of a sketch: its leaks, and how close the other troops came to leaking.

use bevy::math::FloatPow;

use super::script::WaveScript;
use crate::battle::solve::trial::LeakDamage;

/// The result of sketching one wave against one defence.
#[derive(Clone)]
pub struct Estimate {
    /// The damage done by the troops that leaked.
    pub damage: LeakDamage,
    /// How much each of the script's paths needs more fire. It grows with leaks and near misses.
    pub fire_need: Vec<f32>,
    /// The total lives at stake in the troops that have died or leaked so far.
    lives_at_stake: f32,
    /// The sum of those troops' nearness to leaking, weighted by lives. Nearness is the fraction of
    /// the path walked, to the fourth power.
    weighted_nearness: f32,
    /// The highest nearness to leaking of any troop, from 0 to 1.
    max_nearness: f32,
}

impl Estimate {
    /// Returns an estimate with nothing recorded yet, sized for the paths of `script`.
    pub(super) fn new(script: &WaveScript) -> Self {
        let fire_need = vec![0.0; script.paths.len()];
        Self {
            damage: LeakDamage::default(),
            fire_need,
            lives_at_stake: 0.0,
            weighted_nearness: 0.0,
            max_nearness: 0.0,
        }
    }

    /// Records that troops worth `lives` died or leaked after walking the fraction `path_fraction`
    /// of `path`.
    pub(super) fn record_troop_end(&mut self, path: usize, lives: f32, path_fraction: f32) {
        if lives > 0.0 {
            let nearness = path_fraction.squared().squared();
            self.fire_need[path] += 0.1 * lives * (nearness + 0.01);
            self.lives_at_stake += lives;
            self.weighted_nearness += lives * nearness;
            self.max_nearness = self.max_nearness.max(nearness);
        }
    }

    /// Returns how close the wave came to leaking: 0 if every troop died as it entered, and 1 if
    /// all got through.
    pub fn danger(&self) -> f32 {
        (self.max_nearness + (self.weighted_nearness / self.lives_at_stake.max(1.0)).sqrt()) / 2.0
    }
}
