//! The night in hand, and the level that it comes to.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::ScoutReport;
use super::{
    bosses::{MAX_BOSS_HEALTH, choose_boss, fit_bosses},
    offer::worsen_waves,
    openings::{Opening, openings},
    record::{InterruptedWave, NightRecord, RecordedWave, SavedNight, Terms},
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

/// In the world while the battle is a night.
#[derive(Resource)]
pub struct Night {
    pub(super) level: Arc<Level>,
    pub rules: Arc<NightRules>,
    pub seed: u64,
    pub rank: u8,
    pub second_kind: Arc<TurretKind>,
    /// How many waves there are until dawn.
    pub dawn: usize,
    /// The player has chosen to play on after dawn.
    pub goes_on: bool,
    /// The player has declined to rewind after a loss, or to go on after dawn.
    pub is_conceded: bool,
    pub openings: Vec<Opening>,
    /// Up to the one that is in hand, or waits.
    pub(super) waves: Vec<NightWave>,
    /// Those of the plan that is being followed.
    pub(super) planned: Vec<NightWave>,
    /// The defence as the enemy saw it, standing before the wave that it is scouting for.
    pub(super) watched: Option<BattleProgress>,
    pub(super) scout: Option<Scout>,
    pub(super) rewinds_used: u32,
    /// By wave, and then by turret.
    pub(super) damage: Vec<BTreeMap<TurretId, u64>>,
    /// The picks that the battlefield's scenario was made for. `None` if the scenario is out of date.
    pub(super) scenario_picks: Option<Vec<Pick>>,
}

impl Night {
    /// At its start. Any waves in `record` are sent for as long as a plan is followed. None unless
    /// `level` is a night.
    pub fn new(level: &Arc<Level>, seed: u64, record: &NightRecord) -> Option<Self> {
        let level = level.clone();
        let (rules, terms) = (level.night.clone()?, record.terms());
        let chosen = terms.kind.and_then(|name| level.units.turrets.get(&name));
        let dawn = record.dawn.map_or(rules.waves.len(), |dawn| dawn as usize);
        Some(Self {
            seed,
            rank: terms.rank.unwrap_or(Terms::USUAL_RANK).min(limits::RANKS as u8 - 1),
            second_kind: chosen.unwrap_or(&rules.second_kind).clone(),
            dawn: dawn.clamp(1, limits::NIGHT_WAVES),
            goes_on: record.goes_on,
            is_conceded: false,
            openings: openings(&rules, seed),
            waves: Vec::new(),
            planned: record.waves_for(&mut Findings::default(), &Place::default(), &level),
            watched: None,
            scout: None,
            rewinds_used: 0,
            damage: Vec::new(),
            scenario_picks: None,
            level,
            rules,
        })
    }

    pub fn resumed(level: &Arc<Level>, seed: u64, saved: &SavedNight) -> Option<Self> {
        let mut night = Self::new(level, seed, &saved.record)?;
        night.waves = std::mem::take(&mut night.planned);
        let SavedNight { rewinds_used, watched, damage, .. } = saved.clone();
        Some(Self { rewinds_used, watched, damage, ..night })
    }

    /// Makes it the world's night. With none, the next battle is an ordinary one.
    pub fn install(night: Option<Self>, world: &mut World) {
        match night {
            Some(night) => world.insert_resource(night),
            None => drop(world.remove_resource::<Self>()),
        }
    }

    pub fn record(&self) -> NightRecord {
        NightRecord {
            rank: Some(self.rank.into()),
            kind: Some(self.second_kind.name.clone()),
            dawn: Some(self.dawn as f64),
            goes_on: self.goes_on,
            waves: self.waves.iter().map(|wave| RecordedWave::of(wave, &self.level)).collect(),
        }
    }

    /// The night as it stood before `wave`, with how far that wave has since been played.
    pub fn saved(&self, wave: usize, interrupted: Option<InterruptedWave>) -> SavedNight {
        SavedNight {
            record: self.record(),
            interrupted,
            rewinds_used: self.rewinds_used,
            watched: self.watched.clone().filter(|watched| watched.wave == wave),
            damage: self.damage.iter().take(wave).cloned().collect(),
        }
    }

    pub fn rank_rules(&self) -> Rank {
        self.rules.ranks[usize::from(self.rank)]
    }

    /// None: they are unlimited.
    pub fn rewinds_left(&self) -> Option<u32> {
        let allowed = if self.is_conceded { 0 } else { self.rank_rules().rewinds? };
        Some(allowed.saturating_sub(self.rewinds_used))
    }

    /// At dawn it is over, though the player may then go on.
    pub fn is_over(&self, phase: Phase) -> bool {
        phase == Phase::Won || phase == Phase::Lost && self.rewinds_left() == Some(0)
    }

    /// It has reached dawn, and the player may still choose to play on.
    pub fn can_go_on(&self, phase: Phase) -> bool {
        phase == Phase::Won && !self.is_conceded && self.length() < limits::NIGHT_WAVES
    }

    pub fn terms(&self) -> Terms {
        Terms { rank: Some(self.rank), kind: Some(self.second_kind.name.clone()) }
    }

    pub fn use_rewind(&mut self) {
        self.rewinds_used = self.rewinds_used.saturating_add(1);
    }

    /// How many waves it has.
    pub fn length(&self) -> usize {
        if self.goes_on { limits::NIGHT_WAVES } else { self.dawn }
    }

    pub fn opening_in(&self, wave: usize) -> Option<&Opening> {
        self.openings.iter().find(|opening| opening.wave == wave)
    }

    /// It goes by the seed alone, so the player can be told ahead.
    pub fn boss_in(&self, wave: usize) -> Option<TroopKindId> {
        choose_boss(&self.rules, &self.level.units, self.seed, wave)
    }

    /// What the tables multiply the health of a boss by in `wave`.
    pub(super) fn boss_health(&self, wave: usize) -> f32 {
        (self.rules.wave(wave).boss_health * self.rank_rules().budget).min(MAX_BOSS_HEALTH)
    }

    pub fn offers(&self, wave: usize) -> &[Offer] {
        self.waves.get(wave).map_or(&[], |wave| &wave.offers)
    }

    /// Returns what the enemy noticed before it chose `wave`, once the scout is back.
    pub fn scout_report(&self, wave: usize) -> Option<&ScoutReport> {
        self.waves.get(wave)?.report.as_ref()
    }

    /// The wave that waits has no troops yet.
    pub fn is_scouting(&self) -> bool {
        self.waves.last().is_some_and(|wave| wave.groups.is_empty())
    }

    /// To wait for it now would take time.
    pub fn is_scout_out(&self) -> bool {
        self.scout.as_ref().is_some_and(|scout| !scout.is_back())
    }

    /// Returns the scenario that the night has come to, with the bargains among `picks` applied.
    pub fn scenario(&self, picks: &[Pick]) -> Scenario {
        // A boss keeps its health until the next one comes, since the leak report still speaks of it.
        let latest_boss = self.waves.iter().rfind(|wave| wave.has_boss(&self.level.units));
        let mut scenario = self.base_scenario(latest_boss.map_or(1.0, |wave| wave.boss_health));
        worsen_waves(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario in which the scout tries `groups` as the troops of `wave`.
    pub(super) fn trial_scenario(&self, picks: &[Pick], wave: usize, groups: &[Group]) -> Scenario {
        let boss_health =
            self.waves.get(wave).map_or_else(|| self.boss_health(wave), |drawn| drawn.boss_health);
        let mut scenario = self.base_scenario(boss_health);
        scenario.waves[wave].groups = groups.into();
        worsen_waves(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario before any bargain, with every boss's health multiplied by `boss_health`.
    fn base_scenario(&self, boss_health: f32) -> Scenario {
        let wave = |index: usize| match self.waves.get(index) {
            Some(drawn) => {
                Wave { pay: drawn.pay, hint: drawn.hint.clone(), groups: drawn.groups.clone() }
            }
            None => Wave { pay: self.rules.wave(index).pay, ..default() },
        };
        let mut units = self.level.units.clone();
        fit_bosses(&mut units, boss_health);
        Scenario {
            level: self.level.clone(),
            waves: (0..self.length()).map(wave).collect(),
            units,
            offers: self.waves.iter().map(|wave| wave.offers.clone()).collect(),
            granted: [&self.rules.first_kind, &self.second_kind]
                .map(|kind| Offer::Turret(kind.name.clone()))
                .into(),
        }
    }
}
