//! Flares, and the ground that they light.

use bevy::prelude::*;

use super::cones::Light;
use crate::{
    game::{
        core::{Settings, theme},
        paint::{Paint, Ring, glyph},
        session::Clock,
    },
    geometry::Segment,
    sim::{
        abilities::Flare,
        core::{Battlefield, TickCount},
        troop::Covers,
    },
    vision::Sight,
};

pub(super) fn paint_flares(
    mut paint: ResMut<Paint>,
    flares: Query<&Flare>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    settings: Res<Settings>,
) {
    let sight = Sight::new(&battlefield.terrain.scenery, &covers);
    let time = if settings.reduced_motion { 0.0 } else { clock.ambient };
    for flare in &flares {
        let left =
            flare.until.since(now.0).seconds() / battlefield.level.units.flare.lasts.seconds();
        // It gutters, but never so low that its edge is lost.
        let power = 0.75 + 0.25 * left + 0.05 * ops::sin(17.0 * time);
        let light = Light {
            ring: Ring { inner: 0.0, outer: flare.range, stripes: None },
            colors: [0.55, 0.3].map(|alpha| theme::FLARE.with_alpha(alpha * power)),
            edge: 0.15,
            glow: power,
        };
        light.shine(&mut paint, sight, &flare.eye());
        let canvas = &mut paint.top;
        let size = 11.0 * canvas.pixel.min(1.5);
        glyph::flare(canvas, flare.at, size * power, 60.0 * time);
        let fuse = canvas.arc(flare.at, 1.6 * size, 90.0, 360.0 * left);
        canvas.stroke(Segment::chain(&fuse), 1.8 * canvas.pixel, theme::HEAT);
    }
}
