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

#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component)]
#[require(OnField)]
pub struct Cloud {
    pub radius: f32,
    /// The tick in which its troop died, and the last in which it stands.
    pub since: Ticks,
    pub until: Ticks,
}

/// Clouds come and go at the end of a tick, so within one they stand still.
pub fn tend_smoke(
    mut commands: Commands,
    clouds: Query<(Entity, &Cloud, &Position)>,
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut covers: ResMut<Covers>,
) {
    let mut fresh = Vec::new();
    for gone in removed.read().filter(|gone| gone.fate == Fate::Killed) {
        if let Some(smoke) = battlefield.level.units.troop(gone.troop.kind).smoke {
            let cloud = Cloud { radius: smoke.radius, since: now.0, until: now.0 + smoke.lasts };
            commands.spawn((cloud, Position(gone.at)));
            fresh.push(Capsule::disc(gone.at, smoke.radius));
        }
    }
    let cleared = clouds.iter().filter(|(_, cloud, _)| cloud.until <= now.0);
    let cleared = cleared.map(|(entity, ..)| commands.entity(entity).despawn()).count();
    if cleared + fresh.len() > 0 {
        let standing = clouds.iter().filter(|(_, cloud, _)| cloud.until > now.0);
        let standing = standing.map(|(_, cloud, at)| Capsule::disc(at.0, cloud.radius));
        covers.0.smoke = shadows(standing.chain(fresh));
    }
}
