//! The `sightline export` command, which writes a copy of a built-in file or of a level.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::failure::Failure;
use crate::level::{
    Error,
    files::{Library, NIGHTS_FILE, UNITS_FILE, is_named},
    pack::Pack,
    text::Source,
    writing::write_new,
};

/// Write out the built-in units.ron, nights.ron or a level, to read or change
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline export units.ron\n  sightline export 07-the-ford --out ford.ron\n  sightline export classic --out -"
)]
pub struct Export {
    /// units.ron, nights.ron, or a level's file name
    #[arg(value_name = "NAME")]
    name: PathBuf,
    /// Write it here, or with - to standard output [default: its place in the assets folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let file = match self.name.with_extension("ron").to_str() {
            Some(UNITS_FILE) => library.units(),
            Some(NIGHTS_FILE) => library.night_tables(),
            _ => library.find(&self.name)?,
        };
        let path = self.out.unwrap_or(file.path.clone());
        let text = match file.built_in_copy() {
            Some(built_in) => built_in,
            None if is_named(&file.path, UNITS_FILE) => file.read()?,
            None => file.read()?.for_destination(
                Pack::containing(&path).filter(|_| path != Path::new("-")).as_ref(),
            )?,
        };
        let bytes = text.encode();
        if path == Path::new("-") {
            return Ok(out.write_all(&bytes)?);
        }
        match write_new(&path, &bytes) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.exists() => {
                let message = format!("{} is there already", Source::display_path(&path));
                Err(Error::new(message).with_help("name another file with --out").into())
            }
            Err(error) => Err(Failure::from_write_error(&path)(error)),
            Ok(()) => Ok(writeln!(out, "{}", Source::display_path(&path))?),
        }
    }
}
