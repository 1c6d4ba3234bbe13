//! One number that changes when anything in the battle does.

use std::{
    fmt::{self, Debug, Write},
    hash::Hasher,
};

use bevy::prelude::*;
use fnv::FnvHasher;

use crate::sim::{
    abilities::{Dazzler, Drone, Flare, Projectile, Sneak},
    core::{Phase, Position, TickCount, Velocity},
    orders::BattleProgress,
    troop::{
        Body, Cloud, Creep, Dodge, Healer, Health, Intent, March, Runner, Slows, SpawnQueue,
        Spotted, Summoner, Troop, Walker, Wander, Waypoints,
    },
    turret::{Dark, Heading, Reloads, Remainder, Shell, Target, Turret},
};

/// Each thing is hashed by itself and the hashes added, so their order cannot matter.
pub fn checksum(world: &mut World) -> u64 {
    let mut sum = 0;
    let mut troops = world.query::<(
        (&Troop, &Position, &Velocity, &Intent, &Body, &Health, &Spotted),
        (Option<&Waypoints>, Option<&Walker>, Option<&Dazzler>, Option<&Creep>),
        (Option<&March>, Option<&Dodge>, Option<&Runner>, Option<&Sneak>, Option<&Wander>),
        (Option<&Slows>, Option<&Healer>, Option<&Summoner>),
    )>();
    troops.iter(world).for_each(|troop| add(&mut sum, troop));
    let mut turrets = world.query::<(&Turret, &Target, (&Heading, &Dark, &Reloads, &Remainder))>();
    for (turret, target, rest) in turrets.iter(world) {
        add(&mut sum, (turret.id, target.held_since, rest));
    }
    world.query::<(&Shell, &Position)>().iter(world).for_each(|shell| add(&mut sum, shell));
    world.query::<(&Cloud, &Position)>().iter(world).for_each(|cloud| add(&mut sum, cloud));
    world.query::<&Flare>().iter(world).for_each(|flare| add(&mut sum, flare));
    for (drone, at, velocity) in world.query::<(&Drone, &Position, &Velocity)>().iter(world) {
        add(&mut sum, (drone.id, drone.target.map(|troop| troop.id), drone.ready_at, at, velocity));
    }
    for projectile in world.query::<(&Projectile, &Position, &Velocity)>().iter(world) {
        add(&mut sum, projectile);
    }
    let spawn_queue = world.resource::<SpawnQueue>();
    add(
        &mut sum,
        (
            world.resource::<TickCount>().0,
            world.resource::<Phase>(),
            spawn_queue.waiting(),
            spawn_queue.peek(),
        ),
    );
    add(&mut sum, world.resource::<BattleProgress>());
    sum
}

/// Hashes a value's `Debug` text. Unlike `Hash`, that covers every field, floats too, and is the
/// same whatever the machine's word size and byte order.
fn add(sum: &mut u64, value: impl Debug) {
    struct TextHasher(FnvHasher);

    impl Write for TextHasher {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write(text.as_bytes());
            Ok(())
        }
    }

    let mut hasher = TextHasher(FnvHasher::default());
    write!(hasher, "{value:?}").ok();
    *sum = sum.wrapping_add(hasher.0.finish());
}
