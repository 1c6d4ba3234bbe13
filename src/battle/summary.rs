//! The results of a battle, as the library and `simulate --json` report them.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::wave_log::{self, WaveSummary};
use crate::{
    night::Night,
    sim::{
        core::{Battlefield, Giver, Phase},
        orders::{BattleProgress, History},
        report::{Cause, LeakReport, checksum},
    },
};

/// The results of a battle so far. It serializes to what `sightline simulate --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The level's name.
    pub level: String,
    /// The battle's random seed.
    pub seed: u64,
    /// Whether the battle was won, was lost, or is still running.
    pub outcome: Outcome,
    /// The game time over all waves, in ticks of a sixtieth of a second.
    pub ticks: u64,
    /// Troops that have entered.
    pub spawned: u64,
    /// Troops that were killed.
    pub killed: u64,
    /// Troops that reached their exit.
    pub leaked: u64,
    /// The lives left, or `None` if they are unlimited.
    pub lives: Option<u64>,
    /// The most credits that were tied up during any wave.
    pub spent: u64,
    /// The medals earned, from 0 to 3. It is 0 unless the battle was won, and always 0 in a night.
    pub medals: u8,
    /// The number of waves survived in a night. `None` for any other level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cleared: Option<u64>,
    /// The score of a night. `None` for any other level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    /// A hash of the battle's state. Checksums are comparable only within one version of the game.
    pub checksum: String,
    /// The results of each wave that has begun.
    pub(crate) waves: Vec<WaveSummary>,
    /// The charms that the player has, with what each had earned when the last wave ended.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) charms: Vec<CharmSummary>,
    /// The number of leaks for each cause. `None` unless leak causes are being recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) leak_causes: Option<BTreeMap<Cause, u64>>,
}

/// What one charm has earned.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CharmSummary {
    pub name: String,
    /// The damage that it has dealt or added.
    pub damage: u64,
    /// The credits that it has paid.
    pub credits: i64,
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
    /// The battle is not over yet.
    Running,
}

impl Summary {
    /// Summarises the battle that is running in `world`.
    pub(crate) fn read_from_world(world: &mut World) -> Self {
        let (hash, waves) = (checksum(world), wave_log::summaries(world));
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
            cleared: night.map(|_| progress.wave.saturating_sub(history.log.first_wave) as u64),
            score: night.map(|_| Night::score(scenario, history, progress)),
            checksum: format!("{hash:016x}"),
            waves,
            charms: Vec::from_iter(scenario.charms(&progress.picks).iter().map(|charm| {
                let record = progress
                    .giver_records
                    .get(&Giver::Charm(charm.name.clone()))
                    .cloned()
                    .unwrap_or_default();
                CharmSummary {
                    name: charm.name.clone(),
                    damage: record.damage,
                    credits: record.credits,
                }
            })),
            leak_causes: world
                .get_resource::<LeakReport>()
                .map(|leak_report| leak_report.causes.clone()),
        }
    }
}
