//! Turrets, drones and their projectiles.

use bevy::prelude::*;

use super::effects::Effects;
use crate::{
    game::{
        core::theme,
        paint::{
            Canvas, Lighting, Paint, blazing,
            glyph::{self, Pose},
        },
        session::{Clock, Ghost},
    },
    geometry::{Segment, angle},
    sim::{
        abilities::{Drone, Projectile, drone::projectile},
        core::{Battlefield, Position, TickCount, Velocity},
        troop::Troop,
        turret::{Dark, Heading, Turret},
    },
};

pub fn draw_turret(canvas: &mut Canvas, turret: &Turret, degrees: f32, color: Color) {
    glyph::turret(
        canvas,
        turret.kind.shape,
        Pose {
            at: turret.at,
            ahead: angle::direction(degrees),
            size: glyph::turret_radius(canvas.pixel),
        },
        color,
        0.0,
        true,
    );
    draw_lenses(canvas, turret, glyph::turret_radius(canvas.pixel));
}

/// They are set low on its base where they do not turn with it.
fn draw_lenses(canvas: &mut Canvas, turret: &Turret, size: f32) {
    for (lens, degrees) in turret.lenses.iter().zip([-135.0, -45.0]) {
        let at = turret.at + angle::direction(degrees) * 1.12 * size;
        glyph::gem(canvas, at, 0.32 * size, theme::color(lens.color));
    }
}

pub(super) fn paint_turrets(
    mut paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading, &Dark)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    effects: Res<Effects>,
    ghost: Res<Ghost>,
    lighting: Res<Lighting>,
) {
    let (canvas, night) = (&mut paint.top, 1.0 - lighting.dawn);
    for (turret, heading, dark) in turrets.iter().filter(|(turret, ..)| !ghost.replaces(turret.id))
    {
        let (color, size) = (theme::color(turret.kind.color), glyph::turret_radius(canvas.pixel));
        let pose = Pose {
            at: turret.at,
            ahead: angle::direction(clock.heading(turret, heading)),
            size: size * effects.growth(turret.id),
        };
        if !dark.is_active(*now) && turret.loadout.cone < 360.0 && turret.loadout.has_sight() {
            let lens = turret.at + pose.ahead * size;
            for (reach, alpha) in [(1.9, 0.1), (1.0, 0.3)] {
                let halo = theme::SIGHT.mix(&theme::BEAM, 0.4).with_alpha(alpha * night);
                canvas.glow(lens, lens, reach * size, halo);
            }
        }
        glyph::turret(
            canvas,
            turret.kind.shape,
            pose,
            color,
            if clock.is_racing { 0.0 } else { effects.recoil(turret.id) },
            !dark.is_active(*now),
        );
        if let Some(nth) = turret.upgrade {
            glyph::upgrade(canvas, turret.kind.shape, pose, nth);
        }
        draw_lenses(canvas, turret, size);
        if dark.is_active(*now) {
            // Half a turn for each second left.
            let left = canvas.arc(
                turret.at,
                size * 1.4,
                90.0,
                (dark.until.since(now.0).seconds() * 180.0).min(360.0),
            );
            canvas.trace(Segment::chain(&left), 2.0 * canvas.pixel, theme::QUIET);
        }
    }
}

pub(super) fn paint_drones(
    paint: ResMut<Paint>,
    drones: Query<(&Drone, &Position, &Velocity)>,
    projectiles: Query<(&Position, &Velocity), With<Projectile>>,
    troops: Query<(&Position, &Velocity), With<Troop>>,
    battlefield: Res<Battlefield>,
    clock: Res<Clock>,
) {
    let Paint { light, top, .. } = paint.into_inner();
    // In a sandbox they are there to be watched.
    let (size, width, alpha) =
        if battlefield.level.sandbox { (11.0, 2.5, 0.8) } else { (5.5_f32, 1.0, 0.1) };
    for (drone, at, velocity) in &drones {
        let at = clock.place(at.0, velocity.0);
        let target = drone
            .target
            .and_then(|target| troops.get(target.entity).ok())
            .map(|(at, velocity)| clock.place(at.0, velocity.0));
        light.stroke(
            target.map(|target| Segment::new(at, target)),
            width * light.pixel,
            theme::FRIEND.with_alpha(alpha),
        );
        if battlefield.level.sandbox {
            light.glow(at, at, 2.6 * size, theme::FRIEND.with_alpha(0.3));
        }
        let ahead = target
            .map_or(velocity.0 + (at - drone.home) * 0.002, |target| target - at)
            .normalize_or(Vec2::Y);
        glyph::arrowhead(
            top,
            Pose { at, ahead, size: size.max(2.0 * top.pixel) },
            theme::FRIEND.into(),
        );
    }
    for (at, velocity) in &projectiles {
        let at = clock.place(at.0, velocity.0);
        top.line(
            at - velocity.0.clamp_length_max(7.0),
            at,
            projectile::RADIUS,
            theme::FRIEND.with_alpha(0.4),
        );
        top.disc(at, projectile::RADIUS.max(1.8 * top.pixel), blazing(theme::FRIEND, 2.5));
    }
}
