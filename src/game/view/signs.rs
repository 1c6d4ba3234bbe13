//! What a troop is doing: wading, taunting, looking ahead, sneaking or about to dazzle.

use bevy::prelude::*;

use super::troops::Figure;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Ring},
    },
    geometry::Segment,
    level::Gait,
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, TickCount},
        troop::{Covers, LOOK, Runner},
    },
    vision::Sight,
};

pub type Signs<'a> = (Option<&'a Runner>, Option<&'a Sneak>, Option<&'a Dazzler>);

/// `time` is in seconds.
pub fn annotate(
    canvas: &mut Canvas,
    figure: &Figure,
    (runner, sneak, dazzler): Signs,
    (battlefield, covers, now): (&Battlefield, &Covers, TickCount),
    time: f32,
) {
    let Figure { kind, color, at, ahead, .. } = *figure;
    let pixel = canvas.pixel;
    if kind.gait != Gait::Fly && battlefield.level.map.rivers.contains(at) {
        for age in [time.fract(), (time + 0.5).fract()] {
            canvas.circle(
                at,
                kind.radius + 3.0 + 9.0 * age,
                pixel,
                theme::RIPPLE.with_alpha(0.55 * (1.0 - age)),
            );
        }
    }
    if kind.taunt {
        let age = (time * 1.5).fract();
        canvas.circle(
            at,
            kind.radius + 5.0 + 14.0 * age,
            1.4 * pixel,
            color.with_alpha(0.6 * (1.0 - age)),
        );
    }
    if let Some(runner) = runner {
        let (is_blocked, end) = (runner.clear < LOOK, at + runner.ahead * runner.clear);
        let rails = [-1.0, 1.0]
            .map(|side| runner.ahead.perp() * side * kind.radius)
            .map(|aside| Segment::new(at + aside, end + aside));
        canvas.stroke(rails, pixel, color.with_alpha(if is_blocked { 0.35 } else { 0.07 }));
        if is_blocked {
            canvas.circle(end, kind.radius, pixel, color.with_alpha(0.6));
        }
    }
    if let Some(sneak) = sneak {
        // From the far end, so that the dots stand still as it walks.
        let route: Vec<Vec2> = sneak.route.iter().copied().chain([at]).collect();
        canvas.dashes(Segment::chain(&route), [0.0, 8.0], 2.0 * pixel, color.with_alpha(0.45));
    }
    if let Some(dazzler) = dazzler {
        let outline = canvas.thin_out(
            Sight::new(&battlefield.terrain.scenery, covers).outline(&dazzler.eye(at, ahead)),
        );
        let charge = 1.0 - dazzler.ready_at.since(now.0).seconds() / dazzler.eyes.every.seconds();
        let ring = Ring { inner: 0.0, outer: dazzler.eyes.range, stripes: None };
        canvas.fan(
            at,
            &outline,
            ring,
            [0.035, 0.004].map(|alpha| color.with_alpha(alpha * charge)),
        );
        canvas.stroke(Segment::ring(&outline), pixel, color.with_alpha(0.05 + 0.15 * charge));
    }
}
