//! Draws what effects have left on troops: flames, stuns and shield points.

use bevy::prelude::*;

use super::{
    effects::recipes::{FIRE, GOLD},
    troop_visual::TroopVisual,
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Particle, Particles},
        session::Clock,
    },
    geometry::angle,
    sim::{
        core::{Battlefield, Position, TickCount, Velocity},
        troop::{ActiveEffects, Troop},
    },
};

/// Maximum number of troops whose statuses are drawn in one frame.
const MAX_DRAWN: usize = 600;

/// Draws flames on each burning troop, stars round each stunned one, and a bubble round each that
/// has shield points.
pub(super) fn draw_statuses(
    mut particles: ResMut<Particles>,
    troops: Query<(&Troop, &Position, &Velocity)>,
    effects: Res<ActiveEffects>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (air, pixel) = (&mut particles.air, viewport.pixels_to_units(1.0));
    let statuses = effects.troops.values();
    let showing = statuses
        .filter(|status| status.burn.is_some() || status.shield > 0 || status.is_stunned(*now));
    for status in showing.take(MAX_DRAWN) {
        let Ok((troop, position, velocity)) = troops.get(status.entity) else { continue };
        let (kind, at) = (
            battlefield.troop_kind(troop.kind),
            clock.interpolate_position(position.0, velocity.0),
        );
        let size = TroopVisual::standing(kind, at, Vec2::X, true).drawn_radius(pixel);
        let (centre, phase) = (at + Vec2::Y * 0.6 * size, troop.id.0 as f32 * 0.37);

        if status.burn.is_some() {
            air.push(Particle::glow(centre, 1.8 * size, FIRE.with_alpha(0.3)));
            air.extend([-0.45_f32, 0.0, 0.45].map(|side| {
                let flame = Particle::glow(centre + Vec2::X * side * size, 0.42 * size, FIRE)
                    .with_softness(0.6)
                    .emissive(2.5);
                flame
                    .moving(vec2(-side, 1.7) * size)
                    .growing_to(0.1 * size)
                    .repeating(0.55, phase + side)
            }));
        }
        if status.shield > 0 {
            air.push(Particle::glow(centre, 1.6 * size, theme::FROST.with_alpha(0.12)));
            air.push(Particle::glow(centre, 1.6 * size, theme::FROST.with_alpha(0.7)).ring(0.14));
        }
        if status.is_stunned(*now) {
            air.extend([0.0, 120.0, 240.0].map(|degrees| {
                let orbit =
                    angle::direction(degrees + 300.0 * clock.ambient_time) * vec2(0.9, 0.35) * size;
                Particle::glow(centre + Vec2::Y * 1.4 * size + orbit, 0.25 * size, GOLD)
                    .with_softness(0.4)
                    .emissive(3.0)
            }));
        }
    }
}
