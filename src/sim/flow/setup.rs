//! Sets up the field at the start of a battle, and resets it for each wave.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    sim::{
        abilities::{DroneIdCounters, SneakRoutes, spawn_missing_drones},
        core::{Battlefield, OnField, Phase, PhaseChanged, Scenario, TickCount},
        orders::{BattleProgress, History},
        troop::{ActiveEffects, SpawnQueue},
        turret::{Supply, Turret, spot::LatestMark},
    },
    vision::DynamicOccluders,
};

/// Sets up a battle in `world`, in place of any that was there.
pub fn begin_battle(
    world: &mut World,
    scenario: Arc<Scenario>,
    seed: u64,
    progress: BattleProgress,
    history: History,
) {
    let level = scenario.level.clone();
    let terrain = progress.terrain(&level);
    world.insert_resource(Battlefield { level, scenario, seed, terrain });
    world.insert_resource(progress);
    world.insert_resource(history);
    reset_field(world);
    world.write_message(PhaseChanged::Reset);
}

/// The field is about to be rebuilt. A mode such as Nights observes this event, to bring the
/// [`Battlefield`]'s scenario up to date.
#[derive(Event)]
pub struct ResettingField;

/// Rebuilds the field for the current wave from the `BattleProgress` alone. This is why a copy of
/// the progress is enough for a checkpoint.
pub fn reset_field(world: &mut World) {
    world.trigger(ResettingField);
    let on_field: Vec<Entity> =
        world.query_filtered::<Entity, With<OnField>>().iter(world).collect();
    for entity in on_field {
        world.despawn(entity);
    }
    let progress = world.resource::<BattleProgress>().clone();
    let mut battlefield = world.resource::<Battlefield>().clone();
    battlefield.terrain = progress.terrain(&battlefield.level);
    let (turrets, wave_count) =
        (Turret::all(&battlefield.scenario, &progress), battlefield.scenario.waves.len());
    world.insert_resource(if progress.wave >= wave_count { Phase::Won } else { Phase::Waiting });
    world.insert_resource(SpawnQueue::new(&battlefield, progress.wave));
    world.insert_resource(ActiveEffects::new(
        &battlefield.scenario,
        progress.wave,
        &progress.turrets,
        &progress.giver_records,
    ));
    world.insert_resource(Supply::default());
    world.insert_resource(battlefield);
    world.insert_resource(TickCount::default());
    world.insert_resource(DynamicOccluders::default());
    world.insert_resource(LatestMark::default());
    world.insert_resource(DroneIdCounters::default());
    world.insert_resource(SneakRoutes::default());
    for turret in turrets {
        spawn_turret(world, turret);
    }
}

/// Spawns the entity for `turret`, and its drones if it has any.
fn spawn_turret(world: &mut World, turret: Turret) {
    spawn_missing_drones(world, &turret, 0);
    world.spawn(turret);
}
