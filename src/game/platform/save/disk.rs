//! Reading and rewriting save.ron.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use ron::ser::PrettyConfig;

use super::{change::Change, format::Save};
use crate::level::{text::Source, writing};

pub(super) const NAME: &str = "save.ron";

pub(super) enum Found {
    Nothing,
    Save(Box<Save>),
    /// Finishes "Your save ...".
    Unusable(&'static str),
}

pub(super) fn read_save(folder: &Path) -> io::Result<Found> {
    match fs::read(folder.join(NAME)) {
        Ok(bytes) => {
            Ok(Save::parse(&bytes).map_or_else(Found::Unusable, |save| Found::Save(save.into())))
        }
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Found::Nothing)
        }
        Err(error) => Err(error),
    }
}

/// Gives the words to tell the player.
pub(super) fn set_aside(folder: &Path, fault: &str) -> io::Result<String> {
    let aside = writing::unused_path(folder, "save-set-aside");
    fs::rename(folder.join(NAME), &aside)?;
    Ok(format!(
        "Your save {fault}. It is kept as {}, and a new one has been started.",
        Source::shorten(&aside)
    ))
}

/// Applies `changes` to the file, or to `known` if that is gone or unusable. Gives the new save,
/// and anything that the player should be told.
pub(super) fn write_changes(
    folder: &Path,
    changes: &[Change],
    known: Save,
) -> io::Result<(Save, Option<String>)> {
    fs::create_dir_all(folder)?;
    let lock = fs::File::create(folder.join("save.lock"))?;
    // Some network drives have no locks, which is no reason not to save.
    lock.lock().ok();
    let (mut save, warning) = match read_save(folder)? {
        Found::Save(save) => (*save, None),
        Found::Nothing => (known, None),
        Found::Unusable(fault) => (known, Some(set_aside(folder, fault)?)),
    };
    changes.iter().for_each(|change| change.apply(&mut save));
    let text = ron::ser::to_string_pretty(&save, PrettyConfig::new().depth_limit(5))
        .map_err(io::Error::other)?;
    writing::write_atomically(&folder.join(NAME), text.as_bytes())?;
    Ok((save, warning))
}
