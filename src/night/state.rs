//! The state of the current night, and the scenario that it produces.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    ScoutReport,
    bosses::{MAX_BOSS_HEALTH_MULTIPLIER, adjust_bosses, choose_boss},
    offer::apply_bargains,
    openings::{Opening, choose_openings},
    record::{InterruptedWave, NightRecord, NightSettings, RecordedWave, SavedNight},
    scout::Scout,
    wave::NightWave,
};
use crate::{
    level::{
        Group, Level, TroopKindId, TurretKind, Wave, limits,
        night::{NightRules, Rank},
        text::{Findings, Place},
    },
    sim::{
        core::{Offer, Phase, Pick, Scenario, TurretId},
        orders::BattleProgress,
    },
};

/// The state of the current night. This resource exists only while the battle is a night.
#[derive(Resource)]
pub struct Night {
    pub(super) level: Arc<Level>,
    pub rules: Arc<NightRules>,
    /// The seed from which the night's entrances, bosses, waves and offers are drawn.
    pub seed: u64,
    /// The difficulty rank, which indexes the ranks in `rules`.
    pub rank: u8,
    /// The kind of turret that the player starts with, besides the first kind in `rules`.
    pub second_kind: Arc<TurretKind>,
    /// How many waves there are until dawn.
    pub waves_until_dawn: usize,
    /// Whether the player has chosen to keep playing after dawn.
    pub continues_after_dawn: bool,
    /// Whether the player has declined to rewind after a loss, or to keep playing after dawn.
    pub is_conceded: bool,
    /// The entrances that open during this night, earliest first.
    pub openings: Vec<Opening>,
    /// The waves generated so far, up to and including the one that is being played or is about to
    /// start.
    pub(super) waves: Vec<NightWave>,
    /// The waves recorded in the plan that is being replayed. They are used instead of generating
    /// new ones.
    pub(super) planned_waves: Vec<NightWave>,
    /// The snapshot of the defence that the scout tests candidates against. Its `wave` is the wave
    /// being scouted for. `None` until the snapshot is taken, and again once that wave is chosen.
    pub(super) defence_snapshot: Option<BattleProgress>,
    /// The background search for the next wave, if one has been started.
    pub(super) scout: Option<Scout>,
    /// How many times the player has rewound during this night.
    pub(super) rewinds_used: u32,
    /// The damage dealt, by wave and then by turret.
    pub(super) damage_by_wave: Vec<BTreeMap<TurretId, u64>>,
}

impl Night {
    /// Creates a night at its start, or returns `None` if `level` is not a night. Any waves in
    /// `record` are used for as long as a plan is being replayed.
    pub fn new(level: &Arc<Level>, seed: u64, record: &NightRecord) -> Option<Self> {
        let level = level.clone();
        let (rules, settings) = (level.night.clone()?, record.settings());
        let chosen_kind = settings.second_kind.and_then(|name| level.units.turrets.get(&name));
        let waves_until_dawn =
            record.dawn.map_or(rules.waves.len(), |waves_until_dawn| waves_until_dawn as usize);
        Some(Self {
            seed,
            rank: settings
                .rank
                .unwrap_or(NightSettings::DEFAULT_RANK)
                .min(limits::RANK_COUNT as u8 - 1),
            second_kind: chosen_kind.unwrap_or(&rules.second_kind).clone(),
            waves_until_dawn: waves_until_dawn.clamp(1, limits::MAX_NIGHT_WAVES),
            continues_after_dawn: record.goes_on,
            is_conceded: false,
            openings: choose_openings(&rules, seed),
            waves: Vec::new(),
            planned_waves: record.validated_waves(
                &mut Findings::default(),
                &Place::default(),
                &level,
            ),
            defence_snapshot: None,
            scout: None,
            rewinds_used: 0,
            damage_by_wave: Vec::new(),
            level,
            rules,
        })
    }

    /// Restores a night from a save, or returns `None` if `level` is not a night.
    pub fn resumed(level: &Arc<Level>, seed: u64, saved: &SavedNight) -> Option<Self> {
        let mut night = Self::new(level, seed, &saved.record)?;
        night.waves = std::mem::take(&mut night.planned_waves);
        let SavedNight { rewinds_used, defence_snapshot, damage, .. } = saved.clone();
        Some(Self { rewinds_used, defence_snapshot, damage_by_wave: damage, ..night })
    }

    /// Inserts `night` as the world's resource. `None` removes the resource, so that the next
    /// battle is an ordinary one.
    pub fn install(night: Option<Self>, world: &mut World) {
        match night {
            Some(night) => world.insert_resource(night),
            None => drop(world.remove_resource::<Self>()),
        }
    }

    /// Returns the night's settings and its waves so far, as a plan or a save stores them.
    pub fn to_record(&self) -> NightRecord {
        NightRecord {
            rank: Some(self.rank.into()),
            kind: Some(self.second_kind.name.clone()),
            dawn: Some(self.waves_until_dawn as f64),
            goes_on: self.continues_after_dawn,
            waves: self
                .waves
                .iter()
                .map(|wave| RecordedWave::from_wave(wave, &self.level))
                .collect(),
        }
    }

    /// Returns the night for saving, as it stood before `wave`. `interrupted` says how far that
    /// wave has since been played.
    pub fn to_saved(&self, wave: usize, interrupted: Option<InterruptedWave>) -> SavedNight {
        SavedNight {
            record: self.to_record(),
            interrupted,
            rewinds_used: self.rewinds_used,
            defence_snapshot: self
                .defence_snapshot
                .clone()
                .filter(|snapshot| snapshot.wave == wave),
            damage: self.damage_by_wave.iter().take(wave).cloned().collect(),
        }
    }

