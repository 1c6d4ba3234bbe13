//! Output helpers that several commands share.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use super::failure::Failure;
use crate::level::{
    Error,
    text::{Place, Source},
};

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic if the stream is
/// closed.
pub fn print_to_stderr(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Writes `value` as one line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A type of file that a command writes.
#[derive(Clone, Copy)]
pub enum OutputFile {
    Plan,
    Trace,
}

impl OutputFile {
    /// Fails if `path` is an existing file of a different type, so that a mistyped command cannot
    /// overwrite a level or a save. An empty file, a pipe or a device may always be written to.
    pub fn check_replaceable(self, path: &Path) -> Result<(), Failure> {
        let has_contents = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let (name, is_same_type): (_, fn(&Path) -> bool) = match self {
            Self::Plan => ("plan", is_plan),
            Self::Trace => ("trace", is_trace),
        };
        if !has_contents || is_same_type(path) {
            return Ok(());
        }
        let message = format!("{} is not a {name}, and would be overwritten", path.display());
        Err(Failure::Usage(
            Error::new(message).with_help("name another file, or delete that one first"),
        ))
    }
}

/// Returns whether the file at `path` is a plan. Among the game's files, only a plan has a
/// top-level `orders` field.
fn is_plan(path: &Path) -> bool {
    Source::read(path).is_ok_and(|text| text.has(&Place::of("orders")))
}

/// Returns whether the file at `path` starts like a trace written by `simulate --trace`.
fn is_trace(path: &Path) -> bool {
    const START: &[u8] = br#"{"tick":"#;
    let mut start = [0; START.len()];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == START
}
