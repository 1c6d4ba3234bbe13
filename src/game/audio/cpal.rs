//! Audio output on every platform except Linux, through cpal.

use cpal::{
    Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::convert::convert_output;

/// An open audio stream. Dropping it stops the sound.
pub type Playback = Stream;

/// Opens audio output. These platforms have only one back end, so there is no state to keep.
#[derive(Default)]
pub struct Backends {}

impl Backends {
    /// Opens the default device, which then calls `fill` for stereo samples. Returns `None` if that
    /// fails.
    pub fn play(&mut self, fill: impl Fn(&mut [f32]) + Clone + Send + 'static) -> Option<Playback> {
        let device = cpal::default_host().default_output_device()?;
        // Use the device's own sample rate. On a Mac, asking for another would fail, or change it
        // for every program.
        let config = device.default_output_config().ok()?.config();
        let mut fill = convert_output(fill, config.sample_rate, config.channels.into());
        // Errors are ignored: a device that fails stops asking for samples, which `device.rs`
        // detects.
        let stream =
            device.build_output_stream(config, move |out, _| fill(out), drop, None).ok()?;
        stream.play().ok().map(|()| stream)
    }
}
