//! Writes a crash report beside the save file, and tells the player where it is, both immediately
//! and at the next launch. The save itself is written as the panic unwinds.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    fs, io, panic,
    path::{Path, PathBuf},
    sync::Once,
};

use bevy::prelude::*;

use super::console;
use crate::{
    game::core::{Files, Toast},
    level::{text::Source, writing},
};

/// Name of a marker file. It holds the name of a crash report that no toast has announced yet.
const UNREAD_MARKER_FILE: &str = "crash-unread";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreStartup, (announce_last_crash, install_panic_hook));
}

/// Shows a toast that points to the crash report, if the previous run crashed.
fn announce_last_crash(files: Res<Files>, mut toasts: MessageWriter<Toast>) {
    if let Ok(name) = fs::read_to_string(files.data.join(UNREAD_MARKER_FILE)) {
        let path = Source::display_path(&files.data.join(name));
        toasts.write(Toast::Warning(format!("Sightline crashed last time. Its report is {path}")));
        fs::remove_file(files.data.join(UNREAD_MARKER_FILE)).ok();
    }
}

/// Installs a panic hook that writes a crash report.
fn install_panic_hook(files: Res<Files>) {
    // One panic sets off others as it crosses threads. The first is the cause.
    let (folder, once) = (files.data.clone(), Once::new());
    panic::set_hook(Box::new(move |panic| {
        once.call_once(|| {
            let note =
                save_crash_report(&folder, &format!("{panic}\n\n{}", Backtrace::force_capture()));
            console::report(&format!("error: Sightline has crashed. It {panic}\n  = note: {note}"));
        })
    }));
}

/// Writes a crash report in `folder`. Returns a message that says where it is, or why writing
/// failed.
pub fn save_crash_report(folder: &Path, details: &str) -> String {
    match write_report(folder, details) {
        Ok(path) => format!("a report is in {}", Source::display_path(&path)),
        Err(error) => format!("a report could not be written: {error}"),
    }
}

/// Writes the first unused `crash-N.txt` in `folder`, marks it as unread, and returns its path.
fn write_report(folder: &Path, details: &str) -> io::Result<PathBuf> {
    let report = format!("Sightline {} on {OS} ({ARCH})\n\n{details}", env!("CARGO_PKG_VERSION"));
    let mut names = (1..).map(|number| format!("crash-{number}.txt"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    writing::write_new(&folder.join(&name), report.as_bytes())?;
    fs::write(folder.join(UNREAD_MARKER_FILE), &name).ok();
    Ok(folder.join(name))
}
