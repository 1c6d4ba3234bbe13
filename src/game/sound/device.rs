//! The one file that knows the audio library, which finds the system's own at run time.

use std::path::Path;

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::Speaker;

/// On a thread of its own, so that a slow or missing device cannot hold up the game. With no
/// device the game is silent, which is not worth a warning.
pub(super) fn open(speaker: Speaker) {
    let play = move || -> MaResult<()> {
        // ALSA prints a page of errors on a machine with no sound card.
        let is_worth_trying = |backend: &Backend| {
            *backend != Backend::Null
                && (*backend != Backend::Alsa || Path::new("/dev/snd").exists())
        };
        let context = ContextBuilder::new()
            .preferred_backends(Backend::all_supported_on_this_platform().filter(is_worth_trying))
            .build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr44100)
            .with_callback(move |_, out| speaker.with(|mixer| mixer.fill(out)))?;
        device.device_start()?;
        loop {
            std::thread::park();
        }
    };
    std::thread::Builder::new().name("sound".into()).spawn(play).ok();
}
