//! A night as it is stored in plans and saves. Its waves are stored in full, so that it replays the
//! same even after the night's tables have changed.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    ScoutReport, bosses::MAX_BOSS_HEALTH_MULTIPLIER, scout_replay::SavedGhost, wave::NightWave,
};
use crate::{
    level::{
        Level,
        format::{self, Count, is_default, whole, write_whole},
        limits,
        text::{Findings, Place},
    },
    sim::{
        core::{Offer, TurretId},
        orders::{BattleProgress, TimedOrder},
    },
};

/// The settings that the player chooses before a night. A field that is `None` takes its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NightSettings {
    /// The difficulty rank, from 0.
    pub rank: Option<u8>,
    /// The name of the second kind of turret that the player starts with.
    pub second_kind: Option<String>,
    /// The name of the keeper.
    pub keeper: Option<String>,
    /// Whether to play the map as its file draws it, and not as the seed varies it.
    pub is_map_as_drawn: bool,
}

/// A night's settings and the waves generated so far, as a plan or a save stores them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, rename = "Night")]
pub struct NightRecord {
    /// The difficulty rank. `None` for the default.
    #[serde(serialize_with = "write_whole", skip_serializing_if = "is_default")]
    pub(super) rank: Option<Count>,
    /// The name of the player's second kind of turret. `None` for the default.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) kind: Option<String>,
    /// The name of the keeper. `None` for the default.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) keeper: Option<String>,
    /// The format of the tables that the night was begun with, if they are not today's.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tables: Option<u32>,
    /// Whether the map is as its file draws it, whatever the seed.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) as_drawn: bool,
    /// How many waves there are until dawn.
    #[serde(serialize_with = "write_whole", skip_serializing_if = "is_default")]
    pub(super) dawn: Option<Count>,
    /// Whether the player chose to keep playing after dawn.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) goes_on: bool,
    /// The waves generated so far, from the first.
    pub(super) waves: Vec<RecordedWave>,
}

/// One wave of a night, as a plan or a save stores it. It is checked into a `NightWave`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, rename = "Wave")]
pub(super) struct RecordedWave {
    /// The credits that the player earns for the wave.
    #[serde(deserialize_with = "whole")]
    pay: u32,
    /// What interest, unused re-aims and effects had paid in all before the wave.
    #[serde(skip_serializing_if = "is_default")]
    earned: i64,
    /// Text to show before the wave, in place of a scout's report. Empty if there is none.
    #[serde(skip_serializing_if = "is_default")]
    hint: String,
    /// What the enemy noticed before it chose this wave.
    #[serde(skip_serializing_if = "is_default")]
    scout: Option<ScoutReport>,
    /// Multiplies the health of the wave's boss. `None` means 1.
    #[serde(skip_serializing_if = "is_default")]
    boss_health: Option<f32>,
    /// Multiplies the health of every other troop. `None` means 1.
    #[serde(skip_serializing_if = "is_default")]
    health: Option<f32>,
    /// A point of the terrace on which the boss puts out every turret, if it does.
    #[serde(skip_serializing_if = "is_default")]
    puts_out: Option<Vec2>,
    /// What the player may pick from before the wave.
    #[serde(skip_serializing_if = "is_default")]
    offers: Vec<Offer>,
    /// The offers after each reroll.
    #[serde(skip_serializing_if = "is_default")]
    rerolls: Vec<Vec<Offer>>,
    /// The wave's groups, before any bargain is applied. Empty if the wave had not been scouted
    /// yet.
    groups: Vec<format::Group>,
    /// The groups that the player is not shown until the wave starts.
    #[serde(skip_serializing_if = "is_default")]
    hidden: Vec<format::Group>,
}

/// Everything that a save needs to resume a night, apart from the battle's own progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedNight {
    pub record: NightRecord,
    /// How many times the player has rewound during this night.
    pub rewinds_used: u32,
    /// The defence that the scout is testing waves against. `None` unless the next wave is still
    /// being scouted.
    #[serde(rename = "watched")]
    pub defence_snapshot: Option<BattleProgress>,
    /// The damage dealt, by wave and then by turret.
    pub damage: Vec<BTreeMap<TurretId, u64>>,
    /// The ghosts of the attack that the scout liked for the last of the recorded waves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ghosts: Vec<SavedGhost>,
    /// How far the current wave had been played, if the player left during it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interrupted: Option<InterruptedWave>,
}

