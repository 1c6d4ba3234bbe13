//! The result of a sketch: its leaks, and how close the other troops came to leaking.

use bevy::math::FloatPow;

use super::script::Script;
use crate::battle::solve::trial::Damage;

/// The result of sketching one wave against one defence.
#[derive(Clone)]
pub struct Estimate {
    /// The damage done by the troops that leaked.
    pub damage: Damage,
    /// How much each of the script's paths needs more fire. It grows with leaks and near misses.
    pub need: Vec<f32>,
    /// The total lives at stake in the troops that have died or leaked so far.
    lives: f32,
    /// The sum of those troops' nearness to leaking, weighted by lives. Nearness is the fraction of
    /// the path walked, to the fourth power.
    nearness: f32,
    /// The highest nearness to leaking of any troop, from 0 to 1.
    nearest: f32,
}

impl Estimate {
    pub(super) fn new(script: &Script) -> Self {
        let need = vec![0.0; script.paths.len()];
        Self { damage: Damage::default(), need, lives: 0.0, nearness: 0.0, nearest: 0.0 }
    }

    /// Records that troops worth `lives` died or leaked after walking the fraction `share` of
    /// `path`.
    pub(super) fn note_end(&mut self, path: usize, lives: f32, share: f32) {
        if lives > 0.0 {
            let nearness = share.squared().squared();
            self.need[path] += 0.1 * lives * (nearness + 0.01);
            self.lives += lives;
            self.nearness += lives * nearness;
            self.nearest = self.nearest.max(nearness);
        }
    }

    /// Returns how close the wave came to leaking: 0 if every troop died as it entered, and 1 if
    /// all got through.
    pub fn danger(&self) -> f32 {
        (self.nearest + (self.nearness / self.lives.max(1.0)).sqrt()) / 2.0
    }
}
