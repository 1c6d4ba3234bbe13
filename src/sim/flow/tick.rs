//! Runs the `Tick` schedule, both in the windowed game and in headless battles.

use bevy::{ecs::message::message_update_system, prelude::*};

use super::playback::give_due_orders;
use crate::sim::{
    core::{Phase, Tick},
    orders::BattleProgress,
    troop::{ActiveEffects, SpawnQueue},
};

/// Gives any orders of a plan that are due, then runs one tick if a wave is in progress.
pub fn run_tick(world: &mut World) {
    give_due_orders(world);
    if *world.resource::<Phase>() == Phase::Running {
        world.run_schedule(Tick);
    }
}

/// Returns whether every troop of `wave` has died or leaked. This can be true while `wave` is still
/// the current wave, because a lost battle does not advance to the next.
pub fn is_wave_finished(world: &World, wave: usize) -> bool {
    let progress = world.resource::<BattleProgress>();
    progress.wave > wave
        || progress.tally.on_field() == 0
            && world.resource::<SpawnQueue>().waiting_count() == 0
            && !world.resource::<ActiveEffects>().is_awaiting_wave_end()
}

/// Does Bevy's housekeeping between frames, for a headless battle that has no `App` to do it.
/// Without this, old messages and records of removed components would pile up.
pub fn end_frame(world: &mut World) {
    world.run_system_cached(message_update_system).ok();
    world.clear_trackers();
}
