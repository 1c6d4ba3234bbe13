//! The performance meter, which shows frame, drawing and tick times. `RUST_LOG=sightline=debug`
//! also logs each reading.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, theme, words},
        input::Action,
        paint::PaintSystems,
        session::Clock,
        ui::{Panels, widgets::*},
    },
    sim::troop::Troop,
};

/// Seconds over which frames are averaged.
const AVERAGING_SECONDS: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PerformanceMeter>()
        .add_observer(toggle_meter)
        .add_systems(Update, update_meter.in_set(PaintSystems::Aids))
        .add_systems(
            Update,
            (
                start_stopwatch.before(PaintSystems::Battle),
                stop_stopwatch.after(PaintSystems::Battle).before(PaintSystems::Aids),
            )
                .in_set(FrameSystems::Draw),
        )
        .add_systems(
            PostUpdate,
            (
                start_stopwatch.before(PaintSystems::Upload),
                stop_stopwatch.after(PaintSystems::Upload),
            ),
        );
}

/// Timings that have been gathered since the last reading, and the text of that reading.
#[derive(Resource, Default)]
struct PerformanceMeter {
    /// Whether the reading is shown on screen.
    is_shown: bool,
    /// Number of frames since the last reading.
    frames: u32,
    /// Real seconds since the last reading.
    seconds: f32,
    /// Time spent building and uploading the draw lists since the last reading.
    drawing_time: Duration,
    /// When the stopwatch for `drawing_time` was started. `None` while it is stopped.
    stopwatch_start: Option<Instant>,
    /// The text of the latest reading.
    reading: String,
}

/// Starts timing a stretch of the frame's drawing work.
fn start_stopwatch(mut meter: ResMut<PerformanceMeter>) {
    meter.stopwatch_start = Some(Instant::now());
}

/// Adds the time since `start_stopwatch` to the meter's drawing time.
fn stop_stopwatch(mut meter: ResMut<PerformanceMeter>) {
    let elapsed = meter.stopwatch_start.take().map(|start| start.elapsed());
    meter.drawing_time += elapsed.unwrap_or_default();
}

/// Shows or hides the performance meter on `Action::ToggleMeter`.
fn toggle_meter(action: On<Action>, mut meter: ResMut<PerformanceMeter>) {
    meter.is_shown ^= *action == Action::ToggleMeter;
}

/// Counts this frame, takes a new reading every `AVERAGING_SECONDS`, and shows the latest one if
/// the meter is on.
fn update_meter(
    mut panels: ResMut<Panels>,
    troops: Query<(), With<Troop>>,
    clock: Res<Clock>,
    time: Res<Time<Real>>,
    mut meter: ResMut<PerformanceMeter>,
) {
    meter.frames += 1;
    meter.seconds += time.delta_secs();
    if meter.seconds >= AVERAGING_SECONDS {
        let (frame_seconds, troop_count) =
            (meter.seconds / meter.frames as f32, words::plural(troops.count() as u64, "troop"));
        let reading = format!(
            "{:.0} frames a second · frame {:.1} ms · drawing {:.2} ms · tick {:.2} ms · {troop_count}",
            frame_seconds.recip(),
            frame_seconds * 1e3,
            meter.drawing_time.as_secs_f32() / meter.frames as f32 * 1e3,
            clock.mean_tick_seconds * 1e3
        );
        debug!("{reading}");
        *meter = PerformanceMeter { is_shown: meter.is_shown, reading, ..default() };
    }
    if meter.is_shown {
        panels.toasts.push(tag(&meter.reading, theme::TEXT));
    }
}
