//! Writing that several commands share.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::failure::Failure;
use crate::level::Error;

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A slip of the shell must not cost someone their level.
pub fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Failure> {
    let real = fs::canonicalize(output).ok();
    match inputs.into_iter().any(|input| real.is_some() && fs::canonicalize(input).ok() == real) {
        true => Err(Failure::Usage(Error::new(format!(
            "{} is one of this command's inputs, and would be overwritten",
            output.display()
        )))),
        false => Ok(()),
    }
}
