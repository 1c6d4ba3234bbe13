//! Emblems: the picture of a charm or a keeper, in a frame whose shape and colour show its family.

use std::sync::LazyLock;
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use bevy::prelude::*;

use super::symbols::star;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, RadialRange},
    },
    geometry::{Segment, angle},
    level::{CharmKind, Family, Stroke, night::Keeper},
};

/// The radius of an emblem's frame, in the units of its picture.
const FRAME_RADIUS: f32 = 12.0;
/// The width of a picture's lines, in its own units.
const LINE_WIDTH: f32 = 0.95;

/// A picture in its frame. Two are equal only if they share their strokes, which makes this a cheap
/// key.
#[derive(Clone)]
pub struct Emblem {
    strokes: Arc<[Stroke]>,
    family: Option<Family>,
}

impl From<&CharmKind> for Emblem {
    fn from(kind: &CharmKind) -> Self {
        Self { strokes: kind.picture.clone(), family: kind.families.first().copied() }
    }
}

impl From<&Keeper> for Emblem {
    fn from(keeper: &Keeper) -> Self {
        Self { strokes: keeper.picture.clone(), family: None }
    }
}

impl PartialEq for Emblem {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.strokes, &other.strokes) && self.family == other.family
    }
}

impl Eq for Emblem {}

impl Hash for Emblem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.strokes.len(), self.family).hash(state);
    }
}

impl Emblem {
    /// Returns the emblem of extra lives: a house with a lit window.
    pub fn lives() -> Self {
        static STROKES: LazyLock<Arc<[Stroke]>> = LazyLock::new(|| {
            let outline =
                [(-4.5, 1.5), (-4.5, -5.5), (4.5, -5.5), (4.5, 1.5), (0.0, 6.5), (-4.5, 1.5)];
            let house = Stroke::Line { points: outline.map(Vec2::from).into() };
            Arc::new([house, Stroke::Flame { at: vec2(0.0, -1.0), size: 2.8 }])
        });
        Self { strokes: STROKES.clone(), family: None }
    }

    /// Draws the emblem round the origin, with a frame of this `radius`.
    pub fn draw(&self, canvas: &mut Canvas, radius: f32) {
        let (color, scale) = (theme::family_color(self.family), radius / FRAME_RADIUS);
        let frame = frame_corners(self.family, radius - 0.6 * scale);
        let enamel = [0.74, 0.93].map(|darkness| color.mix(&theme::BACKDROP, darkness));
        canvas.star_shaped_polygon(Vec2::ZERO, &frame, enamel[1]);
        canvas.glow(Vec2::ZERO, Vec2::ZERO, 0.85 * radius, enamel[0]);
        let mut pen = Pen { canvas, scale, ink: color.mix(&Color::WHITE, 0.45), shade: enamel[1] };
        // Light goes under everything else.
        let (lights, others): (Vec<_>, Vec<_>) =
            self.strokes.iter().partition(|stroke| matches!(stroke, Stroke::Light { .. }));
        lights.into_iter().chain(others).for_each(|stroke| pen.draw(stroke));
        if self.strokes.is_empty() {
            pen.draw(&Stroke::Star { at: Vec2::ZERO, size: 6.0 });
        }
        canvas.stroke_rounded(Segment::polygon_edges(&frame), 0.9 * scale, color);
    }
}

/// Returns the corners of a family's frame. Each has a shape of its own, so that colour is not the
/// only sign.
fn frame_corners(family: Option<Family>, radius: f32) -> Vec<Vec2> {
    let (count, first_degrees, notch) = match family {
        None | Some(Family::Dark) => (48_u8, 0.0, 0.0),
        Some(Family::Crossfire) => (6, 0.0, 0.0),
        Some(Family::Mirror) => (8, 22.5, 0.0),
        Some(Family::Stare) => (6, 90.0, 0.0),
        Some(Family::Supply) => (32, 0.0, 0.1),
        Some(Family::Rumour) => (7, 90.0, 0.0),
    };
    let corner = |index: u8| {
        radius
            * (1.0 - notch * f32::from(index % 2))
            * angle::direction(first_degrees + 360.0 * f32::from(index) / f32::from(count))
    };
    (0..count).map(corner).collect()
}

