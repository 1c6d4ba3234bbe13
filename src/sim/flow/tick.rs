//! Runs the `Tick` schedule, for the window and for a battle with none.

use bevy::{ecs::message::message_update_system, prelude::*};

use super::playback::give_due_orders;
use crate::sim::{
    core::{Phase, Tick},
    orders::BattleProgress,
    troop::SpawnQueue,
};

/// Gives the orders of a plan that are due, then runs one tick if a wave is on.
pub fn run_tick(world: &mut World) {
    give_due_orders(world);
    if *world.resource::<Phase>() == Phase::Running {
        world.run_schedule(Tick);
    }
}

/// Whether every troop of `wave` has gone. With no life left, that does not end it.
pub fn is_past(world: &World, wave: usize) -> bool {
    let progress = world.resource::<BattleProgress>();
    progress.wave > wave
        || progress.tally.on_field() == 0 && world.resource::<SpawnQueue>().waiting() == 0
}

/// Does Bevy's housekeeping between frames, for a battle that has no app to do it. Without it, old
/// messages and the notes of despawned entities would pile up.
pub fn end_frame(world: &mut World) {
    world.run_system_cached(message_update_system).ok();
    world.clear_trackers();
}
