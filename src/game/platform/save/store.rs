//! The save as this copy of the game knows it, and the changes still to be written.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    change::Change,
    disk::{Found, NAME, read_save, set_aside, write_changes},
    format::Save,
};
use crate::level::text::Source;

const RETRY_AFTER: Duration = Duration::from_secs(2);
/// Windows refuses to replace a file for the moment that a scanner has it open.
const TRIES_AT_EXIT: u32 = 4;
const BETWEEN_TRIES_AT_EXIT: Duration = Duration::from_millis(100);

/// It derefs to the save with every change applied, written or not.
#[derive(Resource, Default, Deref)]
pub struct SaveStore {
    #[deref]
    save: Save,
    pub is_first_launch: bool,
    /// None: nothing may be written.
    folder: Option<PathBuf>,
    waiting: Vec<Change>,
    writing: Option<PendingWrite>,
    /// Real time since the app began. Set while writes are failing.
    retry_at: Option<Duration>,
}

struct PendingWrite {
    changes: Arc<Vec<Change>>,
    /// Gives the save as it was written, and anything that the player should be told.
    thread: JoinHandle<io::Result<(Save, Option<String>)>>,
}

impl SaveStore {
    /// The store, and anything that the player should be told.
    pub fn open(folder: &Path) -> (Self, Option<String>) {
        let mut store = Self::default();
        let fault = match read_save(folder) {
            Ok(Found::Save(save)) => {
                store.save = *save;
                None
            }
            Ok(Found::Nothing) => {
                store.is_first_launch = true;
                None
            }
            Ok(Found::Unusable(fault)) => Some(fault.to_owned()),
            Err(error) => Some(format!("cannot be read ({error})")),
        };
        store.folder = Some(folder.into());
        let warning = fault.map(|fault| {
            set_aside(folder, &fault).unwrap_or_else(|error| {
                store.folder = None;
                format!("Your save {fault}, and cannot be set aside ({error}). Nothing will be saved this time.")
            })
        });
        (store, warning)
    }

    pub fn record(&mut self, change: Change) {
        change.apply(&mut self.save);
        self.waiting.retain(|earlier| !change.supersedes(earlier));
        self.waiting.push(change);
    }

    /// Takes in what another copy of the game has written.
    pub fn refresh(&mut self) {
        if let Some(Ok(Found::Save(save))) = self.folder.as_deref().map(read_save) {
            self.rebase(*save);
        }
    }

    fn rebase(&mut self, written: Save) {
        self.save = written;
        let in_flight = self.writing.iter().flat_map(|write| write.changes.iter());
        in_flight.chain(&self.waiting).for_each(|change| change.apply(&mut self.save));
    }

    /// Call it in every frame. Gives anything that the player should be told.
    pub fn write_in_background(&mut self, now: Duration) -> Option<String> {
        let mut news = None;
        if self.writing.as_ref().is_some_and(|write| write.thread.is_finished()) {
            let outcome = self.finish_write();
            let was_failing = self.retry_at.is_some();
            self.retry_at = outcome.is_err().then_some(now + RETRY_AFTER);
            news = match outcome {
                Ok(warning) => {
                    warning.or(was_failing.then(|| "Progress is being saved again.".into()))
                }
                Err(error) => (!was_failing)
                    .then(|| format!("{} It will be tried again.", self.failure(&error))),
            };
        }
        if self.retry_at.is_none_or(|retry_at| now >= retry_at) {
            self.start_write();
        }
        news
    }

    fn start_write(&mut self) {
        let is_due = self.writing.is_none() && !self.waiting.is_empty();
        if let Some(folder) = self.folder.clone().filter(|_| is_due) {
            let (changes, known) = (Arc::new(std::mem::take(&mut self.waiting)), self.save.clone());
            // Not a task, which would be cancelled when the app goes.
            self.writing = Some(PendingWrite {
                changes: changes.clone(),
                thread: thread::spawn(move || write_changes(&folder, &changes, known)),
            });
        }
    }

