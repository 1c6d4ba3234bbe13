//! Counts the attempts in which each wave leaked, to notice when the player is stuck.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, LevelOpened},
        session::CurrentBattle,
    },
    sim::core::{Phase, PhaseChanged},
};

/// Help is offered once a wave has leaked in this many attempts.
const FAILED_ATTEMPTS_FOR_HELP: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FailedAttempts>()
        .add_observer(|_: On<LevelOpened>, mut attempts: ResMut<FailedAttempts>| {
            *attempts = default()
        })
        .add_systems(Update, count_failed_attempts.in_set(FrameSystems::React));
}

/// The player's failed attempts at the waves of the current level.
#[derive(Resource, Default)]
pub struct FailedAttempts {
    /// For each wave, the number of attempts in which it has leaked since it was last held.
    count_by_wave: BTreeMap<usize, u32>,
    /// The index of the wave being attempted. None once it has leaked or ended, and during a
    /// replay.
    current_wave: Option<usize>,
}

impl FailedAttempts {
    /// Returns the index of the wave that the player is stuck on: the one just played, or a later
    /// one. None if there is no such wave, or help is unavailable (in a night, on an endless level,
    /// or after a win).
    pub fn stuck_wave(&self, battle: &CurrentBattle) -> Option<usize> {
        let first_wave = battle.progress.wave.saturating_sub(1);
        let stuck = self
            .count_by_wave
            .range(first_wave..)
            .rfind(|(_, count)| **count >= FAILED_ATTEMPTS_FOR_HELP);
        let can_help = *battle.phase != Phase::Won
            && !battle.battlefield.level.is_endless()
            && battle.night.is_none();
        stuck.map(|(&wave, _)| wave).filter(|_| can_help)
    }
}

/// Counts a failed attempt when a wave first costs a life, and clears the count when the wave is
/// held.
fn count_failed_attempts(
    mut changes: MessageReader<PhaseChanged>,
    mut attempts: ResMut<FailedAttempts>,
    battle: CurrentBattle,
) {
    let start = battle.history.wave_starts().last().map(|start| &start.progress);
    for change in changes.read() {
        match change {
            PhaseChanged::Started if battle.playback.is_none() => {
                attempts.current_wave = start.map(|progress| progress.wave)
            }
            PhaseChanged::Reset => attempts.current_wave = None,
            _ => {}
        }
    }
    let Some((wave, start)) = attempts.current_wave.zip(start) else { return };
    if battle.progress.lives_lost > start.lives_lost {
        *attempts.count_by_wave.entry(wave).or_default() += 1;
        attempts.current_wave = None;
    } else if *battle.phase != Phase::Running {
        attempts.count_by_wave.remove(&wave);
        attempts.current_wave = None;
    }
}
