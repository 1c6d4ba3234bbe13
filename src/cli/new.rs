//! `sightline new`

use std::{io::Write, path::PathBuf};

use super::failure::Failure;
use crate::level::{
    Error,
    files::{File, Library, NameTaken, NewLevel, is_device, is_plain_name, is_reserved},
    text::{Source, plain},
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
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let model = self.from.as_ref().map(|level| library.find(level)).transpose()?;
        let bytes = match &model {
            Some(model) => model.read()?.encode(),
            None => STARTER.into(),
        };
        let pack = self.pack.map(|name| library.pack(&name));
        if pack.is_some() && self.name.eq_ignore_ascii_case("units") {
            return Err(bad_name("a pack's units.ron holds its kinds, and is no level"));
        }
        let is_night = model.and_then(|it| it.written_level()).is_some_and(|it| it.night.is_some());
        let level = NewLevel { stem: &self.name, is_night, pack: pack.as_ref(), moved_from: None };
        let path = library.path_for(level).map_err(|NameTaken(other)| {
            let shown = Source::shorten(&other.path);
            bad_name(&format!("there is already a level named \"{}\": {shown}", self.name))
        })?;
        write_new(&path, &bytes).map_err(Failure::writing(&path))?;

        let name = quoted(&File::on_disk(&path).short_name());
        let is_found_unaided =
            Library::locate(None, None).is_ok_and(|usual| usual.assets == library.assets);
        let assets = if is_found_unaided {
            String::new()
        } else {
            format!(" --assets {}", quoted(&plain(&library.assets.to_string_lossy())))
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

/// As a shell needs it.
fn quoted(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
