//! The contents of save.ron.

use std::{collections::BTreeMap, path};

use serde::{Deserialize, Serialize};

use super::{logbook::Logbook, scores::Scores};
use crate::{
    game::core::Settings,
    level::{
        files::{File, Library},
        limits,
        text::Source,
    },
    night::SavedNight,
    sim::{
        core::Pick,
        orders::{BattleProgress, Order, OrderLog, WaveStart},
    },
};

/// Version of the save format. Raise it only with a migration from every earlier version, and a
/// fixture of each under tests/.
pub(super) const FORMAT_VERSION: u32 = 3;
/// The most medals that one level can award. Higher counts in a loaded save are reduced to it.
const MAX_MEDALS: u8 = 3;

/// All of the player's progress and settings. Levels are identified by `level_key`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The version of the save format. See `FORMAT_VERSION`.
    format: u32,
    #[serde(default)]
    pub settings: Settings,
    /// The most medals won on each level.
    #[serde(default)]
    pub medals: BTreeMap<String, u8>,
    /// The most medals won on each level while it differed from its built-in copy.
    #[serde(default)]
    pub changed_medals: BTreeMap<String, u8>,
    /// The totals of the latest win on each level.
    #[serde(default)]
    pub wins: BTreeMap<String, WinTotals>,
    /// The high scores for nights, by the name of their keeper.
    #[serde(default)]
    pub keeper_scores: BTreeMap<String, Scores>,
    /// The high scores for nights that were played by the tables of format 2, with a draft and no
    /// market.
    #[serde(default, rename = "scores")]
    pub draft_scores: Scores,
    #[serde(default)]
    pub logbook: Logbook,
    /// Battles in progress, one for each `BattleSlot`. The most recently played is last.
    #[serde(default)]
    pub battles: Vec<SavedBattle>,
    /// Whether Continue returns to the last of `battles`. After a win it moves on instead.
    #[serde(default)]
    pub continues_last: bool,
    /// Workshop edits that are in no level's file yet.
    #[serde(default)]
    pub drafts: BTreeMap<String, SavedDraft>,
    /// Number of waves started, on any level. Counting stops once the prompt to start one is no
    /// longer shown.
    #[serde(default)]
    pub waves_started: u8,
    /// The single saved battle of format 1. Parsing moves it into `battles`.
    #[serde(default, skip_serializing)]
    in_hand: Option<SavedBattle>,
}

/// Why a file cannot be used as a save.
#[derive(Debug, PartialEq)]
pub(super) enum UnusableSave {
    Damaged,
    /// It was written by a newer version of the game.
    Newer,
}

/// A checkpoint of a battle in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "InHand")]
pub struct SavedBattle {
    /// The level's key, from `level_key`.
    pub level: String,
    /// Fingerprint of the level when the checkpoint was made, to detect later edits.
    pub fingerprint: u64,
    /// The battle's seed, or `None` if it uses the level's own.
    pub seed: Option<u64>,
    /// Whether any of the battle was played while the level differed from its built-in copy.
    #[serde(default)]
    pub was_changed: bool,
    /// The state from which the battle resumes, between waves.
    #[serde(rename = "standing")]
    pub progress: BattleProgress,
    /// The orders given so far.
    #[serde(rename = "record")]
    pub order_log: OrderLog,
    /// The starts of the earlier waves that the battle can be rewound to.
    #[serde(default, rename = "earlier")]
    pub earlier_waves: Vec<WaveStart>,
    /// The state of the night, or `None` for an ordinary level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night: Option<SavedNight>,
}

/// The totals of a won battle, which the ending screen adds up over the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WinTotals {
    /// Number of troops killed.
    pub killed: u64,
    pub lives_lost: u64,
    /// Credits spent, minus refunds.
    pub spent: u64,
    /// Game time over all waves, in ticks of a sixtieth of a second.
    pub ticks: u64,
}

/// Identifies where a checkpoint is stored, so that a battle begun with `--seed` or `--wave` does
/// not replace the level's ordinary one. All nights on a map share one slot, whatever their seed.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleSlot {
    /// The level's key, from `level_key`.
    pub level: String,
    /// The seed that was asked for. `None` for the level's own seed, and for every night.
    pub seed: Option<u64>,
    /// The index of the wave at which the battle began, counting from 0.
    pub first_wave: usize,
}

/// A level's unsaved workshop edits, kept so that they can be recovered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedDraft {
    /// The file's text that the edits began from.
    pub base: String,
    /// The level's text with the edits applied.
    pub edited: String,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            format: FORMAT_VERSION,
            settings: Settings::default(),
            medals: BTreeMap::new(),
            changed_medals: BTreeMap::new(),
            wins: BTreeMap::new(),
            keeper_scores: BTreeMap::new(),
            draft_scores: Scores::default(),
            logbook: Logbook::default(),
            battles: Vec::new(),
            continues_last: false,
            drafts: BTreeMap::new(),
            waves_started: 0,
            in_hand: None,
        }
    }
}