    /// Waits for the write in flight. If it failed, its changes wait again.
    fn finish_write(&mut self) -> io::Result<Option<String>> {
        let Some(PendingWrite { changes, thread }) = self.writing.take() else { return Ok(None) };
        match thread.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped"))) {
            Ok((written, warning)) => {
                self.rebase(written);
                Ok(warning)
            }
            Err(error) => {
                let later = std::mem::replace(&mut self.waiting, Arc::unwrap_or_clone(changes));
                later.into_iter().for_each(|change| self.record(change));
                Err(error)
            }
        }
    }

    fn failure(&self, error: &io::Error) -> String {
        let path = self.folder.clone().unwrap_or_default().join(NAME);
        format!("Progress cannot be saved in {}: {error}.", Source::shorten(&path))
    }

    #[cfg(test)]
    pub fn is_written(&self) -> bool {
        self.writing.is_none() && self.waiting.is_empty()
    }

    /// As a kill would: the write in flight is the last.
    #[cfg(test)]
    pub fn abandon(&mut self) {
        self.finish_write().ok();
        self.folder = None;
    }
}

/// However the app ends: by Quit, Ctrl+C, Cmd+Q, a lost graphics device or a panic.
impl Drop for SaveStore {
    fn drop(&mut self) {
        self.finish_write().ok();
        for tries_left in (0..TRIES_AT_EXIT).rev() {
            self.start_write();
            match self.finish_write() {
                Ok(_) => return,
                Err(error) if tries_left == 0 => {
                    drop(writeln!(io::stderr(), "warning: {}", self.failure(&error)))
                }
                Err(_) => thread::sleep(BETWEEN_TRIES_AT_EXIT),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::core::Settings;

    fn win(level: &str) -> Change {
        Change::Medals { level: level.into(), count: 2, is_changed: false }
    }

    #[test]
    fn an_unusable_save_is_set_aside_whole_at_launch_or_after_it() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(NAME), "(format: 1, medals: {").unwrap();
        let (mut store, warning) = SaveStore::open(folder.path());
        assert!(warning.unwrap().contains("is damaged"));
        store.record(win("a"));
        store.start_write();
        assert_eq!(store.finish_write().unwrap(), None);

        fs::write(folder.path().join(NAME), "(format: 9)").unwrap();
        store.record(win("b"));
        store.start_write();
        assert!(store.finish_write().unwrap().unwrap().contains("newer Sightline"));
        assert_eq!(
            [read("save-set-aside.ron"), read("save-set-aside-2.ron")],
            ["(format: 1, medals: {", "(format: 9)"]
        );
        assert_eq!(SaveStore::open(folder.path()).0.medals.len(), 2);
    }

    #[test]
    fn a_failing_write_warns_once_and_is_made_good_at_exit() {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        fs::write(&data, "a file in the folder's place").unwrap();
        let (mut store, _) = SaveStore::open(&data);
        store.record(win("a"));
        let mut news = Vec::new();
        for second in 0..10 {
            news.extend(store.write_in_background(Duration::from_secs(second)));
            while store.writing.as_ref().is_some_and(|write| !write.thread.is_finished()) {
                thread::yield_now();
            }
        }
        assert!(news.len() == 1 && news[0].contains("cannot be saved"), "{news:?}");
        fs::remove_file(&data).unwrap();
        drop(store);
        assert_eq!(SaveStore::open(&data).0.medals_in("a", false), 2);
    }

    #[test]
    fn two_copies_of_the_game_keep_each_others_medals_and_settings() {
        let folder = tempfile::tempdir().unwrap();
        let from = Settings::default();
        let settings =
            [Settings { volume: 10, ..default() }, Settings { muted: true, ..default() }];
        let stores = [(); 2].map(|()| SaveStore::open(folder.path()).0);
        for ((mut store, level), to) in stores.into_iter().zip(["a", "b"]).zip(settings) {
            store.record(win(level));
            store.record(Change::Settings { from: from.clone(), to });
        }
        let (store, _) = SaveStore::open(folder.path());
        assert_eq!(
            (store.medals.len(), store.settings.volume, store.settings.muted),
            (2, 10, true)
        );
    }
}
