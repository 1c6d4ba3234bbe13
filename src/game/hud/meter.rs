//! F3: frame and tick times. `RUST_LOG=sightline=debug` also prints each reading.

use bevy::prelude::*;

use crate::{
    game::{
        Frame,
        clock::Clock,
        input::Key,
        theme,
        ui::{Ui, widgets::tag},
        words,
    },
    sim::troop::Troop,
};

/// Seconds over which frames are averaged.
const WINDOW: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, describe.in_set(Frame::Draw));
}

#[derive(Default)]
struct Meter {
    is_on: bool,
    frames: u32,
    seconds: f32,
    reading: String,
}

fn describe(
    mut ui: ResMut<Ui>,
    mut keys: MessageReader<Key>,
    troops: Query<(), With<Troop>>,
    (clock, time): (Res<Clock>, Res<Time<Real>>),
    mut meter: Local<Meter>,
) {
    meter.is_on ^= keys.read().filter(|&&key| key == Key::Function(3)).count() % 2 == 1;
    meter.frames += 1;
    meter.seconds += time.delta_secs();
    if meter.seconds >= WINDOW {
        let (frame, troops) =
            (meter.seconds / meter.frames as f32, words::several(troops.count() as u64, "troop"));
        let reading = format!(
            "{:.0} frames a second · frame {:.1} ms · tick {:.2} ms · {troops}",
            frame.recip(),
            frame * 1e3,
            clock.tick_seconds * 1e3
        );
        debug!("{reading}");
        *meter = Meter { is_on: meter.is_on, reading, ..default() };
    }
    if meter.is_on {
        ui.notices.push(tag(&meter.reading, theme::TEXT));
    }
}
