//! Imports level files and packs that are dropped on the window.

use std::{collections::VecDeque, path::PathBuf};

use bevy::{prelude::*, window::RequestRedraw};

use super::level_scrolling::ScrollTarget;
use crate::{
    game::core::{Files, FrameSystems, Navigate, Screen, Toast, words},
    job::{Job, Jobs},
    level::{Error, files::Library, import::Import},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, import_dropped_files.in_set(FrameSystems::React));
}

/// Dropped files that are waiting to be imported. They are imported one at a time, so that two
/// cannot take the same name.
#[derive(Default)]
struct ImportQueue {
    /// The dropped files whose import has not begun, oldest first.
    waiting: VecDeque<PathBuf>,
    /// The import in progress. It runs in the background because checking a large level takes
    /// seconds.
    job: Job<Result<Import, Error>>,
}

/// Queues dropped files, imports them one at a time, and reports each result in a toast.
fn import_dropped_files(
    mut events: MessageReader<FileDragAndDrop>,
    mut queue: Local<ImportQueue>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    screen: Res<State<Screen>>,
    mut scroll_target: ResMut<ScrollTarget>,
    mut toasts: MessageWriter<Toast>,
    mut navigate: MessageWriter<Navigate>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for event in events.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            queue.waiting.push_back(path_buf.clone());
        }
    }
    match queue.job.try_collect().and_then(Result::ok) {
        Some(Ok(Import { title, levels, is_new })) => {
            let (title, count) =
                (words::elide(&title, 60), words::plural(levels.len() as u64, "level"));
            toasts.write(Toast::Info(match is_new {
                true => format!("Added {title} to Levels: {count}"),
                false => format!("You already have {title}"),
            }));
            *scroll_target = levels
                .first()
                .map_or(ScrollTarget::None, |file| ScrollTarget::Level(file.path.clone()));
            if *screen == Screen::Title {
                navigate.write(Navigate::Levels);
            }
        }
        Some(Err(error)) => {
            toasts.write(Toast::Warning(format!("Nothing was added. {}", error.summary().trim())));
        }
        None => {}
    }
    if !queue.job.is_pending()
        && let Some(path) = queue.waiting.pop_front()
    {
        let library = Library::clone(&files);
        queue.job = jobs.spawn(move |_| library.import(&path));
    }
    if queue.job.is_pending() {
        redraws.write(RequestRedraw);
    }
}
