//! What a troop is doing: wading, bolting, sneaking, about to dazzle, and the like.

use bevy::{ecs::query::QueryData, prelude::*};

use super::figure::Figure;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Ring},
    },
    geometry::{Segment, angle},
    level::Gait,
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, TickCount},
        troop::{Covers, LOOK, Runner, Slows},
    },
    vision::Sight,
};

/// The components that give a troop signs.
#[derive(QueryData)]
pub struct Signs {
    runner: Option<&'static Runner>,
    sneak: Option<&'static Sneak>,
    dazzler: Option<&'static Dazzler>,
    slows: Option<&'static Slows>,
}

/// `time` is in seconds.
pub fn draw_signs(
    canvas: &mut Canvas,
    figure: &Figure,
    signs: &SignsItem,
    battlefield: &Battlefield,
    covers: &Covers,
    now: TickCount,
    time: f32,
) {
    let (kind, level) = (figure.kind, &battlefield.level);
    if kind.gait != Gait::Fly && level.map.rivers.contains(figure.at) {
        draw_ripples(canvas, figure, time);
    }
    if kind.taunt {
        draw_taunt(canvas, figure, time);
    }
    if signs.slows.is_some_and(|slows| slows.pace(now) < 1.0) || figure.is_seen && kind.shy < 1.0 {
        draw_frost(canvas, figure);
    }
    draw_traits(canvas, figure, time);
    if let Some(runner) = signs.runner {
        draw_look_ahead(canvas, figure, runner, level.sandbox);
    }
    if let Some(sneak) = signs.sneak {
        draw_route(canvas, figure, sneak);
    }
    if let Some(dazzler) = signs.dazzler {
        draw_gaze(canvas, figure, dazzler, Sight::new(&battlefield.terrain.scenery, covers), now);
    }
}

fn draw_ripples(canvas: &mut Canvas, &Figure { kind, at, .. }: &Figure, time: f32) {
    let pixel = canvas.pixel;
    for age in [time.fract(), (time + 0.5).fract()] {
        canvas.circle(
            at,
            kind.radius + 3.0 + 9.0 * age,
            pixel,
            theme::RIPPLE.with_alpha(0.55 * (1.0 - age)),
        );
    }
}

fn draw_taunt(canvas: &mut Canvas, &Figure { kind, color, at, .. }: &Figure, time: f32) {
    let (age, pixel) = ((time * 1.5).fract(), canvas.pixel);
    canvas.circle(
        at,
        kind.radius + 5.0 + 14.0 * age,
        1.4 * pixel,
        color.with_alpha(0.6 * (1.0 - age)),
    );
}

/// On one that is slowed.
fn draw_frost(canvas: &mut Canvas, figure: &Figure) {
    let (at, size, pixel) = (figure.at, figure.size(canvas.pixel), canvas.pixel);
    let spikes = (0..6).map(|nth| angle::direction(30.0 + 60.0 * nth as f32));
    let spikes = spikes.map(|way| Segment::new(at + way * size, at + way * (size + 5.5 * pixel)));
    canvas.glow(at, at, size + 8.0 * pixel, theme::FROST.with_alpha(0.3));
    canvas.trace(spikes, 1.6 * pixel, theme::FROST);
}

/// Streaks behind one that bolts, wisps of smoke, a healer's reach and a boss's glow.
fn draw_traits(canvas: &mut Canvas, figure: &Figure, time: f32) {
    let Figure { kind, color, at, ahead, .. } = *figure;
    let (size, pixel) = (figure.size(canvas.pixel), canvas.pixel);
    if figure.is_seen && kind.shy > 1.0 {
        let streaks = [-0.6, 0.0, 0.6].map(|left| at + ahead.perp() * left * size);
        let streaks =
            streaks.map(|from| Segment::new(from - ahead * size, from - ahead * 3.4 * size));
        canvas.stroke(streaks, 1.4 * pixel, color.with_alpha(0.7));
    }
    if kind.smoke.is_some() {
        for age in [time.fract(), (time + 0.5).fract()] {
            let wisp = at - ahead * size * (1.0 + 1.8 * age);
            canvas.glow(
                wisp,
                wisp,
                size * (0.7 + 0.6 * age),
                theme::SMOKE.with_alpha(0.45 * (1.0 - age)),
            );
        }
    }
    if let Some(heals) = kind.heals.filter(|_| !figure.is_seen) {
        let reach = canvas.arc(at, heals.radius, 0.0, 360.0);
        canvas.dashes(
            Segment::chain(&reach),
            [2.0, 7.0],
            1.2 * pixel,
            theme::MENDING.with_alpha(0.35),
        );
    }
    if kind.boss {
        canvas.glow(at, at, 2.6 * size, (color * 0.7).with_alpha(0.3));
    }
}

fn draw_look_ahead(canvas: &mut Canvas, figure: &Figure, runner: &Runner, is_sandbox: bool) {
    let Figure { kind, color, at, .. } = *figure;
    let pixel = canvas.pixel;
    let (is_blocked, end) = (runner.clear < LOOK, at + runner.ahead * runner.clear);
    let rails = [-1.0, 1.0]
        .map(|side| runner.ahead.perp() * side * kind.radius)
        .map(|aside| Segment::new(at + aside, end + aside));
    // In a sandbox they are there to be watched.
    let (color, width, alphas) = match is_sandbox {
        true => (
            if is_blocked { theme::SIGHT } else { theme::TEXT }.into(),
            2.2 * pixel,
            [0.55, 1.0, 1.0],
        ),
        false => (color, pixel, [0.07, 0.35, 0.6]),
    };
    canvas.stroke(rails, width, color.with_alpha(alphas[usize::from(is_blocked)]));
    if is_blocked {
        canvas.circle(end, kind.radius, width, color.with_alpha(alphas[2]));
    }
}

fn draw_route(canvas: &mut Canvas, &Figure { color, at, .. }: &Figure, sneak: &Sneak) {
    // From the far end, so that the dots stand still as it walks.
    let route: Vec<Vec2> = sneak.route.iter().copied().chain([at]).collect();
    canvas.dashes(Segment::chain(&route), [0.0, 8.0], 2.0 * canvas.pixel, color.with_alpha(0.45));
}

/// It brightens as the next flash nears.
fn draw_gaze(
    canvas: &mut Canvas,
    figure: &Figure,
    dazzler: &Dazzler,
    sight: Sight,
    now: TickCount,
) {
    let Figure { color, at, ahead, .. } = *figure;
    let (eye, pixel) = (dazzler.eye(at, ahead), canvas.pixel);
    let outline = canvas.thin_out(sight.outline(&eye));
    let charge = 1.0 - dazzler.ready_at.since(now.0).seconds() / dazzler.eyes.every.seconds();
    let ring = Ring { inner: 0.0, outer: dazzler.eyes.range, stripes: None };
    let (colors, rim) = (
        [0.035, 0.004].map(|alpha| color.with_alpha(alpha * charge)),
        color.with_alpha(0.05 + 0.15 * charge),
    );
    canvas.fan(at, &outline, ring, colors);
    canvas.stroke(Segment::ring(&outline), pixel, rim);
    for reflection in sight.reflections(&eye) {
        canvas.sheaf(&reflection, ring, colors);
        canvas.stroke(Segment::ring(&reflection.polygon()), pixel, rim);
    }
}
