//! Says plainly why the game could not start. Bevy panics when there is no display or no graphics
//! adapter, and offers no way to ask first.

use std::{env::consts::OS, panic};

use super::console;

/// Installs a panic hook that explains a failure to start, and exits. The `crash` module replaces
/// it in the first frame.
pub(super) fn install_startup_panic_hook() {
    panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("no reason was given");
        let location = panic.location().map(ToString::to_string).unwrap_or_default();
        console::report(&startup_error_message(cause, &location, OS));
        std::process::exit(1);
    }));
}

/// Returns the error message for a panic at startup, with advice for the operating system `system`.
/// An unrecognised `cause` is quoted unchanged, with its source location.
fn startup_error_message(cause: &str, location: &str, system: &str) -> String {
    const HEADLESS_NOTE: &str = "\n  = note: `sightline simulate LEVEL` works without a window";

    if cause.contains("Unable to find a GPU") {
        let help = match system {
            "linux" => {
                "install a Vulkan driver; on Debian or Ubuntu: apt install mesa-vulkan-drivers libvulkan1"
            }
            "macos" => "it needs a Mac that supports Metal",
            "windows" => "update the graphics driver; it needs DirectX 12 or Vulkan",
            _ => "install a Vulkan driver",
        };
        format!(
            "error: cannot open a window: there is no graphics adapter\n  = help: {help}{HEADLESS_NOTE}"
        )
    } else if cause.contains("Failed to build event loop") || cause.contains("could not be loaded")
    {
        let help = match system {
            "linux" => {
                "run it on a desktop, or with xvfb-run; on Debian or Ubuntu: apt install xvfb libxkbcommon-x11-0 libxcursor1 libxi6"
            }
            _ => "run it on a desktop",
        };
        // winit wraps what is missing in `Os(OsError { line, file, error })`, with its own path.
        let detail = cause.rsplit_once("error: ").map_or(cause, |(_, detail)| detail);
        let detail = detail.trim_end_matches(" })");
        format!(
            "error: cannot open a window: there is no display, or a library that it needs is missing\n  = help: {help}\n  = note: {detail}{HEADLESS_NOTE}"
        )
    } else {
        format!("error: the game could not start: {cause}\n  = note: raised at {location}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_cause_is_given_as_it_is_and_not_blamed_on_the_display() {
        for cause in [
            "2 pairs of systems with conflicting data access",
            "assertion failed: validate_scale_factor(dpi_factor)",
            "the GPU buffer's adapter is too small",
        ] {
            let report = startup_error_message(cause, "monitor.rs:7:1", "linux");
            assert!(report.contains(cause) && report.contains("monitor.rs:7:1"), "{report}");
            assert!(!report.contains("display") && !report.contains("help"), "{report}");
        }
    }

    #[test]
    fn the_display_error_is_quoted_without_the_winit_wrapper() {
        for missing in ["WaylandError(Connection(NoCompositor))", "Misc(\"DISPLAY is not set.\")"] {
            let cause = format!(
                "Failed to build event loop: Os(OsError {{ line: 89, file: \"mod.rs\", error: {missing} }})"
            );
            let report = startup_error_message(&cause, "", "linux");
            assert!(report.contains(&format!("= note: {missing}\n")), "{report}");
        }
    }

    #[test]
    fn the_advice_fits_the_system() {
        let (no_adapter, no_display) =
            ("Unable to find a GPU! Make sure", "Failed to build event loop: Os(..)");
        for (cause, system, advice) in [
            (no_adapter, "linux", "mesa-vulkan-drivers"),
            (no_adapter, "macos", "Metal"),
            (no_adapter, "windows", "DirectX 12"),
            (no_display, "linux", "xvfb-run"),
            (no_display, "macos", "on a desktop"),
        ] {
            let report = startup_error_message(cause, "", system);
            assert!(report.contains(advice), "{report}");
            assert_eq!(report.contains("apt install"), system == "linux", "{report}");
        }
    }
}
