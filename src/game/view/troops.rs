//! Troops: hollow when unseen, filled when seen, and with signs of what they are doing.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use super::{
    effects::Effects,
    figure::Figure,
    signs::{Signs, draw_signs},
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{
            Canvas, Flat, Paint, Quality, blazing,
            glyph::{self, Pose},
        },
        session::Clock,
    },
    geometry::{Segment, angle},
    level::{Ticks, TroopKind, TroopKindId, TroopShape},
    sim::{
        core::{Battlefield, Position, TickCount, Velocity},
        troop::{Covers, Health, Intent, SpawnQueue, Spotted, Troop},
        turret::{Heading, Turret},
    },
};

/// With more troops than this in view, or ones smaller than this many pixels, each is a speck.
const MOST_FIGURES: usize = 1500;
const SMALLEST_FIGURE: f32 = 3.0;
/// In a swarm, an unseen troop with a radius of fewer physical pixels than this is a mote: one
/// pixel, or at full quality a streak of so many.
const LARGEST_MOTE: f32 = 1.0;
const STREAK: f32 = 5.0;
/// With more than this, their look-ahead, routes and eyes are left out.
const MOST_ANNOTATED: usize = 400;

/// With more than this, they stand in a shared glow and have no health bars.
const CROWD: usize = 150;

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
    effects: Res<Effects>,
    quality: Res<Quality>,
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
        // Seconds on a clock of its own, so that troops are not all in step.
        let time = clock.ambient + troop.id.0 as f32 % 97.0 * 0.37;
        let is_striding = !effects.is_calm && velocity.0 != Vec2::ZERO;
        let figure = Figure {
            kind,
            color: color(troop.kind),
            at,
            ahead: intent.facing(velocity),
            stride: if is_striding { time } else { 0.0 },
            flash: effects.flash(troop.id),
            parry: if kind.shield > 0.0 { effects.parry(troop.id) } else { 0.0 },
            health,
            is_seen: spotted.is_seen(*now),
            is_marked: spotted.is_marked(*now),
        };
        if is_annotated {
            draw_signs(light, &figure, &signs, &battlefield, &covers, *now, time);
        }
        figures.push(figure);
    }
    if now.0 == Ticks(0) {
        figures.extend(waiting_figures(&spawn_queue, &battlefield, &turrets));
    }
    let is_crowd = figures.len() > CROWD;
    if is_crowd && *quality == Quality::Full {
        draw_crowd_glow(light, &figures, in_view);
    }
    if figures.len() > MOST_FIGURES {
        return draw_swarm(dust, top, &figures, viewport.shown, *quality);
    }
    for figure in &figures {
        match figure.kind.radius < SMALLEST_FIGURE * top.pixel / 1.6 {
            true => draw_speck(top, figure),
            false => draw_figure(top, figure),
        }
    }
    if !is_crowd {
        draw_health_bars(top, &figures);
    }
}

/// Those who will enter in the first tick, standing ready.
fn waiting_figures<'a>(
    spawn_queue: &SpawnQueue,
    battlefield: &'a Battlefield,
    turrets: &Query<(&Turret, &Heading)>,
) -> Vec<Figure<'a>> {
    let first = spawn_queue.troops.iter().take_while(|entry| entry.after == Ticks(0));
    let is_few = first.clone().count() <= MOST_FIGURES;
    let eyes: Vec<_> = turrets
        .iter()
        .filter(|_| is_few)
        .map(|(turret, heading)| (turret, turret.eye(heading.degrees(turret))))
        .collect();
    let figures = first.map(|entry| {
        let spawn_group = &spawn_queue.groups[usize::from(entry.group)];
        let at = if is_few { spawn_group.settle(battlefield, entry.place).0 } else { entry.place };
        let is_seen = eyes
            .iter()
            .any(|(turret, eye)| turret.sees(eye, battlefield.terrain.scenery.without_cover(), at));
        let kind = battlefield.level.troop_kind(&spawn_group.group);
        Figure::still(kind, at, spawn_group.heading(at, 0), is_seen)
    });
    figures.collect()
}

/// A glow under a crowd, deeper where it is denser, so that it reads as one body.
fn draw_crowd_glow(canvas: &mut Canvas, figures: &[Figure], area: Rect) {
    let side = 14.0 * canvas.pixel;
    let size = (area.size() / side).as_uvec2() + 1;
    let mut cells = vec![(0.0_f32, Vec2::ZERO, LinearRgba::NONE); size.element_product() as usize];
    for figure in figures {
        let cell = ((figure.at - area.min) / side).as_uvec2().min(size - 1);
        let (count, sum, color) = &mut cells[(cell.y * size.x + cell.x) as usize];
        (*count, *sum, *color) = (*count + 1.0, *sum + figure.at, figure.color);
    }
    for (count, sum, color) in cells.into_iter().filter(|&(count, ..)| count > 1.0) {
        let alpha = (0.025 * count).min(0.14);
        canvas.glow(sum / count, sum / count, 1.5 * side, (color * 0.4).with_alpha(alpha));
    }
}

