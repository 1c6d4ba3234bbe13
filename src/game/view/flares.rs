//! Flares, and the ground that they light.

use bevy::prelude::*;

use super::{
    cones::light_visible_area,
    effects::recipes::{FIRE, WHITE_HOT},
};
use crate::{
    game::{
        core::theme,
        paint::{ConeLight, Lights, Overlays, Particle, Particles},
        session::Clock,
    },
    geometry::{Segment, angle},
    sim::{abilities::Flare, core::TickCount, turret::Vision},
};

/// Draws each burning flare: the ground that it lights, its flame and sparks, and an arc that shows
/// its remaining time.
pub(super) fn draw_flares(
    mut overlays: ResMut<Overlays>,
    mut lights: ResMut<Lights>,
    mut particles: ResMut<Particles>,
    flares: Query<&Flare>,

    vision: Vision,
    now: Res<TickCount>,
    clock: Res<Clock>,
) {
    let (occluders, canvas) = (vision.occluders(), &mut overlays.top);
    for flare in &flares {
        let fraction_left = flare.burns_until.since(now.0).seconds() / flare.duration.seconds();
        // The light flickers and fades, but stays bright enough for its edge to be seen.
        let brightness = 0.75 + 0.25 * fraction_left + 0.04 * ops::sin(17.0 * clock.ambient_time);
        let beam = ConeLight {
            inner: 0.0,
            outer: flare.range,
            strength: 0.6 * brightness,
            warmth: 0.45,
            ring_spacing: None,
        };
        light_visible_area(&mut lights, canvas, occluders, &flare.eye(), beam);

        let (at, size) = (flare.position, 11.0 * canvas.pixel.clamp(0.7, 1.5));
        particles.air.push(Particle::glow(at, 3.2 * size * brightness, FIRE));
        particles
            .air
            .push(Particle::glow(at, 0.6 * size, WHITE_HOT).with_softness(0.7).emissive(5.0));
        for index in (0..10_u8).map(f32::from) {
            let spark = Particle::glow(at, 0.1 * size, WHITE_HOT)
                .with_softness(0.5)
                .emissive(2.5)
                .arcing(1.2 * size);
            let offset =
                angle::direction(angle::GOLDEN_ANGLE * index) * size * (1.2 + 0.12 * index);
            particles.air.push(spark.moving(offset).repeating(0.5 + 0.04 * index, 0.37 * index));
        }
        let countdown_arc = canvas.arc_points(at, 1.6 * size, 90.0, 360.0 * fraction_left);
        canvas.stroke(Segment::polyline(&countdown_arc), 1.8 * canvas.pixel, theme::HEAT);
    }
}
