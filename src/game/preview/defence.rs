//! The inputs from which the next wave is previewed.

use std::sync::Arc;

use bevy::ecs::change_detection::{DetectChanges, Tick};

use super::Ghost;
use crate::{
    game::session::CurrentBattle,
    level::Wave,
    sim::{
        core::{Battlefield, Phase, Scenario},
        orders::BattleProgress,
    },
};

/// A wave and the defence that it will meet. Two that are equal have the same preview.
#[derive(Clone)]
pub(super) struct Defence {
    pub scenario: Arc<Scenario>,
    /// When the level last changed, which tells two versions of it apart.
    level_changed: Tick,
    /// The battle's random seed.
    pub seed: u64,
    /// The wave, and the turrets and barricades.
    pub progress: BattleProgress,
}

impl Defence {
    /// Returns what is built for the waiting wave or, if a wave has started, what was as it began.
    pub fn built(battle: &CurrentBattle) -> Self {
        let start = battle.history.wave_starts().last().filter(|_| *battle.phase != Phase::Waiting);
        let progress = start.map_or(&*battle.progress, |start| &start.progress).clone();
        let level_changed = battle.level.last_changed();
        let Battlefield { scenario, seed, .. } = &*battle.battlefield;
        Self { scenario: scenario.clone(), level_changed, seed: *seed, progress }
    }

    /// Returns the defence with whatever the player is placing or dragging between waves.
    pub fn with_ghost(self, ghost: &Ghost, phase: Phase) -> Self {
        match ghost.progress().filter(|_| phase == Phase::Waiting) {
            Some(progress) => Self { progress: progress.clone(), ..self },
            None => self,
        }
    }

    /// Whether both are for the same wave of the same level. Its preview may then be shown, faded,
    /// until a new one is ready.
    pub fn has_same_wave(&self, other: &Self) -> bool {
        self.progress.wave == other.progress.wave
            && self.scenario.level.source.path == other.scenario.level.source.path
            && self.wave() == other.wave()
            && self.scenario.units.troops == other.scenario.units.troops
    }

    /// Whether troops would walk the same routes under both, though the turrets may differ.
    pub fn has_same_routes(&self, other: &Self) -> bool {
        let key = |Self { level_changed, seed, progress, .. }: &Self| {
            (*level_changed, *seed, progress.barricade_lines())
        };
        key(self) == key(other) && self.has_same_wave(other)
    }

    /// Returns the wave. In a night, the scout and bargains can change it.
    fn wave(&self) -> Option<&Wave> {
        self.scenario.waves.get(self.progress.wave)
    }
}

impl PartialEq for Defence {
    fn eq(&self, other: &Self) -> bool {
        self.progress == other.progress && self.has_same_routes(other)
    }
}
