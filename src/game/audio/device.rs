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
    speaker::Speaker,
};

/// Time between checks on a playing device, and between attempts to open one.
const CHECK: Duration = Duration::from_secs(1);
/// The device is closed after this many consecutive checks find the mixer silent.
const SILENT_CHECKS: u32 = 4;
/// The device is assumed dead after this many consecutive checks find that it has requested no
/// samples. The limit doubles after each stall.
const STALLED_CHECKS: u32 = 2;

/// Maximum time to wait for a device to close. One that takes longer is assumed to have hung.
const LONGEST_CLOSE: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_thread);
}

/// Starts the thread that manages the sound device, so that a slow or missing device cannot hold up
/// the game. With no device the game is silent, which is not worth a warning.
fn start_thread(speaker: Res<Speaker>) {
    let speaker = speaker.clone();
    thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&speaker)).ok();
}

/// The audio thread's endless loop: waits for something to play, opens a device, and closes it when
/// the sound ends or the device stalls.
fn keep_playing(speaker: &Speaker) {
    let (mut backends, mut patience) = (Backends::default(), STALLED_CHECKS);
    loop {
        speaker.wait_for_sound();
        if let Some(output) = Output::open(&mut backends, speaker) {
            let ending = output.watch(speaker, &mut patience);
            close(output.device, LONGEST_CLOSE);
            if ending == Ending::Silence {
                continue;
            }
        } else {
            sleep(CHECK);
        }
        speaker.mixer().clear();
    }
}

/// An open sound device, with a flag that shows whether it is still working.
struct Output {
    device: Playback,
    /// Set whenever the device asks for samples. A dead sound server gives no other sign.
    has_asked: Arc<AtomicBool>,
}

/// Why a sound device should be closed.
#[derive(PartialEq)]
enum Ending {
    /// There is nothing left to play.
    Silence,
    /// The device has stopped requesting samples.
    Stall,
}

impl Output {
    /// Opens the default device and feeds it from the mixer. Returns `None` if no device opens.
    fn open(backends: &mut Backends, speaker: &Speaker) -> Option<Self> {
        let has_asked = Arc::new(AtomicBool::new(false));
        let (speaker, asked) = (speaker.clone(), has_asked.clone());
        let device = backends.play(move |out| {
            asked.store(true, Ordering::Relaxed);
            speaker.mixer().fill(out);
        })?;
        Some(Self { device, has_asked })
    }

    /// Blocks until the mixer falls silent, or the device stalls for `stall_limit` checks. The
    /// limit doubles with each consecutive device that stalls, so that a suspended sound server is
    /// not sent more and more connections.
    fn watch(&self, speaker: &Speaker, patience: &mut u32) -> Ending {
        let (mut played, mut silent, mut stalled) = (0_u32, 0, 0);
        while stalled < *patience {
            sleep(CHECK);
            if self.has_asked.swap(false, Ordering::Relaxed) {
                (played, stalled) = (played.saturating_add(1), 0);
            } else {
                stalled += 1;
            }
            // Even a suspended device fills its buffer once.
            if played > 1 {
                *patience = STALLED_CHECKS;
            }
            silent = if speaker.mixer().is_silent() { silent + 1 } else { 0 };
            if silent == SILENT_CHECKS {
                return Ending::Silence;
            }
        }
        *patience *= 2;
        Ending::Stall
    }
}

/// Closes `device` and waits for it to finish, because miniaudio forbids opening one device while
/// another closes. The wait ends after `timeout`, because closing blocks for ever if the PulseAudio
/// server has died.
fn close(device: impl Send + 'static, patience: Duration) {
    let (closed, has_closed) = mpsc::channel();
    let closing = move || {
        drop(device);
        closed.send(()).ok()
    };
    thread::Builder::new().name("sound closing".into()).spawn(closing).ok();
    has_closed.recv_timeout(patience).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fake device that calls its function when it is dropped.
    struct Device<OnClose: FnMut()>(OnClose);

    impl<OnClose: FnMut()> Drop for Device<OnClose> {
        fn drop(&mut self) {
            self.0()
        }
    }

    #[test]
    fn closing_waits_for_a_slow_device_but_not_for_one_that_hangs() {
        let (closed, has_closed) = mpsc::channel();
        close(
            Device(move || {
                sleep(Duration::from_millis(50));
                closed.send(()).unwrap()
            }),
            Duration::MAX,
        );
        assert_eq!(has_closed.try_recv(), Ok(()));

        let (_server, reply) = mpsc::channel::<()>();
        close(Device(move || _ = reply.recv()), Duration::from_millis(1));
    }
}
