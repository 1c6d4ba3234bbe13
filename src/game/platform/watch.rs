//! Detects changes to the level's file, and to the shared files that it depends on.
//!
//! It compares their contents a few times a second. Unlike watching for file events or times, that
//! catches every way of saving: in place, by rename, by delete and create, or an older file moved
//! over.

use std::{sync::Arc, thread, time::Duration};

use bevy::prelude::*;

use crate::{
    game::core::ControlSystems,
    job::{Job, Jobs},
    level::{
        Error, Level,
        files::{File, Library, SharedFiles},
        text::Source,
    },
};

/// Time between checks of the files.
const POLL_INTERVAL: Duration = Duration::from_millis(150);
/// How long changed files must stay the same before they are loaded, so that a half-written one is
/// ignored.
const SETTLE_TIME: Duration = Duration::from_millis(60);
/// Replaces `SETTLE_TIME` when a file has disappeared, since an editor may be about to recreate it.
const MISSING_FILE_SETTLE_TIME: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, poll_files.in_set(ControlSystems::Read));
}

/// The contents of a level's file and of the shared files, at one moment.
#[derive(Clone, PartialEq)]
pub struct FileSnapshot {
    /// The text of the level's file, or the reason that it could not be read.
    pub level: Result<Source, Error>,
    pub shared: SharedFiles,
}

impl FileSnapshot {
    /// Reads the level's file and the shared files from disk.
    pub fn read(level: &File, library: &Library) -> Self {
        Self { level: level.read(), shared: library.shared_files_for(&level.path) }
    }

    /// Builds the level that these files describe.
    pub fn build(&self) -> Result<Level, Error> {
        Level::build(self.level.clone()?, &self.shared)
    }
}

/// Triggered when a watched file changes. It holds the rebuilt level, or the error from building
/// it.
#[derive(Event)]
pub struct FilesChanged(pub Result<Arc<Level>, Error>);

/// Polls the current level's files for changes, on a background thread.
#[derive(Resource)]
pub struct FileWatch {
    /// The contents that were last seen, which the next poll compares against.
    pub last_snapshot: FileSnapshot,
    /// The level file that is being watched.
    level: File,
    /// Where the shared files are read from.
    library: Library,
    /// The poll in progress. Its result is `None` if nothing has changed.
    poll: Job<Option<(FileSnapshot, FilesChanged)>>,
    /// When the next poll is due, in real time since the app started.
    next_poll: Duration,
}

impl FileWatch {
    /// Starts watching `level` and the shared files in `library`. It reads them at once, as the
    /// snapshot that the first poll compares against.
    pub fn new(level: File, library: Library) -> Self {
        Self {
            last_snapshot: FileSnapshot::read(&level, &library),
            level,
            library,
            poll: default(),
            next_poll: Duration::ZERO,
        }
    }

    /// Discards the poll in progress. Call this when the game itself writes one of the files: a
    /// poll that began before the write would report the older contents as an external change.
    pub fn discard_poll(&mut self) {
        self.poll = default();
    }
}

/// Starts a poll when one is due, and triggers `FilesChanged` when one finds a change.
fn poll_files(
    mut commands: Commands,
    mut watch: ResMut<FileWatch>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
) {
    if !watch.poll.is_pending() && time.elapsed() >= watch.next_poll {
        let (level, library, last_snapshot) =
            (watch.level.clone(), watch.library.clone(), watch.last_snapshot.clone());
        watch.poll = jobs.spawn(move |_| check_for_changes(&level, &library, &last_snapshot));
        // Collecting the result no sooner than the next frame keeps a frame's outcome independent
        // of thread timing.
        return;
    }
    let Some(change) = watch.poll.collect() else { return };
    watch.next_poll = time.elapsed() + POLL_INTERVAL;
    if let Some((snapshot, changed)) = change {
        watch.last_snapshot = snapshot;
        commands.trigger(changed);
    }
}

/// Rereads the files and rebuilds the level. Returns `None` if they match `last_snapshot` or are
/// still changing. It runs on another thread, so that a large level loads without a hitch.
fn check_for_changes(
    level: &File,
    library: &Library,
    last_snapshot: &FileSnapshot,
) -> Option<(FileSnapshot, FilesChanged)> {
    let snapshot =
        Some(FileSnapshot::read(level, library)).filter(|snapshot| snapshot != last_snapshot)?;
    let is_gone =
        |file: &File, now: &Result<Source, Error>, before| now != before && !file.path.exists();
    let is_any_gone = is_gone(level, &snapshot.level, &last_snapshot.level)
        || snapshot.shared.pack_units.is_none() && last_snapshot.shared.pack_units.is_some()
        || snapshot.shared.pack_nights.is_none() && last_snapshot.shared.pack_nights.is_some()
        || is_gone(&library.units(), &snapshot.shared.units, &last_snapshot.shared.units)
        || is_gone(&library.night_tables(), &snapshot.shared.nights, &last_snapshot.shared.nights);
    thread::sleep(if is_any_gone { MISSING_FILE_SETTLE_TIME } else { SETTLE_TIME });
    (FileSnapshot::read(level, library) == snapshot)
        .then(|| (snapshot.clone(), FilesChanged(snapshot.build().map(Arc::new))))
}
