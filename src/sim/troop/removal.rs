//! Removes dead and leaked troops from the field, and counts them.

use bevy::prelude::*;

use super::{components::Troop, damage::Health, spawn_queue::SpawnQueue, waypoints::Waypoints};
use crate::sim::{
    core::{Battlefield, Position, Velocity},
    orders::BattleProgress,
};

/// How a troop left the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Killed,
    Leaked,
}

impl Fate {
    /// Returns how a troop is leaving the field, or `None` if it is staying. A troop that is killed
    /// on its last step counts as killed, not leaked.
    pub fn of(health: &Health, waypoints: Option<&Waypoints>) -> Option<Self> {
        match health.0 {
            0 => Some(Self::Killed),
            _ => waypoints.is_some_and(|waypoints| waypoints.has_arrived).then_some(Self::Leaked),
        }
    }
}

/// Message sent when a troop is removed from the field, because it died or leaked.
#[derive(Message, Clone, Copy)]
pub struct TroopRemoved {
    pub troop: Troop,
    pub fate: Fate,
    /// The health that the troop had left, which is 0 if it was killed.
    pub health: u32,
    /// How many lives the troop costs if it leaked.
    pub leak_cost: u32,
    pub position: Vec2,
    /// The troop's last velocity, in units per tick.
    pub velocity: Vec2,
    /// The troop's progress through its gates. `None` for a wanderer.
    pub waypoints: Option<Waypoints>,
}

/// Despawns dead and leaked troops, updates the tally and the lives lost, and queues any respawns.
pub fn remove_troops(
    troops: Populated<
        (Entity, &Troop, &Position, &Velocity, &Health, Option<&Waypoints>),
        Or<(Changed<Health>, Changed<Waypoints>)>,
    >,
    mut commands: Commands,
    battlefield: Res<Battlefield>,
    mut progress: ResMut<BattleProgress>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut removed: MessageWriter<TroopRemoved>,
) {
    let mut removals = Vec::new();
    troops.iter().for_each(|(entity, troop, position, velocity, health, waypoints)| {
        if let Some(fate) = Fate::of(health, waypoints) {
            commands.entity(entity).despawn();
            removals.push(TroopRemoved {
                troop: *troop,
                fate,
                health: health.0,
                leak_cost: battlefield.troop_kind(troop.kind).leak_cost(health.0),
                position: position.0,
                velocity: velocity.0,
                waypoints: waypoints.copied(),
            });
        }
    });
    // Respawning draws random numbers, so its order matters.
    removals.sort_unstable_by_key(|removal| removal.troop.id);
    for &TroopRemoved { troop, fate, leak_cost, .. } in &removals {
        match fate {
            Fate::Killed => progress.tally.killed += 1,
            Fate::Leaked => {
                progress.tally.leaked += 1;
                progress.tally.let_pass += u64::from(leak_cost == 0);
                progress.lives_lost += u64::from(leak_cost);
            }
        }
        spawn_queue.respawn(troop.group);
    }
    removed.write_batch(removals);
}
