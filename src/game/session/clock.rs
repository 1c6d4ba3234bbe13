//! Runs ticks from `FixedUpdate`. A higher speed runs more ticks, never longer ones.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{orders::take_control, state::BattleOrigin};
use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Menu, Screen, Settings},
        input::Action,
        platform::{FieldActivity, IsDormant},
    },
    level::TICKS_PER_SECOND,
    sim::{
        core::Phase,
        flow::run_tick,
        orders::BattleProgress,
        turret::{Heading, Turret},
    },
};

/// The speeds that the player can choose, as multiples of real time.
pub const SPEEDS: [u8; 5] = [1, 2, 4, 8, 16];
/// The lowest speed that counts as fast-forward. At this speed a cone would cross the same ground
/// more than three times a second.
const FAST_FORWARD_SPEED: u8 = 8;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .insert_resource(TickBudget(Duration::from_millis(30)))
        .init_resource::<Clock>()
        .add_observer(handle_clock_action)
        .add_observer(set_speed)
        .add_observer(|_: On<LevelOpened>, clock: ResMut<Clock>| reset_clock(clock))
        .add_systems(OnEnter(Screen::Workshop), reset_clock)
        .add_systems(OnEnter(Screen::Play), resume_chosen_speed)
        .add_systems(
            FixedUpdate,
            advance_battle
                .run_if(|clock: Res<Clock>| !clock.is_stopped())
                .run_if(in_state(Menu::None)),
        )
        .add_systems(Update, update_clock.in_set(FrameSystems::React));
}

/// Maximum real time to spend on ticks in one frame. Further ticks are dropped, so that a machine
/// that cannot keep up slows the game down instead of freezing.
#[derive(Resource)]
pub struct TickBudget(pub Duration);

/// The battle's speed and pause state, and the timings that animations use.
#[derive(Resource)]
pub struct Clock {
    /// The current speed, as a multiple of real time.
    pub speed: u8,
    /// The speed that the player last chose. Every level is played at this speed, whereas the title
    /// screen and the workshop run at 1.
    chosen_speed: u8,
    /// Whether the player has paused the wave. The clock can also stop for other reasons.
    pub is_paused: bool,
    /// Interpolation factor for drawing, from 0 (the previous tick) to 1 (the latest tick).
    pub interpolation: f32,
    /// Seconds by which sparks and beams age in this frame. They stop when the battle does, and at
    /// high speeds they age slowly enough to be seen.
    pub effect_delta: f32,
    /// Real seconds that this frame took, up to 0.1, whatever the speed or pause state.
    pub real_delta: f32,
    /// Time for looping animations such as pulses and ripples, in seconds. It wraps every hour, and
    /// stands still while the clock is stopped or motion is reduced.
    pub ambient_time: f32,
    /// A running mean of the real time that one tick takes, in seconds.
    pub mean_tick_seconds: f32,
    /// Whether other code, such as a screenshot capture, runs the ticks instead of the clock.
    pub is_manually_stepped: bool,
    /// Whether the battle is running so fast that a sweep or a shot would strobe.
    pub is_fast_forward: bool,
    /// Whether the game is resting, which stops the clock. Copied from the `IsDormant` resource.
    is_resting: bool,
    /// Number of ticks run so far in this frame.
    ticks_this_frame: u32,
    /// Real time spent on ticks so far in this frame.
    tick_time_this_frame: Duration,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: 1,
            chosen_speed: 1,
            is_paused: false,
            interpolation: 1.0,
            effect_delta: 0.0,
            real_delta: 0.0,
            ambient_time: 0.0,
            mean_tick_seconds: 0.0,
            is_manually_stepped: false,
            is_fast_forward: false,
            is_resting: false,
            ticks_this_frame: 0,
            tick_time_this_frame: Duration::ZERO,
        }
    }
}

impl Clock {
    /// Returns where to draw something that moved by `step` to `at` in the latest tick,
    /// interpolated between ticks.
    pub fn interpolate_position(&self, at: Vec2, step: Vec2) -> Vec2 {
        at - step * (1.0 - self.interpolation)
    }

    /// Returns the heading at which to draw a turret, in degrees, interpolated between the last two
    /// ticks.
    pub fn heading(&self, turret: &Turret, heading: &Heading) -> f32 {
        heading.degrees(turret) - heading.turned_degrees * (1.0 - self.interpolation)
    }

