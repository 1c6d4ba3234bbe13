//! Writing that several commands share.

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

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A sort of file that a command writes.
#[derive(Clone, Copy)]
pub enum Output {
    Plan,
    Trace,
}

impl Output {
    /// Fails if `path` holds anything else, so that a mistyped command cannot cost someone a level or
    /// their save. An empty file, a pipe or a device holds nothing to lose.
    pub fn check_replaceable(self, path: &Path) -> Result<(), Failure> {
        let has_contents = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let (name, is_alike): (_, fn(&Path) -> bool) = match self {
            Self::Plan => ("plan", is_plan),
            Self::Trace => ("trace", is_trace),
        };
        if !has_contents || is_alike(path) {
            return Ok(());
        }
        let message = format!("{} is not a {name}, and would be overwritten", path.display());
        Err(Failure::Usage(
            Error::new(message).with_help("name another file, or delete that one first"),
        ))
    }
}

/// Of the game's files, only a plan has `orders` at its top.
fn is_plan(path: &Path) -> bool {
    Source::read(path).is_ok_and(|text| text.has(&Place::of("orders")))
}

fn is_trace(path: &Path) -> bool {
    const START: &[u8] = br#"{"tick":"#;
    let mut start = [0; START.len()];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == START
}
