//! Shows the actions that triggered effects perform. What lasts, such as a burn, is drawn by
//! `statuses.rs`.

use bevy::prelude::*;

use super::{
    EffectSpawner,
    recipes::{self, GOLD},
};
use crate::{
    game::{core::theme, paint::Particle, view::land::PositionRng},
    geometry::Segment,
    level::Action,
    sim::{effects::ActionTaken, flow::Breached},
};

/// The blue-white of an action's damage.
const LIGHTNING: LinearRgba = LinearRgba::rgb(0.55, 0.75, 1.0);
/// The brown of a broken barricade's planks.
const SPLINTER: LinearRgba = LinearRgba::rgb(0.5, 0.25, 0.1);
/// Actions are drawn this far above the ground, where a troop's body is.
const BODY_OFFSET: Vec2 = vec2(0.0, 6.0);

/// Spawns the particles of each action, and of each barricade that a troop breaks.
pub fn spawn_for_actions(
    mut effects: EffectSpawner,
    mut actions_taken: MessageReader<ActionTaken>,
    mut breaches: MessageReader<Breached>,
) {
    for taken in actions_taken.read().filter(|taken| !taken.is_aura) {
        if !effects.has_room() {
            continue;
        }
        let (from, at) = (taken.from + BODY_OFFSET, taken.to.position() + BODY_OFFSET);
        let particles = match taken.action {
            Action::Damage { .. } => lightning(from, at),
            Action::Push { .. } => recipes::expanding_ring(at, 22.0, recipes::WHITE_HOT),
            Action::Stun { .. } => recipes::expanding_ring(at, 18.0, GOLD),
            Action::Heal(_) => recipes::expanding_ring(at, 16.0, theme::HEALING.into()),
            Action::Spawn(_) => recipes::expanding_ring(at, 40.0, theme::ENEMY.into()),
            Action::Become(_) => recipes::boss_burst(at, 10.0, theme::ENEMY.into()),
            Action::Pay(credits) => coins(at, credits),
            _ => continue,
        };
        effects.spawn_particles(particles);
    }
    for Breached(line) in breaches.read() {
        let splinters =
            line.samples(line.length() / 6.0).flat_map(|at| recipes::sparks(at, 9, 42.0, SPLINTER));
        effects.spawn_particles(splinters.collect());
        effects.reactions.shake(0.7);
    }
}

/// Returns a jagged bolt between two points, with sparks where it lands.
fn lightning(from: Vec2, to: Vec2) -> Vec<Particle> {
    let (mut rng, mut corners) = (
        PositionRng::new(6, to),
        Vec::from_iter((0..=5_u8).map(|step| from.lerp(to, f32::from(step) / 5.0))),
    );
    let wobble = (0.15 * from.distance(to)).min(9.0);
    corners[1..5].iter_mut().for_each(|corner| *corner += rng.point_in_disc(wobble));
    let strokes = Segment::polyline(&corners).flat_map(|Segment { a, b }| {
        [
            Particle::glow(a, 6.0, LIGHTNING.with_alpha(0.45)).stretched_to(b).lasting(0.3),
            Particle::glow(a, 1.2, LIGHTNING)
                .stretched_to(b)
                .with_softness(0.5)
                .emissive(4.0)
                .lasting(0.3),
        ]
    });
    strokes.chain(recipes::sparks(to, 3, 16.0, LIGHTNING)).collect()
}

/// Returns coins that leap from `at`: gold if `credits` are paid, and the enemy's colour if taken.
fn coins(at: Vec2, credits: i64) -> Vec<Particle> {
    let (mut rng, color) =
        (PositionRng::new(7, at), if credits < 0 { theme::ENEMY.into() } else { GOLD });
    let coin = |_| {
        let disc = Particle::glow(at, 3.2, color).with_softness(0.15).emissive(2.0);
        disc.moving(vec2(rng.between(-22.0, 22.0), rng.between(4.0, 18.0)))
            .arcing(rng.between(22.0, 38.0))
            .lasting(rng.between(0.7, 1.0))
    };
    (0..=credits.unsigned_abs().max(1).ilog2().min(9)).map(coin).collect()
}
