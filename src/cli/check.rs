//! `sightline check`

use std::{io::Write, path::PathBuf, sync::Arc};

use super::{Failure, tell};
use crate::{
    battle::lint,
    level::{Error, files::Library, text::Source},
};

/// Report the mistakes in levels and in units.ron
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline check\n  sightline check classic my-levels/ford.ron"
)]
pub struct Check {
    /// Paths, or levels' file names without .ron [default: every level]
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

impl Check {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        library.check_units()?;
        let mut files: Vec<_> = self.levels.iter().map(|level| library.find(level)).collect();
        // A closed pipe must not hide a mistake from the exit status, so every file is still checked.
        let mut printed = Ok(());
        if files.is_empty() {
            printed = writeln!(out, "ok  {}", Source::shorten(&library.units().path));
            files.extend(library.levels().into_iter().map(Ok));
        }
        let (total, mut broken) = (files.len(), 0);
        for file in files {
            match file.and_then(|file| library.open(&file)).map(Arc::new) {
                Ok(level) => {
                    lint::warnings(&level)
                        .into_iter()
                        .for_each(|warnings| tell(format_args!("{warnings}\n")));
                    printed = printed.and_then(|()| {
                        writeln!(out, "ok  {}", Source::shorten(&level.source.path))
                    });
                }
                Err(error) => {
                    tell(format_args!("{error}\n"));
                    broken += 1;
                }
            }
        }
        match (broken, total) {
            (0, _) => Ok(printed?),
            (_, 1) => Err(Error::new("the level cannot be played").into()),
            _ => Err(Error::new(format!("{broken} of {total} levels cannot be played")).into()),
        }
    }
}
