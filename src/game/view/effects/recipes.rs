//! Builds the particles of each short-lived effect. Particle times count from the start of the
//! effect.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Particle, view::land::Dice},
    geometry::{Segment, angle},
};

pub const FIRE: LinearRgba = LinearRgba::rgb(1.0, 0.36, 0.07);
pub const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.62, 0.22);
pub const WHITE_HOT: LinearRgba = LinearRgba::rgb(1.0, 0.9, 0.7);
const DYING_EMBER: LinearRgba = LinearRgba::rgb(0.7, 0.05, 0.02);
const SOOT: LinearRgba = LinearRgba::new(0.012, 0.01, 0.018, 0.6);

/// Returns `count` sparks that fly up to `reach` field units from `at`, cooling as they go.
pub fn sparks(at: Vec2, count: u32, reach: f32, color: LinearRgba) -> Vec<Particle> {
    let mut dice = Dice::at(count.into(), at);
    let spark = |_| {
        let way = angle::direction(dice.degrees()) * vec2(1.0, 0.8);
        let streak =
            Particle::glow(at, 1.0, color).reaching(at + way * dice.between(1.5, 5.0)).soft(0.5);
        let flight =
            streak.moving(way * reach * dice.between(0.35, 1.0)).slowing().arcing(0.12 * reach);
        flight.emissive(3.0).cooling_to(DYING_EMBER).lasting(dice.between(0.3, 0.7))
    };
    (0..count).map(spark).collect()
}

/// Returns the sparks and rising embers of a killed troop whose drawn radius is `size`.
pub fn death(at: Vec2, size: f32, color: LinearRgba) -> Vec<Particle> {
    let (mut dice, middle) = (Dice::at(1, at), at + Vec2::Y * 0.5 * size);
    let mut all = sparks(middle, (0.7 * size).min(24.0) as u32, 2.6 * size, color.mix(&GOLD, 0.5));
    all.push(
        Particle::glow(middle, 2.0 * size, color.mix(&GOLD, 0.4).with_alpha(0.6)).lasting(0.25),
    );
    for _ in 0..(0.9 * size).min(30.0) as u32 {
        let ember = Particle::glow(middle + dice.within(0.9 * size), dice.between(0.8, 1.5), FIRE)
            .soft(0.6);
        let rise = vec2(dice.between(-0.6, 1.2), dice.between(1.2, 3.2)) * size;
        let ember = ember.emissive(3.0).cooling_to(DYING_EMBER).moving(rise);
        all.push(ember.lasting(dice.between(0.6, 1.3)).after(dice.between(0.05, 0.4)));
    }
    all
}

/// Returns the smoke, fire and sparks of a shell that explodes with a splash of `radius`.
pub fn blast(at: Vec2, radius: f32) -> Vec<Particle> {
    let (mut dice, mut all) = (Dice::at(2, at), Vec::new());
    for _ in 0..7 {
        let (from, size) = (dice.within(0.45 * radius), radius * dice.between(0.3, 0.45));
        let smoke = Particle::cloud(at + from, size, SOOT).growing_to(1.7 * size).slowing();
        all.push(
            smoke
                .moving(0.5 * from + vec2(0.15, 0.6) * radius)
                .lasting(dice.between(0.9, 1.5))
                .after(0.08),
        );
    }
    for _ in 0..7 {
        let (way, size) = (dice.within(0.55 * radius), radius * dice.between(0.25, 0.42));
        let fire =
            Particle::glow(at, 0.5 * size, FIRE).soft(0.7).emissive(1.6).growing_to(size).slowing();
        all.push(
            fire.moving(way + Vec2::Y * 0.2 * radius)
                .cooling_to(DYING_EMBER * 0.2)
                .lasting(dice.between(0.3, 0.5)),
        );
    }
    all.extend(sparks(at, 26, 1.5 * radius, GOLD));
    all.extend(ring(at, radius, GOLD));
    all.push(
        Particle::glow(at, 0.3 * radius, WHITE_HOT)
            .emissive(5.0)
            .growing_to(0.7 * radius)
            .lasting(0.16),
    );
    all
}

/// Returns a ring that expands to `radius`, and a fainter stationary one, which is all that shows
/// with reduced motion.
pub fn ring(at: Vec2, radius: f32, color: LinearRgba) -> Vec<Particle> {
    let thickness = (5.0 / radius).min(0.5);
    let spreading = Particle::glow(at, 0.2 * radius, color.with_alpha(0.55)).ring(0.35);
    vec![
        spreading.growing_to(radius).slowing().lasting(0.5),
        Particle::glow(at, radius, color.with_alpha(0.1)).ring(thickness).lasting(0.5),
    ]
}

