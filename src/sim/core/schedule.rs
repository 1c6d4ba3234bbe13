//! The schedule that the rules run in. `sim/mod.rs` fills it.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// The schedule that advances the simulation by one tick, which is a sixtieth of a game second.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The stages of a tick, in order. The player's orders are applied before the first stage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    /// The tick counter advances, and troops that are due enter the field.
    Spawn,
    /// Each gait overwrites its troops' `Intent`.
    Steer,
    /// `Intent` is slowed, becomes `Velocity`, slides along walls, and is added to `Position`.
    Move,
    /// Turrets, flares and dazzlers work out what they see, and targets are chosen.
    See,
    /// Turrets pan, or turn toward their targets, or are steered by the player.
    Turn,
    /// Weapons queue their hits.
    Fire,
    /// Queued hits are applied, then troops heal and summon.
    Damage,
    /// For read-only observers. The troops that died or leaked in this tick are still on the field.
    Record,
    /// Dead and leaked troops are removed, and the wave ends if it is over.
    CleanUp,
}

/// Creates the empty `Tick` schedule. An ambiguous order between two systems is an error, so that a
/// battle is deterministic. The schedule is single-threaded, because its systems form a chain and
/// the solver runs a battle on every core.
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
