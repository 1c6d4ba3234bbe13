//! One number that changes when anything in the battle does.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use fnv::FnvHasher;

use super::{
    Now, Phase, Standing,
    course::Course,
    dazzle::Dazzler,
    drone::Drone,
    fire::Reloads,
    movement::{Intent, Position, Velocity},
    roster::Roster,
    shot::Shot,
    troop::{Health, Noticed, Troop},
    turn::Heading,
    turret::{Dark, Turret},
};

/// Entities are hashed one by one and the hashes added, so their order cannot matter. When a
/// troop was last seen is left out: it is kept only for an audience, and for drones, who are in it.
pub fn checksum(world: &mut World) -> u64 {
    let mut sum = 0_u64;
    let mut troops = world.query::<(
        &Troop,
        &Position,
        &Velocity,
        &Intent,
        &Health,
        &Noticed,
        Option<&Course>,
        Option<&Dazzler>,
    )>();
    for (troop, at, velocity, intent, health, noticed, course, dazzler) in troops.iter(world) {
        let motion = [at.0, velocity.0, intent.ahead * intent.speed].map(bits);
        add(
            &mut sum,
            (
                troop.id,
                troop.kind,
                motion,
                health.0,
                noticed.marked_until,
                course.map(|course| course.leg),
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
                drone.quarry.map(|troop| troop.id),
                drone.ready_at,
                bits(at.0),
                bits(velocity.0),
            ),
        );
    }
    for (shot, at, velocity) in world.query::<(&Shot, &Position, &Velocity)>().iter(world) {
        add(&mut sum, (shot.serial, bits(at.0), bits(velocity.0)));
    }
    let roster = world.resource::<Roster>();
    add(
        &mut sum,
        (
            world.resource::<Now>().0,
            world.resource::<Phase>(),
            roster.waiting() as u64,
            roster.peek(),
        ),
    );
    add(&mut sum, ron::to_string(world.resource::<Standing>()).unwrap_or_default());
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
