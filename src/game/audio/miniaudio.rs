//! The sound device on Linux, through miniaudio.

use std::path::Path;

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

/// An open sound device. Dropping it stops the sound.
pub type Playback = Device<f32>;

/// Opens the default device on the first of miniaudio's back ends that works.
#[derive(Default)]
pub struct Backends {
    /// The back end that last opened a device, if any. No other is tried after that, because while
    /// a sound server restarts, the next back end would take the sound card from it.
    last_working: Option<Backend>,
    /// Number of consecutive attempts that have failed to open a device.
    failures: u32,
}

impl Backends {
    /// Opens the default device, which then calls `fill` for stereo samples. Returns `None` if that
    /// fails.
    pub fn play(&mut self, fill: impl Fn(&mut [f32]) + Clone + Send + 'static) -> Option<Playback> {
        self.open(|backend| start(backend, fill.clone()).ok())
    }

    /// Calls `open` with each back end that should be tried now, and returns the first device that
    /// opens.
    fn open<T>(&mut self, open: impl Fn(Backend) -> Option<T>) -> Option<T> {
        let opened = Backend::all_supported_on_this_platform()
            .filter(|&backend| self.should_try(backend))
            .find_map(|backend| Some((backend, open(backend)?)));
        let Some((backend, device)) = opened else {
            self.failures = self.failures.saturating_add(1);
            return None;
        };
        (self.last_working, self.failures) = (Some(backend), 0);
        Some(device)
    }

    /// Whether to try `backend` in this call. Attempts grow ever rarer while they fail, because
    /// miniaudio leaks a connection with each failure.
    fn should_try(&self, backend: Backend) -> bool {
        (self.failures == 0 || self.failures.is_power_of_two())
            && self.last_working.is_none_or(|last_working| last_working == backend)
            && match backend {
                // JACK prints errors when it has no server, and ALSA when there is no sound card.
                Backend::Null | Backend::Jack => false,
                Backend::Alsa => Path::new("/dev/snd").exists(),
                _ => true,
            }
    }
}

/// Opens and starts the default device on `backend`. Each back end gets its own context, because in
/// a shared one miniaudio lets the next back end free what a failed one left behind.
fn start(backend: Backend, fill: impl Fn(&mut [f32]) + Send + 'static) -> MaResult<Playback> {
    let context = ContextBuilder::new().preferred_backends([backend]).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| fill(out))?;
    device.device_start()?;
    Ok(device)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_back_off_exponentially_when_no_device_opens() {
        let should_try = |&failures: &u32| {
            Backends { failures, ..Backends::default() }.should_try(Backend::PulseAudio)
        };
        assert_eq!((0..40).filter(should_try).collect::<Vec<_>>(), [0, 1, 2, 4, 8, 16, 32]);
    }

    #[test]
    fn only_the_back_end_that_has_played_is_tried_again() {
        let mut backends = Backends::default();
        let first = backends.open(Some).unwrap();
        assert_eq!(backends.open(|backend| (backend != first).then_some(backend)), None);
        assert_eq!(backends.open(Some), Some(first));
        assert!(!backends.should_try(Backend::Sndio));
    }
}
