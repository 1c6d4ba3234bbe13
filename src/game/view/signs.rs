//! Draws indicators of what a troop is doing: wading, bolting, sneaking, about to dazzle, and the
//! like.

use bevy::{ecs::query::QueryData, prelude::*};

use super::creature::Creature;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Ring},
    },
    geometry::{Segment, angle},
    level::Trait,
    level::{Gait, TroopShape},
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, TickCount},
        troop::{LOOK, Runner, Slows},
    },
    vision::{DynamicOccluders, Occluders},
};

/// The optional components of a troop that have an indicator drawn for them.
#[derive(QueryData)]
pub struct Signs {
    runner: Option<&'static Runner>,
    sneak: Option<&'static Sneak>,
    dazzler: Option<&'static Dazzler>,
    slows: &'static Slows,
}

/// Draws every indicator that applies to one troop. `time` drives the looping animations, in
/// seconds.
pub fn draw_signs(
    canvas: &mut Canvas,
    creature: &Creature,
    signs: &SignsItem,
    battlefield: &Battlefield,
    dynamic_occluders: &DynamicOccluders,
    now: TickCount,
    time: f32,
) {
    let (kind, level) = (creature.kind, &battlefield.level);
    if kind.gait != Gait::Fly
        && kind.shape != TroopShape::Dot
        && level.map.rivers.contains(creature.at)
    {
        draw_ripples(canvas, creature, time);
    }
    if kind.has(&Trait::Taunt) {
        draw_taunt(canvas, creature, time);
    }
    if signs.slows.pace(now) < 1.0 || creature.is_seen && kind.speed_multiplier(true) < 1.0 {
        draw_frost(canvas, creature);
    }
    draw_traits(canvas, creature);
    if let Some(runner) = signs.runner {
        draw_look_ahead(canvas, creature, runner, level.sandbox);
    }
    if let Some(sneak) = signs.sneak {
        draw_route(canvas, creature, sneak);
    }
    if let Some(dazzler) = signs.dazzler {
        draw_gaze(
            canvas,
            creature,
            dazzler,
            Occluders::new(&battlefield.terrain.scenery, dynamic_occluders),
            now,
        );
    }
}

/// Draws an expanding ripple around a troop that is wading. `time` is in seconds.
fn draw_ripples(canvas: &mut Canvas, &Creature { kind, at, .. }: &Creature, time: f32) {
    let (age, color) = (time.fract(), theme::RIPPLE);
    canvas.circle(
        at,
        kind.radius + 3.0 + 8.0 * age,
        canvas.pixel,
        color.with_alpha(0.2 * (1.0 - age)),
    );
}

/// Draws a pulsing ring around a troop that taunts turrets. `time` is in seconds.
fn draw_taunt(canvas: &mut Canvas, &Creature { kind, color, at, .. }: &Creature, time: f32) {
    let (age, pixel) = ((time * 1.5).fract(), canvas.pixel);
    canvas.circle(
        at,
        kind.radius + 5.0 + 14.0 * age,
        1.4 * pixel,
        color.with_alpha(0.6 * (1.0 - age)),
    );
}

/// Draws a frosty glow and spikes around a slowed troop.
fn draw_frost(canvas: &mut Canvas, creature: &Creature) {
    let (at, size, pixel) = (creature.at, creature.size(canvas.pixel), canvas.pixel);
    let spikes = (0..6).map(|nth| angle::direction(30.0 + 60.0 * nth as f32));
    let spikes = spikes.map(|way| Segment::new(at + way * size, at + way * (size + 3.5 * pixel)));
    canvas.glow(at, at, size + 8.0 * pixel, theme::FROST.with_alpha(0.3));
    canvas.trace(spikes, 1.6 * pixel, theme::FROST);
}

/// Draws speed streaks behind a troop that is bolting, and the healing radius of an unseen healer.
fn draw_traits(canvas: &mut Canvas, creature: &Creature) {
    let Creature { kind, color, at, ahead, .. } = *creature;
    let (size, pixel) = (creature.size(canvas.pixel), canvas.pixel);
    if creature.is_seen && kind.speed_multiplier(true) > 1.0 {
        let streaks = [-0.6, 0.0, 0.6].map(|left| at + ahead.perp() * left * size);
        let streaks =
            streaks.map(|from| Segment::new(from - ahead * size, from - ahead * 3.4 * size));
        canvas.stroke(streaks, 1.4 * pixel, color.with_alpha(0.7));
    }

    let heals = kind.traits.iter().find(|own| matches!(own, Trait::Heals(_)));
    if let Some(Trait::Heals(heals)) = heals.filter(|_| !creature.is_seen) {
        let reach = canvas.arc(at, heals.radius, 0.0, 360.0);
        canvas.dashes(
            Segment::chain(&reach),
            [2.0, 7.0],
            1.2 * pixel,
            theme::MENDING.with_alpha(0.18),
        );
    }
}

/// Draws the lane that a dodger or wanderer checks ahead of itself, with a circle where it is
/// blocked.
fn draw_look_ahead(canvas: &mut Canvas, creature: &Creature, runner: &Runner, is_sandbox: bool) {
    let Creature { kind, color, at, .. } = *creature;
    let pixel = canvas.pixel;
    let (is_blocked, end) = (runner.clear < LOOK, at + runner.ahead * runner.clear);
    let rails = [-1.0, 1.0]
        .map(|side| runner.ahead.perp() * side * kind.radius)
        .map(|aside| Segment::new(at + aside, end + aside));
    // A sandbox level is for watching this steering, so there the lane is drawn boldly.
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

/// Draws a sneaking troop's planned route as a dotted line.
fn draw_route(canvas: &mut Canvas, &Creature { color, at, .. }: &Creature, sneak: &Sneak) {
    // Start from the far end, so that the dots stand still as the troop walks.
    let route: Vec<Vec2> = sneak.route.iter().copied().chain([at]).collect();
    canvas.dashes(Segment::chain(&route), [0.0, 8.0], 2.0 * canvas.pixel, color.with_alpha(0.45));
}

/// Draws a dazzler's cone of sight, which brightens as its next flash nears.
fn draw_gaze(
    canvas: &mut Canvas,
    creature: &Creature,
    dazzler: &Dazzler,
    occluders: Occluders,
    now: TickCount,
) {
    let Creature { color, at, ahead, .. } = *creature;
    let (eye, pixel) = (dazzler.eyes.eye(at, ahead), canvas.pixel);
    let outline = canvas.thin_out(occluders.outline(&eye));
    let charge = 1.0 - dazzler.ready_at.since(now.0).seconds() / dazzler.eyes.every.seconds();
    let ring = Ring { inner: 0.0, outer: dazzler.eyes.range };
    let (colors, rim) = (
        [0.035, 0.004].map(|alpha| color.with_alpha(alpha * charge)),
        color.with_alpha(0.05 + 0.15 * charge),
    );
    canvas.fan(at, &outline, ring, colors);
    canvas.stroke(Segment::ring(&outline), pixel, rim);
    for reflection in occluders.reflections(&eye) {
        canvas.sheaf(&reflection, ring, colors);
        canvas.stroke(Segment::ring(&reflection.polygon()), pixel, rim);
    }
}
