//! All that stands still: contours, water, terraces, walls, rocks and gates.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        core::{Viewport, theme},
        paint::{
            Canvas, Flat, Paint,
            glyph::{self, Pose},
        },
    },
    geometry::Segment,
    level::{Gait, Level, Map},
    sim::{core::Battlefield, orders::BattleProgress},
};

/// Cells along the field's longer side, for tracing contours.
const CONTOUR_CELLS: f32 = 64.0;

/// Paints again only when the map, the wave or the view has changed.
pub(super) fn paint_map(
    mut paint: ResMut<Paint>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    viewport: Res<Viewport>,
    mut painted: Local<Option<(Battlefield, usize)>>,
) {
    let is_same = |(old, wave): &(Battlefield, usize)| {
        Arc::ptr_eq(&old.terrain, &battlefield.terrain) && *wave == progress.wave
    };
    if painted.as_ref().is_some_and(is_same) && !viewport.is_changed() {
        return;
    }
    *painted = Some((battlefield.clone(), progress.wave));
    let (level, Paint { contours: threads, ground, solid, .. }) = (&battlefield.level, &mut *paint);
    contours(threads, level);
    floor(ground, &level.map);
    obstacles(solid, &level.map);
    surround(solid, level.map.size, viewport.shown);
    glyph::walls(solid, battlefield.terrain.barricades.iter().copied(), theme::FRIEND);
    gates(solid, level, progress.wave);
}

/// Rivers and terraces.
pub fn floor(canvas: &mut Canvas, map: &Map) {
    for (area, _) in map.rivers.iter() {
        canvas.polygon(area.corners(), theme::RIVER.mix(&theme::GROUND, 0.22));
        canvas.trace(area.edges(), 1.5 * canvas.pixel, theme::RIVER.mix(&theme::RIPPLE, 0.15));
    }
    for (area, ()) in map.terraces.iter() {
        canvas.polygon(area.corners(), theme::TERRACE);
        canvas.trace(area.edges(), 1.6 * canvas.pixel, theme::TERRACE_EDGE);
    }
}

pub fn obstacles(canvas: &mut Canvas, map: &Map) {
    for rock in &map.rocks {
        canvas.disc(rock.at, rock.radius, theme::WALL_TOP);
        canvas.disc(rock.at, (rock.radius - 1.6 * canvas.pixel).max(0.0), theme::ROCK);
        canvas.disc(
            rock.at + vec2(-0.17, 0.17) * rock.radius,
            rock.radius * 0.52,
            theme::ROCK.mix(&theme::WALL_SIDE, 0.55),
        );
    }
    glyph::walls(
        canvas,
        map.walls.iter().flat_map(|points| Segment::chain(points)),
        theme::WALL_TOP,
    );
}

/// Covers whatever runs past the field's edges, cones included.
fn surround(canvas: &mut Canvas, size: Vec2, shown: Rect) {
    let Rect { min, max } = shown.inflate(canvas.pixel).union(Rect::from_corners(Vec2::ZERO, size));
    for strip in [
        Rect::new(min.x, min.y, max.x, 0.0),
        Rect::new(min.x, size.y, max.x, max.y),
        Rect::new(min.x, 0.0, 0.0, size.y),
        Rect::new(size.x, 0.0, max.x, size.y),
    ] {
        canvas.rectangle(strip, theme::SURROUND);
    }
    canvas.trace(
        Segment::ring(&[Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]),
        canvas.pixel,
        theme::EDGE,
    );
}

/// Entrances are pink, with teeth that point the way in, and exits blue. Those of other waves are dim.
pub fn gates(canvas: &mut Canvas, level: &Level, wave: usize) {
    let mut marks: Vec<(Segment, Color, Vec2)> = Vec::new();
    let others = level.waves.iter().map(|other| (other, 0.72));
    for (wave, dimming) in others.chain(level.waves.get(wave).map(|wave| (wave, 0.0))) {
        for group in &wave.groups {
            let entrances = [&group.from].into_iter().chain(&group.respawn).map(|gate| {
                (gate.line, theme::ENEMY, -group.gates[0].line.offset(gate.line.at(0.5)))
            });
            let exit = (level.troop_kind(group).gait != Gait::Wander)
                .then(|| (group.exit(), theme::FRIEND.mix(&theme::GROUND, 0.3), Vec2::ZERO));
            for (line, color, onward) in entrances.chain(exit) {
                marks.retain(|&(other, ..)| other != line);
                marks.push((line, color.mix(&theme::GROUND, dimming), onward));
            }
        }
    }
    for (line, color, onward) in marks {
        let (across, size) = ((line.b - line.a).perp(), 5.0 * canvas.pixel);
        if let Some(ahead) = (across * across.dot(onward)).try_normalize() {
            let teeth = (line.length() / (8.0 * size)).ceil().min(40.0);
            for at in (0..teeth as u32).map(|tooth| line.at((tooth as f32 + 0.5) / teeth)) {
                glyph::arrowhead(
                    canvas,
                    Pose { at: at + ahead * size * 0.7, ahead, size },
                    color.into(),
                );
            }
        }
        match line.a == line.b {
            true => canvas.dashes(
                Segment::chain(&canvas.arc(line.a, 13.0 * canvas.pixel, 0.0, 360.0)),
                [5.0, 5.2],
                1.6 * canvas.pixel,
                color,
            ),
            false => canvas.line(line.a, line.b, 4.0 * canvas.pixel, color),
        }
    }
}

/// The faint lines of a survey map. The hills are a few waves that depend on the level's name, so
/// each level has its own, and they hold still while it is edited.
fn contours(threads: &mut Flat, level: &Level) {
    let size = level.map.size;
    let phase = level.name.bytes().fold(7.0, |phase, byte| (phase * 1.7 + f32::from(byte)) % 97.0);
    let height = |point: Vec2| {
        let Vec2 { x, y } = point / size.max_element() * 6.0;
        let bent =
            vec2(x + 0.45 * ops::sin(1.9 * y + phase), y + 0.45 * ops::sin(1.5 * x - 2.0 * phase));
        2.3 * ops::sin(1.1 * bent.x + 3.0 * phase) * ops::cos(1.3 * bent.y + phase)
            + 0.8 * ops::sin(2.3 * bent.x - 1.7 * bent.y)
    };
    let cells = (size / size.max_element() * CONTOUR_CELLS).ceil();
    for (column, row) in
        (0..cells.x as u32).flat_map(|column| (0..cells.y as u32).map(move |row| (column, row)))
    {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(x, y)| uvec2(column + x, row + y).as_vec2() / cells * size);
        let heights = corners.map(height);
        for line in -3..=3 {
            let crossing = |edge: usize| {
                let (from, to) =
                    (heights[edge] - line as f32, heights[(edge + 1) % 4] - line as f32);
                (from * to < 0.0)
                    .then(|| corners[edge].lerp(corners[(edge + 1) % 4], from / (from - to)))
            };
            let mut ends = (0..4).filter_map(crossing);
            if let Some((a, b)) = ends.next().zip(ends.next()) {
                threads.thread(Segment::new(a, b), theme::CONTOUR);
            }
        }
    }
}
