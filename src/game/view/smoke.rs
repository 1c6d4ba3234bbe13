//! Clouds of smoke. The rim is where sight really ends; the billows are for show.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Settings, Viewport, theme},
        paint::Paint,
        session::Clock,
    },
    geometry::angle,
    sim::{
        core::{Position, TickCount},
        troop::Cloud,
    },
};

/// With more clouds than this, they have no billows.
const MOST_BILLOWING: usize = 60;
const BILLOWS: u8 = 7;

pub(super) fn paint_smoke(
    mut paint: ResMut<Paint>,
    clouds: Query<(&Cloud, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
) {
    let (canvas, time) =
        (&mut paint.top, if settings.reduced_motion { 0.0 } else { clock.ambient });
    let billows = if clouds.count() <= MOST_BILLOWING { BILLOWS } else { 0 };
    for (cloud, &Position(at)) in &clouds {
        if !viewport.shown.inflate(cloud.radius).contains(at) {
            continue;
        }
        let [age, left] = [now.since(cloud.since), cloud.until.since(now.0)].map(|it| it.seconds());
        let (spread, density) = ((0.4 + 3.0 * age).min(1.0), (0.35 + left).min(1.0));
        canvas.disc(
            at,
            cloud.radius,
            theme::SMOKE.mix(&theme::SURROUND, 0.6).with_alpha(0.35 * density),
        );
        for nth in (0..billows).map(f32::from) {
            let way = angle::direction(at.x + angle::GOLDEN * nth + (9.0 - 4.0 * nth) * time);
            let billow = at + way * cloud.radius * spread * (0.2 + 0.06 * nth);
            canvas.glow(
                billow,
                billow,
                0.6 * cloud.radius,
                theme::SMOKE.with_alpha(0.15 * density),
            );
        }
        canvas.circle(at, cloud.radius, canvas.pixel, theme::SMOKE.with_alpha(0.4 * density));
    }
}
