//! Troops: hollow when unseen, filled when seen, and with signs of what they are doing.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use crate::{
    game::{
        core::{Viewport, theme},
        paint::{
            Canvas, Flat, Paint, Ring,
            glyph::{self, Pose},
        },
        session::Clock,
    },
    geometry::Segment,
    level::{Gait, Ticks, TroopKind, TroopKindId},
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, Position, TickCount, Velocity},
        troop::{Covers, Health, Intent, LOOK, Runner, SpawnQueue, Spotted, Troop},
        turret::{Heading, Turret},
    },
    vision::Sight,
};

/// With more troops than this in view, or ones smaller than this many pixels, each is a speck.
const MOST_FIGURES: usize = 1500;
const SMALLEST_FIGURE: f32 = 3.0;
/// In a swarm, an unseen troop with a radius of fewer physical pixels than this is one pixel.
const LARGEST_MOTE: f32 = 1.0;
/// With more than this, their look-ahead, routes and eyes are left out.
const MOST_ANNOTATED: usize = 400;

struct Figure<'a> {
    kind: &'a TroopKind,
    color: LinearRgba,
    at: Vec2,
    ahead: Vec2,
    /// A share of its whole health.
    health: f32,
    is_seen: bool,
    is_marked: bool,
}

type Signs<'a> = (Option<&'a Runner>, Option<&'a Sneak>, Option<&'a Dazzler>);

pub(super) fn paint_troops(
    paint: ResMut<Paint>,
    troops: Query<(&Troop, &Position, &Velocity, &Intent, &Health, &Spotted, Signs)>,
    turrets: Query<(&Turret, &Heading)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (Paint { light, dust, top, .. }, units) = (paint.into_inner(), &battlefield.level.units);
    let (in_view, is_annotated) = (viewport.shown.inflate(40.0), troops.count() <= MOST_ANNOTATED);
    let colors: Vec<LinearRgba> =
        units.troops.iter().map(|kind| theme::color(kind.color).into()).collect();
    let color = |kind: TroopKindId| colors[usize::from(kind.0)];
    let mut figures = Vec::with_capacity(troops.count());
    for (troop, at, velocity, intent, health, spotted, signs) in &troops {
        let (kind, at) = (units.troop(troop.kind), clock.place(at.0, velocity.0));
        if !in_view.contains(at) {
            continue;
        }
        let health = health.0 as f32 / kind.health as f32;
        let figure = Figure {
            kind,
            color: color(troop.kind),
            at,
            ahead: intent.facing(velocity),
            health,
            is_seen: spotted.is_seen(*now),
            is_marked: spotted.is_marked(*now),
        };
        if is_annotated {
            annotate(
                light,
                &figure,
                signs,
                (&battlefield, &covers, *now),
                clock.ambient + troop.id.0 as f32 % 97.0 * 0.37,
            );
        }
        figures.push(figure);
    }
    if now.0 == Ticks(0) {
        // Those who will enter in the first tick stand ready.
        let first = spawn_queue.troops.iter().take_while(|entry| entry.after == Ticks(0));
        let is_few = first.clone().count() <= MOST_FIGURES;
        let eyes: Vec<_> = turrets
            .iter()
            .filter(|_| is_few)
            .map(|(turret, heading)| (turret, turret.eye(heading.degrees(turret))))
            .collect();
        figures.extend(first.map(|entry| {
            let spawn_group = &spawn_queue.groups[usize::from(entry.group)];
            let at =
                if is_few { spawn_group.settle(&battlefield, entry.place).0 } else { entry.place };
            let is_seen = eyes.iter().any(|(turret, eye)| {
                turret.sees(eye, battlefield.terrain.scenery.without_cover(), at)
            });
            Figure {
                kind: battlefield.level.troop_kind(&spawn_group.group),
                color: color(spawn_group.group.troop),
                at,
                ahead: spawn_group.heading(at),
                health: 1.0,
                is_seen,
                is_marked: false,
            }
        }));
    }
    if figures.len() > MOST_FIGURES {
        return swarm(dust, top, &figures, viewport.shown);
    }
    for figure in &figures {
        match figure.kind.radius < SMALLEST_FIGURE * top.pixel / 1.6 {
            true => speck(top, figure),
            false => draw(top, figure),
        }
    }
}

/// Of the troops that share a spot and look alike, only the first is drawn. So however many there
/// are, they cost no more than the pixels that they cover.
fn swarm(dust: &mut Flat, canvas: &mut Canvas, figures: &[Figure], shown: Rect) {
    let size = (shown.size() / canvas.softness).as_uvec2() + 1;
    let mut taken = FixedBitSet::with_capacity(2 * size.element_product() as usize);
    for figure in figures {
        let is_mote = !figure.is_seen && figure.kind.radius < LARGEST_MOTE * canvas.softness;
        let pixel = ((figure.at - shown.min) / canvas.softness).as_uvec2().min(size - 1);
        // A speck is at least two pixels wide.
        let spot = if is_mote { pixel } else { pixel / 2 * 2 };
        if taken.put(2 * (spot.y * size.x + spot.x) as usize + usize::from(figure.is_seen)) {
            continue;
        }
        if is_mote { dust.mote(figure.at, figure.color) } else { speck(canvas, figure) }
    }
}

/// Too small to be hollow, an unseen one is dim instead.
fn speck(canvas: &mut Canvas, figure: &Figure) {
    let (radius, color) = (figure.kind.radius.max(0.9 * canvas.pixel), figure.color);
    match (figure.is_seen, radius > 2.5 * canvas.pixel) {
        (true, _) => {
            canvas.speck(figure.at, radius * 1.15, None, color.mix(&LinearRgba::WHITE, 0.12))
        }
        (false, true) => canvas.speck(figure.at, radius, Some(radius - 1.2 * canvas.pixel), color),
        (false, false) => canvas.speck(figure.at, radius, None, color.with_alpha(0.4)),
    }
}

fn draw(canvas: &mut Canvas, figure: &Figure) {
    let Figure { kind, color, at, ahead, health, .. } = *figure;
    let (size, pixel) = (glyph::troop_size(kind.shape, kind.radius), canvas.pixel);
    // It darkens as it is hit.
    let fill = figure.is_seen.then(|| (color * (0.22 + 0.78 * health * health)).with_alpha(1.0));
    glyph::troop(canvas, kind.shape, Pose { at, ahead, size }, color, fill);
    if figure.is_marked {
        canvas.circle(at, size + 4.0, 1.3 * pixel, theme::SIGHT);
    }
    if health < 1.0 {
        let half = size.max(7.0);
        let bar =
            Segment::new(at + vec2(-half, size + 6.0 * pixel), at + vec2(half, size + 6.0 * pixel));
        canvas.line(bar.a, bar.b, 3.6 * pixel, theme::SURROUND);
        canvas.line(bar.a, bar.at(health), 2.2 * pixel, color);
    }
}

fn annotate(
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
