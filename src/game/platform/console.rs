//! Telling the player of a failure, with or without a terminal.
//!
//! On Windows the game is a console program, so that its commands print and a shell waits for them.
//! A double click gives it a console of its own, which it closes. From then on it uses message boxes.

use std::io::{self, Write};

/// Unlike `eprintln!`, it does not panic if standard error is closed.
pub fn report(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
    alert(message);
}

#[cfg(not(windows))]
pub fn close_own_console() {}

/// Shows `message` if there is no terminal to have read it in.
#[cfg(not(windows))]
pub fn alert(_: &str) {}

#[cfg(windows)]
pub use self::windows::{alert, close_own_console};

#[cfg(windows)]
mod windows {
    use std::sync::atomic::{AtomicBool, Ordering};

    use windows_sys::{
        Win32::{
            System::Console::{FreeConsole, GetConsoleProcessList},
            UI::WindowsAndMessaging::{MB_ICONERROR, MB_OK, MessageBoxW},
        },
        w,
    };

    static IS_CLOSED: AtomicBool = AtomicBool::new(false);

    pub fn close_own_console() {
        let mut processes = [0; 2];
        // SAFETY: the list has room for as many as it is said to.
        if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
            // SAFETY: it takes nothing, and Rust's standard streams bear the loss of a console.
            IS_CLOSED.store(unsafe { FreeConsole() } != 0, Ordering::Relaxed);
        }
    }

    pub fn alert(message: &str) {
        if IS_CLOSED.load(Ordering::Relaxed) {
            let text = Vec::from_iter(message.encode_utf16().chain([0]));
            // SAFETY: both strings end in a zero, and outlive the call.
            unsafe {
                MessageBoxW(
                    std::ptr::null_mut(),
                    text.as_ptr(),
                    w!("Sightline"),
                    MB_OK | MB_ICONERROR,
                )
            };
        }
    }
}
