//! The sound device on all but Linux, through cpal.

use cpal::{
    Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::convert::converted;

pub type Playback = Stream;

/// These systems have one way to play sound, so there is nothing to choose or remember.
#[derive(Default)]
pub struct Backends {}

impl Backends {
    /// The default device, which calls `fill` for stereo samples.
    pub fn play(&mut self, fill: impl Fn(&mut [f32]) + Clone + Send + 'static) -> Option<Playback> {
        let device = cpal::default_host().default_output_device()?;
        // On a Mac, asking for any other rate would fail, or change it for every program.
        let config = device.default_output_config().ok()?.config();
        let mut fill = converted(fill, config.sample_rate, config.channels.into());
        // A device that fails stops asking for samples, which is what is watched.
        let stream =
            device.build_output_stream(config, move |out, _| fill(out), drop, None).ok()?;
        stream.play().ok().map(|()| stream)
    }
}
