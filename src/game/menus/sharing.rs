//! Levels to and from other people: dropping one on the window, and opening the player's folder.

use std::{
    collections::VecDeque,
    fs,
    path::PathBuf,
    thread::{self, JoinHandle},
};

use bevy::{prelude::*, window::RequestRedraw};

use super::level_scrolling::WantedCard;
use crate::{
    game::{
        core::{Files, FrameSystems, Navigate, Screen, Toast, words},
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
    adding: Option<JoinHandle<Result<Import, Error>>>,
}

fn add_dropped_files(
    mut events: MessageReader<FileDragAndDrop>,
    mut drops: Local<Drops>,
    files: Res<Files>,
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
    match drops.adding.take_if(|thread| thread.is_finished()).and_then(|thread| thread.join().ok())
    {
        Some(Ok(Import { title, levels, is_new })) => {
            let (title, count) =
                (words::elide(&title, 60), words::several(levels.len() as u64, "level"));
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
    if drops.adding.is_none()
        && let Some(path) = drops.waiting.pop_front()
    {
        let library = Library::clone(&files);
        drops.adding = Some(thread::spawn(move || library.import(&path)));
    }
    if drops.adding.is_some() {
        redraws.write(RequestRedraw);
    }
}

fn open_folder(action: On<Action>, files: Res<Files>, mut toasts: MessageWriter<Toast>) {
    if *action == Action::File(FileAction::OpenFolder) {
        let folder = files.assets.join(LEVELS);
        let (outcome, shown) = (
            fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder)),
            Source::shorten(&folder),
        );
        toasts.write(match outcome {
            Ok(()) => Toast::Info(format!("Your levels are in {shown}")),
            Err(error) => Toast::Warning(format!("Cannot open {shown} in a file manager: {error}")),
        });
    }
}
