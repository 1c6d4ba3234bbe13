//! Records the results of each wave, for `simulate` and the workshop's Balance.

use bevy::prelude::*;
use serde::Serialize;

use crate::sim::{
    core::{Battlefield, Phase, Position, Tick, TickCount},
    orders::BattleProgress,
    troop::{
        Fate, SpawnQueue, Troop, TroopRemoved, Waypoints, offspring::split_troops,
        removal::remove_troops,
    },
};

/// The ticks between measurements of every troop's distance to its exit. Measuring only at death is
/// not enough, because some troops turn back.
const MEASURE_INTERVAL_TICKS: u32 = 15;

/// The results of one wave.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct WaveSummary {
    /// The number of the wave, from 1.
    pub wave: usize,
    /// The number of troops that the wave sends, plus the offspring so far.
    pub troops: u64,
    /// The total starting health of the wave's troops.
    pub health: u64,
    pub killed: u64,
    /// The number of troops that reached their exit, whether or not they cost a life.
    pub leaked: u64,
    /// The shortest distance that any troop had left to its exit. `None` if no troop was heading
    /// for an exit.
    pub nearest: Option<f32>,
    /// The most credits that were tied up during the wave.
    pub spent: u64,
    /// The shortest distance to its exit of any troop whose leak would cost a life. `None` if there
    /// was no such troop.
    #[serde(skip)]
    pub min_threat_distance: Option<f32>,
    /// The lives that this wave's leaks cost.
    #[serde(skip)]
    pub lives_lost: u64,
}

/// The summaries of the waves that have begun. Here `troops` and `health` count only the troops
/// that have died or leaked.
#[derive(Resource, Default)]
struct WaveLog(Vec<WaveSummary>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaveLog>()
        .add_systems(Tick, log_wave.after(remove_troops).before(split_troops));
}

/// The components of a troop that the wave log reads.
type LoggedTroop<'a> = (&'a Troop, &'a Position, Option<&'a Waypoints>);

/// Updates the current wave's summary with this tick's spending, kills, leaks and distances.
fn log_wave(
    mut removals: MessageReader<TroopRemoved>,
    all: Query<LoggedTroop>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    mut log: ResMut<WaveLog>,
) {
    let wave = progress.wave + 1;
    if log.0.last().is_none_or(|last| last.wave != wave) {
        log.0.push(WaveSummary { wave, ..default() });
    }
    let Some(summary) = log.0.last_mut() else { return };
    summary.spent = summary.spent.max(progress.spent);
    for TroopRemoved { troop, fate, leak_cost, position, waypoints, .. } in removals.read() {
        summary.count_troop(battlefield.troop_kind(troop.kind).health);
        summary.measure_distance(
            (troop, &Position(*position), waypoints.as_ref()),
            &battlefield,
            &spawn_queue,
        );
        if *fate == Fate::Killed {
            summary.killed += 1;
        } else {
            summary.leaked += 1;
            summary.lives_lost += u64::from(*leak_cost);
        }
    }
    if now.0.0.is_multiple_of(MEASURE_INTERVAL_TICKS) {
        // Troops that enter together at one point walk in step, and need only one measurement.
        let mut previous = None;
        all.iter().for_each(|logged @ (troop, position, waypoints)| {
            let place =
                waypoints.map(|way| (troop.group, position.0, way.leg, way.region, way.goal()));
            if std::mem::replace(&mut previous, place) != place {
                summary.measure_distance(logged, &battlefield, &spawn_queue);
            }
        });
    }
}

impl WaveSummary {
    /// Counts one more troop, with this starting health.
    fn count_troop(&mut self, health: u32) {
        (self.troops, self.health) = (self.troops + 1, self.health + u64::from(health));
    }

    /// Lowers `nearest` and `min_threat_distance` if this troop is closer to its exit than any
    /// before.
    fn measure_distance(
        &mut self,
        (troop, at, waypoints): LoggedTroop,
        battlefield: &Battlefield,
        queue: &SpawnQueue,
    ) {
        let Some(waypoints) = waypoints else { return };
        let (group, is_threat) =
            (queue.group_of(troop), battlefield.troop_kind(troop.kind).lives > 0);
        let min_distance = if is_threat { self.min_threat_distance } else { self.nearest };
        // No route is shorter than a straight line, so this cheap test rules out nearly every
        // troop.
        let straight_distance =
            if waypoints.has_arrived { 0.0 } else { group.group.exit().distance(at.0) };
        if min_distance.is_none_or(|min_distance| straight_distance < min_distance) {
            let distance_left = waypoints.distance_left(group, at.0);
            let lowered = |min_distance: Option<f32>| {
                Some(min_distance.map_or(distance_left, |distance| distance.min(distance_left)))
            };
            self.nearest = lowered(self.nearest);
            if is_threat {
                self.min_threat_distance = lowered(self.min_threat_distance);
            }
        }
    }
}

/// Returns the summaries of the waves so far. An unfinished wave also counts the troops on the
/// field and those still to come.
pub(super) fn summaries(world: &mut World) -> Vec<WaveSummary> {
    let mut waves = world.get_resource::<WaveLog>().map_or(Vec::new(), |log| log.0.clone());
    let mut troops = world.query::<LoggedTroop>();
    let (battlefield, queue) = (world.resource::<Battlefield>(), world.resource::<SpawnQueue>());
    let is_unfinished = |summary: &&mut WaveSummary| {
        summary.wave == world.resource::<BattleProgress>().wave + 1
            && *world.resource::<Phase>() != Phase::Waiting
    };
    if let Some(summary) = waves.last_mut().filter(is_unfinished) {
        for logged in troops.iter(world) {
            summary.count_troop(battlefield.troop_kind(logged.0.kind).health);
            summary.measure_distance(logged, battlefield, queue);
        }
        for queued in &queue.troops {
            summary.count_troop(
                battlefield.troop_kind(queue.groups[usize::from(queued.group)].group.troop).health,
            );
        }
    }
    for summary in &mut waves {
        summary.nearest = summary.nearest.map(|distance| (distance * 10.0).round() / 10.0);
    }
    waves
}
