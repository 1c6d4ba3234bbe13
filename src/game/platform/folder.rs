//! Opens the folder of the player's levels in the desktop's file manager.

use std::{fs, io, path::Path};

use bevy::prelude::*;

use crate::{
    game::core::{Files, Toast},
    level::{files::LEVELS_FOLDER, text::Source},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_levels_folder);
}

/// A request to open the player's levels folder in the file manager.
#[derive(Event, Clone)]
pub struct OpenLevelsFolder;

fn open_levels_folder(
    _: On<OpenLevelsFolder>,
    files: Res<Files>,
    mut toasts: MessageWriter<Toast>,
) {
    toasts.write(show_folder(&files.assets.join(LEVELS_FOLDER), |folder| {
        open::that_detached(folder)
    }));
}

/// Creates `folder` if necessary and opens it with `file_manager`. Returns a toast with the
/// outcome.
fn show_folder(folder: &Path, file_manager: impl FnOnce(&Path) -> io::Result<()>) -> Toast {
    let display_path = Source::display_path(folder);
    match fs::create_dir_all(folder).map(|()| file_manager(folder)) {
        Ok(Ok(())) => Toast::Info(format!("Your levels are in {display_path}")),
        // The error is only a launcher's exit status, which would tell the player nothing.
        Ok(Err(_)) => Toast::Warning(format!(
            "No file manager could be opened. Your levels are in {display_path}"
        )),
        Err(error) => Toast::Warning(format!("Cannot make the folder {display_path}: {error}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_file_manager_the_player_is_told_where_the_folder_is() {
        let folder = tempfile::tempdir().unwrap();
        let toast = show_folder(folder.path(), |_| Err(io::Error::other("ExitStatus(512)")));
        let expected = format!(
            "No file manager could be opened. Your levels are in {}",
            folder.path().display()
        );
        assert!(matches!(toast, Toast::Warning(text) if text == expected));
    }
}
