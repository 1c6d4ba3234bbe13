//! Reading and rewriting save.ron.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;

use super::{
    change::SaveChange,
    format::{FORMAT_VERSION, Save, UnusableSave},
};
use crate::level::{
    files::File,
    text::Source,
    writing::{self, unused_path},
};

pub(super) const SAVE_FILE_NAME: &str = "save.ron";
/// File name prefix of a save that has been set aside, in this release and in earlier ones.
const SET_ASIDE_PREFIX: &str = "save-set-aside";

/// The file that this version keeps its progress in.
pub(super) struct SaveFile {
    path: PathBuf,
    /// The parsed save, or why it is unusable. `None` if the file does not exist.
    pub contents: Option<Result<Save, UnusableSave>>,
    /// Whether this is a side file, used because save.ron is from a newer version. That version
    /// will merge it in.
    is_side_file: bool,
}

impl SaveFile {
    /// Reads save.ron in `folder`, or this version's side file if save.ron is from a newer version.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let main = Self::read_path(folder.join(SAVE_FILE_NAME))?;
        if main.contents != Some(Err(UnusableSave::Newer)) {
            return Ok(main);
        }
        let side_file = Self::read_path(
            folder.join(format!("{SET_ASIDE_PREFIX}-format-{FORMAT_VERSION}.ron")),
        )?;
        Ok(Self { is_side_file: true, ..side_file })
    }

    /// Reads and parses the file at `path`. A missing file is not an error.
    fn read_path(path: PathBuf) -> io::Result<Self> {
        let contents = match fs::read(&path) {
            Ok(bytes) => Some(Save::parse(&bytes)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                None
            }
            Err(error) => return Err(error),
        };
        Ok(Self { path, contents, is_side_file: false })
    }

    /// Whether `update` has a file to repair or merge, or a notice to give, even with no changes to
    /// write.
    pub fn needs_update(&self, folder: &Path) -> bool {
        self.is_side_file
            || matches!(self.contents, Some(Err(_)))
            || !readable_set_aside_saves(folder).is_empty()
    }
}

/// Returns the saves in `folder` that were set aside but are readable. An older release sets aside
/// any save that it cannot read, though this one may be able to.
fn readable_set_aside_saves(folder: &Path) -> Vec<(PathBuf, Save)> {
    let files =
        File::all_in(folder).into_iter().filter(|file| file.stem().starts_with(SET_ASIDE_PREFIX));
    let read = files.filter_map(|file| SaveFile::read_path(file.path).ok());
    read.filter_map(|file| Some((file.path, file.contents?.ok()?))).collect()
}

/// The result of a successful `update`.
pub(super) struct UpdatedSave {
    /// The save as it now is on disk.
    pub save: Save,
    /// A message for the player, if there is one.
    pub notice: Option<String>,
}

/// Locks the save file, applies `changes`, merges any readable saves that were set aside, and
/// rewrites it. Starts from `fallback` if the file is missing or damaged.
pub(super) fn update(
    folder: &Path,
    changes: &[SaveChange],
    fallback: Save,
) -> io::Result<UpdatedSave> {
    fs::create_dir_all(folder)?;
    let lock = fs::File::create(folder.join("save.lock"))?;
    // Some network drives have no locks, which is no reason not to save.
    lock.lock().ok();
    let SaveFile { path, contents, is_side_file } = SaveFile::read(folder)?;
    let mut notice = is_side_file.then(|| {
        "Your save is from a newer Sightline, and is left as it is. That version will add what you play here to it.".to_owned()
    });
    let mut save = match contents {
        Some(Ok(save)) => save,
        None => fallback,
        Some(Err(_)) => {
            let aside = unused_path(folder, SET_ASIDE_PREFIX);
            writing::rename(&path, &aside)?;
            let aside = Source::display_path(&aside);
            notice = Some(format!(
                "Your save is damaged. It is kept as {aside}, and a new one has been started."
            ));
            fallback
        }
    };
    let set_aside = if is_side_file { Vec::new() } else { readable_set_aside_saves(folder) };
    for (_, earlier) in &set_aside {
        save.merge_earlier(earlier.clone());
        notice.get_or_insert(
            "Progress that another version of Sightline had set aside has been restored.".into(),
        );
    }
    changes.iter().for_each(|change| change.apply(&mut save));
    let text = ron::ser::to_string_pretty(&save, PrettyConfig::new().depth_limit(5))
        .map_err(io::Error::other)?;
    writing::write_atomically(&path, text.as_bytes())?;
    for (path, _) in set_aside {
        writing::rename(&path, &unused_path(folder, "save-taken-back"))?;
    }
    Ok(UpdatedSave { save, notice })
}
