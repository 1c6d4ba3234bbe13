//! Tests of the rules as a player would see them, played on small inline levels.

mod aiming;
mod balance;
mod campaign_leaks;
mod charms;
mod classic;
mod crowds;
mod drones;
mod effects;
mod endings;
mod flares;
mod gaits;
mod leak_causes;
mod lenses;
mod materials;
mod mixes;
mod movement;
mod nights;
mod orders;
mod recipes;
mod rehearsal;
mod relays;
mod reloads;
mod sharing;
mod steering;
mod traits;
mod turrets;
mod undo;
mod waves;
mod weapons;

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{Battle, Outcome, Plan, trace::TraceFrame};
use crate::{
    level::{
        Level,
        files::{CAMPAIGN_FOLDER, Library},
    },
    sim::{
        core::Scenario,
        report::{Cause, LeakReport},
    },
};

/// Parses a level, and panics on any mistake.
fn level(text: &str) -> Arc<Level> {
    Arc::new(Level::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

/// Parses a plan from a comma-separated list of orders, and panics on any mistake.
fn plan(orders: &str) -> Plan {
    Plan::parse(&format!("(orders: [{orders}])")).unwrap_or_else(|error| panic!("{error}"))
}

/// Returns each level of the campaign, with its stored plan.
fn campaign() -> impl Iterator<Item = (Level, Plan)> {
    let library = Library { assets: "none".into(), data: "none".into() };
    library.levels_in(CAMPAIGN_FOLDER).into_iter().map(move |file| {
        let plan = library.file(Path::new("solutions").join(file.path.file_name().unwrap()));
        (library.open(&file).unwrap(), Plan::from_source(plan.read().unwrap()).unwrap())
    })
}

/// Runs `battle` until it ends or `seconds` have passed, and returns a frame for every tick.
fn record_frames(mut battle: Battle, seconds: f64) -> Vec<TraceFrame> {
    (0..Battle::seconds_to_ticks(seconds)).map_while(|_| battle.step_traced().cloned()).collect()
}

/// Plays the level in `text` with no orders for up to `seconds`, and returns a frame for every
/// tick.
fn play_level(text: &str, seconds: f64) -> Vec<TraceFrame> {
    record_frames(Battle::new(level(text)), seconds)
}

/// Returns the text of a 1000 by 1000 level with one turret in the middle. `turret_kind` holds the
/// fields of the turret's kind, and `placement` those of its placement.
///
/// Each troop is `(kind, x, y)` relative to the turret, in order of id. The kind "dummy" stands
/// still and does not die. `kinds` adds more kinds of troop, and `rest` adds more fields to the
/// level.
fn firing_range(
    turret_kind: &str,
    placement: &str,
    troops: &[(&str, i32, i32)],
    kinds: &str,
    rest: &str,
) -> String {
    let gates: String = troops
        .iter()
        .enumerate()
        .map(|(id, (_, x, y))| format!(r#""{id}": [({}, {})],"#, 500 + x, 500 + y))
        .collect();
    let groups: String = troops
        .iter()
        .enumerate()
        .map(|(id, (kind, ..))| format!(r#"(troop: "{kind}", from: "{id}"),"#))
        .collect();
    format!(
        r#"(size: (1000, 1000), gates: {{{gates}}}, waves: [(groups: [{groups}])],
            turrets: [(kind: "test", at: (500, 500), {placement})], turret_kinds: {{"test": ({turret_kind})}},
            troop_kinds: {{"dummy": (health: 1000000, speed: 0), {kinds}}}, {rest})"#
    )
}

/// Returns the ticks in which `troop` was hit.
fn hits_on(frames: &[TraceFrame], troop: u32) -> Vec<u64> {
    frames
        .iter()
        .filter(|frame| frame.hits.iter().any(|hit| hit.troop.0 == troop))
        .map(|frame| frame.tick)
        .collect()
}

/// Returns the total damage that `troop` took.
fn damage_to(frames: &[TraceFrame], troop: u32) -> u32 {
    let hits = frames.iter().flat_map(|frame| &frame.hits);
    hits.filter(|hit| hit.troop.0 == troop).map(|hit| hit.damage).sum()
}

/// Returns the speed of `troop` in the tick that led to the frame at `index`, in whole units per
/// second.
fn speed_of(frames: &[TraceFrame], troop: u32, index: usize) -> f32 {
    let path = path_of(&frames[index - 1..=index], troop);
    (path[0].distance(path[1]) * 60.0).round()
}

/// Adds one more turret to the text of a `firing_range` level.
fn with_turret(text: &str, placement: &str) -> String {
    text.replace(")], turret_kinds", &format!("), ({placement})], turret_kinds"))
}

/// Returns the position of `troop` in each tick that it was on the field.
fn path_of(frames: &[TraceFrame], troop: u32) -> Vec<Vec2> {
    frames
        .iter()
        .filter_map(|frame| frame.troops.iter().find(|snapshot| snapshot.id.0 == troop))
        .map(|snapshot| snapshot.at)
        .collect()
}

/// Plays to a win, asserting that no troop overlaps an obstacle or moves further than its speed
/// allows. Returns the smallest gap that each troop left between itself and an obstacle.
fn assert_walks_cleanly(level: &Arc<Level>, seconds: f64) -> Vec<f32> {
    let mut battle = Battle::new(level.clone());
    let terrain = level.map.terrain(0, &[]);
    let mut troops: Vec<(Vec2, f32)> = Vec::new();
    let mut last = TraceFrame::default();
    for _ in 0..Battle::seconds_to_ticks(seconds) {
        let Some(frame) = battle.step_traced() else { break };
        for snapshot in &frame.troops {
            let kind = level.units.troop(level.units.troop_named(&snapshot.kind).unwrap());
            troops.resize(troops.len().max(snapshot.id.0 as usize + 1), (snapshot.at, f32::MAX));
            let (before, min_gap) = &mut troops[snapshot.id.0 as usize];
            *min_gap =
                min_gap.min(terrain.ground.obstacles.clearance(snapshot.at, 50.0) - kind.radius);
            assert!(
                *min_gap >= 0.0 && level.map.contains(snapshot.at),
                "{snapshot:?} overlaps in\n{}",
                level.source.text
            );
            assert!(
                before.distance(snapshot.at) <= kind.speed / 60.0 + 0.01,
                "{snapshot:?} jumped in\n{}",
                level.source.text
            );
            *before = snapshot.at;
        }
        last.troops.clone_from(&frame.troops);
    }
    assert_eq!(
        battle.summary().outcome,
        Outcome::Won,
        "stuck: {:?} in\n{}",
        last.troops,
        level.source.text
    );
    troops.into_iter().map(|(_, min_gap)| min_gap).collect()
}

/// Returns the scenario of an ordinary battle on `level`.
fn scenario(level: &Arc<Level>) -> Arc<Scenario> {
    Arc::new(Scenario::new(level.clone()))
}

/// Plays the level in `text`, and returns the main cause of each leak.
fn main_causes(text: &str) -> Vec<Cause> {
    let mut battle = Battle::new(level(text));
    battle.world.init_resource::<LeakReport>();
    battle.run(120.0).world.resource::<LeakReport>().leaks.iter().map(|leak| leak.cause).collect()
}