impl Save {
    /// Parses a save of the current or any earlier format, migrating it and clamping its values.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, UnusableSave> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let (text, _, has_invalid_utf8) = encoding_rs::UTF_8.decode(bytes);
        let text = Source::new("", &text).text;
        let parsed = ron::from_str::<Self>(&text).ok().filter(|_| !has_invalid_utf8);
        let version = parsed
            .as_ref()
            .map(|save| save.format)
            .or_else(|| Some(ron::from_str::<Version>(&text).ok()?.format));
        if version > Some(FORMAT_VERSION) {
            return Err(UnusableSave::Newer);
        }
        let mut save = parsed.ok_or(UnusableSave::Damaged)?;
        save.migrate();
        save.settings.clamp();
        for medals in save.medals.values_mut().chain(save.changed_medals.values_mut()) {
            *medals = MAX_MEDALS.min(*medals);
        }
        save.battles
            .iter()
            .all(SavedBattle::is_plausible)
            .then_some(save)
            .ok_or(UnusableSave::Damaged)
    }

    /// Brings a save of an earlier format up to the current one.
    fn migrate(&mut self) {
        self.continues_last |= self.in_hand.is_some();
        self.battles.extend(self.in_hand.take());
        if self.format < 3 {
            self.battles.iter_mut().for_each(SavedBattle::recover_picks_from_orders);
            let nights = self.battles.iter_mut().flat_map(|battle| &mut battle.night);
            nights.for_each(|night| night.record.migrate_from_format_2());
        }
        self.format = FORMAT_VERSION;
    }

    /// Returns the battle that Continue resumes, if there is one.
    pub fn battle_to_continue(&self) -> Option<&SavedBattle> {
        self.battles.last().filter(|_| self.continues_last)
    }

    /// Returns the checkpoint that is resumed when `level` is opened without `--seed` or `--wave`.
    pub fn battle_in(&self, level: &str) -> Option<&SavedBattle> {
        let ordinary = BattleSlot { level: level.into(), seed: None, first_wave: 0 };
        self.battles.iter().find(|battle| battle.slot() == ordinary)
    }

    /// Returns the most medals won on `level`. `is_changed` selects those won while it differed
    /// from its built-in copy.
    pub fn medals_in(&self, level: &str, is_changed: bool) -> u8 {
        if is_changed { &self.changed_medals } else { &self.medals }
            .get(level)
            .copied()
            .unwrap_or(0)
    }

    /// Whether `level` has been won. A win on a modified copy counts, so that a player who tweaks a
    /// level can still go on to the next.
    pub fn has_won(&self, level: &str) -> bool {
        self.medals_in(level, false).max(self.medals_in(level, true)) > 0
    }
}

impl SavedBattle {
    /// Fills in each checkpoint's picks, which formats 1 and 2 stored only as orders.
    fn recover_picks_from_orders(&mut self) {
        let mut picks = Vec::from_iter(self.order_log.orders.iter().filter_map(|given| {
            let Order::Pick { offer } = given.order else { return None };
            Some(Pick { wave: (given.wave as usize).checked_sub(1)?, offer, ..Pick::default() })
        }));
        picks.sort_by_key(|pick| pick.wave);
        picks.dedup_by_key(|pick| pick.wave);
        let wave_starts = self.earlier_waves.iter_mut().map(|start| &mut start.progress);
        for progress in wave_starts.chain([&mut self.progress]) {
            let wave = progress.wave;
            progress.picks = picks.iter().copied().filter(|pick| pick.wave <= wave).collect();
        }
    }

    /// Whether the checkpoint passes basic sanity checks. If it does not, the save counts as
    /// damaged.
    fn is_plausible(&self) -> bool {
        let is_valid_start = |start: &WaveStart| {
            is_plausible(&start.progress) && start.orders_given <= self.order_log.orders.len()
        };
        is_plausible(&self.progress)
            && self.night.iter().flat_map(|night| &night.defence_snapshot).all(is_plausible)
            && self.earlier_waves.iter().all(is_valid_start)
            && self.earlier_waves.is_sorted_by(|a, b| {
                a.progress.wave < b.progress.wave && a.orders_given <= b.orders_given
            })
    }

    /// Returns the slot that this battle is saved in. Saving it replaces any other battle there.
    pub fn slot(&self) -> BattleSlot {
        let seed = self.seed.filter(|_| self.night.is_none());
        BattleSlot { level: self.level.clone(), seed, first_wave: self.order_log.first_wave }
    }
}

