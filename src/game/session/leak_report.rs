//! Gives each wave a leak report of its own, however it was started.

use bevy::prelude::*;

use crate::{
    level::Ticks,
    sim::{
        core::{Tick, TickCount, TickSystems},
        report::LeakReport,
        troop::SpawnQueue,
    },
};

/// Larger waves get none, since it would cost more than the battle.
const MOST_EXPLAINED: usize = 3000;

pub(super) fn plugin(app: &mut App) {
    let is_first_tick = |now: Res<TickCount>| now.0 == Ticks(0);
    app.add_systems(Tick, open_leak_report.run_if(is_first_tick).before(TickSystems::Spawn));
}

fn open_leak_report(mut commands: Commands, spawn_queue: Res<SpawnQueue>) {
    if spawn_queue.waiting() <= MOST_EXPLAINED {
        commands.insert_resource(LeakReport::default());
    } else {
        commands.remove_resource::<LeakReport>();
    }
}
