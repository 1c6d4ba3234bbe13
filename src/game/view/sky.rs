//! Updates the night's lighting, and the dawn that follows a win.

use bevy::{prelude::*, window::RequestRedraw};

use super::land::Palette;
use crate::{
    game::{core::Settings, paint::Lighting, session::Clock},
    sim::core::{Battlefield, Phase},
};

/// Seconds from a win to full daylight.
const SUNRISE_SECONDS: f32 = 2.6;

/// Sets this frame's `Lighting` from the level's palette, advances its clocks, and fades in the
/// dawn after a win.
pub(super) fn update_sky(
    mut lighting: ResMut<Lighting>,
    mut redraws: MessageWriter<RequestRedraw>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    // A level with no waves is over as it opens, but nothing was won.
    let is_won = *phase == Phase::Won && !battlefield.scenario.waves.is_empty();
    let dawn = match is_won {
        true if settings.reduced_motion || clock.is_manually_stepped => 1.0,
        true => (lighting.dawn + clock.real_delta / SUNRISE_SECONDS).min(1.0),
        false => 0.0,
    };
    if is_won && dawn < 1.0 {
        redraws.write(RequestRedraw);
    }
    let (ambient_time, effect_time) =
        (clock.ambient_time, lighting.effect_time + clock.effect_delta);
    *lighting = Lighting {
        dawn,
        ambient_time,
        effect_time,
        ..Palette::for_level(&battlefield.level).night
    };
}
