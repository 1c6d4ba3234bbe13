//! Gives each wave a leak report of its own, however it was started.

use bevy::prelude::*;

use crate::{
    level::{Ticks, Wave},
    sim::{
        core::{Battlefield, Tick, TickCount, TickSystems},
        orders::BattleProgress,
        report::LeakReport,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_first_tick = |now: Res<TickCount>| now.0 == Ticks(0);
    app.add_systems(Tick, start_leak_report.run_if(is_first_tick).before(TickSystems::Spawn));
}

/// Starts an empty leak report on a wave's first tick.
fn start_leak_report(
    mut commands: Commands,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
) {
    let wave = battlefield.scenario.waves.get(progress.wave);
    // An endless wave that cannot be lost never ends, so its report would never be read.
    if battlefield.level.lives.is_none() && wave.is_some_and(Wave::is_endless) {
        commands.remove_resource::<LeakReport>();
    } else {
        commands.insert_resource(LeakReport::for_player());
    }
}
