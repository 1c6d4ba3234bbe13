//! Runs the `Tick` schedule, for the window and for a battle with none.

use bevy::prelude::*;

use super::playback::give_due_orders;
use crate::sim::{
    abilities::Dazzled,
    core::{Phase, PhaseChanged, Tick},
    troop::{Healed, Hit, Splashed, Summoned, TroopRemoved},
    turret::Fired,
};

/// Gives the orders of a plan that are due, then runs one tick if a wave is on.
pub fn run_tick(world: &mut World) {
    give_due_orders(world);
    if *world.resource::<Phase>() == Phase::Running {
        world.run_schedule(Tick);
    }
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
