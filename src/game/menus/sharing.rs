//! Levels to and from other people: dropping one on the window, and opening the player's folder.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::RequestRedraw};

use super::level_scrolling::WantedCard;
use crate::{
    game::{
        core::{Files, FrameSystems, Job, Jobs, Navigate, Screen, Toast, words},
        input::{Action, FileAction},
    },
    level::{
        Error,
        files::{LEVELS, Library},
        import::Import,
        text::Source,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_folder)
        .add_systems(Update, add_dropped_files.in_set(FrameSystems::React));
}

/// One at a time, so that two cannot take the same name.
#[derive(Default)]
struct Drops {
    waiting: VecDeque<PathBuf>,
    /// Checking a large level takes seconds.
    adding: Job<Result<Import, Error>>,
}

fn add_dropped_files(
    mut events: MessageReader<FileDragAndDrop>,
    mut drops: Local<Drops>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    screen: Res<State<Screen>>,
    mut wanted: ResMut<WantedCard>,
    mut toasts: MessageWriter<Toast>,
    mut navigate: MessageWriter<Navigate>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for event in events.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            drops.waiting.push_back(path_buf.clone());
        }
    }
    match drops.adding.try_collect().and_then(Result::ok) {
        Some(Ok(Import { title, levels, is_new })) => {
            let (title, count) =
                (words::elide(&title, 60), words::plural(levels.len() as u64, "level"));
            toasts.write(Toast::Info(match is_new {
                true => format!("Added {title} to Levels: {count}"),
                false => format!("You already have {title}"),
            }));
            *wanted = levels
                .first()
                .map_or(WantedCard::None, |file| WantedCard::Level(file.path.clone()));
            if *screen == Screen::Title {
                navigate.write(Navigate::Levels);
            }
        }
        Some(Err(error)) => {
            toasts.write(Toast::Warning(format!("Nothing was added. {}", error.gist().trim())));
        }
        None => {}
    }
    if !drops.adding.is_pending()
        && let Some(path) = drops.waiting.pop_front()
    {
        let library = Library::clone(&files);
        drops.adding = jobs.on_thread(move || library.import(&path));
    }
    if drops.adding.is_pending() {
        redraws.write(RequestRedraw);
    }
}

fn open_folder(action: On<Action>, files: Res<Files>, mut toasts: MessageWriter<Toast>) {
    if *action == Action::File(FileAction::OpenFolder) {
        let folder = files.assets.join(LEVELS);
        toasts.write(show_folder(&folder, |folder| open::that_detached(folder)));
    }
}

/// Makes `folder` if need be, has a `file_manager` open it, and says what came of that.
fn show_folder(folder: &Path, file_manager: impl FnOnce(&Path) -> io::Result<()>) -> Toast {
    let shown = Source::shorten(folder);
    match fs::create_dir_all(folder).map(|()| file_manager(folder)) {
        Ok(Ok(())) => Toast::Info(format!("Your levels are in {shown}")),
        // Its error is a launcher's exit status, which would tell the player nothing.
        Ok(Err(_)) => {
            Toast::Warning(format!("No file manager could be opened. Your levels are in {shown}"))
        }
        Err(error) => Toast::Warning(format!("Cannot make the folder {shown}: {error}")),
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
