//! `sightline check`

use std::{io::Write, path::PathBuf, sync::Arc};

use super::{Failure, tell};
use crate::{
    battle::lint,
    level::{
        Error, check_nights,
        files::{File, Library, NIGHT_TABLES, SharedFiles, UNITS},
        text::Source,
        unit_warnings,
    },
};

/// Report the mistakes in levels, in units.ron and in nights.ron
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
        library.units().check_units()?;
        let (units, levels): (Vec<_>, Vec<_>) =
            self.levels.iter().partition(|path| path.ends_with(UNITS));
        let (tables, levels): (Vec<_>, Vec<_>) =
            levels.into_iter().partition(|path| path.ends_with(NIGHT_TABLES));
        let mut files: Vec<_> = levels.iter().map(|level| library.find(level)).collect();
        // A closed pipe must not hide a mistake from the exit status, so every file is still checked.
        let mut printed = Ok(());
        for file in units.into_iter().map(|path| File::on_disk(path)) {
            check_units(&file)?;
            printed = printed.and_then(|()| writeln!(out, "ok  {}", name(&file)));
        }
        if self.levels.is_empty() {
            check_units(&library.units())?;
            printed = writeln!(out, "ok  {}", name(&library.units()));
            files.extend(library.levels().into_iter().map(Ok));
        }
        let own_tables = self.levels.is_empty().then(|| library.night_tables());
        for file in tables.into_iter().map(|path| File::on_disk(path)).chain(own_tables) {
            check_nights(&SharedFiles { nights: file.read(), ..library.shared() })?;
            printed = printed.and_then(|()| writeln!(out, "ok  {}", name(&file)));
        }
        let (total, mut broken) = (files.len(), 0);
        for file in files {
            match file.and_then(|file| Ok((Arc::new(library.open(&file)?), file))) {
                Ok((level, file)) => {
                    lint::warnings(&level)
                        .into_iter()
                        .for_each(|warnings| tell(format_args!("{warnings}\n")));
                    printed = printed.and_then(|()| writeln!(out, "ok  {}", name(&file)));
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

fn check_units(file: &File) -> Result<(), Error> {
    if let Some(warnings) = unit_warnings(&file.read()?)? {
        tell(format_args!("{warnings}\n"));
    }
    Ok(())
}

fn name(file: &File) -> String {
    match file.is_built_in() {
        true => format!("{}.ron (built in)", file.stem()),
        false => Source::shorten(&file.path),
    }
}
