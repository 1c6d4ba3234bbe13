//! One candidate wave, played against the defence in a world of its own.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;

use super::scout_replay::{ReplayRecorder, ScoutReplay, record_paths};
use crate::{
    level::{Ticks, TroopKindId},
    sim::{
        self,
        core::{Battlefield, Position, Scenario, Tick, TickSystems},
        flow::{begin_battle, end_frame, is_wave_finished},
        orders::{BattleProgress, History},
        report::LeakReport,
        troop::{Fate, Health, SpawnQueue, Spotted, Troop, Waypoints},
    },
};

/// The time limit of a trial. A candidate that lasts longer is judged by what it has done so far.
const MAX_TRIAL_TIME: Ticks = Ticks::from_seconds(600.0);

/// The result of playing one candidate wave.
#[derive(Resource, Default)]
pub struct Trial {
    /// The lives that leaks cost, by kind and by the gate that they came from.
    pub lives_lost: BTreeMap<(TroopKindId, Arc<str>), u64>,
    /// How far the troops got: the sum of each one's full health times the thousandths of its route
    /// that it covered.
    weighted_progress: u64,
    /// The gates from which any troop was ever seen.
    pub seen_gates: BTreeSet<Arc<str>>,
    /// The thousandths of its route that the furthest troop covered, with its kind and gate. Troops
    /// that cost no lives are left out.
    pub furthest: Option<(u64, TroopKindId, Arc<str>)>,
    pub replay: ScoutReplay,
}

impl Trial {
    /// Returns a key that ranks trials by harm done: the lives lost, and then how far the troops
    /// got. Greater is worse for the player.
    pub fn harm(&self) -> (u64, u64) {
        (self.lives_lost.values().sum(), self.weighted_progress)
    }
}

/// Plays the next wave against `defence` in a headless world. Returns the result, and `report`
/// filled in if one was given. Stops early once `is_cancelled` returns true.
pub fn play(
    scenario: &Arc<Scenario>,
    seed: u64,
    defence: &BattleProgress,
    report: Option<LeakReport>,
    is_cancelled: impl Fn() -> bool,
) -> (Trial, Option<LeakReport>) {
    let mut world = sim::headless_world(|app| {
        app.init_resource::<Trial>()
            .init_resource::<ReplayRecorder>()
            .add_systems(Tick, (record_paths, record_harm).chain().in_set(TickSystems::Record));
    });
    begin_battle(&mut world, scenario.clone(), seed, defence.clone(), History::default());
    if let Some(report) = report {
        world.insert_resource(report);
    }
    for _ in 0..MAX_TRIAL_TIME.0 {
        if is_wave_finished(&world, defence.wave) || is_cancelled() {
            break;
        }
        end_frame(&mut world);
        world.run_schedule(Tick);
    }
    let replay = world.remove_resource::<ReplayRecorder>().unwrap_or_default().replay;
    (Trial { replay, ..world.remove_resource().unwrap_or_default() }, world.remove_resource())
}

/// Adds each troop that died or leaked in this tick to the `Trial`.
fn record_harm(
    troops: Query<
        (&Troop, &Position, &Health, &Waypoints, &Spotted),
        Or<(Changed<Health>, Changed<Waypoints>)>,
    >,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    mut trial: ResMut<Trial>,
    mut recorder: ResMut<ReplayRecorder>,
) {
    for (troop, position, health, waypoints, spotted) in
        troops.iter().sort_by_key::<&Troop, _>(|troop| troop.id)
    {
        let Some(fate) = Fate::of(health, Some(waypoints)) else { continue };
        let (kind, spawn_group) = (battlefield.troop_kind(troop.kind), spawn_queue.group_of(troop));
        let (group, gate) = (&spawn_group.group, &spawn_group.group.from);
        if spotted.last_seen > Ticks(0) {
            trial.seen_gates.insert(gate.name.clone());
        }
        // A troop that costs no lives, such as a lure, is meant to be let through.
        if kind.lives == 0 {
            continue;
        }
        let route_fraction = if fate == Fate::Leaked {
            *trial.lives_lost.entry((troop.kind, gate.name.clone())).or_default() +=
                u64::from(kind.leak_cost(health.0));
            1.0
        } else {
            let (start, region) =
                spawn_group.resolve_spawn_position(&battlefield, gate.line.point_at(0.5));
            let route_length =
                Waypoints::new(group, 0, region, 0.5).distance_left(spawn_group, start);
            (1.0 - waypoints.distance_left(spawn_group, position.0) / route_length).clamp(0.0, 1.0)
        };
        let progress = (1000.0 * route_fraction) as u64;
        trial.weighted_progress += u64::from(kind.health) * progress;
        trial.furthest = trial.furthest.take().max(Some((progress, troop.kind, gate.name.clone())));
        recorder.finish(troop.id, progress);
    }
}
