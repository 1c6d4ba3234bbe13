//! The save as this copy of the game knows it, and the changes still to be written.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{
    change::SaveChange,
    disk::{self, SAVE_FILE_NAME, SaveFile, UpdatedSave},
    format::Save,
};
use crate::{
    job::{Job, Jobs},
    level::text::Source,
};

/// How long to wait before retrying a failed write.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Owns the save, and writes changes to disk in the background. It derefs to the save with every
/// change applied, whether written yet or not.
#[derive(Resource, Default, Deref)]
pub struct SaveStore {
    #[deref]
    save: Save,
    /// Whether no save existed at launch.
    pub is_first_launch: bool,
    /// The folder of the save file. `None` disables writing.
    folder: Option<PathBuf>,
    /// Changes that have not been handed to a write yet.
    queued: Vec<SaveChange>,
    /// The changes that `write_job` is putting on disk.
    in_flight: Vec<SaveChange>,
    /// The background write of the save file, if one is under way.
    write_job: Job<io::Result<UpdatedSave>>,
    /// Whether the file could not be loaded at launch, and is being tried again.
    is_load_pending: bool,
    /// When to retry, in real time since the app started. `None` unless writes are failing.
    retry_at: Option<Duration>,
    /// The notice from the last write. Every write beside a newer version's save gives the same
    /// one, which is shown only once.
    last_notice: Option<String>,
}

impl SaveStore {
    /// Loads the save in `folder`. Returns the store, and any message for the player.
    pub fn open(folder: &Path) -> (Self, Option<String>) {
        let mut store = Self::default();
        store.folder = Some(folder.into());
        if let Ok(file) = SaveFile::read(folder) {
            let needs_update = file.needs_update(folder);
            store.is_first_launch = file.contents.is_none() && !needs_update;
            store.save = file.contents.and_then(Result::ok).unwrap_or_default();
            if !needs_update {
                return (store, None);
            }
        }
        let notice = match disk::update(folder, &[], store.save.clone()) {
            Ok(updated) => store.adopt_written_save(updated),
            Err(error) => {
                (store.is_load_pending, store.retry_at) = (true, Some(RETRY_DELAY));
                Some(format!(
                    "Your save cannot be opened: {error}. It is left as it is, and will be tried again."
                ))
            }
        };
        (store, notice)
    }

    /// False while the file, which could not be opened at launch, is being tried again.
    pub fn is_loaded(&self) -> bool {
        !self.is_load_pending
    }

    /// Applies `change` in memory at once, and queues it to be written.
    pub fn record(&mut self, change: SaveChange) {
        change.apply(&mut self.save);
        self.queued.retain(|earlier| !change.supersedes(earlier));
        self.queued.push(change);
    }

    /// Rereads the file, to pick up what another copy of the game has written.
    pub fn refresh(&mut self) {
        if let Some(Ok(SaveFile { contents: Some(Ok(save)), .. })) =
            self.folder.as_deref().map(SaveFile::read)
        {
            self.rebase(save);
        }
    }

    /// Replaces the save with `written`, and reapplies the changes that are not on disk yet.
    fn rebase(&mut self, written: Save) {
        self.save = written;
        self.in_flight.iter().chain(&self.queued).for_each(|change| change.apply(&mut self.save));
    }

    /// Collects a finished write, and starts the next if one is due. Call this every frame. Returns
    /// any message for the player.
    pub fn write_in_background(&mut self, jobs: &Jobs, now: Duration) -> Option<String> {
        let mut notice = None;
        if let Some(result) = self.write_job.try_collect() {
            let outcome = self.finish_write(result);
            let was_failing = self.retry_at.is_some();
            self.retry_at = outcome.is_err().then_some(now + RETRY_DELAY);
            notice = match outcome {
                Ok(warning) => {
                    warning.or(was_failing.then(|| "Progress is being saved again.".into()))
                }
                Err(error) => (!was_failing)
                    .then(|| format!("{} It will be tried again.", self.failure_message(&error))),
            };
        }
        let is_due = (self.is_load_pending || !self.queued.is_empty())
            && !self.write_job.is_pending()
            && self.retry_at.is_none_or(|retry_at| now >= retry_at);
        if let Some(folder) = self.folder.clone().filter(|_| is_due) {
            self.in_flight = std::mem::take(&mut self.queued);
            let (changes, fallback) = (self.in_flight.clone(), self.save.clone());
            self.write_job = jobs.spawn(move |_| disk::update(&folder, &changes, fallback));
        }
        notice
    }

    /// Handles the result of a write, and returns any new message for the player. If the write
    /// failed, its changes are queued again.
    fn finish_write(
        &mut self,
        result: thread::Result<io::Result<UpdatedSave>>,
    ) -> io::Result<Option<String>> {
        let changes = std::mem::take(&mut self.in_flight);
        match result.unwrap_or_else(|_| Err(io::Error::other("the writer stopped"))) {
            Ok(updated) => Ok(self.adopt_written_save(updated)),
            Err(error) => {
                let later = std::mem::replace(&mut self.queued, changes);
                later.into_iter().for_each(|change| self.record(change));
                Err(error)
            }
        }
    }

    /// Adopts the save that a write left on disk. Returns its notice, unless that has been shown
    /// already.
    fn adopt_written_save(&mut self, UpdatedSave { save, notice }: UpdatedSave) -> Option<String> {
        self.is_load_pending = false;
        self.rebase(save);
        let previous_notice = std::mem::replace(&mut self.last_notice, notice.clone());
        notice.filter(|notice| Some(notice) != previous_notice.as_ref())
    }

    /// Blocks until any write in progress has finished. A failure is not reported to the caller.
    fn wait_for_write(&mut self) {
        if let Some(result) = self.write_job.wait() {
            self.finish_write(result).ok();
        }
    }

