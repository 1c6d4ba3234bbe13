//! The `sightline check` command, which reports the mistakes in levels and in the files that they
//! share.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{failure::Failure, output::print_to_stderr};
use crate::{
    battle::lint,
    level::{
        Error, Level, check_nights,
        files::{File, Library, MisplacedFile, NIGHTS_FILE, SharedFiles, UNITS_FILE, is_named},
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

/// Checks files one by one, printing each result and counting the levels that cannot be played.
struct Checker<'a, Out> {
    library: &'a Library,
    out: Out,
    /// The first error from writing to `out`, if any. Checking continues after one, so that a
    /// closed pipe cannot hide a mistake from the exit status.
    write_result: io::Result<()>,
    /// The number of levels checked so far.
    total: usize,
    /// The number of those levels that cannot be played.
    broken: usize,
}

impl Check {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        library.units().check_units()?;
        let mut checker = Checker { library, out, write_result: Ok(()), total: 0, broken: 0 };
        if self.levels.is_empty() {
            checker.check_units(&library.units(), None)?;
            checker.check_night_tables(&library.night_tables(), None)?;
            library.loose_levels().into_iter().for_each(|file| checker.check_level(Ok(file), None));
            library.packs().iter().for_each(|pack| checker.check_pack(pack));
            library.misplaced_files().iter().for_each(warn_misplaced);
        }
        for path in &self.levels {
            let found = library.find(path);
            if is_named(path, UNITS_FILE) {
                checker.check_units(&File::on_disk(path), Pack::containing(path).as_ref())?;
            } else if is_named(path, NIGHTS_FILE) {
                checker
                    .check_night_tables(&File::on_disk(path), Pack::containing(path).as_ref())?;
            } else if let Some(pack) = find_pack(library, path, &found) {
                checker.check_pack(&pack);
                MisplacedFile::all_in(&pack.folder).iter().for_each(warn_misplaced);
            } else if let Some(file) = MisplacedFile::all_in(path)
                .pop()
                .filter(|_| !found.as_ref().is_ok_and(File::exists))
            {
                checker.check_level(Err(file.into()), None);
            } else {
                let pack = found.as_ref().ok().and_then(|file| Pack::containing(&file.path));
                checker.check_level(found, pack.as_ref());
                pack.iter()
                    .flat_map(|pack| MisplacedFile::all_in(&pack.folder))
                    .for_each(|file| warn_misplaced(&file));
            }
        }
        match (checker.broken, checker.total) {
            (0, _) => Ok(checker.write_result?),
            (_, 1) => Err(Error::new("the level cannot be played").into()),
            (broken, total) => {
                Err(Error::new(format!("{broken} of {total} levels cannot be played")).into())
            }
        }
    }
}

/// Warns that a file is ignored because of its name or location, and says how to fix that.
fn warn_misplaced(file: &MisplacedFile) {
    let name = Source::display_path(&file.path);
    print_to_stderr(format_args!(
        "warning: {name} is not used: it {}\n  = help: {}\n",
        file.problem, file.fix
    ));
}

/// Returns the pack that `name` refers to, which is either a folder that contains levels or one of
/// the player's packs. Returns `None` if `found` is an existing level, since a level of that name
/// takes precedence.
fn find_pack(library: &Library, name: &Path, found: &Result<File, Error>) -> Option<Pack> {
    let is_level = found.as_ref().is_ok_and(File::exists);
    let packs = [Pack { folder: name.to_owned() }, library.pack(&name.to_string_lossy())];
    packs.into_iter().find(|pack| !is_level && !pack.levels().is_empty())
}

impl<Out: Write> Checker<'_, Out> {
    /// Prints the line which says that `file` has no errors.
    fn print_ok(&mut self, file: &File) {
        let name = match file.is_built_in() {
            true => format!("{}.ron (built in)", file.stem()),
            false => Source::display_path(&file.path),
        };
        if self.write_result.is_ok() {
            self.write_result = writeln!(self.out, "ok  {name}");
        }
    }

    /// Checks a units.ron file, as the units of `pack` if one is given, and otherwise as those of
    /// the assets folder.
    fn check_units(&mut self, file: &File, pack: Option<&Pack>) -> Result<(), Error> {
        let shared = self.library.shared_files_in(None);
        let files = match pack {
            Some(_) => SharedFiles { pack_units: Some(file.read()), ..shared },
            None => SharedFiles { units: file.read(), ..shared },
        };
        unit_warnings(&files)?
            .into_iter()
            .for_each(|warning| print_to_stderr(format_args!("{warning}\n")));
        self.print_ok(file);
        Ok(())
    }

    /// Checks a nights.ron file, as that of `pack` if one is given, and otherwise as that of the
    /// assets folder.
    fn check_night_tables(&mut self, file: &File, pack: Option<&Pack>) -> Result<(), Error> {
        let shared = self.library.shared_files_in(pack);
        check_nights(&match pack {
            Some(_) => shared,
            None => SharedFiles { nights: file.read(), ..shared },
        })?;
        self.print_ok(file);
        Ok(())
    }

    /// Checks one level and prints its errors or warnings. If `file` is an error, the level counts
    /// as broken.
    fn check_level(&mut self, file: Result<File, Error>, pack: Option<&Pack>) {
        self.total += 1;
        let shared = self.library.shared_files_in(pack);
        match file.and_then(|file| Ok((Arc::new(Level::build(file.read()?, &shared)?), file))) {
            Ok((level, file)) => {
                lint::warnings(&level)
                    .into_iter()
                    .for_each(|warning| print_to_stderr(format_args!("{warning}\n")));
                self.print_ok(&file);
            }
            Err(error) => {
                print_to_stderr(format_args!("{error}\n"));
                self.broken += 1;
            }
        }
    }

    /// Checks every level in `pack`. A mistake in the pack's units.ron is reported once, and makes
    /// all of its levels count as broken.
    fn check_pack(&mut self, pack: &Pack) {
        let levels = pack.levels();
        let units = pack.units().map_or(Ok(()), |file| self.check_units(&file, Some(pack)));
        let check_tables = |()| {
            pack.night_tables().map_or(Ok(()), |file| self.check_night_tables(&file, Some(pack)))
        };
        if let Err(error) = units.and_then(check_tables) {
            print_to_stderr(format_args!("{error}\n"));
            let count = levels.len().max(1);
            (self.total, self.broken) = (self.total + count, self.broken + count);
        } else {
            levels.into_iter().for_each(|file| self.check_level(Ok(file), Some(pack)));
        }
    }
}
