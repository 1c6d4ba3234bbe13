//! What a battle has come to, as the library and `simulate --json` give it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::wave_log::{self, WaveSummary};
use crate::{
    night::Night,
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, History},
        report::{Cause, LeakReport, checksum},
    },
};

/// How a battle stands. It serializes to what `sightline simulate --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The level's name.
    pub level: String,
    /// What the random numbers came from.
    pub seed: u64,
    /// Whether it is over, and how.
    pub outcome: Outcome,
    /// Sixtieths of a game second, across waves.
    pub ticks: u64,
    /// Troops that have entered.
    pub spawned: u64,
    /// Troops that were killed.
    pub killed: u64,
    /// Troops that reached their exit.
    pub leaked: u64,
    /// Lives left; none where they are unlimited.
    pub lives: Option<u64>,
    /// The most credits that were tied up during any wave.
    pub spent: u64,
    /// From 0 for no win to 3. A night has none.
    pub medals: u8,
    /// Of a night: the waves that were held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cleared: Option<u64>,
    /// Of a night.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// A hash of the battle's state. It compares only within one version of the game.
    pub checksum: String,
    pub(crate) waves: Vec<WaveSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) leak_causes: Option<BTreeMap<Cause, u64>>,
}

/// Whether a battle is over, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The last wave has ended.
    Won,
    /// No life is left.
    Lost,
    /// Neither, so far.
    Running,
}

impl Summary {
    pub(crate) fn of(world: &mut World) -> Self {
        let (sum, waves) = (checksum(world), wave_log::summaries(world));
        let (Battlefield { level, scenario, seed, .. }, progress) =
            (world.resource(), world.resource::<BattleProgress>());
        let (night, history) = (world.get_resource::<Night>(), world.resource::<History>());
        let outcome = match world.resource() {
            Phase::Won => Outcome::Won,
            Phase::Lost => Outcome::Lost,
            Phase::Waiting | Phase::Running => Outcome::Running,
        };
        Self {
            level: level.name.clone(),
            seed: *seed,
            outcome,
            ticks: progress.tally.ticks,
            spawned: progress.tally.spawned,
            killed: progress.tally.killed,
            leaked: progress.tally.leaked,
            lives: progress.lives(scenario),
            spent: progress.peak_spent,
            medals: if outcome == Outcome::Won && night.is_none() {
                progress.medals(level)
            } else {
                0
            },
            cleared: night.map(|_| progress.wave.saturating_sub(history.record.first_wave) as u64),
            score: night.map(|_| Night::score(scenario, history, progress)),
            checksum: format!("{sum:016x}"),
            waves,
            leak_causes: world
                .get_resource::<LeakReport>()
                .map(|leak_report| leak_report.causes.clone()),
        }
    }
}