    /// Returns the rules of the night's difficulty rank.
    pub fn rank_rules(&self) -> Rank {
        self.rules.ranks[usize::from(self.rank)]
    }

    /// Returns how many rewinds the player has left, or `None` if they are unlimited.
    pub fn rewinds_left(&self) -> Option<u32> {
        let allowed = if self.is_conceded { 0 } else { self.rank_rules().max_rewinds? };
        Some(allowed.saturating_sub(self.rewinds_used))
    }

    /// Returns whether the night has ended: either it was lost with no rewinds left, or it reached
    /// dawn, though the player may then continue.
    pub fn is_over(&self, phase: Phase) -> bool {
        phase == Phase::Won || phase == Phase::Lost && self.rewinds_left() == Some(0)
    }

    /// Returns whether the night has reached dawn, and the player may still choose to keep playing.
    pub fn can_continue_after_dawn(&self, phase: Phase) -> bool {
        phase == Phase::Won && !self.is_conceded && self.wave_count() < limits::MAX_NIGHT_WAVES
    }

    /// Returns the settings that this night is played with.
    pub fn settings(&self) -> NightSettings {
        NightSettings { rank: Some(self.rank), second_kind: Some(self.second_kind.name.clone()) }
    }

    /// Counts one rewind as used. It does not rewind the battle, or check that one was left.
    pub fn use_rewind(&mut self) {
        self.rewinds_used = self.rewinds_used.saturating_add(1);
    }

    /// Returns how many waves the night has. Continuing after dawn raises this to the maximum.
    pub fn wave_count(&self) -> usize {
        if self.continues_after_dawn { limits::MAX_NIGHT_WAVES } else { self.waves_until_dawn }
    }

    /// Returns the entrance that opens in `wave`, if one does.
    pub fn opening_in(&self, wave: usize) -> Option<&Opening> {
        self.openings.iter().find(|opening| opening.wave == wave)
    }

    /// Returns the boss of `wave`, if it has one. The choice does not depend on play, so the player
    /// can be told in advance.
    pub fn boss_in(&self, wave: usize) -> Option<TroopKindId> {
        choose_boss(&self.rules, &self.level.units, self.seed, wave)
    }

    /// Returns the multiplier of a boss's health in `wave`, from the night's tables and rank.
    pub(super) fn boss_health_multiplier(&self, wave: usize) -> f32 {
        (self.rules.wave(wave).boss_health_multiplier * self.rank_rules().budget_multiplier)
            .min(MAX_BOSS_HEALTH_MULTIPLIER)
    }

    /// Returns the offers made before `wave`. Empty if it has no draft, or has not been reached.
    pub fn offers(&self, wave: usize) -> &[Offer] {
        self.waves.get(wave).map_or(&[], |wave| &wave.offers)
    }

    /// Returns what the enemy noticed before it chose `wave`, once the scout has finished.
    pub fn scout_report(&self, wave: usize) -> Option<&ScoutReport> {
        self.waves.get(wave)?.report.as_ref()
    }

    /// Returns whether the next wave's troops have yet to be chosen.
    pub fn is_scouting(&self) -> bool {
        self.waves.last().is_some_and(|wave| wave.groups.is_empty())
    }

    /// Returns whether the scout's search is still running, so that waiting for it would block.
    pub fn is_scout_running(&self) -> bool {
        self.scout.as_ref().is_some_and(|scout| !scout.is_finished())
    }

    /// Returns the scenario for the waves generated so far, with the bargains among `picks`
    /// applied.
    pub fn scenario(&self, picks: &[Pick]) -> Scenario {
        // Bosses keep their health until the next one comes, because the leak report still refers
        // to the last one.
        let latest_boss = self.waves.iter().rfind(|wave| wave.has_boss(&self.level.units));
        let mut scenario =
            self.base_scenario(latest_boss.map_or(1.0, |wave| wave.boss_health_multiplier));
        apply_bargains(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario in which the scout tries `groups` as the troops of `wave`.
    pub(super) fn trial_scenario(&self, picks: &[Pick], wave: usize, groups: &[Group]) -> Scenario {
        let boss_health_multiplier = self.waves.get(wave).map_or_else(
            || self.boss_health_multiplier(wave),
            |night_wave| night_wave.boss_health_multiplier,
        );
        let mut scenario = self.base_scenario(boss_health_multiplier);
        scenario.waves[wave].groups = groups.into();
        apply_bargains(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario before any bargain, with every boss's health multiplied by
    /// `boss_health_multiplier`.
    fn base_scenario(&self, boss_health_multiplier: f32) -> Scenario {
        let wave = |index: usize| match self.waves.get(index) {
            Some(night_wave) => Wave {
                pay: night_wave.pay,
                hint: night_wave.hint.clone(),
                groups: night_wave.groups.clone(),
            },
            None => Wave { pay: self.rules.wave(index).pay, ..default() },
        };
        let mut units = self.level.units.clone();
        adjust_bosses(&mut units, boss_health_multiplier);
        Scenario {
            level: self.level.clone(),
            waves: (0..self.wave_count()).map(wave).collect(),
            units,
            offers: self.waves.iter().map(|wave| wave.offers.clone()).collect(),
            granted: [&self.rules.first_kind, &self.second_kind]
                .map(|kind| Offer::Turret(kind.name.clone()))
                .into(),
        }
    }
}
