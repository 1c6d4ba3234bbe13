//! Shells in flight, and where they will burst.

use bevy::prelude::*;

use super::effects::recipes::{FIRE, WHITE_HOT};
use crate::{
    game::{
        core::theme,
        paint::{Paint, Particle, Particles, turret_radius},
        session::Clock,
    },
    geometry::Segment,
    sim::{
        core::{Position, TickCount},
        turret::{Shell, mortar::FLIGHT},
    },
};

/// Height of the top of a shell's arc, as a fraction of the distance that it flies.
const HEIGHT: f32 = 0.26;

/// Draws each shell in flight with its trail and shadow, and a dashed ring where it will explode.
pub(super) fn draw_shells(
    mut paint: ResMut<Paint>,
    mut particles: ResMut<Particles>,
    shells: Query<(&Shell, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
) {
    let canvas = &mut paint.ground;
    for (shell, &Position(to)) in &shells {
        let (path, tick) = (Segment::new(shell.from, to), 1.0 / FLIGHT.0 as f32);
        let flown = 1.0 - shell.lands.since(now.0).0 as f32 * tick;
        let flown = clock.place(Vec2::splat(flown), Vec2::splat(tick)).x.max(0.0);
        let rise = |share: f32| 4.0 * share * (1.0 - share);
        let muzzle = 1.2 * turret_radius(canvas.pixel);
        let place = |share: f32| {
            path.at(share)
                + Vec2::Y * (HEIGHT * path.length() * rise(share) + muzzle * (1.0 - share))
        };

        let ring = canvas.arc(to, shell.splash, 0.0, 360.0);
        canvas.dashes(
            Segment::chain(&ring),
            [3.0, 5.0],
            1.3 * canvas.pixel,
            theme::HEAT.with_alpha(0.15 + 0.5 * flown),
        );
        particles.ground.push(Particle::cloud(path.at(flown), 8.0, Color::BLACK.with_alpha(0.6)));
        let size = canvas.pixel.clamp(0.7, 1.5) * (3.0 + 2.2 * rise(flown));
        for step in (0..8_u8).map(f32::from) {
            let [a, b] = [step, step + 0.7].map(|it| place((flown - 0.03 * it).max(0.0)));
            let fade = 1.0 - step / 8.0;
            particles.air.push(
                Particle::glow(a, 1.6 * size * fade, FIRE.with_alpha(0.8 * fade)).reaching(b),
            );
        }
        particles.air.push(Particle::glow(place(flown), 3.5 * size, FIRE.with_alpha(0.6)));
        particles.air.push(Particle::glow(place(flown), size, WHITE_HOT).soft(0.5).emissive(3.0));
    }
}
