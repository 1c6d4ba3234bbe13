//! The state of the current night.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    ScoutReplay, ScoutReport,
    bosses::{MAX_BOSS_HEALTH_MULTIPLIER, choose_boss},
    openings::{Opening, choose_openings},
    record::{InterruptedWave, NightRecord, NightSettings, RecordedWave, SavedNight},
    scout::Scout,
    variation::vary_level,
    wave::NightWave,
};
use crate::{
    level::{
        Level, TroopKindId, TurretKind, limits,
        night::{Keeper, NightRules, Rank},
        text::{Findings, Place},
    },
    sim::{
        core::{Phase, TurretId},
        orders::BattleProgress,
    },
};

/// The state of the current night. This resource exists only while the battle is a night.
#[derive(Resource)]
pub struct Night {
    /// The level, as this night's seed and keeper have changed it.
    pub level: Arc<Level>,
    pub rules: Arc<NightRules>,
    /// The seed from which the night's entrances, bosses, waves and offers are drawn.
    pub seed: u64,
    /// The difficulty rank, which indexes the ranks in `rules`.
    pub rank: u8,
    pub keeper: Arc<Keeper>,
    /// Whether the night was begun with the tables of format 2, and so is played by them.
    pub has_format_2_tables: bool,
    /// Whether the map is as its file draws it, whatever the seed.
    is_map_as_drawn: bool,
    /// Whether the last of `waves` has been started, so that its hidden groups are in play.
    pub(super) has_latest_wave_begun: bool,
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
        let (level, settings) = (level.varied_from.as_ref().unwrap_or(level), record.settings());
        let rules = level.night.as_ref()?;
        let old_rules = rules.of_format_2.as_ref().filter(|_| record.has_format_2_tables());
        let (has_format_2_tables, rules) = (old_rules.is_some(), old_rules.unwrap_or(rules));
        let keeper = rules.keeper(settings.keeper.as_deref()).clone();
        let level = Arc::new(vary_level(
            level,
            rules,
            &keeper,
            seed,
            has_format_2_tables || settings.is_map_as_drawn,
        ));
        let rules = level.night.clone()?;
        let chosen_kind = settings.second_kind.and_then(|name| level.units.turrets.get(&name));
        let waves_until_dawn =
            record.dawn.map_or(rules.waves.len(), |waves_until_dawn| waves_until_dawn as usize);
        Some(Self {
            seed,
            rank: settings
                .rank
                .unwrap_or(NightSettings::DEFAULT_RANK)
                .min(rules.ranks.len() as u8 - 1),
            keeper,
            has_format_2_tables,
            is_map_as_drawn: settings.is_map_as_drawn,
            has_latest_wave_begun: false,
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
        if let Some(wave) = night.waves.last_mut() {
            wave.replay = Some(Arc::new(ScoutReplay::from_saved(&saved.ghosts, &level.units)));
        }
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
            keeper: Some(self.keeper.name.clone()),
            tables: self.has_format_2_tables.then_some(2),
            as_drawn: self.is_map_as_drawn,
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
            ghosts: self
                .waves
                .last()
                .and_then(|wave| wave.replay.as_ref())
                .map_or(Vec::new(), |replay| replay.to_saved(&self.level.units)),
            rewinds_used: self.rewinds_used,
            defence_snapshot: self
                .defence_snapshot
                .clone()
                .filter(|snapshot| snapshot.wave == wave),
            damage: self.damage_by_wave.iter().take(wave).cloned().collect(),
        }
    }

    /// Returns the rules of the night's difficulty rank.
    pub fn rank_rules(&self) -> &Rank {
        &self.rules.ranks[usize::from(self.rank)]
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

    /// Returns what a night that skips its first `count` waves starts with in place of their
    /// income, so that it can afford whatever a plan bought in them. That is the most that interest
    /// and unused re-aims could have paid, or what the plan did earn if that is more.
    pub fn income_of_skipped_waves(&self, count: usize) -> i64 {
        let (market, reaims) = (&self.rules.market, self.rank_rules().max_reaims.unwrap_or(0));
        let most = (market.income(u64::MAX, reaims) as i64).saturating_mul(count as i64);
        let recorded = self.planned_waves.get(count).map_or(0, |wave| wave.earned_before);
        most.max(recorded).min(limits::MAX_EARNINGS)
    }

    /// Returns the settings that this night is played with.
    pub fn settings(&self) -> NightSettings {
        NightSettings {
            rank: Some(self.rank),
            second_kind: Some(self.second_kind.name.clone()),
            keeper: Some(self.keeper.name.clone()),
            is_map_as_drawn: self.is_map_as_drawn,
        }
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
        let of_rank = self.rank_rules().budget_multiplier * self.late_health_multiplier(wave);
        (self.rules.wave(wave).boss_health_multiplier * of_rank).min(MAX_BOSS_HEALTH_MULTIPLIER)
    }

    /// Returns the multiplier of every other troop's health in `wave`, from the night's tables and
    /// rank. It stays within what a plan can record.
    pub(super) fn toughness(&self, wave: usize) -> f32 {
        (self.rules.wave(wave).toughness * self.late_health_multiplier(wave))
            .clamp(*limits::FACTOR.start() as f32, *limits::FACTOR.end() as f32)
    }

    /// Returns the part of the rank's `late_health_multiplier` that applies in `wave`: none until
    /// the middle of the night, and all of it in the last wave before dawn.
    fn late_health_multiplier(&self, wave: usize) -> f32 {
        let (middle, last) = (self.waves_until_dawn.div_ceil(2), self.waves_until_dawn);
        let lateness = match wave + 1 {
            number if number >= last => 1.0,
            number => number.saturating_sub(middle) as f32 / (last - middle) as f32,
        };
        1.0 + (self.rank_rules().late_health_multiplier - 1.0) * lateness
    }

    /// Returns the attack that the scout liked for `wave`, if it scouted that wave.
    pub fn scout_replay(&self, wave: usize) -> Option<&ScoutReplay> {
        self.waves.get(wave)?.replay.as_deref()
    }

    /// Returns whether `wave` has troops that the player is not shown until it starts.
    pub fn hides_troops_in(&self, wave: usize) -> bool {
        self.waves.get(wave).is_some_and(|wave| !wave.hidden.is_empty())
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
}
