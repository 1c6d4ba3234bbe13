//! A battle that runs without a window, in its own ECS world, one tick at a time.

use std::sync::Arc;

use bevy::prelude::*;

use super::{plan::Plan, summary::Summary, wave_log};
use crate::{
    level::{Error, Level, TICKS_PER_SECOND, text::sanitise},
    night,
    sim::{
        self,
        core::{Battlefield, Phase, Scenario, Tick},
        flow::{Playback, begin_battle, end_frame, give_due_orders, is_wave_finished, run_tick},
        orders::{BattleProgress, History},
        report::{Cause, LeakReport},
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

impl Battle {
    /// Creates a battle with the level's own seed and no orders.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self::following(level, &Plan::default())
    }

    /// Creates a battle that uses the plan's seed and gives the plan's orders.
    pub fn following(level: impl Into<Arc<Level>>, plan: &Plan) -> Self {
        let level: Arc<Level> = level.into();
        let mut world = sim::headless_world(|app| {
            wave_log::plugin(app);
            if level.night.is_some() {
                night::plugin(app);
            }
        });
        plan.set_up_battle(&mut world, level);
        Self { world }
    }

    /// Runs the battle for `seconds` more of game time, or until it is over.
    pub fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..Self::seconds_to_ticks(seconds) {
            if !self.step() {
                break;
            }
        }
        self
    }

    /// Returns a summary of the battle so far.
    pub fn summary(&mut self) -> Summary {
        night::wait_for_scout(&mut self.world);
        Summary::read_from_world(&mut self.world)
    }

    /// Converts seconds of game time to the nearest whole number of ticks.
    pub(crate) fn seconds_to_ticks(seconds: f64) -> u64 {
        (seconds * f64::from(TICKS_PER_SECOND)).round() as u64
    }

    /// Creates a battle that is about to play the wave of `progress`. It follows no plan, so the
    /// caller must give the orders and step it.
    pub(crate) fn before_wave(
        scenario: Arc<Scenario>,
        seed: u64,
        progress: BattleProgress,
    ) -> Self {
        let mut world = sim::headless_world(|_| ());
        begin_battle(&mut world, scenario, seed, progress, History::default());
        Self { world }
    }

    /// Runs one tick. Returns false if the battle is over, so that no tick ran.
    pub(crate) fn step(&mut self) -> bool {
        end_frame(&mut self.world);
        let before = self.progress().tally.ticks;
        run_tick(&mut self.world);
        self.progress().tally.ticks > before
    }

    /// Runs one tick of the current wave, even if no lives are left.
    pub(super) fn step_ignoring_defeat(&mut self) {
        end_frame(&mut self.world);
        self.world.run_schedule(Tick);
    }

    /// Returns whether every troop of `wave` has left the field.
    pub(super) fn is_wave_over(&self, wave: usize) -> bool {
        is_wave_finished(&self.world, wave)
    }

    /// Returns the battle's waves, troops and offers. In a night, they change from wave to wave.
    pub(crate) fn scenario(&self) -> &Arc<Scenario> {
        &self.world.resource::<Battlefield>().scenario
    }
    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.world.resource::<Battlefield>().level
    }

    /// Returns a plan that replays this battle up to now.
    pub(crate) fn to_plan(&self) -> Plan {
        let (seed, history) =
            (self.world.resource::<Battlefield>().seed, self.world.resource::<History>());
        Plan::new(seed, history.log.clone()).with_night(self.world.get_resource())
    }

    pub(crate) fn progress(&self) -> &BattleProgress {
        self.world.resource()
    }

    /// Starts recording why troops leak, for the summary and for `leak_details`.
    pub(crate) fn record_leak_causes(&mut self) {
        self.world.init_resource::<LeakReport>();
    }

    /// Returns one line of text for each kind of troop that leaked because of `cause`. It is empty
    /// unless `record_leak_causes` has been called.
    pub(crate) fn leak_details(&self, cause: Cause) -> Vec<String> {
        let units = &self.scenario().units;
        let Some(report) = self.world.get_resource::<LeakReport>() else { return Vec::new() };
        let groups = report.groups.iter().filter(|(key, _)| key.0 == cause);
        let listed_count: u64 = groups.clone().map(|(_, group)| group.count).sum();
        let harmless_count =
            report.causes.get(&cause).map(|count| count - listed_count).filter(|&count| count > 0);
        let lines = groups.map(|(&(_, kind), group)| {
            let kind = units.troop(kind);
            let distraction = group.describe_distraction(units, |id| format!("turret {}", id.0));
            let distraction =
                distraction.map(|distraction| format!("; {distraction}")).unwrap_or_default();
            format!(
                "{} ×{}, {}{distraction}",
                sanitise(&kind.name),
                group.count,
                group.describe_health()
            )
        });
        lines.chain(harmless_count.map(|count| format!("{count} that cost no life"))).collect()
    }

    /// Returns an error if any order of `plan`, which this battle follows, has been refused.
    pub(crate) fn check_orders(&mut self, plan: &Plan) -> Result<(), Error> {
        if *self.world.resource::<Phase>() == Phase::Won {
            give_due_orders(&mut self.world);
        }
        self.world
            .get_resource::<Playback>()
            .map_or(Ok(()), |playback| plan.check_refusals(&playback.refused, self.level()))
    }
}
