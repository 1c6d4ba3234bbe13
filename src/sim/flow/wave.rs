//! Counts a wave's ticks, and ends it.

use bevy::prelude::*;

use crate::{
    level::Ticks,
    sim::{
        core::{Battlefield, Phase, PhaseChanged, TickCount},
        orders::{BattleProgress, History},
        troop::{ActiveEffects, SpawnQueue, Troop},
    },
};

/// Advances the wave's tick counter and the battle's total of ticks.
pub fn advance_tick_count(mut now: ResMut<TickCount>, mut progress: ResMut<BattleProgress>) {
    now.0 = now.0 + Ticks(1);
    progress.tally.ticks += 1;
}

/// Ends the battle if no lives are left. Otherwise ends the wave once no troops are on the field or
/// waiting to enter.
pub fn check_wave_end(
    mut commands: Commands,
    troops: Query<(), With<Troop>>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    effects: Res<ActiveEffects>,
    mut progress: ResMut<BattleProgress>,
    mut history: ResMut<History>,
    mut phase: ResMut<Phase>,
    mut changes: MessageWriter<PhaseChanged>,
) {
    let scenario = &battlefield.scenario;
    if progress.lives(scenario) == Some(0) {
        *phase = Phase::Lost;
        changes.write(PhaseChanged::Lost);
    } else if spawn_queue.waiting_count() == 0
        && troops.is_empty()
        && !effects.is_awaiting_wave_end()
    {
        for turret in &mut progress.turrets {
            let counters = effects.turrets.get(&turret.id).map(|memory| memory.counters.clone());
            turret.counters = counters.unwrap_or_default();
        }
        progress
            .giver_records
            .extend(scenario.givers.iter().cloned().zip(effects.givers.iter().cloned()));
        progress.finish_wave(scenario);
        history.clear_undo_stack();
        commands.queue(super::setup::reset_field);
        let is_won = progress.wave >= scenario.waves.len();
        changes.write(if is_won { PhaseChanged::Won } else { PhaseChanged::Cleared });
    }
}
