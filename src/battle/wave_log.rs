//! Records the results of each wave, for `simulate` and the workshop's Balance.

use bevy::prelude::*;
use serde::Serialize;

use crate::sim::{
    core::{Battlefield, Phase, Position, Tick, TickCount, TickSystems},
    orders::BattleProgress,
    troop::{Fate, Health, SpawnQueue, Troop, Waypoints},
};

/// The ticks between measurements of every troop's distance to its exit. Measuring only at death is
/// not enough, because some troops turn back.
const GLANCE: u32 = 15;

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
    pub leaked: u64,
    /// The shortest distance that any troop had left to its exit. `None` if no troop was heading
    /// for an exit.
    pub nearest: Option<f32>,
    /// The most credits that were tied up during the wave.
    pub spent: u64,
    /// The shortest distance to its exit of any troop whose leak would cost a life. `None` if there
    /// was no such troop.
    #[serde(skip)]
    pub closest_call: Option<f32>,
    #[serde(skip)]
    pub lives_lost: u64,
}

/// The summaries of the waves that have begun. Here `troops` and `health` count only the troops
/// that have died or leaked.
#[derive(Resource, Default)]
struct WaveLog(Vec<WaveSummary>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaveLog>().add_systems(Tick, log_wave.in_set(TickSystems::Record));
}

/// The components of a troop that the wave log reads.
type Walking<'a> = (&'a Troop, &'a Position, &'a Health, Option<&'a Waypoints>);

/// Updates the current wave's summary with this tick's spending, kills, leaks and distances.
fn log_wave(
    changed: Query<Walking, Or<(Changed<Health>, Changed<Waypoints>)>>,
    all: Query<Walking>,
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
    changed.iter().for_each(|walking @ (troop, _, health, waypoints)| {
        let Some(fate) = Fate::of(health, waypoints) else { return };
        let kind = battlefield.troop(troop.kind);
        summary.count(kind.health);
        summary.measure(walking, &battlefield, &spawn_queue);
        if fate == Fate::Killed {
            summary.killed += 1;
        } else {
            summary.leaked += 1;
            summary.lives_lost += u64::from(kind.leak_cost(health.0));
        }
    });
    if now.0.0.is_multiple_of(GLANCE) {
        all.iter().for_each(|walking| summary.measure(walking, &battlefield, &spawn_queue));
    }
}

impl WaveSummary {
    /// Counts one more troop, with this starting health.
    fn count(&mut self, health: u32) {
        (self.troops, self.health) = (self.troops + 1, self.health + u64::from(health));
    }

    /// Lowers `nearest` and `closest_call` if this troop is closer to its exit than any before.
    fn measure(
        &mut self,
        (troop, at, _, waypoints): Walking,
        field: &Battlefield,
        queue: &SpawnQueue,
    ) {
        let Some(waypoints) = waypoints else { return };
        let (group, is_threat) = (queue.group_of(troop), field.troop(troop.kind).lives > 0);
        let record = if is_threat { self.closest_call } else { self.nearest };
        // No route is shorter than a straight line, so this cheap test rules out nearly every
        // troop.
        let straight = if waypoints.has_arrived { 0.0 } else { group.group.exit().distance(at.0) };
        if record.is_none_or(|record| straight < record) {
            let left = waypoints.distance_left(group, at.0);
            let least = |record: Option<f32>| Some(record.map_or(left, |it| it.min(left)));
            self.nearest = least(self.nearest);
            if is_threat {
                self.closest_call = least(self.closest_call);
            }
        }
    }
}

/// Returns the summaries of the waves so far. An unfinished wave also counts the troops on the
/// field and those still to come.
pub(super) fn summaries(world: &mut World) -> Vec<WaveSummary> {
    let mut waves = world.get_resource::<WaveLog>().map_or(Vec::new(), |log| log.0.clone());
    let mut troops = world.query::<Walking>();
    let (field, queue) = (world.resource::<Battlefield>(), world.resource::<SpawnQueue>());
    let is_open = |it: &&mut WaveSummary| {
        it.wave == world.resource::<BattleProgress>().wave + 1
            && *world.resource::<Phase>() != Phase::Waiting
    };
    if let Some(summary) = waves.last_mut().filter(is_open) {
        for walking in troops.iter(world) {
            summary.count(field.troop(walking.0.kind).health);
            summary.measure(walking, field, queue);
        }
        for waiting in &queue.troops {
            summary.count(field.troop(queue.groups[usize::from(waiting.group)].group.troop).health);
        }
    }
    for summary in &mut waves {
        summary.nearest = summary.nearest.map(|way| (way * 10.0).round() / 10.0);
    }
    waves
}
