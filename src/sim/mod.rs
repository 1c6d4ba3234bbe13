//! The rules: Bevy systems over small components, one mechanism a file, in one schedule.
//!
//! Orders go in through [`give`], and messages come out. The same level, seed and orders give the
//! same battle anywhere, so nothing here may depend on query order, `Entity` values or the clock
//! on the wall: ties are broken by our own ids.

mod checksum;
pub(crate) mod coast;
pub(crate) mod course;
mod cover;
pub(crate) mod crowd;
pub(crate) mod dazzle;
pub(crate) mod drone;
pub(crate) mod fire;
pub(crate) mod gait;
pub(crate) mod history;
mod hunt;
pub(crate) mod inquest;
pub(crate) mod movement;
pub(crate) mod order;
mod river;
pub(crate) mod roster;
pub(crate) mod script;
pub(crate) mod shot;
mod spawn;
pub(crate) mod standing;
pub(crate) mod stride;
pub(crate) mod target;
pub(crate) mod troop;
pub(crate) mod turn;
pub(crate) mod turret;
pub(crate) mod wave;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub(crate) use self::{
    checksum::checksum,
    cover::Covers,
    order::{Order, give},
    standing::Standing,
    wave::{Now, Phase, Stage},
};

/// One sixtieth of a game second.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tick;

/// The steps of a tick, in order. Orders are obeyed before the first.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Spawn,
    Steer,

    Move,
    See,
    Turn,
    Fire,
    /// For those who only watch: the tick's dead and leaked are still on the field.
    Record,
    Remove,
    Judge,
}

pub(crate) fn plugin(app: &mut App) {
    use Step::*;

    let mut tick = ordered(Tick);
    tick.configure_sets((Spawn, Steer, Move, See, Turn, Fire, Record, Remove, Judge).chain())
        .add_systems((
            (wave::count_tick, spawn::spawn).chain().in_set(Spawn),
            (coast::coast, gait::fly, gait::dodge::dodge, gait::wander::wander, gait::sneak::sneak)
                .chain()
                .in_set(Steer),
            (stride::stride, movement::fly, gait::wander::wrap, drone::fly).chain().in_set(Move),
            (
                crowd::index,
                cover::gather,
                dazzle::dazzle,
                target::choose,
                target::notice,
                hunt::assign,
            )
                .chain()
                .in_set(See),
            turn::turn.in_set(Turn),
            (fire::fire, shot::fly, drone::fire).chain().in_set(Fire),
            inquest::observe.run_if(resource_exists::<inquest::Inquest>).in_set(Record),
            troop::remove.in_set(Remove),
            wave::judge.in_set(Judge),
        ));
    // What `stride::stride` runs. Marchers steer here, since most of them are coasting.
    let mut stride = ordered(stride::Stride);
    stride.add_systems(
        (
            stride::locate_next,
            gait::march::march,
            river::wade,
            course::reach_gates,
            movement::walk,
            coast::look_ahead,
        )
            .chain(),
    );
    app.add_schedule(tick)
        .add_schedule(stride)
        .init_resource::<stride::Batch>()
        .init_resource::<crowd::Crowd>()
        .init_resource::<Covers>()
        .init_resource::<troop::Fallen>()
        .init_resource::<course::Arrivals>()
        .init_resource::<target::Sightings>()
        .init_resource::<coast::Awake>()
        .add_message::<dazzle::Dazzled>()
        .add_message::<fire::Fired>()
        .add_message::<fire::Hit>()
        .add_message::<troop::Removed>()
        .add_message::<wave::Turned>();
}

/// A schedule on one thread, in which two systems that could run in either order are an error.
fn ordered(label: impl ScheduleLabel) -> Schedule {
    let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(settings);
    schedule
}

/// Obeys the orders of a plan that are due, then runs one tick if a wave is on.
pub(crate) fn advance(world: &mut World) {
    script::follow(world);
    if *world.resource::<Phase>() == Phase::Running {
        world.run_schedule(Tick);
    }
}

/// Drops the messages so far, for those who run ticks with no app to do it.
pub(crate) fn forget_messages(world: &mut World) {
    world.resource_mut::<Messages<dazzle::Dazzled>>().clear();
    world.resource_mut::<Messages<fire::Fired>>().clear();
    world.resource_mut::<Messages<fire::Hit>>().clear();
    world.resource_mut::<Messages<troop::Removed>>().clear();
    world.resource_mut::<Messages<wave::Turned>>().clear();
}
