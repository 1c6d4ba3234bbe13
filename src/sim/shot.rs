//! Drones' projectiles.

use bevy::prelude::*;

use super::{
    crowd::Crowd,
    drone::DroneId,
    fire::{Hit, Means},
    movement::{Position, Velocity},
    troop::{Body, Fallen, Health},
    turret::TurretId,
    wave::OnField,
};
use crate::geometry::{Capsule, Segment};

pub const RADIUS: f32 = 1.5;

#[derive(Component, Clone, Copy)]
#[require(OnField)]
pub struct Shot {
    /// Shots land in this order.
    pub serial: u64,
    pub turret: TurretId,
    pub drone: DroneId,
    pub damage: u32,
    pub range_left: f32,
}

/// A shot hits the first living troop that it touches as both move through the tick.
pub(super) fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Shot, &mut Position, &Velocity)>,
    mut troops: Query<(&Body, &Velocity, &mut Health)>,
    crowd: Res<Crowd>,
    (mut hits, mut fallen): (MessageWriter<Hit>, ResMut<Fallen>),
) {
    let mut shots: Vec<_> = shots.iter_mut().collect();
    shots.sort_unstable_by_key(|(_, shot, ..)| shot.serial);
    for (entity, mut shot, mut at, velocity) in shots {
        let (from, step) = (at.0, velocity.0.clamp_length_max(shot.range_left));
        let touches = crowd.along(Segment::new(from, from + step), RADIUS).filter_map(|spot| {
            let (body, drift, _) =
                troops.get(spot.entity).ok().filter(|(.., health)| health.0 > 0)?;
            // Seen from the troop, it stands where it started and only the shot moves.
            let troop = Capsule::disc(spot.at - drift.0, body.radius);
            let (ahead, length) = (step - drift.0).normalize_and_length();
            let travel = if troop.distance(from) <= RADIUS {
                0.0
            } else {
                troop.cast(from, ahead, RADIUS)?
            };
            (travel <= length).then(|| ((travel / length.max(f32::EPSILON)).max(0.0), spot))
        });
        let first = touches.min_by_key(|(share, spot)| (share.to_bits(), spot.id));
        at.0 += step;
        shot.range_left -= velocity.0.length();
        if let Some((_, spot)) = first
            && let Ok((.., mut health)) = troops.get_mut(spot.entity)
        {
            health.lose(shot.damage, spot.entity, &mut fallen);
            hits.write(Hit {
                turret: shot.turret,
                troop: spot.id,
                damage: shot.damage,
                by: Means::Drone,
                drone: Some(shot.drone),
                at: spot.at,
            });
        }
        if first.is_some() || shot.range_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
