//! Draws indicators of what a troop is doing: wading, bolting, sneaking, about to dazzle, and the
//! like.

use bevy::{ecs::query::QueryData, prelude::*};

use super::troop_visual::TroopVisual;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, RadialRange},
    },
    geometry::{Segment, angle},
    level::{Gait, Trait, TroopShape},
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, TickCount},
        troop::{LOOK_AHEAD_DISTANCE, Slows, Steering},
    },
    vision::Occluders,
};

/// The optional components of a troop that have an indicator drawn for them.
#[derive(QueryData)]
pub struct Indicators {
    /// The steering of a dodger or wanderer, or `None` for a troop with another gait.
    runner: Option<&'static Steering>,
    /// The planned route of a troop that sneaks.
    sneak: Option<&'static Sneak>,
    /// The eye and the recharge time of a troop that dazzles turrets.
    dazzler: Option<&'static Dazzler>,
    /// The slowing effects on the troop, which are drawn as frost.
    slows: &'static Slows,
}

/// Draws every indicator that applies to one troop. `time` drives the looping animations, in
/// seconds.
pub fn draw_indicators(
    canvas: &mut Canvas,
    visual: &TroopVisual,
    indicators: &IndicatorsItem,
    battlefield: &Battlefield,
    occluders: Occluders,
    now: TickCount,
    time: f32,
) {
    let (kind, level) = (visual.kind, &battlefield.level);
    if kind.gait != Gait::Fly
        && kind.shape != TroopShape::Dot
        && level.map.rivers.contains(visual.at)
    {
        draw_ripples(canvas, visual, time);
    }
    if kind.has_trait(&Trait::Taunt) {
        draw_taunt(canvas, visual, time);
    }
    if indicators.slows.speed_multiplier(now) < 1.0
        || visual.is_seen && kind.speed_multiplier(true) < 1.0
    {
        draw_frost(canvas, visual);
    }
    draw_traits(canvas, visual);
    if let Some(runner) = indicators.runner {
        draw_look_ahead(canvas, visual, runner, level.sandbox);
    }
    if let Some(sneak) = indicators.sneak {
        draw_route(canvas, visual, sneak);
    }
    if let Some(dazzler) = indicators.dazzler {
        draw_dazzler_cone(canvas, visual, dazzler, occluders, now);
    }
}

/// Draws an expanding ripple around a troop that is wading. `time` is in seconds.
fn draw_ripples(canvas: &mut Canvas, &TroopVisual { kind, at, .. }: &TroopVisual, time: f32) {
    let (age, color) = (time.fract(), theme::RIPPLE);
    canvas.circle(
        at,
        kind.radius + 3.0 + 8.0 * age,
        canvas.pixel,
        color.with_alpha(0.2 * (1.0 - age)),
    );
}

/// Draws a pulsing ring around a troop that taunts turrets. `time` is in seconds.
fn draw_taunt(canvas: &mut Canvas, &TroopVisual { kind, color, at, .. }: &TroopVisual, time: f32) {
    let (age, pixel) = ((time * 1.5).fract(), canvas.pixel);
    canvas.circle(
        at,
        kind.radius + 5.0 + 14.0 * age,
        1.4 * pixel,
        color.with_alpha(0.6 * (1.0 - age)),
    );
}

/// Draws a frosty glow and spikes around a slowed troop.
fn draw_frost(canvas: &mut Canvas, visual: &TroopVisual) {
    let (at, size, pixel) = (visual.at, visual.drawn_radius(canvas.pixel), canvas.pixel);
    let spikes = (0..6).map(|index| angle::direction(30.0 + 60.0 * index as f32));
    let spikes = spikes.map(|direction| {
        Segment::new(at + direction * size, at + direction * (size + 3.5 * pixel))
    });
    canvas.glow(at, at, size + 8.0 * pixel, theme::FROST.with_alpha(0.3));
    canvas.stroke_rounded(spikes, 1.6 * pixel, theme::FROST);
}

