//! Smoke: a cloud stands for a while where a smoker dies, and blocks sight.

use bevy::prelude::*;

use super::{
    cover::shadows,
    removal::{Fate, TroopRemoved},
};
use crate::vision::DynamicOccluders;
use crate::{
    geometry::Capsule,
    level::{Ticks, Trait, TroopKind},
    sim::core::{Battlefield, OnField, Position, TickCount},
};

#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Cloud {
    pub radius: f32,
    /// The tick in which its troop died, and the last in which it stands.
    pub since: Ticks,
    pub until: Ticks,
}

impl Cloud {
    /// Returns the cloud that a troop of `kind` leaves if it dies in the tick `now`.
    pub fn left_by(kind: &TroopKind, now: TickCount) -> Option<Self> {
        kind.traits.iter().find_map(|troop_trait| match *troop_trait {
            Trait::Smoke { radius, duration } => {
                Some(Self { radius, since: now.0, until: now.0 + duration })
            }
            _ => None,
        })
    }
}

/// Clouds come and go at the end of a tick, so within one they stand still.
pub fn update_smoke(
    mut commands: Commands,
    clouds: Query<(Entity, &Cloud, &Position)>,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut dynamic_occluders: ResMut<DynamicOccluders>,
) {
    let mut discs = Vec::new();
    let mut has_changed = false;
    for (entity, cloud, at) in &clouds {
        if cloud.until <= now.0 {
            commands.entity(entity).despawn();
            has_changed = true;
        } else {
            discs.push(Capsule::disc(at.0, cloud.radius));
        }
    }
    for gone in removed.read().filter(|gone| gone.fate == Fate::Killed) {
        if let Some(cloud) = Cloud::left_by(battlefield.troop(gone.troop.kind), *now) {
            commands.spawn((cloud, Position(gone.at)));
            discs.push(Capsule::disc(gone.at, cloud.radius));
            has_changed = true;
        }
    }
    if has_changed {
        dynamic_occluders.smoke = shadows(discs.into_iter());
    }
}
