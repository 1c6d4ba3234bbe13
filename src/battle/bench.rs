//! Lets the benchmarks run single steps of a tick. It is no part of the public interface.

use bevy::prelude::*;

use super::Battle;
use crate::sim::{
    Stage, coast, crowd,
    movement::{self, Position},
    stride,
    target::{self, Target},
    troop::{Body, Troop},
    turn::Heading,
    turret::Turret,
    wave,
};

/// Runs one whole tick.
pub fn tick(battle: &mut Battle) {
    battle.step();
}

/// Has every seen troop noted, as the window does.
pub fn watch(battle: &mut Battle) {
    battle.world.init_resource::<target::Audience>();
}

/// Indexes the troops, and has every turret look and choose.
pub fn choose_targets(battle: &mut Battle) -> Result {
    battle.world.run_system_cached(crowd::index)?;
    battle.world.run_system_cached(target::choose)?;
    Ok(battle.world.run_system_cached(target::notice)?)
}

/// Steers and moves every marcher one step, with its wall contacts and sliding.
pub fn walk(battle: &mut Battle) -> Result {
    battle.world.run_system_cached(wave::count_tick)?;
    battle.world.run_system_cached(coast::coast)?;
    Ok(battle.world.run_system_cached(stride::stride)?)
}

/// Each troop's id and place, and whether an obstacle is within `margin` of its body.
pub fn troops(battle: &mut Battle, margin: f32) -> Vec<(u32, Vec2, bool)> {
    let mut troops = battle.world.query::<(&Troop, &Position, &Body)>();
    let solid = &battle.world.resource::<Stage>().terrain.ground.solid;
    let touches = |at, reach| solid.clearance(at, reach) < reach;
    troops
        .iter(&battle.world)
        .map(|(troop, at, body)| (troop.id.0, at.0, touches(at.0, body.radius + margin)))
        .collect()
}

/// Each turret's place, heading and target.
pub fn turrets(battle: &mut Battle) -> Vec<(Vec2, f32, Option<u32>)> {
    let mut turrets = battle.world.query::<(&Turret, &Heading, &Target)>();
    turrets
        .iter(&battle.world)
        .map(|(turret, heading, target)| {
            (turret.at, heading.degrees(turret), target.chosen.map(|chosen| chosen.troop.id.0))
        })
        .collect()
}
