//! Walls, built of whatever the region has.

use bevy::prelude::*;
use rand::RngExt;

use super::land::dice;
use crate::{
    game::{core::theme, paint::Canvas},
    geometry::Segment,
    level::Biome,
};

/// Units. To the rules a wall has no width.
const WIDTH: f32 = 9.0;
/// With more than this length in view, in pixels, walls are plain lines.
const MOST_DETAIL: f32 = 20_000.0;

/// As it is drawn, where `pixel` is one pixel in field units.
pub fn wall_width(pixel: f32) -> f32 {
    WIDTH.clamp(1.6 * pixel, 12.0 * pixel)
}

/// `[shade, top]` are its colours.
pub fn draw_walls(canvas: &mut Canvas, parts: &[Segment], biome: Biome, [shade, top]: [Color; 2]) {
    let (width, pixel) = (wall_width(canvas.pixel), canvas.pixel);
    let length: f32 = parts.iter().map(|part| part.length()).sum();
    let all = parts.iter().copied();
    if width < 4.0 * pixel || length > MOST_DETAIL * pixel {
        return canvas.trace(all, (0.7 * width).max(1.2 * pixel), shade.mix(&top, 0.7));
    }
    canvas.trace(all.clone(), width + 3.0 * pixel, theme::SURROUND.with_alpha(0.85));
    if biome == Biome::Snow {
        canvas.trace(all, width, shade);
    }
    for &part in parts {
        let (along, length) = (part.b - part.a).normalize_and_length();
        let stride = match biome {
            Biome::Moor | Biome::Snow => 1.15,
            Biome::Marsh => 0.86,
            Biome::Ruins => 1.9,
        };
        let count = (length / (stride * width)).ceil();
        let (half, mut dice) = (along * length / count / 2.0, dice(0, part.a));
        for at in (0..count as u32).map(|nth| part.at((nth as f32 + 0.5) / count)) {
            let tone = shade.mix(&top, dice.random_range(0.45..1.0));
            let aside = along.perp() * width * dice.random_range(-0.1..0.1);
            match biome {
                // Dry stone.
                Biome::Moor => {
                    let [a, b] = [at - 0.3 * half + aside, at + 0.3 * half - aside];
                    canvas.line(a, b, 0.88 * width, shade);
                    canvas.line(a + Vec2::Y * 0.08 * width, b, 0.62 * width, tone);
                }
                // The ends of upright logs.
                Biome::Marsh => {
                    canvas.disc(at + 0.5 * aside, 0.5 * width, tone);
                    canvas.circle(at + 0.5 * aside, 0.22 * width, 0.12 * width, shade);
                }
                // Two courses of cut stone.
                Biome::Ruins => {
                    let side = along.perp() * 0.26 * width;
                    let blocks = [(-0.94, 0.94, side), (-0.94, -0.06, -side), (0.06, 0.94, -side)];
                    for (from, to, side) in blocks {
                        let block = Segment::new(at + half * from + side, at + half * to + side);
                        let tone = shade.mix(&top, dice.random_range(0.3..1.0));
                        canvas.stroke([block], 0.44 * width, tone);
                    }
                }
                // A cap of snow.
                Biome::Snow => {
                    let depth = width * dice.random_range(0.5..0.75);
                    canvas.line(at - 0.7 * half + aside, at + 0.7 * half, depth, top);
                }
            }
        }
    }
    if biome == Biome::Ruins {
        for corner in parts.iter().flat_map(|part| [part.a, part.b]) {
            canvas.disc(corner, 0.72 * width, shade);
            canvas.disc(corner, 0.52 * width, top);
        }
    }
}
