//! The `sightline new` command, which creates a level from a template or from another level.

use std::{io::Write, path::PathBuf};

use super::failure::Failure;
use crate::level::{
    Error,
    files::{
        File, Library, NameTaken, NewLevel, is_device_name, is_portable_name, is_reserved_pack_name,
    },
    format,
    pack::Pack,
    text::{Place, Source, quoted, sanitise},
    writing::write_new,
};

/// The commented template that is written when `--from` is not given.
const STARTER_LEVEL: &str = include_str!("starter.ron");
/// The error for a name, such as `con` or `nul`, that cannot be a file name on Windows.
const DEVICE_NAME_ERROR: &str =
    "Windows keeps that name for a device, so the file could not be shared";

/// Write a new level into the assets folder
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline new my-level\n  sightline new harder-ford --from 07-the-ford"
)]
pub struct New {
    /// The new level's file name
    #[arg(value_parser = parse_file_stem)]
    name: String,
    /// Copy this level instead of writing the commented starter
    #[arg(long, value_name = "LEVEL")]
    from: Option<PathBuf>,
    /// Put the level in this pack, which is created if it does not exist
    #[arg(long, value_name = "NAME", value_parser = parse_pack_name)]
    pack: Option<String>,
}

impl New {
    /// Writes the level, and prints the commands that play and edit it.
    ///
    /// `has_folder_flags` says whether `--assets` or `--data-dir` was given. If so, the printed
    /// commands include `--assets`, so that they find the new level.
    pub fn run(
        self,
        library: &Library,
        has_folder_flags: bool,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let pack = self.pack.map(|name| library.pack(&name));
        let (text, is_night) = match &self.from {
            Some(level) => copy_level(&library.find(level)?, &self.name, pack.as_ref())?,
            None => (Source::new("", STARTER_LEVEL), false),
        };
        if pack.is_some() && self.name.eq_ignore_ascii_case("units") {
            return Err(name_error(
                "a pack's units.ron holds its kinds, so a level cannot have that name",
            ));
        }

        let level = NewLevel { stem: &self.name, is_night, pack: pack.as_ref(), moved_from: None };
        let path = library.path_for_new_level(level).map_err(|NameTaken(other)| {
            let display_path = Source::display_path(&other.path);
            name_error(&format!("there is already a level named \"{}\": {display_path}", self.name))
        })?;
        write_new(&path, &text.encode()).map_err(Failure::from_write_error(&path))?;

        let name = shell_quote(&File::on_disk(&path).short_name());
        let assets = match has_folder_flags {
            true => {
                format!(" --assets {}", shell_quote(&sanitise(&library.assets.to_string_lossy())))
            }
            false => String::new(),
        };
        let program = if std::env::var_os("CARGO_MANIFEST_DIR").is_some() {
            "cargo run --"
        } else {
            "sightline"
        };
        writeln!(out, "{}", Source::display_path(&path))?;
        writeln!(out, "Play it:  {program} play {name}{assets}")?;
        Ok(writeln!(out, "Edit it:  {program} edit {name}{assets}")?)
    }
}

/// Returns the text of a copy of `level` that is renamed to `name` and will be stored in `pack`,
/// and whether the level is a night.
fn copy_level(level: &File, name: &str, pack: Option<&Pack>) -> Result<(Source, bool), Error> {
    let text = level.read()?;
    let parsed = text.parse(|level: &format::Level| level.format).map_err(|error| {
        error.with_help(&format!(
            "--from needs a level, and {} is not one",
            Source::display_path(&level.path)
        ))
    })?;
    let text = text.for_destination(pack)?;
    // A level with no `name` field is named after its file, so it needs no renaming.
    let renamed = parsed.name.and_then(|_| text.set(&Place::of("name"), &quoted(name)));
    Ok((renamed.unwrap_or(text), parsed.night.is_some()))
}

/// Returns a failure with `message`, and the advice to choose another name.
fn name_error(message: &str) -> Failure {
    Error::new(message).with_help("choose another name").into()
}

/// Validates a new level's file name, and returns it without any `.ron` extension.
fn parse_file_stem(name: &str) -> Result<String, String> {
    let stem = name.strip_suffix(".ron").or(name.strip_suffix(".RON")).unwrap_or(name);
    if is_device_name(stem) {
        return Err(DEVICE_NAME_ERROR.into());
    }
    let expected =
        "expected a plain file name, with no folder, that starts with a letter or a digit";
    is_portable_name(stem).then(|| stem.into()).ok_or(expected.into())
}

/// Validates the folder name given to `--pack`.
fn parse_pack_name(name: &str) -> Result<String, &'static str> {
    match is_portable_name(name) {
        true if is_reserved_pack_name(name) => Err("the game keeps that folder for itself"),
        true => Ok(name.into()),
        false if is_device_name(name) => Err(DEVICE_NAME_ERROR),
        false => Err("expected a plain folder name that starts with a letter or a digit"),
    }
}

/// Quotes `word` for a POSIX shell, if it contains any special characters.
fn shell_quote(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