    /// Whether the clock runs no ticks, because it is paused, manually stepped or resting.
    fn is_stopped(&self) -> bool {
        self.is_paused || self.is_manually_stepped || self.is_resting
    }
}

/// Returns the clock to normal speed, unpaused, but remembers the player's chosen speed.
fn reset_clock(mut clock: ResMut<Clock>) {
    *clock = Clock { chosen_speed: clock.chosen_speed, ..default() };
}

/// Restores the speed that the player last chose, on entering the Play screen.
fn resume_chosen_speed(mut clock: ResMut<Clock>) {
    clock.speed = clock.chosen_speed;
}

/// Sets how many times faster than real time battles run.
#[derive(Event, Clone)]
pub struct SetSpeed(pub u8);

/// Sets the game speed, and remembers it as the player's choice for later levels.
fn set_speed(speed: On<SetSpeed>, mut clock: ResMut<Clock>) {
    (clock.speed, clock.chosen_speed) = (speed.0, speed.0);
}

/// Handles the actions that toggle the pause and cycle through the speeds.
fn handle_clock_action(action: On<Action>, mut commands: Commands, mut clock: ResMut<Clock>) {
    match *action {
        Action::TogglePause => clock.is_paused ^= true,
        Action::NextSpeed => {
            let faster = SPEEDS.into_iter().find(|&speed| speed > clock.speed);
            commands.trigger(SetSpeed(faster.unwrap_or(1)));
        }
        _ => {}
    }
}

/// Runs one tick, unless this frame's `TickBudget` is used up. It needs the whole world because it
/// runs a schedule.
pub fn advance_battle(world: &mut World) {
    if world.resource::<Clock>().tick_time_this_frame > world.resource::<TickBudget>().0 {
        return;
    }
    let (started_at, ticks_before) =
        (Instant::now(), world.resource::<BattleProgress>().tally.ticks);
    run_tick(world);
    if world.resource::<BattleProgress>().tally.ticks > ticks_before {
        let (mut clock, elapsed) = (world.resource_mut::<Clock>(), started_at.elapsed());
        clock.ticks_this_frame += 1;
        clock.tick_time_this_frame += elapsed;
        clock.mean_tick_seconds = clock.mean_tick_seconds.lerp(elapsed.as_secs_f32(), 0.05);
        // A wave that was resumed part of the way through continues without any order, so a tick
        // also counts as the player taking control.
        if world.resource::<BattleOrigin>().is_own() {
            take_control(world);
        }
    }
}

/// Updates the clock's animation timings for this frame, and applies its speed to virtual time.
fn update_clock(
    mut clock: ResMut<Clock>,
    mut time: ResMut<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
    real: Res<Time<Real>>,
    mut still: ResMut<FieldActivity>,
    phase: Res<Phase>,
    resting: Res<IsDormant>,
    settings: Res<Settings>,
    budget: Res<TickBudget>,
) {
    let is_running = *phase == Phase::Running;
    clock.is_paused &= is_running;
    let reduced_motion = settings.reduced_motion;
    *still = match is_running {
        _ if clock.is_manually_stepped => FieldActivity::Running,
        true if clock.is_paused => FieldActivity::Paused,
        true => FieldActivity::Running,
        false => FieldActivity::BetweenWaves,
    };

    // Virtual time itself never pauses: Bevy would stop clearing its message buffers.
    clock.is_resting = resting.0;
    let is_stopped = clock.is_stopped();
    time.set_relative_speed(clock.speed.into());

    clock.is_fast_forward = is_running && !is_stopped && clock.speed >= FAST_FORWARD_SPEED;

    let delta = real.delta_secs().min(0.1);
    clock.real_delta = delta;
    let battle_delta = clock.ticks_this_frame as f32 / TICKS_PER_SECOND;
    clock.effect_delta = match (is_running, is_stopped) {
        (true, true) => battle_delta,
        (true, false) if clock.is_fast_forward => delta,
        (true, false) => delta * f32::from(clock.speed).sqrt(),
        (false, _) => delta,
    };
    if !is_stopped && !reduced_motion {
        clock.ambient_time = (clock.ambient_time + delta) % 3600.0;
    }
    clock.interpolation = if is_running && !is_stopped && clock.tick_time_this_frame <= budget.0 {
        fixed.overstep_fraction()
    } else {
        1.0
    };
    (clock.ticks_this_frame, clock.tick_time_this_frame) = (0, Duration::ZERO);
}