/// Draws speed streaks behind a troop that is bolting, and the healing radius of an unseen healer.
fn draw_traits(canvas: &mut Canvas, visual: &TroopVisual) {
    let TroopVisual { kind, color, at, facing, .. } = *visual;
    let (size, pixel) = (visual.drawn_radius(canvas.pixel), canvas.pixel);
    if visual.is_seen && kind.speed_multiplier(true) > 1.0 {
        let streaks = [-0.6, 0.0, 0.6].map(|side| at + facing.perp() * side * size);
        let streaks =
            streaks.map(|from| Segment::new(from - facing * size, from - facing * 3.4 * size));
        canvas.stroke(streaks, 1.4 * pixel, color.with_alpha(0.7));
    }

    let heals = kind.traits.iter().find(|troop_trait| matches!(troop_trait, Trait::Heals(_)));
    if let Some(Trait::Heals(heals)) = heals.filter(|_| !visual.is_seen) {
        let heal_circle = canvas.arc_points(at, heals.radius, 0.0, 360.0);
        canvas.dashes(
            Segment::polyline(&heal_circle),
            [2.0, 7.0],
            1.2 * pixel,
            theme::HEALING.with_alpha(0.18),
        );
    }
}

/// Draws the lane that a dodger or wanderer checks ahead of itself, with a circle where it is
/// blocked.
fn draw_look_ahead(canvas: &mut Canvas, visual: &TroopVisual, runner: &Steering, is_sandbox: bool) {
    let TroopVisual { kind, color, at, .. } = *visual;
    let pixel = canvas.pixel;
    let (is_blocked, end) = (
        runner.clear_distance < LOOK_AHEAD_DISTANCE,
        at + runner.direction * runner.clear_distance,
    );
    let lane_edges = [-1.0, 1.0]
        .map(|side| runner.direction.perp() * side * kind.radius)
        .map(|offset| Segment::new(at + offset, end + offset));
    // A sandbox level is for watching this steering, so there the lane is drawn boldly.
    let (color, width, alphas) = match is_sandbox {
        true => (
            if is_blocked { theme::SIGHT } else { theme::TEXT }.into(),
            2.2 * pixel,
            [0.55, 1.0, 1.0],
        ),
        false => (color, pixel, [0.07, 0.35, 0.6]),
    };
    canvas.stroke(lane_edges, width, color.with_alpha(alphas[usize::from(is_blocked)]));
    if is_blocked {
        canvas.circle(end, kind.radius, width, color.with_alpha(alphas[2]));
    }
}

/// Draws a sneaking troop's planned route as a dotted line.
fn draw_route(canvas: &mut Canvas, &TroopVisual { color, at, .. }: &TroopVisual, sneak: &Sneak) {
    // Start from the far end, so that the dots stand still as the troop walks.
    let route: Vec<Vec2> = sneak.route.iter().copied().chain([at]).collect();
    canvas.dashes(
        Segment::polyline(&route),
        [0.0, 8.0],
        2.0 * canvas.pixel,
        color.with_alpha(0.45),
    );
}

/// Draws a dazzler's cone of sight, which brightens as its next flash nears.
fn draw_dazzler_cone(
    canvas: &mut Canvas,
    visual: &TroopVisual,
    dazzler: &Dazzler,
    occluders: Occluders,
    now: TickCount,
) {
    let TroopVisual { color, at, facing, .. } = *visual;
    let (eye, pixel) = (dazzler.eyes.eye(at, facing), canvas.pixel);
    let outline = canvas.simplify_polyline(occluders.outline(&eye));
    let charge = 1.0 - dazzler.ready_at.since(now.0).seconds() / dazzler.eyes.interval.seconds();
    let ring = RadialRange { inner: 0.0, outer: dazzler.eyes.range };
    let (colors, outline_color) = (
        [0.035, 0.004].map(|alpha| color.with_alpha(alpha * charge)),
        color.with_alpha(0.05 + 0.15 * charge),
    );
    canvas.fan(at, &outline, ring, colors);
    canvas.stroke(Segment::polygon_edges(&outline), pixel, outline_color);
    for reflection in occluders.reflections(&eye) {
        canvas.reflected_cone(&reflection, ring, colors);
        canvas.stroke(Segment::polygon_edges(&reflection.polygon()), pixel, outline_color);
    }
}
