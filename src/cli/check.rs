//! `sightline check`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{failure::Failure, output::tell};
use crate::{
    battle::lint,
    level::{
        Error, Level, check_nights,
        files::{File, Library, Misplaced, NIGHT_TABLES, SharedFiles, UNITS, is_named},
        pack::Pack,
        text::Source,
        unit_warnings,
    },
};

/// Report the mistakes in levels, in packs, in units.ron and in nights.ron
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline check\n  sightline check classic my-levels/ford.ron\n  sightline check my-pack"
)]
pub struct Check {
    /// Paths, levels' file names without .ron, or packs [default: every level]
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

/// A closed pipe must not hide a mistake from the exit status, so every file is still checked.
struct Checker<'a, Out> {
    library: &'a Library,
    out: Out,
    printed: io::Result<()>,
    total: usize,
    broken: usize,
}

impl Check {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        library.units().check_units()?;
        let mut checker = Checker { library, out, printed: Ok(()), total: 0, broken: 0 };
        if self.levels.is_empty() {
            checker.units(&library.units(), None)?;
            checker.tables(&library.night_tables())?;
            library.loose_levels().into_iter().for_each(|file| checker.level(Ok(file), None));
            library.packs().iter().for_each(|pack| checker.pack(pack));
            library.misplaced().iter().for_each(warn_of);
        }
        for path in &self.levels {
            let found = library.find(path);
            if is_named(path, UNITS) {
                checker.units(&File::on_disk(path), Pack::around(path).as_ref())?;
            } else if is_named(path, NIGHT_TABLES) {
                checker.tables(&File::on_disk(path))?;
            } else if let Some(pack) = pack_named(library, path, &found) {
                checker.pack(&pack);
                Misplaced::all_in(&pack.folder).iter().for_each(warn_of);
            } else if let Some(file) =
                Misplaced::all_in(path).pop().filter(|_| !found.as_ref().is_ok_and(File::exists))
            {
                checker.level(Err(file.into()), None);
            } else {
                let pack = found.as_ref().ok().and_then(|file| Pack::around(&file.path));
                checker.level(found, pack.as_ref());
                pack.iter()
                    .flat_map(|pack| Misplaced::all_in(&pack.folder))
                    .for_each(|file| warn_of(&file));
            }
        }
        match (checker.broken, checker.total) {
            (0, _) => Ok(checker.printed?),
            (_, 1) => Err(Error::new("the level cannot be played").into()),
            (broken, total) => {
                Err(Error::new(format!("{broken} of {total} levels cannot be played")).into())
            }
        }
    }
}

fn warn_of(file: &Misplaced) {
    let name = Source::shorten(&file.path);
    tell(format_args!(
        "warning: {name} is not used: it {}\n  = help: {}\n",
        file.problem, file.fix
    ));
}

/// A folder with levels in it, or one of the player's packs, unless a level was `found` by that name.
fn pack_named(library: &Library, name: &Path, found: &Result<File, Error>) -> Option<Pack> {
    let is_level = found.as_ref().is_ok_and(File::exists);
    let packs = [Pack { folder: name.to_owned() }, library.pack(&name.to_string_lossy())];
    packs.into_iter().find(|pack| !is_level && !pack.levels().is_empty())
}

impl<Out: Write> Checker<'_, Out> {
    fn pass(&mut self, file: &File) {
        let name = match file.is_built_in() {
            true => format!("{}.ron (built in)", file.stem()),
            false => Source::shorten(&file.path),
        };
        if self.printed.is_ok() {
            self.printed = writeln!(self.out, "ok  {name}");
        }
    }

    /// As the assets folder's own, or as that of a `pack`.
    fn units(&mut self, file: &File, pack: Option<&Pack>) -> Result<(), Error> {
        let shared = self.library.shared_in(None);
        let files = match pack {
            Some(_) => SharedFiles { pack_units: Some(file.read()), ..shared },
            None => SharedFiles { units: file.read(), ..shared },
        };
        unit_warnings(&files)?.into_iter().for_each(|it| tell(format_args!("{it}\n")));
        self.pass(file);
        Ok(())
    }

    fn tables(&mut self, file: &File) -> Result<(), Error> {
        check_nights(&SharedFiles { nights: file.read(), ..self.library.shared_in(None) })?;
        self.pass(file);
        Ok(())
    }

    fn level(&mut self, file: Result<File, Error>, pack: Option<&Pack>) {
        self.total += 1;
        let shared = self.library.shared_in(pack);
        match file.and_then(|file| Ok((Arc::new(Level::build(file.read()?, &shared)?), file))) {
            Ok((level, file)) => {
                lint::warnings(&level).into_iter().for_each(|it| tell(format_args!("{it}\n")));
                self.pass(&file);
            }
            Err(error) => {
                tell(format_args!("{error}\n"));
                self.broken += 1;
            }
        }
    }

    /// A mistake in its units.ron is told once, and stops all of its levels.
    fn pack(&mut self, pack: &Pack) {
        let levels = pack.levels();
        if let Some(Err(error)) = pack.units().map(|file| self.units(&file, Some(pack))) {
            tell(format_args!("{error}\n"));
            let count = levels.len().max(1);
            (self.total, self.broken) = (self.total + count, self.broken + count);
        } else {
            levels.into_iter().for_each(|file| self.level(Ok(file), Some(pack)));
        }
    }
}
