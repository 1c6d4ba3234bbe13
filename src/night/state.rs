//! The night in hand, and the level that it comes to.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{
    bosses::{MAX_BOSS_HEALTH, choose_boss, fit_bosses},
    offer::{Offer, worsen_waves},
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
        core::{Phase, TurretId},
        orders::{BattleProgress, Order, OrderLog},
    },
};

/// In the world while the battle is a night.
#[derive(Resource)]
pub struct Night {
    /// The level, as its file has it.
    pub(super) original: Arc<Level>,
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
    /// The picks that the battlefield's level has in it. None: it is out of date for another reason.
    pub(super) supplied: Option<Vec<Pick>>,
}

/// Which of a wave's offers was taken. Both count from 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pick {
    pub wave: usize,
    pub offer: usize,
}

pub(super) fn picks(record: &OrderLog) -> Vec<Pick> {
    let picks = record.orders.iter().filter_map(|timed| match timed.order {
        Order::Pick { offer } => Some(Pick { wave: (timed.wave as usize).checked_sub(1)?, offer }),
        _ => None,
    });
    picks.collect()
}

impl Night {
    /// At its start. Any waves in `record` are sent for as long as a plan is followed. None unless
    /// `level` is a night.
    pub fn new(level: &Arc<Level>, seed: u64, record: &NightRecord) -> Option<Self> {
        let original = level.original.as_ref().unwrap_or(level).clone();
        let (rules, terms) = (original.night.clone()?, record.terms());
        let chosen = terms.kind.and_then(|name| original.units.turrets.get(&name));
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
            planned: record.waves_for(&mut Findings::default(), &Place::default(), &original),
            watched: None,
            scout: None,
            rewinds_used: 0,
            damage: Vec::new(),
            supplied: None,
            original,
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
            waves: self.waves.iter().map(|wave| RecordedWave::of(wave, &self.original)).collect(),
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
        choose_boss(&self.rules, &self.original.units, self.seed, wave)
    }

    /// What the tables multiply the health of a boss by in `wave`.
    pub(super) fn boss_health(&self, wave: usize) -> f32 {
        (self.rules.wave(wave).boss_health * self.rank_rules().budget).min(MAX_BOSS_HEALTH)
    }

    pub fn offers(&self, wave: usize) -> &[Offer] {
        self.waves.get(wave).map_or(&[], |wave| &wave.offers)
    }

    /// Each with the wave that it was taken before.
    pub fn picked(&self, record: &OrderLog) -> Vec<(usize, &Offer)> {
        self.offers_of(&picks(record)).collect()
    }

    pub(super) fn offers_of<'a>(
        &'a self,
        picks: &[Pick],
    ) -> impl Iterator<Item = (usize, &'a Offer)> {
        picks.iter().filter_map(|&Pick { wave, offer }| Some((wave, self.offers(wave).get(offer)?)))
    }

    /// Those left in `progress`, with only what was picked up to `wave`.
    pub fn lives(&self, record: &OrderLog, wave: usize, progress: &BattleProgress) -> u64 {
        let gained = self.picked(record).into_iter().map(|pick| match pick {
            (picked_in, &Offer::Lives(count)) if picked_in <= wave => count,
            _ => 0,
        });
        let all: u64 = gained.chain(self.original.lives).map(u64::from).sum();
        all.saturating_sub(progress.lives_lost)
    }

    /// The wave that waits has no troops yet.
    pub fn is_scouting(&self) -> bool {
        self.waves.last().is_some_and(|wave| wave.groups.is_empty())
    }

    /// To wait for it now would take time.
    pub fn is_scout_out(&self) -> bool {
        self.scout.as_ref().is_some_and(|scout| !scout.is_back())
    }

    /// The ordinary level that it comes to after the orders in `record`.
    pub fn level(&self, record: &OrderLog) -> Level {
        self.level_with(&picks(record), None)
    }

    /// The same, if the player also took these `offers`, each before its wave.
    pub fn level_if_taken(&self, record: &OrderLog, offers: Vec<(usize, &Offer)>) -> Level {
        self.build_level(&picks(record), offers, None)
    }

    /// The level after `picks`, with any `candidate` as the groups of its wave.
    pub(super) fn level_with(&self, picks: &[Pick], candidate: Option<(usize, &[Group])>) -> Level {
        self.build_level(picks, Vec::new(), candidate)
    }

    fn build_level(
        &self,
        picks: &[Pick],
        extra_offers: Vec<(usize, &Offer)>,
        candidate: Option<(usize, &[Group])>,
    ) -> Level {
        let wave = |index: usize| match (self.waves.get(index), candidate) {
            (_, Some((wave, groups))) if wave == index => {
                Wave { groups: groups.into(), ..default() }
            }
            (Some(NightWave { pay, offers, line, groups, .. }), _) => Wave {
                pay: *pay,
                hint: line.clone(),
                groups: groups.clone(),
                open_offers: offers.len(),
            },
            (None, _) => Wave { pay: self.rules.wave(index).pay, ..default() },
        };
        let mut level = Level::clone(&self.original);
        level.waves = (0..self.length()).map(wave).collect();
        level.original = Some(self.original.clone());
        // A boss keeps its health until the next comes, since the leak report still speaks of it.
        let latest = self.waves.iter().rfind(|wave| wave.has_boss(&level.units));
        let health = match candidate {
            Some((wave, _)) => {
                self.waves.get(wave).map_or_else(|| self.boss_health(wave), |it| it.boss_health)
            }
            None => latest.map_or(1.0, |wave| wave.boss_health),
        };
        fit_bosses(&mut level.units, health);
        for kind in [&self.rules.first_kind, &self.second_kind] {
            Offer::Turret(kind.name.clone()).grant(&mut level);
        }
        // A wave's offers close once one of them is taken.
        let mut taken = Vec::from_iter(self.offers_of(picks).filter(|&(wave, _)| {
            level.waves.get_mut(wave).is_some_and(|wave| std::mem::take(&mut wave.open_offers) > 0)
        }));
        taken.extend(extra_offers);
        taken.iter().for_each(|(_, offer)| offer.grant(&mut level));
        worsen_waves(&mut level, &taken);
        level.update_derived();
        level
    }
}
