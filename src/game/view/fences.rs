//! Glass, which light passes, and hedges, which feet do.

use bevy::prelude::*;
use rand::RngExt;

use super::{land::dice, walls::wall_width};
use crate::{
    game::{core::theme, paint::Canvas},
    geometry::{Segment, angle},
    level::Biome,
};

/// With more than this length in view, in pixels, either is a plain line.
const MOST_DETAIL: f32 = 12_000.0;
const PANE: Color = theme::hex(0x9FE8F0);

fn is_plain(canvas: &Canvas, parts: &[Segment]) -> bool {
    let length: f32 = parts.iter().map(|part| part.length()).sum();
    wall_width(canvas.pixel) < 4.0 * canvas.pixel || length > MOST_DETAIL * canvas.pixel
}

/// Clear panes between posts, so that the ground shows through.
pub fn draw_glass(canvas: &mut Canvas, parts: &[Segment]) {
    let (width, pixel) = (0.75 * wall_width(canvas.pixel), canvas.pixel);
    canvas.stroke(parts.iter().copied(), width.max(1.2 * pixel), PANE.with_alpha(0.16));
    if is_plain(canvas, parts) {
        return;
    }
    for &part in parts {
        let side = (part.b - part.a).normalize_or_zero().perp() * width / 2.0;
        let faces = [side, -side].map(|out| Segment::new(part.a + out, part.b + out));
        canvas.stroke(faces, pixel, PANE.with_alpha(0.6));
        for post in part.samples(5.0 * width) {
            canvas.stroke([Segment::new(post - 1.3 * side, post + 1.3 * side)], 2.0 * pixel, PANE);
        }
    }
}

/// A row of leafy bushes. `tint` gives a colour its share of the dawn.
pub fn draw_hedges(
    canvas: &mut Canvas,
    parts: &[Segment],
    biome: Biome,
    tint: impl Fn([Color; 2]) -> [Color; 2],
) {
    let leaf = if biome == Biome::Snow { 0x7FB5A6 } else { 0x4F9A5E };
    let ([shade, leaf], width) = (tint([0x12331F, leaf].map(theme::hex)), wall_width(canvas.pixel));
    if is_plain(canvas, parts) {
        return canvas.trace(
            parts.iter().copied(),
            width.max(1.2 * canvas.pixel),
            shade.mix(&leaf, 0.6),
        );
    }
    let bushes = parts.iter().flat_map(|part| part.samples(0.95 * width)).map(|at| {
        let mut dice = dice(1, at);
        let aside = angle::direction(dice.random_range(0.0..360.0)) * 0.2 * width;
        (at + aside, width * dice.random_range(0.62..0.88), dice)
    });
    let bushes: Vec<_> = bushes.collect();
    for &(at, radius, _) in &bushes {
        canvas.disc(at, radius + 1.3 * canvas.pixel, theme::SURROUND.with_alpha(0.85));
    }
    for (at, radius, mut dice) in bushes {
        canvas.disc(at, radius, shade.mix(&leaf, 0.25));
        for _ in 0..4 {
            let sprig = angle::direction(dice.random_range(0.0..360.0)) * 0.45 * radius;
            let tone = shade.mix(&leaf, dice.random_range(0.45..0.8) + 0.4 * sprig.y / radius);
            canvas.disc(at + sprig, 0.42 * radius, tone);
        }
    }
}
