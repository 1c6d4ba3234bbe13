//! One number that sums up a battle's state, to tell whether two battles have played the same.
//!
//! It covers chosen values and no names, so renaming or adding a field does not change it. State
//! that is left out, such as the corners of a detour, soon shows in a position or a health.

use std::hash::Hasher;

use bevy::prelude::*;
use fnv::FnvHasher;

use crate::sim::{
    abilities::{Dazzler, Drone, Flare, Projectile, Sneak},
    core::{Counters, Phase, Position, TickCount, Velocity},
    orders::{BattleProgress, Tally},
    troop::{
        ActiveEffects, DamageCarry, Healer, Health, Slows, SmokeCloud, SpawnQueue, Spotted,
        Steering, Summoner, Troop,
    },
    turret::{Dark, Heading, Reloads, Shell, Steered, Target, Turret},
};

/// Returns the checksum of the battle in `world`. Each thing is hashed by itself and the hashes are
/// added up, so the order of a query cannot matter.
pub fn checksum(world: &mut World) -> u64 {
    let now = *world.resource::<TickCount>();
    let mut hashes = Vec::new();
    let mut troops = world.query::<(&Troop, &Position, &Velocity, &Health, &Spotted, &Slows)>();
    hashes.extend(troops.iter(world).map(|(troop, position, velocity, health, spotted, slows)| {
        StateHash::default()
            .integers([troop.id.0, troop.group.into(), health.0])
            .integers([spotted.last_seen.0, spotted.emerged_at.0, spotted.marked_until.0])
            .points([position.0, velocity.0])
            .floats([slows.speed_multiplier(now)])
    }));
    hashes.extend(hash_troop_parts(world, |hash, runner: &Steering| {
        hash.points([runner.direction]).floats([runner.throttle, runner.clear_distance])
    }));
    hashes.extend(hash_troop_parts(world, |hash, sneak: &Sneak| hash.points(sneak.route.clone())));
    hashes.extend(hash_troop_parts(world, |hash, dazzler: &Dazzler| {
        hash.integers([dazzler.ready_at.0])
    }));
    hashes.extend(hash_troop_parts(world, |hash, healer: &Healer| {
        hash.integers([healer.ready_at.0])
    }));
    hashes.extend(hash_troop_parts(world, |hash, summoner: &Summoner| {
        hash.integers([summoner.ready_at.0])
    }));
    hashes.extend(world.resource::<ActiveEffects>().troops.iter().map(|(id, status)| {
        let burn = status.burn.map_or(0, |burn| burn.damage);
        StateHash::default().integers([id.0, status.shield, burn]).counters(&status.memory.counters)
    }));

    let mut turrets = world.query::<(&Turret, &Target, &Heading, &Dark, &Reloads, &DamageCarry)>();
    hashes.extend(turrets.iter(world).map(|(turret, target, heading, dark, reloads, carry)| {
        StateHash::default()
            .integers([
                turret.id.0,
                target.held_since.0,
                dark.until.0,
                heading.pans_clockwise.into(),
            ])
            .integers((0..turret.loadout.bands.len()).map(|band| reloads.ready_at(band).0))
            .floats([heading.offset_degrees.into(), carry.0])
    }));
    hashes.extend(world.query::<(&Turret, &Steered)>().iter(world).map(|(turret, steered)| {
        let facing = if let Steered::Toward(facing) = *steered { Some(facing) } else { None };
        StateHash::default().integers([turret.id.0]).floats(facing)
    }));
    hashes.extend(world.query::<(&Drone, &Position)>().iter(world).map(|(drone, position)| {
        let target = drone.target.map(|troop| troop.id.0);
        StateHash::default()
            .integers([drone.id.0, drone.ready_at.0])
            .integers(target)
            .points([position.0])
    }));
    let mut short_lived =
        world.query_filtered::<&Position, Or<(With<Shell>, With<SmokeCloud>, With<Projectile>)>>();
    hashes
        .extend(short_lived.iter(world).map(|position| StateHash::default().points([position.0])));
    hashes.extend(world.query::<&Flare>().iter(world).map(|flare| {
        StateHash::default().integers([flare.burns_until.0]).points([flare.position])
    }));

    let (spawn_queue, phase) = (world.resource::<SpawnQueue>(), *world.resource::<Phase>());
    let wave_state = [
        now.0.0.into(),
        phase as u64,
        spawn_queue.waiting_count() as u64,
        spawn_queue.peek_random(),
    ];
    hashes.push(hash_progress(world.resource()).integers(wave_state));
    hashes.iter().fold(0, |sum, hash| sum.wrapping_add(hash.0.finish()))
}

