//! The one file that knows the audio library, which finds the system's own at run time.

use std::path::Path;

use bevy::prelude::*;
use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::mixer::Speaker;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open_device);
}

/// On a thread of its own, so that a slow or missing device cannot hold up the game. With no
/// device the game is silent, which is not worth a warning.
fn open_device(speaker: Res<Speaker>) {
    let speaker = speaker.clone();
    let try_each = move || {
        for backend in Backend::all_supported_on_this_platform().filter(is_worth_trying) {
            play_through(backend, speaker.clone()).ok();
        }
    };
    std::thread::Builder::new().name("sound".into()).spawn(try_each).ok();
}

/// JACK prints errors when it has no server, and so does ALSA with no sound card.
fn is_worth_trying(backend: &Backend) -> bool {
    match backend {
        Backend::Null | Backend::Jack => false,
        Backend::Alsa => Path::new("/dev/snd").exists(),
        _ => true,
    }
}

/// Returns only if it fails. Each back end has a context to itself: in a shared one, miniaudio
/// lets the next free what a failed one left behind.
fn play_through(backend: Backend, speaker: Speaker) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| speaker.fill(out))?;
    device.device_start()?;
    loop {
        std::thread::park();
    }
}
