//! The sound device on all but Windows, through miniaudio: which of the system's ways to play are
//! worth trying, and when.

use std::{
    env,
    path::{Path, PathBuf},
    time::SystemTime,
};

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

pub type Playback = Device<f32>;

const SOUND_CARDS: &str = "/dev/snd";

#[derive(Default)]
pub struct Backends {
    /// The one that has played. No other is tried after it: while a sound server restarts, the
    /// next would take the card from under it.
    proven: Option<Backend>,
    /// Rounds that have failed since one played, or since `changed` last did.
    failures: u32,
    /// When the sound server's socket and the folder of cards were last made or altered.
    changed: [Option<SystemTime>; 2],
}

impl Backends {
    /// The default device, which calls `fill` for stereo samples.
    pub fn play(&mut self, fill: impl Fn(&mut [f32]) + Clone + Send + 'static) -> Option<Playback> {
        self.open(|backend| start(backend, fill.clone()).ok())
    }

    /// Tries each that is due, and gives the first that opens.
    fn open<T>(&mut self, open: impl Fn(Backend) -> Option<T>) -> Option<T> {
        let changed = [server_socket(), Some(SOUND_CARDS.into())]
            .map(|path| path?.metadata().ok()?.modified().ok());
        if std::mem::replace(&mut self.changed, changed) != changed {
            self.failures = 0;
        }
        let opened = Backend::all_supported_on_this_platform()
            .filter(|&backend| self.is_due(backend))
            .find_map(|backend| Some((backend, open(backend)?)));
        let Some((backend, device)) = opened else {
            self.failures = self.failures.saturating_add(1);
            return None;
        };
        (self.proven, self.failures) = (Some(backend), 0);
        Some(device)
    }

    fn is_due(&self, backend: Backend) -> bool {
        self.proven.is_none_or(|proven| proven == backend)
            && match backend {
                // JACK prints errors when it has no server, and ALSA whenever it fails.
                Backend::Null | Backend::Jack => false,
                Backend::Alsa => self.failures <= 1 && Path::new(SOUND_CARDS).exists(),
                // miniaudio leaks a connection with each failure, so these grow ever rarer.
                Backend::PulseAudio => self.failures == 0 || self.failures.is_power_of_two(),
                _ => true,
            }
    }
}

/// Each back end has a context to itself: in a shared one, miniaudio lets the next free what a failed
/// one left behind.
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

/// Where PulseAudio, or PipeWire in its place, listens.
fn server_socket() -> Option<PathBuf> {
    match env::var("PULSE_SERVER") {
        Ok(server) => Some(server.trim_start_matches("unix:").into()),
        Err(_) => Some(Path::new(&env::var_os("XDG_RUNTIME_DIR")?).join("pulse/native")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_server_is_asked_for_ever_more_rarely() {
        let is_due = |&failures: &u32| {
            Backends { failures, ..Backends::default() }.is_due(Backend::PulseAudio)
        };
        assert_eq!((0..40).filter(is_due).collect::<Vec<_>>(), [0, 1, 2, 4, 8, 16, 32]);
    }

    #[test]
    fn only_the_back_end_that_has_played_is_tried_again() {
        let mut backends = Backends::default();
        let first = backends.open(Some).unwrap();
        assert_eq!(backends.open(|backend| (backend != first).then_some(backend)), None);
        assert_eq!(backends.open(Some), Some(first));
        assert!(!backends.is_due(Backend::Sndio));
    }
}
