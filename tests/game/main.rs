//! The game as its users meet it: the command, the files, the campaign and the window.
//!
//! These are one binary, since each would link Bevy again. The window tests need Xvfb and xdotool,
//! so they are ignored unless asked for: `cargo test --test game -- --ignored --test-threads 1`.

mod campaign;
mod commands;
mod damage;
mod docs;
mod downloads;
mod layers;
mod misplaced;
mod mistakes;
mod nights;
mod overlay;
mod overwriting;
mod packs;
mod releases;
mod saved_files;
mod unclosed;
mod warnings;
mod wave_table;
#[cfg(all(feature = "window", target_os = "linux", debug_assertions))]
mod window;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

/// A file of this repository.
fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read_shipped(path: &str) -> String {
    fs::read_to_string(shipped(path)).unwrap()
}

/// Fails on a missing key, where a comparison with the `Value` itself might pass.
#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// An empty folder from which the command is run as an installed copy would be.
struct Home(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        self.command_through(&[], arguments)
    }

    /// With a `launcher`, such as `env`, and its own arguments in front.
    fn command_through(&self, launcher: &[&str], arguments: &[&str]) -> Command {
        let words = [launcher, &[env!("CARGO_BIN_EXE_sightline")], arguments].concat();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(self.0.path())
            .env("SIGHTLINE_DATA_DIR", self.path("data"));
        for variable in ["CARGO_MANIFEST_DIR", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[arguments, &["--json"]].concat());
        assert_eq!((run.status, run.err.as_str()), (0, ""));
        serde_json::from_str(&run.out).unwrap()
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn fails(&self, status: i32, words: &str) {
        assert!(
            self.status == status && self.err.contains(words) && !self.err.contains("panicked"),
            "exit {}: {}",
            self.status,
            self.err
        );
    }
}
