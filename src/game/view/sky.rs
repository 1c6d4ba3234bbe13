//! The night, and the dawn that a win brings.

use bevy::{prelude::*, window::RequestRedraw};

use super::land::Palette;
use crate::{
    game::{
        core::{Settings, Viewport},
        paint::{Lighting, Paint},
        session::Clock,
    },
    sim::core::{Battlefield, Phase},
};

/// Seconds.
const SUNRISE: f32 = 4.0;

pub(super) fn light_land(
    mut paint: ResMut<Paint>,
    mut lighting: ResMut<Lighting>,
    mut redraws: MessageWriter<RequestRedraw>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
) {
    // A little more than shows, for when a leak jolts the camera.
    paint.ground.rectangle(viewport.shown.inflate(viewport.units(12.0)));
    Palette::of(battlefield.level.scenery).light(&mut lighting);
    lighting.time = clock.ambient;
    // A level with no waves is over as it opens, but nothing was won.
    let is_won = *phase == Phase::Won && !battlefield.level.waves.is_empty();
    lighting.dawn = match is_won {
        true if settings.reduced_motion || clock.is_stepped => 1.0,
        true => (lighting.dawn + clock.effect_delta / SUNRISE).min(1.0),
        false => 0.0,
    };
    if is_won && lighting.dawn < 1.0 {
        redraws.write(RequestRedraw);
    }
}

/// How something looks at `dawn` that has `color` by night.
pub fn warmed(color: Color, dawn: f32) -> Color {
    let gain = Vec3::ONE.lerp(vec3(2.1, 1.4, 0.62), dawn);
    LinearRgba::from_vec3((color.to_linear().to_vec3() * gain).min(Vec3::ONE)).into()
}
