//! Notices when the level's file, or one that it lies over, is saved.
//!
//! It compares their contents a few times a second. Unlike watching for file events or times, that
//! catches every way of saving: in place, by rename, by delete and create, or an older file moved over.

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

const INTERVAL: Duration = Duration::from_millis(150);
/// A change must hold still this long, so that a file half written or briefly gone is not taken.
const SETTLE: Duration = Duration::from_millis(60);
const SETTLE_WHEN_GONE: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, poll_files.in_set(ControlSystems::Read));
}

/// The files as they were at one moment.
#[derive(Clone, PartialEq)]
pub struct FileSnapshot {
    pub level: Result<Source, Error>,
    pub shared: SharedFiles,
}

impl FileSnapshot {
    pub fn of(level: &File, library: &Library) -> Self {
        Self { level: level.read(), shared: library.shared(&level.path) }
    }

    pub fn build(&self) -> Result<Level, Error> {
        Level::build(self.level.clone()?, &self.shared)
    }
}

/// One of the files has been saved, and this is what they now make.
#[derive(Event)]
pub struct FilesChanged(pub Result<Arc<Level>, Error>);

#[derive(Resource)]
pub struct FileWatch {
    pub last: FileSnapshot,
    level: File,
    library: Library,
    looking: Job<Option<(FileSnapshot, FilesChanged)>>,
    /// Real time since the app began.
    next_look: Duration,
}

impl FileWatch {
    pub fn new(level: File, library: Library) -> Self {
        Self {
            last: FileSnapshot::of(&level, &library),
            level,
            library,
            looking: default(),
            next_look: Duration::ZERO,
        }
    }

    /// Call this when the game itself writes one of the files. A look that began before the write would
    /// report the older contents as a change made outside the game.
    pub fn discard_look(&mut self) {
        self.looking = default();
    }
}

fn poll_files(
    mut commands: Commands,
    mut watch: ResMut<FileWatch>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
) {
    if !watch.looking.is_pending() && time.elapsed() >= watch.next_look {
        let (level, library, last) =
            (watch.level.clone(), watch.library.clone(), watch.last.clone());
        watch.looking = jobs.spawn(move |_| look(&level, &library, &last));
        // Collecting it no sooner than the next frame keeps a frame's outcome independent of threads.
        return;
    }
    let Some(change) = watch.looking.collect() else { return };
    watch.next_look = time.elapsed() + INTERVAL;
    if let Some((snapshot, changed)) = change {
        watch.last = snapshot;
        commands.trigger(changed);
    }
}

/// Runs on another thread, so that a large level loads without a hitch.
fn look(
    level: &File,
    library: &Library,
    last: &FileSnapshot,
) -> Option<(FileSnapshot, FilesChanged)> {
    let snapshot = Some(FileSnapshot::of(level, library)).filter(|snapshot| snapshot != last)?;
    let is_gone =
        |file: &File, now: &Result<Source, Error>, before| now != before && !file.path.exists();
    let is_any_gone = is_gone(level, &snapshot.level, &last.level)
        || snapshot.shared.pack_units.is_none() && last.shared.pack_units.is_some()
        || is_gone(&library.units(), &snapshot.shared.units, &last.shared.units)
        || is_gone(&library.night_tables(), &snapshot.shared.nights, &last.shared.nights);
    thread::sleep(if is_any_gone { SETTLE_WHEN_GONE } else { SETTLE });
    (FileSnapshot::of(level, library) == snapshot)
        .then(|| (snapshot.clone(), FilesChanged(snapshot.build().map(Arc::new))))
}
