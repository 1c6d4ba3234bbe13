//! The error type of the commands.

use std::{io, path::Path};

use crate::level::Error;

/// The reason why a command failed, which determines the exit status.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The command could not do its job, for example because a file has a mistake. The exit status
    /// is 1.
    #[error(transparent)]
    Run(#[from] Error),
    /// An argument was invalid in a way that clap could not detect, such as a wave that the level
    /// does not have. The exit status is 2.
    #[error(transparent)]
    Usage(Error),
    /// The output could not be written. The exit status is 1, or 0 if the cause is a closed pipe.
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// Returns a function, for use with `map_err`, that converts an error from writing to `path`
    /// into a failure which names the file.
    pub fn from_write_error(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Output(error),
            _ => Error::new(format!("cannot write {}: {error}", path.display())).into(),
        }
    }
}
