//! The save file. Whatever is wrong with it, nothing in it is ever overwritten unread.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::core::Settings,
    level::{
        files::{File, Library},
        limits,
        text::Source,
        writing,
    },
    sim::orders::{BattleProgress, OrderLog},
};

/// Raise it only with a migration from every earlier one, and a fixture of each under tests/.
const FORMAT: u32 = 1;
const NAME: &str = "save.ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    format: u32,
    #[serde(default)]
    pub settings: Settings,
    /// The best so far, by [`level_key`].
    #[serde(default)]
    pub medals: BTreeMap<String, u8>,
    #[serde(default)]
    pub in_hand: Option<SavedBattle>,
}

impl Save {
    pub fn new(settings: &Settings, saved: &SavedProgress) -> Self {
        let SavedProgress { medals, in_hand } = saved.clone();
        Self { format: FORMAT, settings: settings.clone(), medals, in_hand }
    }
}

impl Default for Save {
    fn default() -> Self {
        Self::new(&default(), &default())
    }
}

/// The part of the [`Save`] that play changes.
#[derive(Resource, Clone, Default)]
pub struct SavedProgress {
    pub medals: BTreeMap<String, u8>,
    pub in_hand: Option<SavedBattle>,
}

/// How a save names a level: by its path inside the assets folder, which may move, or else in full.
pub fn level_key(library: &Library, file: &File) -> String {
    let whole = |path| std::path::absolute(path).unwrap_or_default();
    let (path, assets) = (whole(&file.path), whole(&library.assets));
    path.strip_prefix(assets)
        .unwrap_or(&path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// The checkpoint of the level that was being played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "InHand")]
pub struct SavedBattle {
    /// By [`level_key`].
    pub level: String,
    pub fingerprint: u64,
    /// None: the level's own.
    pub seed: Option<u64>,
    #[serde(rename = "standing")]
    pub progress: BattleProgress,
    pub record: OrderLog,
}

/// Writes the save whenever it differs from the file.
#[derive(Resource, Default)]
pub struct SaveStore {
    pub is_first_launch: bool,
    /// None: nothing may be written.
    path: Option<PathBuf>,
    stored: Option<Save>,
    has_warned: bool,
}

impl SaveStore {
    /// The store, what it found, and anything that the player should be told.
    pub fn open(folder: &Path) -> (Self, Save, Option<String>) {
        let path = folder.join(NAME);
        let mut store = Self {
            is_first_launch: false,
            path: Some(path.clone()),
            stored: None,
            has_warned: false,
        };
        let fault = match fs::read(&path).map(|bytes| parse(&path, &bytes)) {
            Ok(Ok(save)) => return (Self { stored: Some(save.clone()), ..store }, save, None),
            Ok(Err(fault)) => fault.to_owned(),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return (Self { is_first_launch: true, ..store }, default(), None);
            }
            Err(error) => format!("cannot be read ({error})"),
        };
        let aside = writing::unused_path(folder, "save-set-aside");
        let warning = match fs::rename(&path, &aside) {
            Ok(()) => format!(
                "Your save {fault}. It is kept as {}, and a new one has been started.",
                Source::shorten(&aside)
            ),
            Err(error) => {
                store.path = None;
                format!(
                    "Your save {fault}, and cannot be set aside ({error}). Nothing will be saved this time."
                )
            }
        };
        (store, default(), Some(warning))
    }

    /// Gives a warning the first time that it fails. It tries again at the next change.
    pub fn store(&mut self, save: &Save) -> Option<String> {
        let path = self.path.as_ref().filter(|_| self.stored.as_ref() != Some(save))?;
        self.stored = Some(save.clone());
        // Another copy of the game may have won medals meanwhile.
        let mut merged = save.clone();
        for (level, medals) in fs::read(path)
            .ok()
            .and_then(|bytes| parse(path, &bytes).ok())
            .into_iter()
            .flat_map(|other| other.medals)
        {
            merged
                .medals
                .entry(level)
                .and_modify(|best| *best = medals.max(*best))
                .or_insert(medals);
        }
        let text =
            ron::ser::to_string_pretty(&merged, ron::ser::PrettyConfig::new().depth_limit(4))
                .map_err(io::Error::other);
        let error = text.and_then(|text| writing::write_atomically(path, text.as_bytes())).err()?;
        (!std::mem::replace(&mut self.has_warned, true))
            .then(|| format!("Progress cannot be saved in {}: {error}", Source::shorten(path)))
    }
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Save, &'static str> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    const DAMAGED: &str = "is damaged";

    let text = Source::decode(path, bytes).map_err(|_| DAMAGED)?.text;
    if ron::from_str::<Version>(&text).map_err(|_| DAMAGED)?.format > FORMAT {
        return Err("is from a newer Sightline");
    }
    let mut save: Save = ron::from_str(&text).map_err(|_| DAMAGED)?;
    save.settings.clamp();
    Some(save)
        .filter(|save| save.in_hand.as_ref().is_none_or(|in_hand| is_plausible(&in_hand.progress)))
        .ok_or(DAMAGED)
}

/// Counters are far enough from overflowing, and ids are in order.
fn is_plausible(progress: &BattleProgress) -> bool {
    let BattleProgress {
        tally, lives_lost, spent, turrets_built, barricades_built, turrets, ..
    } = progress;
    let counters = [tally.ticks, tally.spawned, tally.killed, tally.leaked, *lives_lost, *spent];
    counters
        .into_iter()
        .chain(turrets.iter().map(|turret| turret.receipt.paid))
        .all(|counter| counter < 1 << 60)
        && turrets_built.max(barricades_built) < &(1 << 30)
        && turrets.is_sorted_by(|a, b| a.id < b.id)
        && turrets.iter().all(|turret| {
            turret.id < progress.next_turret() && turret.extra_drones as usize <= limits::DRONES
        })
        && progress
            .barricades
            .iter()
            .flat_map(|barricade| barricade.ends)
            .all(|end| limits::COORDINATE.contains(&end.abs().element_sum().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_FORMAT: &str = include_str!("../../../tests/fixtures/release-1/save.ron");

    #[test]
    fn a_save_of_the_first_format_opens_whole() {
        let save = parse(Path::new(NAME), FIRST_FORMAT.as_bytes()).unwrap();
        assert_eq!(
            save.settings,
            Settings {
                volume: 40,
                muted: true,
                ui_scale: 120,
                full_screen: false,
                reduced_motion: true
            }
        );
        assert_eq!(save.medals["levels/campaign/01-first-light.ron"], 3);
        let SavedBattle { level, progress, record, .. } = save.in_hand.unwrap();
        assert_eq!(
            (level.as_str(), progress.wave, progress.spent, progress.lives_lost),
            ("levels/campaign/07-the-ford.ron", 1, 220, 0)
        );
        assert_eq!(
            (
                progress.turrets[1].upgrade.as_deref(),
                progress.barricades.len(),
                record.orders.len()
            ),
            (Some("Hot beam"), 1, 5)
        );
    }

    #[test]
    fn a_damaged_or_newer_save_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let absurd = FIRST_FORMAT.replace("turrets_built: 1", "turrets_built: 4294967295");
        let cases = [
            (&FIRST_FORMAT[..400], "is damaged"),
            ("(format: 2, ships: 4)", "newer Sightline"),
            ("", "is damaged"),
            (&absurd, "is damaged"),
        ];
        for ((text, fault), name) in cases.into_iter().zip([
            "save-set-aside.ron",
            "save-set-aside-2.ron",
            "save-set-aside-3.ron",
            "save-set-aside-4.ron",
        ]) {
            fs::write(folder.path().join(NAME), text).unwrap();
            let (mut store, save, warning) = SaveStore::open(folder.path());
            assert!(warning.unwrap().contains(fault));
            assert_eq!(store.store(&save), None);
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
    }

    #[test]
    fn a_folder_that_cannot_be_written_warns_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (mut store, mut save, _) = SaveStore::open(&file.path().join("data"));
        assert!(store.store(&save).unwrap().contains("cannot be saved"));
        save.settings.volume = 10;
        assert_eq!(store.store(&save), None);
    }

    #[test]
    fn two_copies_of_the_game_keep_each_others_medals() {
        let folder = tempfile::tempdir().unwrap();
        for ((mut store, mut save, _), level) in
            [SaveStore::open(folder.path()), SaveStore::open(folder.path())]
                .into_iter()
                .zip(["a", "b"])
        {
            save.medals.insert(level.into(), 2);
            store.store(&save);
        }
        assert_eq!(SaveStore::open(folder.path()).1.medals.len(), 2);
    }
}