/// Returns the effect of a lance firing along `path`: a ring at the muzzle, sparks at the end, and
/// glowing dust in between.
pub fn crack(path: &[Vec2]) -> Vec<Particle> {
    let (mut dice, mut all) =
        (Dice::at(3, path[0]), sparks(path[path.len() - 1], 10, 30.0, WHITE_HOT));
    let ring = Particle::glow(path[0], 4.0, WHITE_HOT).ring(0.25).growing_to(26.0);
    all.push(ring.slowing().lasting(0.35));
    for leg in Segment::chain(path) {
        let across = (leg.b - leg.a).normalize_or_zero().perp();
        for at in leg.samples(16.0_f32.max(leg.length() / 32.0)) {
            let mote = Particle::glow(at + dice.within(5.0), 1.2, GOLD).soft(0.6).emissive(2.5);
            let drift = across * dice.between(-13.0, 13.0);
            all.push(
                mote.moving(drift)
                    .slowing()
                    .cooling_to(DYING_EMBER)
                    .lasting(dice.between(0.4, 0.9)),
            );
        }
    }
    all
}

/// Returns the flash that a dazzler sends along `path`, which ends at the dazzled turret.
pub fn glare(path: &[Vec2]) -> Vec<Particle> {
    let mut all =
        vec![Particle::glow(path[path.len() - 1], 46.0, theme::TEXT.with_alpha(0.6)).lasting(0.6)];
    for Segment { a, b } in Segment::chain(path) {
        all.push(Particle::glow(a, 11.0, theme::ENEMY.with_alpha(0.6)).reaching(b).lasting(0.6));
        all.push(Particle::glow(a, 1.4, theme::TEXT).reaching(b).soft(0.4).lasting(0.45));
    }
    all
}

/// Returns the dark clouds, rings and sparks around a boss of radius `size` as it enters or dies.
pub fn upheaval(at: Vec2, size: f32, color: LinearRgba) -> Vec<Particle> {
    let (mut dice, mut all) = (Dice::at(4, at), Vec::new());
    for _ in 0..12 {
        let way = angle::direction(dice.degrees()) * size * dice.between(1.5, 3.5);
        let gloom =
            Particle::cloud(at, size, (color * 0.03).with_alpha(0.6)).growing_to(1.8 * size);
        all.push(gloom.moving(way).slowing().lasting(dice.between(1.0, 1.8)));
    }
    for wait in [0.0, 0.3] {
        all.extend(ring(at, (6.0 - 5.0 * wait) * size, color).into_iter().map(|it| it.after(wait)));
    }
    all.extend(sparks(at, 36, 5.0 * size, color));
    all
}

/// Returns the effect of a lost life: a glow rushes `from` the exit into a `house`, whose `windows`
/// flash and go dark.
pub fn snuffing(from: Vec2, house: Vec2, windows: &[Vec2], scale: f32) -> Vec<Particle> {
    /// Seconds that the glow takes to reach the house.
    const RUSH: f32 = 0.3;
    let (mut dice, pink) = (Dice::at(5, house), theme::ENEMY.to_linear());
    let shade = Particle::glow(from, 13.0 * scale, pink).emissive(2.0).cooling_to(pink * 2.0);
    let mut all = vec![shade.moving(house - from).arcing(14.0 * scale).lasting(RUSH + 0.05)];
    for &window in windows {
        all.push(
            Particle::glow(window, 2.8 * scale, GOLD)
                .soft(0.3)
                .emissive(2.0)
                .cooling_to(WHITE_HOT * 3.0)
                .lasting(RUSH + 0.1),
        );
        all.push(Particle::glow(window, 9.0 * scale, pink).emissive(2.0).lasting(1.6).after(RUSH));
        all.extend(sparks(window, 9, 34.0 * scale, GOLD).into_iter().map(|it| it.after(RUSH)));
    }
    for _ in 0..10 {
        let smoke =
            Particle::cloud(house + dice.within(14.0 * scale), 12.0 * scale, SOOT.with_alpha(0.85));
        let rise = vec2(dice.between(-10.0, 22.0), dice.between(20.0, 60.0)) * scale;
        all.push(
            smoke
                .growing_to(26.0 * scale)
                .moving(rise)
                .slowing()
                .lasting(dice.between(1.4, 2.6))
                .after(RUSH),
        );
    }
    all.extend(ring(house, 62.0 * scale, pink).into_iter().map(|it| it.after(RUSH)));
    all
}
