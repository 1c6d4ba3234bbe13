//! Draws the beams by which idle turrets feed relays, and the moths that drink them.

use bevy::prelude::*;

use super::effects::recipes::WHITE_HOT;
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{LightPool, Lights, Particle, Particles, turret_radius},
        preview::ShownSupply,
        sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT},
        session::Clock,
    },
    geometry::Segment,
    sim::{
        abilities::Drinker,
        core::{Phase, Position},
        turret::{SupplyBeam, Turret},
    },
};

/// A supply is blue, so that it cannot be taken for a turret's own golden fire.
const SUPPLY_COLOR: LinearRgba = LinearRgba::rgb(0.1, 0.55, 1.0);
/// The distance between the motes of light that travel along a beam, in field units.
const MOTE_SPACING: f32 = 34.0;
/// How fast they travel, in field units a second.
const MOTE_SPEED: f32 = 130.0;
/// Maximum number of beams that are drawn.
const MAX_DRAWN: usize = 200;

/// Draws each supply beam, and a glow on each relay that grows with its supply. Between waves the
/// beams are fainter, and show who would feed whom.
pub(super) fn draw_supply(
    mut particles: ResMut<Particles>,
    mut lights: ResMut<Lights>,
    turrets: Query<&Turret>,
    drinkers: Query<(&Position, &Drinker)>,
    supply: Res<ShownSupply>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (air, pixel) = (&mut particles.air, viewport.pixels_to_units(1.0));
    let lift = Vec2::Y * HEIGHT_SHEAR * (TOWER_HEIGHT + 0.45) * turret_radius(pixel);
    let (strength, scale) =
        (if *phase == Phase::Running { 1.0 } else { 0.55 }, pixel.clamp(0.6, 2.5));
    let drinking = Vec::from_iter(
        drinkers.iter().filter(|(_, drinker)| drinker.is_drinking).map(|(at, _)| at.0),
    );

    for beam in supply.beams.iter().take(MAX_DRAWN) {
        let corners = lit_corners(beam, &drinking);
        for leg in
            Segment::polyline(&corners).map(|Segment { a, b }| Segment::new(a + lift, b + lift))
        {
            air.extend([
                Particle::glow(leg.a, 5.0 * scale, SUPPLY_COLOR.with_alpha(0.22 * strength))
                    .stretched_to(leg.b),
                Particle::glow(leg.a, 0.9 * scale, SUPPLY_COLOR.with_alpha(0.8 * strength))
                    .stretched_to(leg.b)
                    .with_softness(0.6)
                    .emissive(1.8),
            ]);
            let count = (leg.length() / MOTE_SPACING).clamp(1.0, 24.0) as u32;
            let travelled = (clock.ambient_time * MOTE_SPEED / MOTE_SPACING).fract();
            air.extend((0..count).map(|index| {
                let at = leg.point_at((index as f32 + travelled) / count as f32);
                Particle::glow(at, 2.2 * scale, WHITE_HOT.with_alpha(strength))
                    .with_softness(0.6)
                    .emissive(3.0)
            }));
        }
    }
    for &at in &drinking {
        air.push(Particle::glow(
            at + lift,
            20.0 * scale,
            theme::ENEMY.to_linear().mix(&SUPPLY_COLOR, 0.4).with_alpha(0.7),
        ));
    }

    let inflows = supply.inflows();
    for (turret, output) in
        turrets.iter().filter_map(|turret| Some((turret, inflows.get(&turret.id)?.power)))
    {
        let size = (output / 14.0).sqrt().clamp(0.7, 2.4) * turret_radius(pixel);
        air.push(Particle::glow(
            turret.position + lift,
            1.2 * size,
            SUPPLY_COLOR.with_alpha(0.55 * strength),
        ));
        lights.add_pool(LightPool {
            at: turret.position,
            radius: 3.0 * size,
            strength: 0.7 * strength,
            warmth: 0.5,
        });
    }
}

/// Returns the corners of as much of `beam` as is lit. A drained beam stops at the first of the
/// `drinkers` that it passes.
fn lit_corners(beam: &SupplyBeam, drinkers: &[Vec2]) -> Vec<Vec2> {
    let mut corners = beam.corners();
    let stops = Segment::polyline(&corners).enumerate().flat_map(|(index, leg)| {
        drinkers
            .iter()
            .map(move |&at| (leg.distance(at).round() as u32, index, leg.closest_point(at)))
    });
    let first =
        stops.min_by_key(|&(gap, index, at)| (gap, index, at.distance(beam.from).to_bits()));
    if let Some((_, index, at)) = first.filter(|_| beam.is_drained) {
        corners.truncate(index + 1);
        corners.push(at);
    }
    corners
}
