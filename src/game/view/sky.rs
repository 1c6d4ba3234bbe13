//! The night, and the dawn that a win brings.

use bevy::{prelude::*, window::RequestRedraw};

use super::land::Palette;
use crate::{
    game::{
        core::{Screen, Settings, Viewport, theme},
        paint::{Lighting, Paint, blazing},
        session::Clock,
    },
    geometry::angle,
    sim::core::{Battlefield, Phase},
};

/// Seconds, after any win and in the ending.
const SUNRISE: f32 = 4.0;
const LAST_SUNRISE: f32 = 11.0;
const RAYS: u8 = 26;

pub(super) fn light_land(
    mut paint: ResMut<Paint>,
    mut lighting: ResMut<Lighting>,
    mut redraws: MessageWriter<RequestRedraw>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    screen: Res<State<Screen>>,
) {
    // A little more than shows, for when a leak jolts the camera.
    paint.ground.rectangle(viewport.shown.inflate(viewport.units(12.0)));
    Palette::of(battlefield.level.scenery).light(&mut lighting);
    lighting.time = clock.ambient;
    // A level with no waves is over as it opens, but nothing was won.
    let is_won = *phase == Phase::Won && !battlefield.level.waves.is_empty();
    let sunrise = if *screen == Screen::Ending { LAST_SUNRISE } else { SUNRISE };
    lighting.dawn = match is_won {
        true if settings.reduced_motion || clock.is_stepped => 1.0,
        true => (lighting.dawn + clock.effect_delta / sunrise).min(1.0),
        false => 0.0,
    };
    if is_won && lighting.dawn < 1.0 {
        redraws.write(RequestRedraw);
    }
}

/// It climbs into the far corner of the view, and its rays turn slowly across the field.
pub(super) fn paint_sun(
    mut paint: ResMut<Paint>,
    lighting: Res<Lighting>,
    viewport: Res<Viewport>,
) {
    let (canvas, view) = (&mut paint.top, viewport.shown);
    let (risen, size) = (1.0 - (1.0 - lighting.dawn).powi(2), view.height() / 7.0);
    let at = view.max + vec2(1.2, 1.0).lerp(vec2(-0.4, -0.3), risen) * size;
    let color = theme::HEAT.mix(&theme::SIGHT, risen);
    for ray in (0..RAYS).map(f32::from) {
        let (heading, spread) =
            (ray * angle::GOLDEN + lighting.time, 1.5 + 3.0 * (ray * 0.37).fract());
        let end = |side: f32| {
            (
                at + angle::direction(heading + side * spread) * view.width(),
                color.with_alpha(0.0).into(),
            )
        };
        canvas.blend([(at, color.with_alpha(0.16 * risen).into()), end(-1.0), end(1.0)]);
    }
    for (reach, alpha) in [(7.0, 0.22), (3.0, 0.5), (1.7, 0.9)] {
        canvas.glow(at, at, reach * size, color.with_alpha(alpha * risen));
    }
    canvas.disc(at, size * 0.8, blazing(color.mix(&theme::BEAM, 0.25 * risen), 1.6));
}

/// How something looks at `dawn` that has `color` by night.
pub fn warmed(color: Color, dawn: f32) -> Color {
    let gain = Vec3::ONE.lerp(vec3(2.1, 1.4, 0.62), dawn);
    LinearRgba::from_vec3((color.to_linear().to_vec3() * gain).min(Vec3::ONE)).into()
}
