//! The schedule that the rules run in. `sim/mod.rs` fills it.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// One sixtieth of a game second.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The steps of a tick, in order. Orders are obeyed before the first.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    Spawn,
    /// Each gait sets its troops' `Intent` afresh.
    Steer,
    /// Intent is slowed, becomes `Velocity`, slides along walls, and is added to `Position`.
    Move,
    See,
    Turn,
    /// Weapons queue their hits.
    Fire,
    Damage,
    /// For those who only watch: the tick's dead and leaked are still on the field.
    Record,
    CleanUp,
}

/// Two systems that could run in either order are an error, so that a battle always plays the same.
/// It has one thread, since its systems form a chain and the solver runs a battle on every core.
pub(super) fn tick_schedule() -> Schedule {
    use TickSystems::*;

    let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    let mut schedule = Schedule::new(Tick);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(settings)
        .configure_sets((Spawn, Steer, Move, See, Turn, Fire, Damage, Record, CleanUp).chain());
    schedule
}
