//! Runs the `Tick` schedule, for the window and for a battle with none.

use bevy::prelude::*;

use super::playback::give_due_orders;
use crate::sim::{
    abilities::Dazzled,
    core::{Phase, PhaseChanged, Tick},
    orders::BattleProgress,
    troop::{Healed, Hit, SpawnQueue, Splashed, Summoned, TroopRemoved},
    turret::Fired,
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

/// Does what an app does between frames. Bevy notes every despawn, and keeps the notes until this.
pub fn end_frame(world: &mut World) {
    forget_messages(world);
    world.clear_trackers();
}

/// Drops the messages so far, for those who run ticks with no app to do it.
pub fn forget_messages(world: &mut World) {
    world.resource_mut::<Messages<Dazzled>>().clear();
    world.resource_mut::<Messages<Fired>>().clear();
    world.resource_mut::<Messages<Hit>>().clear();
    world.resource_mut::<Messages<Splashed>>().clear();
    world.resource_mut::<Messages<Healed>>().clear();
    world.resource_mut::<Messages<Summoned>>().clear();
    world.resource_mut::<Messages<TroopRemoved>>().clear();
    world.resource_mut::<Messages<PhaseChanged>>().clear();
}
