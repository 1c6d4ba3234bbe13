//! Flares, and the ground that they light.

use bevy::prelude::*;

use super::{
    cones::shine,
    effects::recipes::{FIRE, WHITE_HOT},
};
use crate::{
    game::{
        core::theme,
        paint::{Beam, Lights, Paint, Particle, Particles},
        session::Clock,
    },
    geometry::{Segment, angle},
    sim::{
        abilities::Flare,
        core::{Battlefield, TickCount},
    },
    vision::{DynamicOccluders, Occluders},
};

/// Draws each burning flare: the ground that it lights, its flame and sparks, and an arc that shows
/// its remaining time.
pub(super) fn draw_flares(
    mut paint: ResMut<Paint>,
    mut lights: ResMut<Lights>,
    mut particles: ResMut<Particles>,
    flares: Query<&Flare>,
    battlefield: Res<Battlefield>,
    dynamic_occluders: Res<DynamicOccluders>,
    now: Res<TickCount>,
    clock: Res<Clock>,
) {
    let (occluders, canvas) =
        (Occluders::new(&battlefield.terrain.scenery, &dynamic_occluders), &mut paint.top);
    for flare in &flares {
        let left =
            flare.until.since(now.0).seconds() / battlefield.level.units.flare.lasts.seconds();
        // The light flickers and fades, but stays bright enough for its edge to be seen.
        let power = 0.75 + 0.25 * left + 0.04 * ops::sin(17.0 * clock.ambient);
        let beam = Beam {
            inner: 0.0,
            outer: flare.range,
            strength: 0.6 * power,
            warmth: 0.45,
            rings: None,
        };
        shine(&mut lights, canvas, occluders, &flare.eye(), beam);

        let (at, size) = (flare.at, 11.0 * canvas.pixel.clamp(0.7, 1.5));
        particles.air.push(Particle::glow(at, 3.2 * size * power, FIRE));
        particles.air.push(Particle::glow(at, 0.6 * size, WHITE_HOT).soft(0.7).emissive(5.0));
        for nth in (0..10_u8).map(f32::from) {
            let spark = Particle::glow(at, 0.1 * size, WHITE_HOT)
                .soft(0.5)
                .emissive(2.5)
                .arcing(1.2 * size);
            let way = angle::direction(angle::GOLDEN * nth) * size * (1.2 + 0.12 * nth);
            particles.air.push(spark.moving(way).repeating(0.5 + 0.04 * nth, 0.37 * nth));
        }
        let fuse = canvas.arc(at, 1.6 * size, 90.0, 360.0 * left);
        canvas.stroke(Segment::chain(&fuse), 1.8 * canvas.pixel, theme::HEAT);
    }
}
