//! Why a command stopped.

use std::{io, path::Path};

use crate::level::Error;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Run(#[from] Error),
    /// The arguments were wrong, though the parser could not know it. The exit status is 2.
    #[error(transparent)]
    Usage(Error),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Output(error),
            _ => Error::new(format!("cannot write {}: {error}", path.display())).into(),
        }
    }
}
