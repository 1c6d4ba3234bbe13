//! Rocks. Whatever the region makes of one, it fills exactly the disc that blocks sight.

use bevy::prelude::*;
use rand::RngExt;

use super::land::dice;
use crate::{
    game::{core::theme, paint::Canvas},
    geometry::{Segment, angle},
    level::{Biome, Rock},
};

/// With more than this in view, or a radius of fewer pixels, a rock is a plain disc.
const MOST_DETAIL: usize = 400;
const SMALLEST_DETAIL: f32 = 4.0;

/// `[shade, top]` are their colours.
pub fn rocks(canvas: &mut Canvas, rocks: &[Rock], biome: Biome, [shade, top]: [Color; 2]) {
    for &Rock { at, radius } in rocks {
        if rocks.len() > MOST_DETAIL || radius < SMALLEST_DETAIL * canvas.pixel {
            canvas.disc(at, radius, shade.mix(&top, 0.6));
            continue;
        }
        let (mut dice, pixel) = (dice(0, at), canvas.pixel);
        let (twist, tone) = (dice.random_range(0.0..360.0), |share| shade.mix(&top, share));
        canvas.disc(at, radius + 1.5 * pixel, theme::SURROUND.with_alpha(0.85));
        canvas.disc(at, radius, tone(0.2));
        let mut ring = |count: u32, reach: std::ops::Range<f32>| -> Vec<Vec2> {
            let corner = |nth| {
                let turn = (nth as f32 + dice.random_range(-0.25..0.25)) / count as f32;
                at + angle::direction(twist + 360.0 * turn)
                    * radius
                    * dice.random_range(reach.clone())
            };
            (0..count).map(corner).collect()
        };
        match biome {
            Biome::Moor | Biome::Snow => {
                let (foot, crown) = (ring(9, 0.95..0.99), ring(9, 0.45..0.7));
                for (low, high) in Segment::ring(&foot).zip(Segment::ring(&crown)) {
                    // Faces are paler towards the north-west, so that it looks round.
                    let facing = (low.at(0.5) - at).dot(vec2(-0.6, 0.8)) / radius;
                    canvas.polygon(&[low.a, low.b, high.b, high.a], tone(0.3 + 0.3 * facing));
                    canvas.line(low.a, high.a, pixel, tone(0.25 + 0.3 * facing));
                }
                let (cap, lip) =
                    if biome == Biome::Snow { (1.0, 0.22 * radius) } else { (0.72, 0.0) };
                canvas.star(at, &crown, tone(cap));
                canvas.trace(Segment::ring(&crown), lip.max(pixel), tone(cap.max(0.85)));
                for lichen in ring(4, 0.1..0.45) {
                    canvas.disc(lichen, 0.07 * radius, tone(cap - 0.16));
                }
            }
            // A mossy stump.
            Biome::Marsh => {
                for moss in ring(11, 0.72..0.8) {
                    canvas.disc(moss, 0.2 * radius, tone(0.42));
                }
                canvas.disc(at, 0.74 * radius, tone(0.0));
                canvas.disc(at, 0.66 * radius, tone(0.9));
                for year in [0.14, 0.32, 0.5] {
                    canvas.circle(at, year * radius, pixel, tone(0.45));
                }
                canvas.line(at, at + angle::direction(twist) * 0.66 * radius, 1.4 * pixel, shade);
            }
            // The drum of a fluted column.
            Biome::Ruins => {
                canvas.disc(at, 0.9 * radius, tone(0.6));
                for way in
                    (0..14).map(|flute| angle::direction(twist + flute as f32 * 360.0 / 14.0))
                {
                    canvas.disc(at + way * 0.86 * radius, 0.11 * radius, tone(0.1));
                }
                canvas.disc(at, 0.64 * radius, tone(0.95));
                let crack = ring(3, 0.55..0.7);
                let kink = ring(1, 0.1..0.25)[0];
                canvas.trace(Segment::chain(&[crack[0], kink, crack[1]]), 1.2 * pixel, tone(0.2));
            }
        }
    }
}
