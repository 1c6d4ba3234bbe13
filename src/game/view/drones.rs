//! Drones and their projectiles.

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::{Figure, Figures, Overlays, Particle, Particles},
        sculpt::UnitModel,
        session::Clock,
    },
    geometry::{Segment, angle},
    sim::{
        abilities::{Drone, Projectile, drone::projectile},
        core::{Battlefield, Position, Velocity},
        troop::Troop,
    },
};

/// Offset from a projectile's ground position to where it is drawn, so that it appears to fly.
const PROJECTILE_DRAW_OFFSET: Vec2 = vec2(0.0, 5.0);

/// Draws each drone, a line from it to its target, and the drones' projectiles.
pub(super) fn draw_drones(
    mut overlays: ResMut<Overlays>,
    mut figures: ResMut<Figures>,
    mut particles: ResMut<Particles>,
    drones: Query<(&Drone, &Position, &Velocity)>,
    projectiles: Query<(&Position, &Velocity), With<Projectile>>,
    troops: Query<(&Position, &Velocity), With<Troop>>,
    battlefield: Res<Battlefield>,
    clock: Res<Clock>,
) {
    // A sandbox level is for watching the drones, so there they are larger and their lines bolder.
    let (size, width, alpha) =
        if battlefield.level.sandbox { (11.0, 2.5, 0.8) } else { (6.0_f32, 1.0, 0.06) };
    let pixel = overlays.ground.pixel;
    for (drone, at, velocity) in &drones {
        let at = clock.interpolate_position(at.0, velocity.0);
        let target = drone.target.and_then(|target| troops.get(target.entity).ok());
        let target = target.map(|(at, velocity)| clock.interpolate_position(at.0, velocity.0));
        let target_line = target.map(|target| Segment::new(at, target));
        overlays.ground.stroke(target_line, width * pixel, theme::FRIEND.with_alpha(alpha));
        let facing =
            target.map_or(velocity.0 + (at - drone.turret_position) * 0.002, |target| target - at);
        figures.shown.push(Figure {
            facing_degrees: angle::bearing(facing),
            walk_cycles: 5.0 * clock.ambient_time + drone.id.0 as f32 * 0.37,
            ..Figure::new(UnitModel::Drone, at, size.max(2.0 * pixel), theme::FRIEND)
        });
    }
    for (at, velocity) in &projectiles {
        let (at, radius) = (
            clock.interpolate_position(at.0, velocity.0) + PROJECTILE_DRAW_OFFSET,
            projectile::RADIUS.max(1.8 * pixel),
        );
        let trail = Particle::glow(at, 2.0 * radius, theme::FRIEND.with_alpha(0.6));
        particles.air.push(trail.stretched_to(at - (2.0 * velocity.0).clamp_length_max(10.0)));
        particles
            .air
            .push(Particle::glow(at, radius, theme::FRIEND).with_softness(0.5).emissive(2.5));
    }
}
