//! What a sketch came to: its leaks, and how near the rest came to leaking.

use bevy::math::FloatPow;

use super::script::Script;
use crate::battle::solve::trial::Damage;

#[derive(Clone)]
pub struct Estimate {
    pub damage: Damage,
    /// By path: how much it wants more fire.
    pub need: Vec<f32>,
    /// Over the lives at stake: their number, and the sum and the most of how near they came.
    lives: f32,
    nearness: f32,
    nearest: f32,
}

impl Estimate {
    pub(super) fn new(script: &Script) -> Self {
        let need = vec![0.0; script.paths.len()];
        Self { damage: Damage::default(), need, lives: 0.0, nearness: 0.0, nearest: 0.0 }
    }

    /// Notes troops worth `lives` that got a `share` of the way along `path`.
    pub(super) fn note_end(&mut self, path: usize, lives: f32, share: f32) {
        if lives > 0.0 {
            let nearness = share.squared().squared();
            self.need[path] += 0.1 * lives * (nearness + 0.01);
            self.lives += lives;
            self.nearness += lives * nearness;
            self.nearest = self.nearest.max(nearness);
        }
    }

    /// From 0 if all fell as they entered, to 1 if all got through.
    pub fn danger(&self) -> f32 {
        (self.nearest + (self.nearness / self.lives.max(1.0)).sqrt()) / 2.0
    }
}
