//! The one step that all harm goes through. Weapons strike through [`Attacks`], and those who show
//! it read the [`Hit`] that each blow becomes.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use serde::Serialize;

use super::{
    components::Intent,
    index::{IndexedTroop, TroopIndex},
    slow::Slows,
};
use crate::{
    level::{Gait, Slow, Ticks},
    sim::core::{Battlefield, DroneId, TickCount, TroopId, TurretId, Velocity},
    vision::Eye,
};

/// At 0 the troop is dead, and is removed at the end of the tick.
#[derive(Component, Clone, Copy, Debug)]
pub struct Health(pub u32);

/// What a weapon does to each troop that it reaches, before shields and armour.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub turret: TurretId,
    pub source: DamageSource,
    pub drone: Option<DroneId>,
    pub damage: u32,
    pub slow: Option<Slow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Laser,
    Pierce,
    Scorch,
    Drone,
    Lob,
}

/// This tick's hits, in the order that they were dealt. It is not a message because each weapon
/// asks what the earlier ones have done, so as to waste no shot.
#[derive(Resource, Default)]
pub struct DamageQueue {
    queue: Vec<QueuedHit>,
    /// The damage in the queue, by troop.
    totals: EntityHashMap<u32>,
}

struct QueuedHit {
    troop: Entity,
    hit: Hit,
    slow: Option<Slow>,
}

/// A blow that has landed. It serializes to one of a trace's `hits`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub turret: TurretId,
    pub troop: TroopId,
    /// What was left after its shield and armour.
    pub damage: u32,
    pub by: DamageSource,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drone: Option<DroneId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shielded: bool,
    /// The health that the troop lost, which is less than `damage` if it had less left.
    #[serde(skip)]
    pub health_lost: u32,
    /// What its armour took off.
    #[serde(skip)]
    pub absorbed: u32,
    #[serde(skip)]
    pub at: Vec2,
    /// Of its wave.
    #[serde(skip)]
    pub tick: Ticks,
}

#[derive(Message, Clone, Copy)]
pub struct Splashed {
    pub at: Vec2,
    pub radius: f32,
    pub by: DamageSource,
}

/// What a weapon's system needs, to queue its hits.
#[derive(SystemParam)]
pub struct Attacks<'w, 's> {
    troops: Query<'w, 's, (&'static Health, &'static Intent, &'static Velocity)>,
    troop_index: Res<'w, TroopIndex>,
    battlefield: Res<'w, Battlefield>,
    pending: ResMut<'w, DamageQueue>,
    now: Res<'w, TickCount>,
    splashes: MessageWriter<'w, Splashed>,
}

impl Attacks<'_, '_> {
    /// Whether `troop` outlives all that has been dealt so far.
    pub fn survives(&self, troop: Entity) -> bool {
        let dealt = self.pending.totals.get(&troop).copied().unwrap_or(0);
        self.troops.get(troop).is_ok_and(|(health, ..)| health.0 > dealt)
    }

    /// Whether the shield of `troop` would stop a beam that arrives `from` a place.
    pub fn is_shielded(&self, troop: IndexedTroop, from: Vec2) -> bool {
        let kind = self.battlefield.level.units.troop(troop.kind);
        kind.shield > 0.0
            && (self.troops.get(troop.entity)).is_ok_and(|(_, intent, velocity)| {
                kind.shields(intent.facing(velocity), from - troop.at)
            })
    }

    /// `blow` arrives `from` a place, unless it is a shell's or a drone's: those come from above.
    pub fn strike(&mut self, troop: IndexedTroop, blow: Blow, from: Vec2) {
        let is_beam = !matches!(blow.source, DamageSource::Drone | DamageSource::Lob);
        let shielded = is_beam && self.is_shielded(troop, from);
        let landed = if shielded { 0 } else { blow.damage };
        let damage = self.battlefield.level.units.troop(troop.kind).past_armour(landed);
        let total = self.pending.totals.entry(troop.entity).or_default();
        *total = total.saturating_add(damage);
        let hit = Hit {
            turret: blow.turret,
            troop: troop.id,
            damage,
            by: blow.source,
            drone: blow.drone,
            shielded,
            health_lost: 0,
            absorbed: landed - damage,
            at: troop.at,
            tick: self.now.0,
        };
        let slow = blow.slow.filter(|_| !shielded);
        self.pending.queue.push(QueuedHit { troop: troop.entity, hit, slow });
    }

    /// Strikes all within `radius` of `at` that nothing shelters, but for those that `is_spared`.
    /// Nothing shelters a flier while it, or the burst, is on top of a rock or a wall.
    pub fn splash(
        &mut self,
        at: Vec2,
        radius: f32,
        blow: Blow,
        is_spared: impl Fn(TroopId) -> bool,
    ) {
        let blast = Eye::new(at, 0.0, 360.0, radius);
        let sight = self.battlefield.terrain.scenery.without_cover();
        let gaze = sight.gaze(&blast);
        let is_exposed = |troop: &IndexedTroop| {
            let flies = self.battlefield.level.units.troop(troop.kind).gait == Gait::Fly;
            !gaze.is_blocked(troop.at)
                || flies && (sight.is_in_scenery(at) || sight.is_in_scenery(troop.at))
        };
        let mut caught = self.troop_index.matching(blast.bounds(), |place| blast.contains(place));
        caught.retain(|troop| {
            !is_spared(troop.id) && is_exposed(troop) && self.survives(troop.entity)
        });
        caught.sort_unstable_by_key(|troop| troop.id);
        for troop in caught {
            self.strike(troop, blow, at);
        }
        self.splashes.write(Splashed { at, radius, by: blow.source });
    }
}

/// The only system that lowers [`Health`].
pub fn apply_damage(
    mut troops: Query<(&mut Health, Option<&mut Slows>)>,
    mut pending: ResMut<DamageQueue>,
    now: Res<TickCount>,
    mut hits: MessageWriter<Hit>,
) {
    pending.totals.clear();
    for QueuedHit { troop, hit, slow } in pending.queue.drain(..) {
        let Ok((mut health, slows)) = troops.get_mut(troop) else { continue };
        let health_lost = hit.damage.min(health.0);
        health.0 -= health_lost;
        if let Some((mut slows, slow)) = slows.zip(slow) {
            slows.add(slow, *now);
        }
        hits.write(Hit { health_lost, ..hit });
    }
}
