//! Shells in flight, and where they will burst.

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::{Paint, blazing},
        session::Clock,
    },
    geometry::Segment,
    sim::{
        core::{Position, TickCount},
        turret::{Shell, mortar::FLIGHT},
    },
};

/// The top of its arc, as a share of the distance.
const HEIGHT: f32 = 0.22;

pub(super) fn paint_shells(
    paint: ResMut<Paint>,
    shells: Query<(&Shell, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
) {
    let Paint { light, top, .. } = paint.into_inner();
    for (shell, &Position(to)) in &shells {
        let (path, tick) = (Segment::new(shell.from, to), 1.0 / FLIGHT.0 as f32);
        let flown = 1.0 - shell.lands.since(now.0).0 as f32 * tick;
        let flown = clock.place(Vec2::splat(flown), Vec2::splat(tick)).x.max(0.0);
        let rise = |share: f32| 4.0 * share * (1.0 - share);
        let place = |share: f32| path.at(share) + Vec2::Y * HEIGHT * path.length() * rise(share);
        let ring = light.arc(to, shell.splash, 0.0, 360.0);
        let warning = theme::HEAT.with_alpha(0.2 + 0.6 * flown);
        light.dashes(Segment::chain(&ring), [3.0, 5.0], 1.3 * light.pixel, warning);
        light.glow(path.at(flown), path.at(flown), 7.0, Color::BLACK.with_alpha(0.5));
        let size = top.pixel.min(1.5) * (2.6 + 2.2 * rise(flown));
        for step in 0..8 {
            let [a, b] = [step, step + 1].map(|it| place((flown - 0.025 * it as f32).max(0.0)));
            let fade = 1.0 - step as f32 / 8.0;
            top.line(a, b, size * fade, blazing(theme::HEAT, 1.5).with_alpha(0.5 * fade));
        }
        top.disc(place(flown), size, blazing(theme::SIGHT, 2.4));
    }
}
