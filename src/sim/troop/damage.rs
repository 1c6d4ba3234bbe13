//! The one step that all harm goes through. Weapons queue [`Damage`], and those who show it read
//! the [`Hit`] that it becomes.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use serde::Serialize;

use super::components::Troop;
use crate::sim::core::{DroneId, Position, TroopId, TurretId};

/// At 0 the troop is dead, and is removed at the end of the tick.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
pub struct Health(pub u32);

#[derive(Clone, Copy)]
pub struct Damage {
    pub troop: Entity,
    pub amount: u32,
    pub turret: TurretId,
    pub source: DamageSource,
    pub drone: Option<DroneId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Laser,
    Pierce,
    Scorch,
    Drone,
}

/// This tick's damage, in the order that it was dealt. It is not a message because each weapon
/// asks what the earlier ones have done, so as to waste no shot.
#[derive(Resource, Default)]
pub struct DamageQueue {
    queue: Vec<Damage>,
    totals: EntityHashMap<u32>,
}

impl DamageQueue {
    pub fn push(&mut self, damage: Damage) {
        let total = self.totals.entry(damage.troop).or_default();
        *total = total.saturating_add(damage.amount);
        self.queue.push(damage);
    }

    /// Whether `troop`, whose health this is, outlives all that is queued so far.
    pub fn survives(&self, troop: Entity, health: &Health) -> bool {
        health.0 > self.totals.get(&troop).copied().unwrap_or(0)
    }
}

/// Damage that has been applied. It serializes to one of a trace's `hits`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub turret: TurretId,
    pub troop: TroopId,
    pub damage: u32,
    pub by: DamageSource,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drone: Option<DroneId>,
    #[serde(skip)]
    pub at: Vec2,
}

pub fn apply_damage(
    mut troops: Query<(&Troop, &Position, &mut Health)>,
    mut pending: ResMut<DamageQueue>,
    mut hits: MessageWriter<Hit>,
) {
    pending.totals.clear();
    for Damage { troop, amount, turret, source, drone } in pending.queue.drain(..) {
        let Ok((troop, at, mut health)) = troops.get_mut(troop) else { continue };
        health.0 = health.0.saturating_sub(amount);
        hits.write(Hit { turret, troop: troop.id, damage: amount, by: source, drone, at: at.0 });
    }
}
