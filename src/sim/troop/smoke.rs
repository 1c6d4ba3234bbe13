//! Smoke: a troop with the smoke trait leaves a cloud when it dies, which blocks sight for a time.

use bevy::prelude::*;

use super::{
    cover::occluders_from_discs,
    removal::{Fate, TroopRemoved},
};
use crate::{
    geometry::Capsule,
    level::{Ticks, Trait, TroopKind},
    sim::core::{Battlefield, OnField, Position, TickCount},
    vision::DynamicOccluders,
};

/// A cloud of smoke, which blocks sight.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct SmokeCloud {
    /// The radius of the cloud, in units.
    pub radius: f32,
    /// The tick in which the cloud appeared.
    pub spawned_at: Ticks,
    /// The last tick in which the cloud blocks sight.
    pub lasts_until: Ticks,
}

impl SmokeCloud {
    /// Returns the cloud that a troop of `kind` leaves if it dies in the tick `now`.
    pub fn left_by(kind: &TroopKind, now: TickCount) -> Option<Self> {
        kind.traits.iter().find_map(|troop_trait| match *troop_trait {
            Trait::Smoke { radius, duration } => {
                Some(Self { radius, spawned_at: now.0, lasts_until: now.0 + duration })
            }
            _ => None,
        })
    }
}

/// Spawns and expires clouds, and updates the smoke in `DynamicOccluders`. This runs at the end of
/// a tick, so smoke never changes partway through one.
pub fn update_smoke(
    mut commands: Commands,
    clouds: Query<(Entity, &SmokeCloud, &Position)>,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut dynamic_occluders: ResMut<DynamicOccluders>,
) {
    let mut discs = Vec::new();
    let mut has_changed = false;
    for (entity, cloud, position) in &clouds {
        if cloud.lasts_until <= now.0 {
            commands.entity(entity).despawn();
            has_changed = true;
        } else {
            discs.push(Capsule::disc(position.0, cloud.radius));
        }
    }
    for removal in removed.read().filter(|removal| removal.fate == Fate::Killed) {
        if let Some(cloud) = SmokeCloud::left_by(battlefield.troop_kind(removal.troop.kind), *now) {
            commands.spawn((cloud, Position(removal.position)));
            discs.push(Capsule::disc(removal.position, cloud.radius));
            has_changed = true;
        }
    }
    if has_changed {
        dynamic_occluders.smoke = occluders_from_discs(discs.into_iter());
    }
}