/// Of the troops that share a spot and look alike, only the first is drawn. So however many there
/// are, they cost no more than the pixels that they cover.
fn draw_swarm(
    dust: &mut Flat,
    canvas: &mut Canvas,
    figures: &[Figure],
    shown: Rect,
    quality: Quality,
) {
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
        match (is_mote, quality) {
            (true, Quality::Low) => dust.mote(figure.at, figure.color),
            (true, Quality::Full) => {
                let tail = figure.at - figure.ahead * STREAK * canvas.pixel;
                canvas.line(
                    tail,
                    figure.at,
                    1.8 * canvas.pixel,
                    (figure.color * 0.55).with_alpha(0.45),
                );
            }
            (false, _) => draw_speck(canvas, figure),
        }
    }
}

/// Too small to be hollow, an unseen one is dim instead.
fn draw_speck(canvas: &mut Canvas, figure: &Figure) {
    let (radius, color) = (figure.kind.radius.max(0.9 * canvas.pixel), figure.color);
    match (figure.is_seen, radius > 2.5 * canvas.pixel) {
        (true, _) => {
            canvas.speck(figure.at, radius * 1.3, None, color.mix(&LinearRgba::WHITE, 0.55))
        }
        (false, true) => canvas.speck(figure.at, radius, Some(radius - 1.2 * canvas.pixel), color),
        (false, false) => canvas.speck(figure.at, radius, None, color.with_alpha(0.4)),
    }
}

/// Unhurt, and not in step.
pub fn draw_still(canvas: &mut Canvas, kind: &TroopKind, at: Vec2, ahead: Vec2, is_seen: bool) {
    draw_figure(canvas, &Figure::still(kind, at, ahead, is_seen));
}

fn draw_figure(canvas: &mut Canvas, figure: &Figure) {
    let Figure { kind, color, at, ahead, health, stride, flash, .. } = *figure;
    let size = figure.size(canvas.pixel);
    // It deepens as it is hurt.
    let pale = color.mix(&LinearRgba::WHITE, 0.05 + 0.25 * health);
    let fill = figure.is_seen.then(|| pale.mix(&blazing(Color::WHITE, 1.3), 0.6 * flash * flash));
    glyph::walking_troop(canvas, kind.shape, Pose { at, ahead, size }, stride, color, fill);
    if kind.shield > 0.0 {
        let arc = canvas.arc(
            at,
            size + 2.5 * canvas.pixel,
            angle::bearing(ahead) - kind.shield / 2.0,
            kind.shield,
        );
        let (width, steel) =
            ((0.26 * size).max(2.0 * canvas.pixel), theme::WALL_TOP.mix(&theme::SILVER, 0.6));
        canvas.trace(Segment::chain(&arc), width + 2.4 * canvas.pixel, theme::SURROUND);
        canvas.trace(
            Segment::chain(&arc),
            width,
            blazing(steel.mix(&theme::FROST, figure.parry), 1.0 + 2.5 * figure.parry),
        );
    }
    if figure.is_marked {
        canvas.circle(at, size + 4.0, 1.3 * canvas.pixel, theme::SIGHT);
    }
}

/// Where two would run together, only the more hurt troop has one.
fn draw_health_bars(canvas: &mut Canvas, figures: &[Figure]) {
    let has_bar = |figure: &&Figure| figure.health < 1.0 && figure.kind.shape != TroopShape::Dot;
    let mut hurt: Vec<_> = figures.iter().filter(has_bar).collect();
    hurt.sort_by(|a, b| a.health.total_cmp(&b.health));
    let (pixel, mut taken) = (canvas.pixel, Vec::<Rect>::new());
    for figure in hurt.into_iter().filter(|figure| figure.kind.radius > 2.0 * pixel) {
        let size = figure.size(pixel);
        let (middle, half) = (figure.at + Vec2::Y * (size + 6.0 * pixel), Vec2::X * size.max(7.0));
        let room = Rect::from_center_half_size(middle, half + 5.0 * pixel);
        if taken.iter().all(|other| other.intersect(room).is_empty()) {
            taken.push(room);
            let bar = Segment::new(middle - half, middle + half);
            canvas.line(bar.a, bar.b, 3.6 * pixel, theme::SURROUND);
            canvas.line(bar.a, bar.at(figure.health), 2.2 * pixel, figure.color);
        }
    }
}