/// Draws the strokes of one picture.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    /// The size of one of the picture's units on the canvas.
    scale: f32,
    ink: Color,
    /// The colour of the background, for what is drawn on top of ink.
    shade: Color,
}

impl Pen<'_> {
    /// Draws a soft glow behind a flame or a star.
    fn halo(&mut self, at: Vec2, radius: f32, color: Color) {
        self.canvas.glow(
            at * self.scale,
            at * self.scale,
            radius * self.scale,
            color.with_alpha(0.5),
        );
    }

    fn draw(&mut self, stroke: &Stroke) {
        let (scale, ink) = (self.scale, self.ink);
        match *stroke {
            Stroke::Line { ref points } => self.line(points),
            Stroke::Shape { ref points } => self.fill(points, ink),
            Stroke::Dot { at, size } => self.canvas.disc(at * scale, size * scale, ink),
            Stroke::Ring { at, size } => self.line(&arc(at, size, 0.0, 360.0)),
            Stroke::Arc { at, size, from, to } => self.line(&arc(at, size, from, to)),
            Stroke::Light { at, to, width } => {
                let (middle, range) = (angle::bearing(to - at), at.distance(to) * scale);
                let corners = [
                    vec![at * scale],
                    arc(at * scale, range, middle - width / 2.0, middle + width / 2.0),
                ]
                .concat();
                let colors = [0.85, 0.0].map(|alpha| theme::SIGHT.with_alpha(alpha));
                self.canvas.fan(
                    at * scale,
                    &corners,
                    RadialRange { inner: 0.0, outer: range },
                    colors,
                );
            }
            Stroke::Eye { at, size } => {
                let lid = |side: f32| {
                    arc(at - side * 0.75 * size * Vec2::Y, 1.25 * size, side * 37.0, side * 143.0)
                };
                self.fill(&[lid(1.0), lid(-1.0).into_iter().rev().collect()].concat(), ink);
                self.canvas.disc(at * scale, 0.4 * size * scale, self.shade);
                self.canvas.disc((at + 0.12 * size) * scale, 0.11 * size * scale, Color::WHITE);
            }
            Stroke::Flame { at, size } => {
                self.halo(at, 1.7 * size, theme::HEAT);
                for (share, color) in [(1.0, theme::HEAT), (0.55, theme::BEAM)] {
                    let base = at - 0.45 * size * Vec2::Y;
                    let tip = base + vec2(0.12, 1.6) * share * size;
                    self.fill(
                        &[arc(base, 0.6 * share * size, 155.0, 385.0), vec![tip]].concat(),
                        color,
                    );
                }
            }
            Stroke::Star { at, size } => {
                self.halo(at, 1.2 * size, theme::SIGHT);
                star(self.canvas, at * scale, 4, [size * scale, 0.27 * size * scale], theme::BEAM);
            }
            Stroke::Moon { at, size } => {
                let hollow = arc(at + 0.6 * size * Vec2::X, 0.87 * size, 263.0, 97.0);
                self.fill(
                    &[arc(at, size, 60.0, 300.0), hollow[1..hollow.len() - 1].to_vec()].concat(),
                    theme::MIRROR,
                );
            }
        }
    }

    fn line(&mut self, points: &[Vec2]) {
        let points = Vec::from_iter(points.iter().map(|&point| point * self.scale));
        self.canvas.stroke_rounded(Segment::polyline(&points), LINE_WIDTH * self.scale, self.ink);
    }

    /// Fills a polygon, and strokes it to give it a smooth edge.
    fn fill(&mut self, corners: &[Vec2], color: Color) {
        let corners = Vec::from_iter(corners.iter().map(|&corner| corner * self.scale));
        self.canvas.polygon(&corners, color);
        self.canvas.stroke_rounded(Segment::polygon_edges(&corners), self.canvas.pixel, color);
    }
}

/// Returns points along an arc between two angles in degrees.
fn arc(centre: Vec2, radius: f32, from: f32, to: f32) -> Vec<Vec2> {
    const STEPS: u8 = 24;
    (0..=STEPS)
        .map(|step| {
            centre + radius * angle::direction(from.lerp(to, f32::from(step) / f32::from(STEPS)))
        })
        .collect()
}
