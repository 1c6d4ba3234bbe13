//! Shells in flight, and where they will burst.

use bevy::prelude::*;

use super::effects::recipes::{FIRE, WHITE_HOT};
use crate::{
    game::{
        core::theme,
        paint::{Overlays, Particle, Particles, turret_radius},
        session::Clock,
    },
    geometry::Segment,
    sim::{
        core::{Position, TickCount},
        turret::{Shell, mortar::SHELL_FLIGHT_TIME},
    },
};

/// Height of the top of a shell's arc, as a fraction of the distance that it flies.
const ARC_HEIGHT_RATIO: f32 = 0.26;

/// Draws each shell in flight with its trail and shadow, and a dashed ring where it will explode.
pub(super) fn draw_shells(
    mut overlays: ResMut<Overlays>,
    mut particles: ResMut<Particles>,
    shells: Query<(&Shell, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
) {
    let canvas = &mut overlays.ground;
    for (shell, &Position(to)) in &shells {
        let (path, progress_per_tick) =
            (Segment::new(shell.from, to), 1.0 / SHELL_FLIGHT_TIME.0 as f32);
        let progress = 1.0 - shell.lands_at.since(now.0).0 as f32 * progress_per_tick;
        let progress = clock
            .interpolate_position(Vec2::splat(progress), Vec2::splat(progress_per_tick))
            .x
            .max(0.0);
        let parabola = |fraction: f32| 4.0 * fraction * (1.0 - fraction);
        let muzzle_height = 1.2 * turret_radius(canvas.pixel);
        let position_at = |fraction: f32| {
            path.point_at(fraction)
                + Vec2::Y
                    * (ARC_HEIGHT_RATIO * path.length() * parabola(fraction)
                        + muzzle_height * (1.0 - fraction))
        };

        let ring = canvas.arc_points(to, shell.splash_radius, 0.0, 360.0);
        canvas.dashes(
            Segment::polyline(&ring),
            [3.0, 5.0],
            1.3 * canvas.pixel,
            theme::HEAT.with_alpha(0.15 + 0.5 * progress),
        );
        particles.ground.push(Particle::cloud(
            path.point_at(progress),
            8.0,
            Color::BLACK.with_alpha(0.6),
        ));
        let size = canvas.pixel.clamp(0.7, 1.5) * (3.0 + 2.2 * parabola(progress));
        for step in (0..8_u8).map(f32::from) {
            let [a, b] = [step, step + 0.7]
                .map(|steps_back| position_at((progress - 0.03 * steps_back).max(0.0)));
            let fade = 1.0 - step / 8.0;
            particles.air.push(
                Particle::glow(a, 1.6 * size * fade, FIRE.with_alpha(0.8 * fade)).stretched_to(b),
            );
        }
        particles.air.push(Particle::glow(position_at(progress), 3.5 * size, FIRE.with_alpha(0.6)));
        particles.air.push(
            Particle::glow(position_at(progress), size, WHITE_HOT).with_softness(0.5).emissive(3.0),
        );
    }
}