/// Hashes a component that only some troops have, together with each such troop's id.
fn hash_troop_parts<C: Component>(
    world: &mut World,
    add: impl Fn(StateHash, &C) -> StateHash,
) -> Vec<StateHash> {
    let mut troops = world.query::<(&Troop, &C)>();
    troops
        .iter(world)
        .map(|(troop, part)| add(StateHash::default().integers([troop.id.0]), part))
        .collect()
}

/// Hashes the state that carries over between waves.
fn hash_progress(progress: &BattleProgress) -> StateHash {
    let Tally { ticks, spawned, killed, leaked, .. } = progress.tally;
    let mut hash = StateHash::default()
        .integers([progress.wave as u64, progress.lives_lost, progress.spent, progress.peak_spent])
        .integers([ticks, spawned, killed, leaked, progress.flares_used.into()])
        .integers(Some(progress.earned as u64).filter(|&earned| earned != 0))
        .integers(progress.picks.iter().flat_map(|pick| [pick.wave as u64, pick.offer as u64]));
    hash = hash
        .integers(progress.market.rerolls.iter().map(|&wave| wave as u64))
        .names(progress.market.spare_lenses.iter());
    for record in progress.giver_records.values() {
        hash = hash.counters(&record.counters);
    }
    for turret in &progress.turrets {
        let placement = &turret.placement;
        hash = hash
            .integers([turret.id.0.into(), placement.priority as u64, turret.receipt.refund()])
            .names([&placement.kind].into_iter().chain(&turret.upgrade).chain(&placement.lenses))
            .counters(&turret.counters)
            .points([placement.at])
            .floats([placement.facing, placement.sweep]);
    }
    for barricade in &progress.barricades {
        let numbers =
            [barricade.id.0.into(), barricade.material as u64, barricade.receipt.refund()];
        hash = hash.integers(numbers).points(barricade.ends);
    }
    hash
}

/// A hash that is the same on every machine. It takes each number as eight little-endian bytes,
/// where the `Hash` trait would depend on the machine's word size and byte order.
#[derive(Default)]
struct StateHash(FnvHasher);

impl StateHash {
    /// Adds each of `values` to the hash, in order.
    fn integers<T: Into<u64>>(mut self, values: impl IntoIterator<Item = T>) -> Self {
        values.into_iter().for_each(|value| self.0.write(&value.into().to_le_bytes()));
        self
    }

    /// Adds the bits of each of `values` to the hash, as an `f64`.
    fn floats<T: Into<f64>>(self, values: impl IntoIterator<Item = T>) -> Self {
        self.integers(values.into_iter().map(|value| value.into().to_bits()))
    }

    /// Adds the coordinates of each of `points` to the hash.
    fn points(self, points: impl IntoIterator<Item = Vec2>) -> Self {
        self.floats(points.into_iter().flat_map(|point| point.to_array()))
    }

    /// Adds the value of each of `counters` to the hash.
    fn counters(self, counters: &Counters) -> Self {
        self.integers(counters.values().copied())
    }

    /// Adds each of `names` to the hash, with a zero after it so that they cannot run together.
    fn names<'a>(self, names: impl Iterator<Item = &'a String>) -> Self {
        self.integers(names.flat_map(|name| name.bytes().chain([0])))
    }
}
