//! `sightline new`

use std::{io::Write, path::PathBuf};

use super::Failure;
use crate::level::{
    Error,
    files::{LEVELS, Library, NIGHTS},
    text::{Source, plain},
    writing::write_new,
};

const STARTER: &str = include_str!("starter.ron");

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
}

impl New {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Result<(), Failure> {
        let model = self.from.as_ref().map(|level| library.find(level)).transpose()?;
        let bytes = match &model {
            Some(model) => model.read()?.encode(),
            None => STARTER.into(),
        };
        // A file with a shipped level's name would hide that level.
        if let Some(taken) =
            library.levels().iter().find(|file| file.stem().eq_ignore_ascii_case(&self.name))
        {
            let message = format!(
                "there is already a level named \"{}\": {}",
                self.name,
                Source::shorten(&taken.path)
            );
            return Err(Error::new(message).with_help("choose another name").into());
        }
        let is_night = model.and_then(|it| it.written_level()).is_some_and(|it| it.night.is_some());
        let path = library
            .assets
            .join(if is_night { NIGHTS } else { LEVELS })
            .join(format!("{}.ron", self.name));
        write_new(&path, &bytes).map_err(Failure::writing(&path))?;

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
        writeln!(out, "Play it:  {program} play {}{assets}", quoted(&self.name))?;
        Ok(writeln!(out, "Edit it:  {program} edit {}{assets}", quoted(&self.name))?)
    }
}

fn file_stem(name: &str) -> Result<String, String> {
    let stem = name.strip_suffix(".ron").or(name.strip_suffix(".RON")).unwrap_or(name);
    let is_odd = plain(stem) != stem || stem.contains(|sign| r#"/\:*?"<>|"#.contains(sign));
    match stem.trim().is_empty() || stem.starts_with(['.', '#', '~', '-']) || is_odd {
        true => {
            Err("expected a plain file name, with no folder, that starts with a letter or a digit"
                .into())
        }
        false => Ok(stem.into()),
    }
}

/// As a shell needs it.
fn quoted(word: &str) -> String {
    let is_plain =
        word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