/// Returns the key that identifies a level in a save: its path relative to the assets folder, which
/// may move, or its absolute path if it lies elsewhere.
pub fn level_key(library: &Library, file: &File) -> String {
    let absolute = |path| path::absolute(path).unwrap_or_default();
    let (path, assets) = (absolute(&file.path), absolute(&library.assets));
    path.strip_prefix(assets).unwrap_or(&path).to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// Whether the counters are far from overflowing, the turret ids are in order, and drones and
/// barricades are within their limits.
fn is_plausible(progress: &BattleProgress) -> bool {
    let BattleProgress {
        tally, lives_lost, spent, turrets_built, barricades_built, turrets, ..
    } = progress;
    let counters = [
        tally.ticks,
        tally.spawned,
        tally.killed,
        tally.leaked,
        tally.let_pass,
        *lives_lost,
        *spent,
    ];
    counters
        .into_iter()
        .chain(turrets.iter().map(|turret| turret.receipt.paid))
        .all(|counter| counter < 1 << 60)
        && turrets_built.max(barricades_built).max(&progress.reaims_used) < &(1 << 30)
        && turrets.is_sorted_by(|a, b| a.id < b.id)
        && turrets.iter().all(|turret| {
            turret.id < progress.next_turret_id()
                && turret.extra_drones as usize <= limits::MAX_DRONES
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
    fn a_format_2_save_loads_and_round_trips() {
        let stored = include_bytes!("../../../tests/fixtures/save-format-2.ron");
        let save = Save::parse(stored).unwrap();
        assert_eq!(save.medals["levels/campaign/01-first-light.ron"], 3);
        assert_eq!(save.changed_medals["levels/campaign/02-wide-or-narrow.ron"], 2);
        assert_eq!(save.drafts["levels/mine.ron"].edited, "(credits: 200)");
        let SavedBattle { progress, order_log, .. } = save.battle_to_continue().unwrap();
        assert_eq!((progress.wave, progress.lives_lost, order_log.orders.len()), (1, 8, 1));
        assert_eq!(Save::parse(ron::to_string(&save).unwrap().as_bytes()), Ok(save));
    }

    #[test]
    fn a_format_1_save_loads_and_round_trips() {
        let save = Save::parse(FIRST_FORMAT.as_bytes()).unwrap();
        assert_eq!(
            save.settings,
            Settings {
                volume: 40,
                muted: true,
                ui_scale: 120,
                full_screen: false,
                reduced_motion: true,
                ..Settings::default()
            }
        );
        assert_eq!(save.medals["levels/campaign/01-first-light.ron"], 3);
        let SavedBattle { level, progress, order_log, .. } = save.battle_to_continue().unwrap();
        assert_eq!(
            (level.as_str(), progress.wave, progress.spent, progress.lives_lost),
            ("levels/campaign/07-the-ford.ron", 1, 220, 0)
        );
        assert_eq!(
            (
                progress.turrets[1].upgrade.as_deref(),
                progress.barricades.len(),
                order_log.orders.len()
            ),
            (Some("Hot beam"), 1, 5)
        );
        assert_eq!(Save::parse(ron::to_string(&save).unwrap().as_bytes()), Ok(save));
    }

    #[test]
    fn a_format_2_night_gets_its_picks_from_its_orders() {
        let stored = include_bytes!("../../../tests/fixtures/release-2/save.ron");
        let save = Save::parse(stored).unwrap();
        assert_eq!(save.battle_in("levels/nights/delta.ron").unwrap().progress.picks, []);
        let night = save.battle_in("levels/nights/crossroads.ron").unwrap();
        assert_eq!(night.progress.picks, [Pick { wave: 2, ..Pick::default() }]);
        assert_eq!(night.earlier_waves[0].progress.picks, []);
        assert_eq!(Save::parse(ron::to_string(&save).unwrap().as_bytes()), Ok(save));
    }

    #[test]
    fn no_level_has_more_than_three_medals() {
        let save = Save::parse(br#"(format: 1, medals: {"a": 255})"#).unwrap();
        assert_eq!(save.medals_in("a", false), 3);
    }

    #[test]
    fn a_damaged_save_is_distinguished_from_a_newer_one() {
        let absurd = FIRST_FORMAT.replace("turrets_built: 1", "turrets_built: 4294967295");
        for damaged in [&FIRST_FORMAT[..400], "", &absurd] {
            assert_eq!(Save::parse(damaged.as_bytes()), Err(UnusableSave::Damaged));
        }
        for newer in ["(format: 4)", "(format: 4, ships: 4)"] {
            assert_eq!(Save::parse(newer.as_bytes()), Err(UnusableSave::Newer));
        }
    }
}
