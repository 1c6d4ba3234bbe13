//! Runs ticks from `FixedUpdate`. A higher speed runs more ticks, never longer ones.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Frame, save::Save, screenshot::Exposure, window::Resting};
use crate::{
    level::TICKS_PER_SECOND,
    sim::{self, Phase, Standing},
};

pub const SPEEDS: [u8; 5] = [1, 2, 4, 8, 16];
/// Once a frame's ticks have taken this long, the rest are dropped: a machine that cannot keep up
/// slows the game down, and does not freeze.
const TICK_BUDGET: Duration = Duration::from_millis(30);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<Clock>()
        .add_systems(
            FixedUpdate,
            tick.run_if(|clock: Res<Clock>| !clock.is_paused && !clock.is_held)
                .run_if(not(resource_exists::<Exposure>)),
        )
        .add_systems(Update, keep_time.in_set(Frame::Follow).after(super::window::pace_frames));
}

#[derive(Resource)]
pub struct Clock {
    pub speed: u8,
    pub is_paused: bool,
    /// How far the picture is from the tick before to the latest, from 0 to 1.
    pub blend: f32,
    /// Seconds that sparks and beams age in this frame. They stop with the battle, but at high
    /// speeds they last long enough to be seen.
    pub effect_delta: f32,
    /// Seconds for pulses and ripples. It stands still under reduced motion.
    pub ambient: f32,
    /// A running mean of one tick's seconds.
    pub tick_seconds: f32,
    /// While the window is [`Resting`], or for a screenshot, which runs its own ticks.
    is_held: bool,
    /// In this frame.
    ticks: u32,
    spent: Duration,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            speed: 1,
            is_paused: false,
            blend: 1.0,
            effect_delta: 0.0,
            ambient: 0.0,
            tick_seconds: 0.0,
            is_held: false,
            ticks: 0,
            spent: Duration::ZERO,
        }
    }
}

impl Clock {
    /// Where to draw something that is at `at` after a last `step`.
    pub fn place(&self, at: Vec2, step: Vec2) -> Vec2 {
        at - step * (1.0 - self.blend)
    }

    pub fn next_speed(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(1);
    }
}

pub(super) fn tick(world: &mut World) {
    if world.resource::<Clock>().spent > TICK_BUDGET {
        return;
    }
    let (began, before) = (Instant::now(), world.resource::<Standing>().tally.ticks);
    sim::advance(world);
    if world.resource::<Standing>().tally.ticks > before {
        let (mut clock, took) = (world.resource_mut::<Clock>(), began.elapsed());
        clock.ticks += 1;
        clock.spent += took;
        clock.tick_seconds = clock.tick_seconds.lerp(took.as_secs_f32(), 0.05);
    }
}

pub(super) fn keep_time(
    (mut clock, mut time): (ResMut<Clock>, ResMut<Time<Virtual>>),
    (fixed, real, exposure): (Res<Time<Fixed>>, Res<Time<Real>>, Option<Res<Exposure>>),
    (phase, resting, save): (Res<Phase>, Res<Resting>, Res<Save>),
) {
    let is_running = *phase == Phase::Running;
    clock.is_paused &= is_running;
    let is_calm = save.settings.reduced_motion;

    // Virtual time itself never pauses: Bevy would stop clearing its message buffers.
    clock.is_held = exposure.is_some() || resting.0;
    let is_held = clock.is_paused || clock.is_held;
    time.set_relative_speed(clock.speed.into());

    let delta = real.delta_secs().min(0.1);
    let battle_delta = clock.ticks as f32 / TICKS_PER_SECOND;
    clock.effect_delta = match (is_running, is_held) {
        (true, true) => battle_delta,
        (true, false) => delta * f32::from(clock.speed).sqrt(),
        (false, _) => delta,
    };
    if !is_held && !is_calm {
        clock.ambient = (clock.ambient + delta) % 3600.0;
    }
    clock.blend = if is_running && !is_held && clock.spent <= TICK_BUDGET {
        fixed.overstep_fraction()
    } else {
        1.0
    };
    (clock.ticks, clock.spent) = (0, Duration::ZERO);
}
