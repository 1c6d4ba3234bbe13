//! Smoke: a cloud stands for a while where a smoker dies, and blocks sight.

use bevy::prelude::*;

use super::{
    cover::{Covers, shadows},
    removal::{Fate, TroopRemoved},
};
use crate::{
    geometry::Capsule,
    level::Ticks,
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

/// Clouds come and go at the end of a tick, so within one they stand still.
pub fn update_smoke(
    mut commands: Commands,
    clouds: Query<(Entity, &Cloud, &Position)>,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut covers: ResMut<Covers>,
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
        if let Some(smoke) = battlefield.level.units.troop(gone.troop.kind).smoke {
            let cloud = Cloud { radius: smoke.radius, since: now.0, until: now.0 + smoke.lasts };
            commands.spawn((cloud, Position(gone.at)));
            discs.push(Capsule::disc(gone.at, smoke.radius));
            has_changed = true;
        }
    }
    if has_changed {
        covers.0.smoke = shadows(discs.into_iter());
    }
}
