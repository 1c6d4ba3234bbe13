//! Reports failures to the player, with or without a terminal.
//!
//! On Windows the game is a console program, so that its commands print and a shell waits for them.
//! A double click gives it a console of its own, which it closes. From then on it uses message
//! boxes.

use std::io::{self, Write};

/// Prints `message` to standard error, and shows it in a message box if the console was closed.
/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn report(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
    alert(message);
}

/// Does nothing: only Windows opens a console for the game.
#[cfg(not(windows))]
pub fn close_own_console() {}

/// Does nothing: only Windows needs a message box in place of a terminal.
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

    /// Whether `close_own_console` has closed the console.
    static IS_CLOSED: AtomicBool = AtomicBool::new(false);

    /// Closes the console if no other process uses it, as when the game was started by a double
    /// click.
    pub fn close_own_console() {
        let mut processes = [0; 2];
        // SAFETY: the buffer has room for the two process ids that are requested.
        if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
            // SAFETY: `FreeConsole` takes no arguments, and Rust's standard streams tolerate losing
            // the console.
            IS_CLOSED.store(unsafe { FreeConsole() } != 0, Ordering::Relaxed);
        }
    }

    /// Shows `message` in a message box if the console has been closed.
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