    /// Returns the message that tells the player that a write failed.
    fn failure_message(&self, error: &io::Error) -> String {
        let path = self.folder.clone().unwrap_or_default().join(SAVE_FILE_NAME);
        format!("Progress cannot be saved in {}: {error}.", Source::display_path(&path))
    }

    /// Whether no change is queued and no write is under way.
    #[cfg(test)]
    pub fn is_written(&self) -> bool {
        !self.write_job.is_pending() && self.queued.is_empty()
    }

    /// Simulates the process being killed: the write in flight finishes, and nothing more is
    /// written.
    #[cfg(test)]
    pub fn abandon(&mut self) {
        self.wait_for_write();
        self.folder = None;
    }
}

/// Writes any queued changes however the app ends: by Quit, Ctrl+C, Cmd+Q, a lost graphics device
/// or a panic.
impl Drop for SaveStore {
    fn drop(&mut self) {
        self.wait_for_write();
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.queued.is_empty())
            && let Err(error) = disk::update(folder, &self.queued, self.save.clone())
        {
            writeln!(io::stderr(), "warning: {}", self.failure_message(&error)).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::core::Settings;

    fn win(level: &str) -> SaveChange {
        SaveChange::Medals { level: level.into(), count: 2, is_changed: false }
    }

    /// Runs any write that is due `second` seconds into the app's run, and returns the messages for
    /// the player.
    fn write_at(store: &mut SaveStore, second: u64) -> Vec<String> {
        let (jobs, now) = (Jobs::default(), Duration::from_secs(second));
        let first = store.write_in_background(&jobs, now);
        jobs.wait_until_idle();
        first.into_iter().chain(store.write_in_background(&jobs, now)).collect()
    }

    #[test]
    fn a_damaged_save_is_set_aside_intact_at_launch_or_later() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(SAVE_FILE_NAME), "(format: 1, medals: {").unwrap();
        let (mut store, warning) = SaveStore::open(folder.path());
        assert!(warning.unwrap().contains("is damaged"));
        store.record(win("a"));
        assert_eq!(write_at(&mut store, 0), [""; 0]);

        fs::write(folder.path().join(SAVE_FILE_NAME), "oops").unwrap();
        store.record(win("b"));
        assert!(write_at(&mut store, 0)[0].contains("is damaged"));
        assert_eq!(
            [read("save-set-aside.ron"), read("save-set-aside-2.ron")],
            ["(format: 1, medals: {", "oops"]
        );
        assert_eq!(SaveStore::open(folder.path()).0.medals.len(), 2);
    }

    #[test]
    fn a_newer_save_is_untouched_and_the_side_file_is_merged_later() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(SAVE_FILE_NAME);
        fs::write(&path, "(format: 9)").unwrap();
        for (earlier_wins, level) in ["a", "b"].into_iter().enumerate() {
            let (mut store, warning) = SaveStore::open(folder.path());
            assert!(
                warning.unwrap().contains("newer Sightline") && store.medals.len() == earlier_wins
            );
            store.record(win(level));
            assert_eq!(write_at(&mut store, 0), [""; 0]);
            assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 9)");
        }
        // This is how the folder looks to a version that can read that save.
        fs::write(&path, r#"(format: 2, medals: {"c": 1})"#).unwrap();
        assert_eq!(SaveStore::open(folder.path()).0.medals.len(), 3);
    }

    #[test]
    fn a_save_that_cannot_be_read_at_launch_stays_where_it_is_and_is_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(SAVE_FILE_NAME);
        fs::create_dir(&path).unwrap();
        let (mut store, warning) = SaveStore::open(folder.path());
        assert!(warning.unwrap().contains("will be tried again") && !store.is_first_launch);
        assert!(write_at(&mut store, 2).is_empty() && !store.is_loaded());

        fs::remove_dir(&path).unwrap();
        fs::write(&path, r#"(format: 2, medals: {"old": 3})"#).unwrap();
        write_at(&mut store, 4);
        assert!(store.is_loaded() && store.medals_in("old", false) == 3);
    }

    #[test]
    fn a_save_set_aside_by_an_older_release_is_merged_once_with_later_progress() {
        let folder = tempfile::tempdir().unwrap();
        let stored = include_str!("../../../tests/fixtures/release-2/save.ron");
        let level = "levels/campaign/01-first-light.ron";
        fs::write(folder.path().join("save-set-aside.ron"), stored).unwrap();
        let since =
            format!(r#"(format: 1, settings: (volume: 10), medals: {{"{level}": 1, "new": 2}})"#);
        fs::write(folder.path().join(SAVE_FILE_NAME), since).unwrap();

        let mut expected = Save::parse(stored.as_bytes()).unwrap();
        expected.settings.volume = 10;
        win("new").apply(&mut expected);
        for has_notice in [true, false] {
            let (store, notice) = SaveStore::open(folder.path());
            assert_eq!((&store.save, notice.is_some()), (&expected, has_notice));
        }
    }

    #[test]
    fn a_failing_write_warns_once_and_is_retried_at_exit() {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        fs::write(&data, "a file in the folder's place").unwrap();
        let (mut store, _) = SaveStore::open(&data);
        store.record(win("a"));
        let notice = Vec::from_iter((0..10).flat_map(|second| write_at(&mut store, second)));
        assert!(notice.len() == 1 && notice[0].contains("cannot be saved"), "{notice:?}");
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
            store.record(SaveChange::Settings { from: from.clone(), to });
        }
        let (store, _) = SaveStore::open(folder.path());
        assert_eq!(
            (store.medals.len(), store.settings.volume, store.settings.muted),
            (2, 10, true)
        );
    }
}
