//! The sound device on Windows, through cpal.

use cpal::{
    BufferSize, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::synth::RATE;

pub type Playback = Stream;

/// Windows has one way to play sound, so there is nothing to choose or remember.
#[derive(Default)]
pub struct Backends {}

impl Backends {
    /// The default device, which calls `fill` for stereo samples. Windows converts their rate.
    pub fn play(&mut self, fill: impl Fn(&mut [f32]) + Clone + Send + 'static) -> Option<Playback> {
        let config = StreamConfig {
            channels: 2,
            sample_rate: RATE as u32,
            buffer_size: BufferSize::Default,
        };
        let device = cpal::default_host().default_output_device()?;
        // A device that fails stops asking for samples, which is what is watched.
        let stream =
            device.build_output_stream(config, move |out, _| fill(out), drop, None).ok()?;
        stream.play().ok().map(|()| stream)
    }
}
