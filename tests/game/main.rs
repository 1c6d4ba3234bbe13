//! End-to-end tests of the command line, the file formats, the campaign and the window.
//!
//! They are all in one binary, because each extra binary would have to link Bevy again. The window
//! tests need Xvfb and xdotool, so they are ignored by default. To run them, use `cargo test --test
//! game -- --ignored --test-threads 1`.

mod campaign;
mod commands;
mod damage;
mod docs;
mod downloads;
mod layers;
mod misplaced;
mod mistakes;
mod nights;
mod overwriting;
mod packs;
mod releases;
mod saved_files;
mod unclosed;
mod units_layering;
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

/// Returns the absolute path of a file in this repository.
fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read_shipped(path: &str) -> String {
    fs::read_to_string(shipped(path)).unwrap()
}

/// Returns a JSON value as a number. It panics if the key was missing, whereas a comparison with
/// the `Value` itself might pass by accident.
#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// A temporary working folder in which to run `sightline`, as if it were an installed copy.
struct Home(TempDir);

/// The exit status, standard output and standard error of a finished command.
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

    /// Writes a file in this folder, creating any missing parent folders.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Builds a `sightline` command that runs in this folder, keeps its data in `data`, and has no
    /// display.
    fn command(&self, arguments: &[&str]) -> Command {
        self.command_through(&[], arguments)
    }

    /// Builds the same command as [`Self::command`], but runs it through `launcher`, which is a
    /// program such as `env` followed by its own arguments.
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

    /// Runs `sightline` with `arguments`, and waits for it to finish.
    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs `sightline` with `arguments` and `--json`, asserts that it succeeds with nothing on
    /// standard error, and parses its output.
    fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[arguments, &["--json"]].concat());
        assert_eq!((run.status, run.err.as_str()), (0, ""));
        serde_json::from_str(&run.out).unwrap()
    }
}

impl Run {
    /// Runs `command` to completion, and captures its output.
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// Asserts that the command exited with `status` without panicking, and that its standard error
    /// contains `expected`.
    #[track_caller]
    fn fails(&self, status: i32, expected: &str) {
        assert!(
            self.status == status && self.err.contains(expected) && !self.err.contains("panicked"),
            "exit {}: {}",
            self.status,
            self.err
        );
    }
}
