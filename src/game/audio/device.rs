//! Keeps a sound device open while there is something to play, and finds another if it goes.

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

/// The wait between looks at a device that plays, and between tries for one.
const CHECK: Duration = Duration::from_secs(1);
/// Checks in a row that must find silence before the device is closed, and that must find it
/// asking for no samples before it is taken for dead.
const SILENT_CHECKS: u32 = 4;
const STALLED_CHECKS: u32 = 2;

/// A device that has not closed in this time never will.
const LONGEST_CLOSE: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_thread);
}

/// On a thread of its own, so that a slow or missing device cannot hold up the game. With no
/// device the game is silent, which is not worth a warning.
fn start_thread(speaker: Res<Speaker>) {
    let speaker = speaker.clone();
    thread::Builder::new().name("sound".into()).spawn(move || keep_playing(&speaker)).ok();
}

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

struct Output {
    device: Playback,
    /// Set whenever the device asks for samples. A dead sound server gives no other sign.
    has_asked: Arc<AtomicBool>,
}

#[derive(PartialEq)]
enum Ending {
    Silence,
    Stall,
}

impl Output {
    fn open(backends: &mut Backends, speaker: &Speaker) -> Option<Self> {
        let has_asked = Arc::new(AtomicBool::new(false));
        let (speaker, asked) = (speaker.clone(), has_asked.clone());
        let device = backends.play(move |out| {
            asked.store(true, Ordering::Relaxed);
            speaker.mixer().fill(out);
        })?;
        Some(Self { device, has_asked })
    }

    /// Waits for it to fall silent, or to stall for `patience` checks. That doubles with each
    /// device in a row that stalls, so that a suspended server is not given ever more of them.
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

/// Closes `device` and waits for that, since miniaudio forbids opening one while another closes. The
/// wait is limited, because it blocks for ever on a device whose PulseAudio server has died.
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

    /// It calls its function as it is closed.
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