/// How far a wave had been played when it was left. A night resumes from there, and not from the
/// wave's start, since that would be a free rewind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InterruptedWave {
    /// The order that started the wave, and all that came after.
    pub orders: Vec<TimedOrder>,
    /// The ticks played, counted from the start of the night.
    pub ticks: u64,
    /// The lives lost, counted from the start of the night.
    pub lives_lost: u64,
    /// Whether the player had declined to rewind after a loss, or to keep playing after dawn.
    pub is_conceded: bool,
}

impl NightSettings {
    /// The difficulty rank that is used when none is chosen.
    pub const DEFAULT_RANK: u8 = 1;
    /// The keeper of every night from before there was a choice.
    pub const FIRST_KEEPER: &str = "watchman";
}

impl NightRecord {
    /// Returns the settings, as far as the record gives them.
    pub fn settings(&self) -> NightSettings {
        NightSettings {
            rank: self.rank.map(|rank| rank as u8),
            second_kind: self.kind.clone(),
            keeper: self.keeper.clone(),
            is_map_as_drawn: self.as_drawn,
        }
    }

    /// Migrates the record of a plan or a save from format 2, whose nights had other tables and
    /// only one keeper.
    pub fn migrate_from_format_2(&mut self) {
        (self.tables, self.keeper) = (Some(2), Some(NightSettings::FIRST_KEEPER.into()));
    }

    /// Returns whether the night was begun with the tables of format 2.
    pub fn has_format_2_tables(&self) -> bool {
        self.tables == Some(2)
    }

    /// Returns whether the record holds nothing but what a migration may have put in it.
    pub fn is_blank(&self) -> bool {
        let mut blank = Self::default();
        if self.has_format_2_tables() {
            blank.migrate_from_format_2();
        }
        *self == blank
    }

    /// Applies the settings that `settings` gives, and keeps the others. Different settings make a
    /// different night, so any change discards the recorded waves.
    pub fn apply_settings(&mut self, settings: &NightSettings) {
        let current = self.settings();
        let new = NightSettings {
            rank: settings.rank.or(current.rank),
            second_kind: settings.second_kind.clone().or(current.second_kind.clone()),
            keeper: settings.keeper.clone().or(current.keeper.clone()),
            is_map_as_drawn: settings.is_map_as_drawn || current.is_map_as_drawn,
        };
        if new != current {
            (self.rank, self.kind) = (new.rank.map(Count::from), new.second_kind);
            // The old tables know only the first keeper.
            self.tables = self.tables.filter(|_| new.keeper == current.keeper);
            (self.keeper, self.as_drawn) = (new.keeper, new.is_map_as_drawn);
            self.clear_waves();
        }
    }

    /// Discards the recorded waves and the night's length, so that they are generated again.
    pub fn clear_waves(&mut self) {
        (self.waves, self.dawn) = (Vec::new(), None);
    }

    /// Reports the mistakes that can be found without a level. `place` is where this record is in
    /// its file.
    pub fn check(&self, findings: &mut Findings, place: &Place) {
        findings.check_whole_or(
            &place.field("rank"),
            self.rank,
            limits::up_to(limits::MAX_RANKS - 1),
            0,
        );
        findings.check_whole_or(
            &place.field("dawn"),
            self.dawn,
            1.0..=limits::MAX_NIGHT_WAVES as f64,
            1,
        );
        if self.tables.is_some() && !self.has_format_2_tables() {
            findings.add(&place.field("tables"), "`tables` can only be 2");
        }
        findings.check_count(
            &place.field("waves"),
            "waves",
            self.waves.len(),
            limits::MAX_NIGHT_WAVES,
        );
    }

