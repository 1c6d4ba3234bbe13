//! Damage to troops. Every weapon queues its hits through `Attacks`, and each becomes a `Hit`
//! message for the display and the reports to read.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use serde::Serialize;

use super::{
    ActiveEffects, Blast, Blow, DamageSource, Wound,
    components::Intent,
    index::{IndexedTroop, TroopIndex},
    slow::Slows,
};
use crate::{
    level::{Slow, Ticks},
    sim::core::{Battlefield, DroneId, TickCount, TroopId, TurretId, Velocity},
};

/// A troop's remaining health. At 0 the troop is dead, and is removed at the end of the tick.
#[derive(Component, Clone, Copy, Debug)]
pub struct Health(pub u32);

/// This tick's hits, in the order that they were dealt. It is a resource rather than a message
/// because each weapon checks the damage already queued, to avoid wasting a shot.
#[derive(Resource, Default)]
pub struct DamageQueue {
    queue: Vec<QueuedHit>,
    /// The total queued damage to each troop.
    totals: EntityHashMap<u32>,
}

/// A hit that is waiting for `apply_damage`, with any slow that it inflicts.
struct QueuedHit {
    troop: Entity,
    hit: Hit,
    slow: Option<Slow>,
}

/// Message sent for each hit on a troop. It serialises to one of the `hits` in a trace.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    /// The turret that dealt the hit, itself or through one of its drones or effects. `None` if a
    /// troop's effect did.
    pub turret: Option<TurretId>,
    pub troop: TroopId,
    /// The damage that remained after the troop's shield and armour.
    pub damage: u32,
    /// The sort of weapon that dealt the hit.
    pub by: DamageSource,
    /// The drone that fired the shot, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drone: Option<DroneId>,
    /// Whether the troop's shield stopped the hit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shielded: bool,
    /// The health that the troop lost, which is less than `damage` if it had less left.
    #[serde(skip)]
    pub health_lost: u32,
    /// The damage that the troop's armour absorbed.
    #[serde(skip)]
    pub absorbed: u32,
    /// The damage that the troop's shield points took.
    #[serde(skip)]
    pub soaked: u32,
    /// The troop's position when it was hit.
    #[serde(skip)]
    pub at: Vec2,
    /// The tick of the wave in which the hit landed.
    #[serde(skip)]
    pub tick: Ticks,
}

/// Message sent when splash damage bursts, whether or not it hits any troop.
#[derive(Message, Clone, Copy)]
pub struct Splashed {
    /// The centre of the burst.
    pub position: Vec2,
    /// The radius of the burst, in units.
    pub radius: f32,
    /// The sort of weapon that caused the burst.
    pub source: DamageSource,
}

/// The system parameter through which weapons queue their hits.
#[derive(SystemParam)]
pub struct Attacks<'w, 's> {
    troops: Query<'w, 's, (&'static Health, &'static Intent, &'static Velocity)>,
    troop_index: Res<'w, TroopIndex>,
    battlefield: Res<'w, Battlefield>,
    damage_queue: ResMut<'w, DamageQueue>,
    pub effects: ResMut<'w, ActiveEffects>,
    now: Res<'w, TickCount>,
    splashes: MessageWriter<'w, Splashed>,
}

impl Attacks<'_, '_> {
    /// Returns whether `troop` will still be alive after the damage queued so far.
    pub fn survives(&self, troop: Entity) -> bool {
        self.health_left(troop) > 0
    }

    /// Returns the health that `troop` will have after the damage queued so far.
    pub fn health_left(&self, troop: Entity) -> u32 {
        let queued_damage = self.damage_queue.totals.get(&troop).copied().unwrap_or(0);
        self.troops.get(troop).map_or(0, |(health, ..)| health.0.saturating_sub(queued_damage))
    }

    /// Returns a vector in the direction that `troop` faces.
    pub fn facing(&self, troop: Entity) -> Vec2 {
        self.troops.get(troop).map_or(Vec2::ZERO, |(_, intent, velocity)| intent.facing(velocity))
    }

    /// Queues a hit on `troop` by a blow that arrives from `origin`.
    pub fn strike(&mut self, troop: IndexedTroop, blow: Blow, origin: Vec2) {
        let kind = self.battlefield.troop_kind(troop.kind);
        let facing = self.facing(troop.entity);
        let outcome = self.effects.resolve_hit(troop, blow, kind, facing, origin, *self.now);
        if self.effects.is_in_use && !outcome.is_shielded {
            let before = self.health_left(troop.entity);
            let health = [before, before.saturating_sub(outcome.damage)];
            let health = health.map(|health| health as f32 / kind.health as f32);
            self.effects.wounds.push(Wound { troop, blow, origin, health });
        }
        let total = self.damage_queue.totals.entry(troop.entity).or_default();
        *total = total.saturating_add(outcome.damage);
        let hit = Hit {
            turret: blow.turret,
            troop: troop.id,
            damage: outcome.damage,
            by: blow.source,
            drone: blow.drone,
            shielded: outcome.is_shielded,
            health_lost: 0,
            absorbed: outcome.absorbed,
            soaked: outcome.soaked,
            at: troop.position,
            tick: self.now.0,
        };
        self.damage_queue.queue.push(QueuedHit { troop: troop.entity, hit, slow: outcome.slow });
    }

    /// Returns the troops that a [`Blast`] at `position` reaches, and that survive so far.
    pub fn living_troops_in_blast(&self, position: Vec2, radius: f32) -> Vec<IndexedTroop> {
        let blast = Blast::new(&self.battlefield.terrain.scenery, position, radius);
        let mut troops = Vec::new();
        self.troop_index.for_each_in_cone(&blast.area, |troop| {
            if blast.reaches(self.battlefield.troop_kind(troop.kind), troop.position)
                && self.survives(troop.entity)
            {
                troops.push(troop);
            }
        });
        troops
    }

    /// Queues a hit on every troop that a [`Blast`] at `position` reaches, except those in the
    /// sorted list `spared`.
    pub fn splash(&mut self, position: Vec2, radius: f32, blow: Blow, spared: &[TroopId]) {
        let mut victims = self.living_troops_in_blast(position, radius);
        victims.retain(|troop| spared.binary_search(&troop.id).is_err());
        victims.sort_unstable_by_key(|troop| troop.id);
        for troop in victims {
            self.strike(troop, blow, position);
        }
        self.splashes.write(Splashed { position, radius, source: blow.source });
    }
}

/// Applies the queued hits and their slows, and sends a `Hit` message for each. This is the only
/// system that lowers `Health`.
pub fn apply_damage(
    mut troops: Query<(&mut Health, &mut Slows)>,
    mut damage_queue: ResMut<DamageQueue>,
    now: Res<TickCount>,
    mut hits: MessageWriter<Hit>,
) {
    damage_queue.totals.clear();
    for QueuedHit { troop, hit, slow } in damage_queue.queue.drain(..) {
        let Ok((mut health, mut slows)) = troops.get_mut(troop) else { continue };
        let health_lost = hit.damage.min(health.0);
        health.0 -= health_lost;
        if let Some(slow) = slow {
            slows.add(slow, *now);
        }
        hits.write(Hit { health_lost, ..hit });
    }
}
