//! The trail behind a panning cone. It is cold and has no rim, so it is never taken for sight.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Settings, theme},
        paint::{Paint, Quality, Ring},
        session::Clock,
    },
    geometry::angle,
    level::Act,
    sim::{
        core::{Battlefield, TickCount, TurretId},
        turret::{Dark, Heading, Turret},
    },
    vision::Eye,
};

/// Seconds in which the trail's end makes up most of its lag.
const LAG: f32 = 0.3;
/// Degrees.
const WIDEST: f32 = 16.0;
const MOST_TRAILS: usize = 30;
const GLOW: Color = theme::hex(0x8CA8FF);

pub(super) fn paint_afterglow(
    mut paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading, &Dark)>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    settings: Res<Settings>,
    quality: Res<Quality>,
    mut ends: Local<BTreeMap<TurretId, f32>>,
) {
    let before = std::mem::take(&mut *ends);
    let is_wanted = *quality == Quality::Full && !settings.reduced_motion && !clock.is_racing;
    if !is_wanted || turrets.count() > MOST_TRAILS {
        return;
    }
    let (canvas, sight) = (&mut paint.light, battlefield.terrain.scenery.without_cover());
    for (turret, heading, _) in turrets.iter().filter(|(.., dark)| !dark.is_active(*now)) {
        let (heading, loadout) = (clock.heading(turret, heading), &turret.loadout);
        let lag = before.get(&turret.id).map_or(0.0, |end| angle::signed(end - heading));
        let lag = lag.clamp(-WIDEST, WIDEST) * ops::exp(-clock.effect_delta / LAG);
        ends.insert(turret.id, heading + lag);
        if lag.abs() < 0.5 || loadout.cone + WIDEST > 360.0 || !loadout.has_sight() {
            continue;
        }
        let blind = loadout.bands.first().filter(|band| band.act == Act::Blind);
        let ring = Ring {
            inner: blind.map_or(0.0, |band| band.to),
            outer: loadout.range(),
            stripes: None,
        };
        let edge = heading + lag.signum() * loadout.cone / 2.0;
        // Slivers that overlap more towards the cone.
        for width in [0.2, 0.45, 0.7, 1.0].map(|share| share * lag) {
            let sliver = Eye::new(turret.at, edge + width / 2.0, width.abs(), ring.outer);
            let colors = [0.022, 0.004].map(|alpha| GLOW.with_alpha(alpha));
            canvas.fan(turret.at, &sight.outline(&sliver), ring, colors);
        }
    }
}
