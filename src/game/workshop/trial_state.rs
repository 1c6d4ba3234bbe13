//! What the workshop remembers of the battles that are played on its level.

use bevy::prelude::*;

use crate::game::session::{BattleKind, BattleOrigin, Checkpoint};

/// The battles that were left for the workshop, which a trial can go back to.
#[derive(Resource, Default)]
pub struct Trials {
    /// The player's own battle.
    pub own_battle: Option<Checkpoint>,
    /// The last battle of any other kind.
    pub trial_battle: Option<Checkpoint>,
    /// The seed that trials use in place of the level's own, if any.
    pub seed: Option<u64>,
}

impl Trials {
    /// Returns the origin of a new trial that starts at the wave with this index.
    pub fn origin(&self, wave: usize) -> BattleOrigin {
        BattleOrigin::new(BattleKind::Trial, self.seed, wave)
    }
}
