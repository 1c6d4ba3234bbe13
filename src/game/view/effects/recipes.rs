//! Builds the particles of each short-lived effect. Particle times count from the start of the
//! effect.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Particle, view::land::PositionRng},
    geometry::{Segment, angle},
};

/// The orange of flames and embers.
pub const FIRE: LinearRgba = LinearRgba::rgb(1.0, 0.36, 0.07);
/// The yellow of sparks and lit windows.
pub const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.62, 0.22);
/// The colour of the brightest flashes.
pub const WHITE_HOT: LinearRgba = LinearRgba::rgb(1.0, 0.9, 0.7);
/// The dull red that sparks and flames cool to.
const DYING_EMBER: LinearRgba = LinearRgba::rgb(0.7, 0.05, 0.02);
/// The translucent black of smoke.
const SOOT: LinearRgba = LinearRgba::new(0.012, 0.01, 0.018, 0.6);

/// Returns `count` sparks that fly up to `max_distance` field units from `at`, cooling as they go.
pub fn sparks(at: Vec2, count: u32, max_distance: f32, color: LinearRgba) -> Vec<Particle> {
    let mut rng = PositionRng::new(count.into(), at);
    let spark = |_| {
        let direction = angle::direction(rng.angle_degrees()) * vec2(1.0, 0.8);
        let streak = Particle::glow(at, 1.0, color)
            .stretched_to(at + direction * rng.between(1.5, 5.0))
            .with_softness(0.5);
        let flight = streak
            .moving(direction * max_distance * rng.between(0.35, 1.0))
            .easing_out()
            .arcing(0.12 * max_distance);
        flight.emissive(3.0).cooling_to(DYING_EMBER).lasting(rng.between(0.3, 0.7))
    };
    (0..count).map(spark).collect()
}

/// Returns the sparks and rising embers of a killed troop whose drawn radius is `size`.
pub fn death_burst(at: Vec2, size: f32, color: LinearRgba) -> Vec<Particle> {
    let (mut rng, centre) = (PositionRng::new(1, at), at + Vec2::Y * 0.5 * size);
    let mut particles =
        sparks(centre, (0.7 * size).min(24.0) as u32, 2.6 * size, color.mix(&GOLD, 0.5));
    particles.push(
        Particle::glow(centre, 2.0 * size, color.mix(&GOLD, 0.4).with_alpha(0.6)).lasting(0.25),
    );
    for _ in 0..(0.9 * size).min(30.0) as u32 {
        let ember =
            Particle::glow(centre + rng.point_in_disc(0.9 * size), rng.between(0.8, 1.5), FIRE)
                .with_softness(0.6);
        let rise = vec2(rng.between(-0.6, 1.2), rng.between(1.2, 3.2)) * size;
        let ember = ember.emissive(3.0).cooling_to(DYING_EMBER).moving(rise);
        particles.push(ember.lasting(rng.between(0.6, 1.3)).delayed_by(rng.between(0.05, 0.4)));
    }
    particles
}

/// Returns the smoke, fire and sparks of a shell that explodes with a splash of `radius`.
pub fn explosion(at: Vec2, radius: f32) -> Vec<Particle> {
    let (mut rng, mut particles) = (PositionRng::new(2, at), Vec::new());
    for _ in 0..7 {
        let (offset, size) = (rng.point_in_disc(0.45 * radius), radius * rng.between(0.3, 0.45));
        let smoke = Particle::cloud(at + offset, size, SOOT).growing_to(1.7 * size).easing_out();
        particles.push(
            smoke
                .moving(0.5 * offset + vec2(0.15, 0.6) * radius)
                .lasting(rng.between(0.9, 1.5))
                .delayed_by(0.08),
        );
    }
    for _ in 0..7 {
        let (offset, size) = (rng.point_in_disc(0.55 * radius), radius * rng.between(0.25, 0.42));
        let fire = Particle::glow(at, 0.5 * size, FIRE)
            .with_softness(0.7)
            .emissive(1.6)
            .growing_to(size)
            .easing_out();
        particles.push(
            fire.moving(offset + Vec2::Y * 0.2 * radius)
                .cooling_to(DYING_EMBER * 0.2)
                .lasting(rng.between(0.3, 0.5)),
        );
    }
    particles.extend(sparks(at, 26, 1.5 * radius, GOLD));
    particles.extend(expanding_ring(at, radius, GOLD));
    particles.push(
        Particle::glow(at, 0.3 * radius, WHITE_HOT)
            .emissive(5.0)
            .growing_to(0.7 * radius)
            .lasting(0.16),
    );
    particles
}

/// Returns a ring that expands to `radius`, and a fainter stationary one, which is all that shows
/// with reduced motion.
pub fn expanding_ring(at: Vec2, radius: f32, color: LinearRgba) -> Vec<Particle> {
    let thickness = (5.0 / radius).min(0.5);
    let spreading = Particle::glow(at, 0.2 * radius, color.with_alpha(0.55)).ring(0.35);
    vec![
        spreading.growing_to(radius).easing_out().lasting(0.5),
        Particle::glow(at, radius, color.with_alpha(0.1)).ring(thickness).lasting(0.5),
    ]
}

