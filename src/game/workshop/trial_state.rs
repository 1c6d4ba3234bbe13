//! The state that the workshop keeps about battles played on its level.

use bevy::prelude::*;

use crate::game::session::{BattleKind, BattleOrigin, Checkpoint};

/// The battles that were suspended on entering the workshop, which playing the draft can resume.
#[derive(Resource, Default)]
pub struct Trials {
    /// The player's own battle, as opposed to a trial of the draft.
    pub own_battle: Option<Checkpoint>,
    /// The most recently suspended battle that was not the player's own.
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
