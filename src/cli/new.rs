//! `sightline new`

use std::{io::Write, path::PathBuf};

use super::failure::Failure;
use crate::level::{
    Error,
    files::{File, Library, NameTaken, NewLevel, is_device, is_plain_name, is_reserved},
    format,
    pack::Pack,
    text::{Place, Source, plain, quoted},
    writing::write_new,
};

const STARTER: &str = include_str!("starter.ron");
const DEVICE: &str = "Windows keeps that name for a device, so the file could not be shared";

/// Write a new level into the assets folder
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline new my-level\n  sightline new harder-ford --from 07-the-ford"
)]
pub struct New {
    /// Its file name
    #[arg(value_parser = file_stem)]
    name: String,
    /// Copy this level instead of writing the commented starter
    #[arg(long, value_name = "LEVEL")]
    from: Option<PathBuf>,
    /// Put it in this pack, which is made if need be
    #[arg(long, value_name = "NAME", value_parser = pack_name)]
    pack: Option<String>,
}

impl New {
    /// If flags chose the folders, the commands that it suggests name the assets folder too.
    pub fn run(
        self,
        library: &Library,
        is_assets_chosen: bool,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let pack = self.pack.map(|name| library.pack(&name));
        let (text, is_night) = match &self.from {
            Some(level) => copy_of(&library.find(level)?, &self.name, pack.as_ref())?,
            None => (Source::new("", STARTER), false),
        };
        if pack.is_some() && self.name.eq_ignore_ascii_case("units") {
            return Err(bad_name("a pack's units.ron holds its kinds, and is no level"));
        }

        let level = NewLevel { stem: &self.name, is_night, pack: pack.as_ref(), moved_from: None };
        let path = library.path_for(level).map_err(|NameTaken(other)| {
            let shown = Source::shorten(&other.path);
            bad_name(&format!("there is already a level named \"{}\": {shown}", self.name))
        })?;
        write_new(&path, &text.encode()).map_err(Failure::writing(&path))?;

        let name = for_shell(&File::on_disk(&path).short_name());
        let assets = match is_assets_chosen {
            true => format!(" --assets {}", for_shell(&plain(&library.assets.to_string_lossy()))),
            false => String::new(),
        };
        let program = if std::env::var_os("CARGO_MANIFEST_DIR").is_some() {
            "cargo run --"
        } else {
            "sightline"
        };
        writeln!(out, "{}", Source::shorten(&path))?;
        writeln!(out, "Play it:  {program} play {name}{assets}")?;
        Ok(writeln!(out, "Edit it:  {program} edit {name}{assets}")?)
    }
}

/// The text of a copy of `level` that is called `name`, and whether it is a night.
fn copy_of(level: &File, name: &str, pack: Option<&Pack>) -> Result<(Source, bool), Error> {
    let text = level.read()?;
    let written = text.parse(|level: &format::Level| level.format).map_err(|mistake| {
        mistake.with_help(&format!(
            "--from needs a level, and {} is not one",
            Source::shorten(&level.path)
        ))
    })?;
    let text = text.taken_to(pack)?;
    // With no `name`, a level goes by its file's.
    let renamed = written.name.and_then(|_| text.set(&Place::of("name"), &quoted(name)));
    Ok((renamed.unwrap_or(text), written.night.is_some()))
}

fn bad_name(message: &str) -> Failure {
    Error::new(message).with_help("choose another name").into()
}

fn file_stem(name: &str) -> Result<String, String> {
    let stem = name.strip_suffix(".ron").or(name.strip_suffix(".RON")).unwrap_or(name);
    if is_device(stem) {
        return Err(DEVICE.into());
    }
    let expected =
        "expected a plain file name, with no folder, that starts with a letter or a digit";
    is_plain_name(stem).then(|| stem.into()).ok_or(expected.into())
}

fn pack_name(name: &str) -> Result<String, &'static str> {
    match is_plain_name(name) {
        true if is_reserved(name) => Err("the game keeps that folder for itself"),
        true => Ok(name.into()),
        false if is_device(name) => Err(DEVICE),
        false => Err("expected a plain folder name that starts with a letter or a digit"),
    }
}

/// Quotes `word` if a shell would need that.
fn for_shell(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
