//! The rules, run with no window.

#[cfg(feature = "internals")]
pub mod bench;

pub(crate) mod aiming;
pub(crate) mod balance;
pub(crate) mod forecast;
pub(crate) mod lint;
mod plan;
pub(crate) mod solve;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod wave_log;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::Serialize;

pub use self::plan::Plan;
pub(crate) use self::wave_log::WaveSummary;
use crate::{
    level::{Error, Level, TICKS_PER_SECOND, text::plain},
    night::{self, Night},
    sim::{
        self,
        core::{Battlefield, Phase, Tick},
        flow::{Playback, begin_battle, end_frame, give_due_orders, is_past, run_tick},
        orders::{BattleProgress, History},
        report::{Cause, LeakReport, checksum},
    },
};

/// A battle that plays itself, each wave straight after the last.
///
/// ```
/// use sightline::{Battle, Level, Outcome};
///
/// let level = Level::parse(
///     r#"(
///         size: (400, 300),
///         turrets: [(kind: "sentry", at: (200, 0))],
///         waves: [(groups: [(troop: "mite", count: 3, formation: Column)])],
///     )"#,
/// )?;
/// let summary = Battle::new(level).run(60.0).summary();
/// assert_eq!((summary.outcome, summary.killed), (Outcome::Won, 3));
/// # Ok::<(), sightline::Error>(())
/// ```
pub struct Battle {
    pub(crate) world: World,
}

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
    /// Covers the whole state. It compares only within one version of the game.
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

impl Battle {
    /// With the level's own seed and no orders.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self::following(level, &Plan::default())
    }

    /// With the plan's seed and orders.
    pub fn following(level: impl Into<Arc<Level>>, plan: &Plan) -> Self {
        let level: Arc<Level> = level.into();
        let mut world = sim::headless(|app| {
            wave_log::plugin(app);
            if level.night.is_some() {
                night::plugin(app);
            }
        });
        plan.begin(&mut world, level);
        Self { world }
    }

    /// Plays on until it is over, or for `seconds` more of game time.
    pub fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..Self::ticks_in(seconds) {
            if !self.step() {
                break;
            }
        }
        self
    }

    /// How it stands now.
    pub fn summary(&mut self) -> Summary {
        night::wait_for_scout(&mut self.world);
        Summary::of(&mut self.world)
    }

    pub(crate) fn ticks_in(seconds: f64) -> u64 {
        (seconds * f64::from(TICKS_PER_SECOND)).round() as u64
    }

    /// Waits before the wave of `progress`, for whoever drives it by hand.
    pub(crate) fn waiting(level: Arc<Level>, seed: u64, progress: BattleProgress) -> Self {
        let mut world = sim::headless(|_| ());
        begin_battle(&mut world, level, seed, progress, History::default());
        Self { world }
    }

    /// Runs one tick, unless the battle is over.
    pub(crate) fn step(&mut self) -> bool {
        end_frame(&mut self.world);
        let before = self.progress().tally.ticks;
        run_tick(&mut self.world);
        self.progress().tally.ticks > before
    }

    /// Runs one tick of the wave in hand, even with no life left.
    fn step_regardless(&mut self) {
        end_frame(&mut self.world);
        self.world.run_schedule(Tick);
    }

    fn is_past(&self, wave: usize) -> bool {
        is_past(&self.world, wave)
    }

    /// A night's changes as it goes on.
    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.world.resource::<Battlefield>().level
    }

    /// The orders so far, and all else that it takes to play it again.
    pub(crate) fn plan(&self) -> Plan {
        let (seed, history) =
            (self.world.resource::<Battlefield>().seed, self.world.resource::<History>());
        Plan::new(seed, history.record.clone()).of_night(self.world.get_resource())
    }

    pub(crate) fn progress(&self) -> &BattleProgress {
        self.world.resource()
    }

    /// Has the summary say why troops leaked, from now on.
    pub(crate) fn explain(&mut self) {
        self.world.init_resource::<LeakReport>();
    }

    /// A line for each kind of leaker under each cause, once [`Self::explain`] has been called.
    pub(crate) fn leak_details(&self, cause: Cause) -> Vec<String> {
        let units = &self.level().units;
        let Some(report) = self.world.get_resource::<LeakReport>() else { return Vec::new() };
        let groups = report.groups.iter().filter(|(key, _)| key.0 == cause);
        let blamed: u64 = groups.clone().map(|(_, group)| group.count).sum();
        let harmless =
            report.causes.get(&cause).map(|count| count - blamed).filter(|&count| count > 0);
        let lines = groups.map(|(&(_, kind), group)| {
            let (kind, held) = (
                units.troop(kind),
                group.describe_distraction(units, |id| format!("turret {}", id.0)),
            );
            let held = held.map(|held| format!("; {held}")).unwrap_or_default();
            format!("{} ×{}, {}{held}", plain(&kind.name), group.count, group.describe_health(kind))
        });
        lines.chain(harmless.map(|count| format!("{count} that cost no life"))).collect()
    }

    /// Fails if any order of `plan`, which this battle follows, has been refused.
    pub(crate) fn check_orders(&mut self, plan: &Plan) -> Result<(), Error> {
        if *self.world.resource::<Phase>() == Phase::Won {
            give_due_orders(&mut self.world);
        }
        self.world
            .get_resource::<Playback>()
            .map_or(Ok(()), |playback| plan.report(&playback.refused, self.level()))
    }
}

impl Summary {
    pub(crate) fn of(world: &mut World) -> Self {
        let (sum, waves) = (checksum(world), wave_log::summaries(world));
        let (Battlefield { level, seed, .. }, progress) =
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
            lives: progress.lives(level),
            spent: progress.peak_spent,
            medals: if outcome == Outcome::Won && night.is_none() {
                progress.medals(level)
            } else {
                0
            },
            cleared: night.map(|_| progress.wave.saturating_sub(history.record.first_wave) as u64),
            score: night.map(|night| night.score(history, progress)),
            checksum: format!("{sum:016x}"),
            waves,
            leak_causes: world
                .get_resource::<LeakReport>()
                .map(|leak_report| leak_report.causes.clone()),
        }
    }
}