    /// Reports anything in the record that does not fit `level`, such as an unknown kind or gate.
    pub fn check_against(&self, findings: &mut Findings, place: &Place, level: &Level) {
        let kinds = &level.units.turrets;
        if let Some(name) = self.kind.as_ref().filter(|name| !kinds.contains_key(*name)) {
            findings.add_unknown(
                &place.field("kind"),
                "turret kind",
                name,
                kinds.keys().map(|key| &**key),
            );
        }
        let keepers =
            || level.night.iter().flat_map(|rules| &rules.keepers).map(|keeper| &*keeper.name);
        if let Some(name) =
            self.keeper.as_ref().filter(|name| keepers().all(|other| other != *name))
        {
            findings.add_unknown(&place.field("keeper"), "keeper", name, keepers());
        }
        self.validated_waves(findings, place, level);
    }

    /// Checks the recorded waves against `level`, and returns them. A wave whose groups do not fit
    /// the level is left empty, and so will be generated again.
    pub(super) fn validated_waves(
        &self,
        findings: &mut Findings,
        place: &Place,
        level: &Level,
    ) -> Vec<NightWave> {
        let check = |(index, wave): (usize, &RecordedWave)| {
            wave.validated(findings, &place.field("waves").item(index), level)
        };
        self.waves.iter().take(limits::MAX_NIGHT_WAVES).enumerate().map(check).collect()
    }
}

impl RecordedWave {
    /// Checks the wave that is stored at `place`, and returns it as `level` plays it.
    fn validated(&self, findings: &mut Findings, place: &Place, level: &Level) -> NightWave {
        NightWave {
            offers: self.validated_offers(findings, place, level),
            toughness: findings.check_number_or(
                &place.field("health"),
                self.health,
                limits::FACTOR,
                1.0,
            ),
            darkened_at: self
                .puts_out
                .filter(|&point| findings.check_point(|| place.field("puts_out"), point)),
            replay: None,
            earned_before: self.earned.min(limits::MAX_EARNINGS),
            hidden: findings
                .check_groups_for_level(level, &place.field("hidden"), &self.hidden)
                .unwrap_or_default(),
            pay: findings.check_whole(&place.field("pay"), self.pay.into(), limits::AMOUNT),
            boss_health_multiplier: findings.check_number_or(
                &place.field("boss_health"),
                self.boss_health,
                0.0..=MAX_BOSS_HEALTH_MULTIPLIER.into(),
                1.0,
            ),
            report: self
                .scout
                .as_ref()
                .inspect(|report| report.check(findings, &place.field("scout")))
                .cloned(),
            hint: findings.check_text(&place.field("hint"), &self.hint),
            groups: findings
                .check_groups_for_level(level, &place.field("groups"), &self.groups)
                .unwrap_or_default(),
        }
    }

    /// Checks and returns the market's offers as it opened, and then after each reroll.
    fn validated_offers(
        &self,
        findings: &mut Findings,
        place: &Place,
        level: &Level,
    ) -> Vec<Vec<Offer>> {
        let list = place.field("rerolls");
        findings.check_count(&list, "rerolls", self.rerolls.len(), limits::MAX_REROLLS);
        let rerolls =
            self.rerolls.iter().enumerate().map(|(roll, offers)| (list.item(roll), offers));
        let check_roll = |(list, offers): (Place, &Vec<Offer>)| {
            let check = |(index, offer): (usize, &Offer)| {
                offer.validated(findings, &list.item(index), level)
            };
            offers.iter().enumerate().map(check).collect()
        };
        [(place.field("offers"), &self.offers)].into_iter().chain(rerolls).map(check_roll).collect()
    }

    /// Converts a wave to its stored form.
    pub(super) fn from_wave(wave: &NightWave, level: &Level) -> Self {
        Self {
            pay: wave.pay,
            earned: wave.earned_before,
            hint: wave.hint.clone(),
            scout: wave.report.clone(),
            boss_health: Some(wave.boss_health_multiplier)
                .filter(|_| wave.groups.is_empty() || wave.has_boss(&level.units)),
            health: Some(wave.toughness).filter(|&toughness| toughness != 1.0),
            puts_out: wave.darkened_at,
            offers: wave.offers.first().cloned().unwrap_or_default(),
            rerolls: wave.offers.iter().skip(1).cloned().collect(),
            hidden: wave.hidden.iter().map(|group| group.to_file_format(&level.units)).collect(),
            groups: wave.groups.iter().map(|group| group.to_file_format(&level.units)).collect(),
        }
    }
}