/// Returns the effect of a lance firing along `path`: a ring at the muzzle, sparks at the end, and
/// glowing dust in between.
pub fn lance_shot(path: &[Vec2]) -> Vec<Particle> {
    let (mut rng, mut particles) =
        (PositionRng::new(3, path[0]), sparks(path[path.len() - 1], 10, 30.0, WHITE_HOT));
    let ring = Particle::glow(path[0], 4.0, WHITE_HOT).ring(0.25).growing_to(26.0);
    particles.push(ring.easing_out().lasting(0.35));
    for segment in Segment::polyline(path) {
        let across = (segment.b - segment.a).normalize_or_zero().perp();
        for at in segment.samples(16.0_f32.max(segment.length() / 32.0)) {
            let mote = Particle::glow(at + rng.point_in_disc(5.0), 1.2, GOLD)
                .with_softness(0.6)
                .emissive(2.5);
            let drift = across * rng.between(-13.0, 13.0);
            particles.push(
                mote.moving(drift)
                    .easing_out()
                    .cooling_to(DYING_EMBER)
                    .lasting(rng.between(0.4, 0.9)),
            );
        }
    }
    particles
}

/// Returns the flash that a dazzler sends along `path`, which ends at the dazzled turret.
pub fn dazzle_flash(path: &[Vec2]) -> Vec<Particle> {
    let mut particles =
        vec![Particle::glow(path[path.len() - 1], 46.0, theme::TEXT.with_alpha(0.6)).lasting(0.6)];
    for Segment { a, b } in Segment::polyline(path) {
        particles.push(
            Particle::glow(a, 11.0, theme::ENEMY.with_alpha(0.6)).stretched_to(b).lasting(0.6),
        );
        particles.push(
            Particle::glow(a, 1.4, theme::TEXT).stretched_to(b).with_softness(0.4).lasting(0.45),
        );
    }
    particles
}

/// Returns the dark clouds, rings and sparks around a boss of radius `size` as it enters or dies.
pub fn boss_burst(at: Vec2, size: f32, color: LinearRgba) -> Vec<Particle> {
    let (mut rng, mut particles) = (PositionRng::new(4, at), Vec::new());
    for _ in 0..12 {
        let offset = angle::direction(rng.angle_degrees()) * size * rng.between(1.5, 3.5);
        let dark_cloud =
            Particle::cloud(at, size, (color * 0.03).with_alpha(0.6)).growing_to(1.8 * size);
        particles.push(dark_cloud.moving(offset).easing_out().lasting(rng.between(1.0, 1.8)));
    }
    for delay in [0.0, 0.3] {
        particles.extend(
            expanding_ring(at, (6.0 - 5.0 * delay) * size, color)
                .into_iter()
                .map(|particle| particle.delayed_by(delay)),
        );
    }
    particles.extend(sparks(at, 36, 5.0 * size, color));
    particles
}

/// Returns the effect of a lost life: a glow rushes `from` the exit into a `house`, whose `windows`
/// flash and go dark.
pub fn life_lost(from: Vec2, house: Vec2, windows: &[Vec2], scale: f32) -> Vec<Particle> {
    /// Seconds that the glow takes to reach the house.
    const RUSH_SECONDS: f32 = 0.3;
    let (mut rng, enemy_color) = (PositionRng::new(5, house), theme::ENEMY.to_linear());
    let rushing_glow =
        Particle::glow(from, 13.0 * scale, enemy_color).emissive(2.0).cooling_to(enemy_color * 2.0);
    let mut particles =
        vec![rushing_glow.moving(house - from).arcing(14.0 * scale).lasting(RUSH_SECONDS + 0.05)];
    for &window in windows {
        particles.push(
            Particle::glow(window, 2.8 * scale, GOLD)
                .with_softness(0.3)
                .emissive(2.0)
                .cooling_to(WHITE_HOT * 3.0)
                .lasting(RUSH_SECONDS + 0.1),
        );
        particles.push(
            Particle::glow(window, 9.0 * scale, enemy_color)
                .emissive(2.0)
                .lasting(1.6)
                .delayed_by(RUSH_SECONDS),
        );
        particles.extend(
            sparks(window, 9, 34.0 * scale, GOLD)
                .into_iter()
                .map(|particle| particle.delayed_by(RUSH_SECONDS)),
        );
    }
    for _ in 0..10 {
        let smoke = Particle::cloud(
            house + rng.point_in_disc(14.0 * scale),
            12.0 * scale,
            SOOT.with_alpha(0.85),
        );
        let rise = vec2(rng.between(-10.0, 22.0), rng.between(20.0, 60.0)) * scale;
        particles.push(
            smoke
                .growing_to(26.0 * scale)
                .moving(rise)
                .easing_out()
                .lasting(rng.between(1.4, 2.6))
                .delayed_by(RUSH_SECONDS),
        );
    }
    particles.extend(
        expanding_ring(house, 62.0 * scale, enemy_color)
            .into_iter()
            .map(|particle| particle.delayed_by(RUSH_SECONDS)),
    );
    particles
}
