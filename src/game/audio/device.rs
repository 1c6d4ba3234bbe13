//! Keeps a sound device open while there is something to play, and opens another if it stops
//! working.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread::{self, sleep},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    backend::{Backends, Playback},
    mixer_handle::MixerHandle,
};

/// Time between checks on a playing device, and between attempts to open one.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// The device is closed after this many consecutive checks find the mixer silent.
const MAX_SILENT_CHECKS: u32 = 4;
/// The device is assumed dead after this many consecutive checks find that it has requested no
/// samples. The limit doubles after each stall.
const INITIAL_STALL_LIMIT: u32 = 2;

/// Maximum time to wait for a device to close. One that takes longer is assumed to have hung.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_thread);
}

/// Starts the thread that manages the sound device, so that a slow or missing device cannot hold up
/// the game. With no device the game is silent, which is not worth a warning.
fn start_thread(handle: Res<MixerHandle>) {
    let handle = handle.clone();
    thread::Builder::new().name("sound".into()).spawn(move || run_audio_thread(&handle)).ok();
}

/// The audio thread's endless loop: waits for something to play, opens a device, and closes it when
/// the sound ends or the device stalls.
fn run_audio_thread(handle: &MixerHandle) {
    let (mut backends, mut stall_limit) = (Backends::default(), INITIAL_STALL_LIMIT);
    loop {
        handle.wait_for_sound();
        if let Some(output) = Output::open(&mut backends, handle) {
            let reason = output.wait_until_done(handle, &mut stall_limit);
            close(output.device, CLOSE_TIMEOUT);
            if reason == CloseReason::Silence {
                continue;
            }
        } else {
            sleep(CHECK_INTERVAL);
        }
        handle.mixer().clear();
    }
}

/// An open sound device, with a flag that shows whether it is still working.
struct Output {
    device: Playback,
    /// Set whenever the device asks for samples. A dead sound server gives no other sign.
    has_requested_samples: Arc<AtomicBool>,
}

/// Why a sound device should be closed.
#[derive(PartialEq)]
enum CloseReason {
    /// There is nothing left to play.
    Silence,
    /// The device has stopped requesting samples.
    Stall,
}

impl Output {
    /// Opens the default device and feeds it from the mixer. Returns `None` if no device opens.
    fn open(backends: &mut Backends, handle: &MixerHandle) -> Option<Self> {
        let has_requested_samples = Arc::new(AtomicBool::new(false));
        let (handle, has_requested) = (handle.clone(), has_requested_samples.clone());
        let device = backends.play(move |out| {
            has_requested.store(true, Ordering::Relaxed);
            handle.mixer().fill(out);
        })?;
        Some(Self { device, has_requested_samples })
    }

    /// Blocks until the mixer falls silent, or the device stalls for `stall_limit` checks. The
    /// limit doubles with each consecutive device that stalls, so that a suspended sound server is
    /// not sent more and more connections.
    fn wait_until_done(&self, handle: &MixerHandle, stall_limit: &mut u32) -> CloseReason {
        let (mut active_checks, mut silent_checks, mut stalled_checks) = (0_u32, 0, 0);
        while stalled_checks < *stall_limit {
            sleep(CHECK_INTERVAL);
            if self.has_requested_samples.swap(false, Ordering::Relaxed) {
                (active_checks, stalled_checks) = (active_checks.saturating_add(1), 0);
            } else {
                stalled_checks += 1;
            }
            // Even a suspended device fills its buffer once.
            if active_checks > 1 {
                *stall_limit = INITIAL_STALL_LIMIT;
            }
            silent_checks = if handle.mixer().is_silent() { silent_checks + 1 } else { 0 };
            if silent_checks == MAX_SILENT_CHECKS {
                return CloseReason::Silence;
            }
        }
        *stall_limit *= 2;
        CloseReason::Stall
    }
}

/// Closes `device` and waits for it to finish, because miniaudio forbids opening one device while
/// another closes. The wait ends after `timeout`, because closing blocks for ever if the PulseAudio
/// server has died.
fn close(device: impl Send + 'static, timeout: Duration) {
    let (sender, receiver) = mpsc::channel();
    let close_device = move || {
        drop(device);
        sender.send(()).ok()
    };
    thread::Builder::new().name("sound closing".into()).spawn(close_device).ok();
    receiver.recv_timeout(timeout).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fake device that calls its function when it is dropped.
    struct FakeDevice<OnClose: FnMut()>(OnClose);

    impl<OnClose: FnMut()> Drop for FakeDevice<OnClose> {
        fn drop(&mut self) {
            self.0()
        }
    }

    #[test]
    fn closing_waits_for_a_slow_device_but_not_for_one_that_hangs() {
        let (sender, receiver) = mpsc::channel();
        close(
            FakeDevice(move || {
                sleep(Duration::from_millis(50));
                sender.send(()).unwrap()
            }),
            Duration::MAX,
        );
        assert_eq!(receiver.try_recv(), Ok(()));

        let (_server, reply) = mpsc::channel::<()>();
        close(FakeDevice(move || _ = reply.recv()), Duration::from_millis(1));
    }
}
