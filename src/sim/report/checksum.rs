//! One number that changes when anything in the battle does.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use fnv::FnvHasher;

use crate::sim::{
    abilities::{Dazzler, Drone, Projectile},
    core::{Phase, Position, TickCount, Velocity},
    orders::BattleProgress,
    troop::{Health, Intent, SpawnQueue, Spotted, Troop, Waypoints},
    turret::{Dark, Heading, Reloads, Turret},
};

/// Entities are hashed one by one and the hashes added, so their order cannot matter.
pub fn checksum(world: &mut World) -> u64 {
    let mut sum = 0_u64;
    let mut troops = world.query::<(
        &Troop,
        &Position,
        &Velocity,
        &Intent,
        &Health,
        &Spotted,
        Option<&Waypoints>,
        Option<&Dazzler>,
    )>();
    for (troop, at, velocity, intent, health, spotted, waypoints, dazzler) in troops.iter(world) {
        let motion = [at.0, velocity.0, intent.ahead * intent.speed].map(bits);
        add(
            &mut sum,
            (
                troop.id,
                troop.kind,
                motion,
                health.0,
                (spotted.last_seen, spotted.marked_until),
                waypoints.map(|waypoints| waypoints.leg),
                dazzler.map(|dazzler| dazzler.ready_at),
            ),
        );
    }
    for (turret, heading, dark, reloads) in
        world.query::<(&Turret, &Heading, &Dark, &Reloads)>().iter(world)
    {
        add(&mut sum, (turret.id, heading.offset.to_bits(), heading.pans_clockwise, dark, reloads));
    }
    for (drone, at, velocity) in world.query::<(&Drone, &Position, &Velocity)>().iter(world) {
        add(
            &mut sum,
            (
                drone.id,
                drone.target.map(|troop| troop.id),
                drone.ready_at,
                bits(at.0),
                bits(velocity.0),
            ),
        );
    }
    for (projectile, at, velocity) in
        world.query::<(&Projectile, &Position, &Velocity)>().iter(world)
    {
        add(&mut sum, (projectile.serial, bits(at.0), bits(velocity.0)));
    }
    let spawn_queue = world.resource::<SpawnQueue>();
    add(
        &mut sum,
        (
            world.resource::<TickCount>().0,
            world.resource::<Phase>(),
            spawn_queue.waiting() as u64,
            spawn_queue.peek(),
        ),
    );
    add(&mut sum, ron::to_string(world.resource::<BattleProgress>()).unwrap_or_default());
    sum
}

fn add(sum: &mut u64, value: impl Hash) {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    *sum = sum.wrapping_add(hasher.finish());
}

fn bits(vector: Vec2) -> [u32; 2] {
    vector.to_array().map(f32::to_bits)
}
