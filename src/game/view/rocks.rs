//! Rocks. Whatever the region makes of one, it fills exactly the disc that blocks sight.

use std::ops::Range;

use bevy::prelude::*;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::land::dice;
use crate::{
    game::{core::theme, paint::Canvas},
    geometry::{Segment, angle},
    level::{Biome, Rock},
};

/// With more than this in view, or a radius of fewer pixels, a rock is a plain disc.
const MOST_DETAIL: usize = 400;
const SMALLEST_DETAIL: f32 = 4.0;
/// Faces are paler towards here, so that a rock looks round.
const PALE_SIDE: Vec2 = vec2(-0.6, 0.8);

/// `[shade, top]` are their colours.
pub fn draw_rocks(canvas: &mut Canvas, rocks: &[Rock], biome: Biome, [shade, top]: [Color; 2]) {
    for &rock in rocks {
        if rocks.len() > MOST_DETAIL || rock.radius < SMALLEST_DETAIL * canvas.pixel {
            canvas.disc(rock.at, rock.radius, shade.mix(&top, 0.6));
            continue;
        }
        canvas.disc(rock.at, rock.radius + 1.5 * canvas.pixel, theme::SURROUND.with_alpha(0.85));
        canvas.disc(rock.at, rock.radius, shade);
        let mut painter =
            RockPainter { canvas, dice: dice(0, rock.at), rock, colors: [shade, top] };
        match biome {
            Biome::Ruins if rock.radius > 12.0 * painter.canvas.pixel => painter.fallen_tower(),
            Biome::Moor | Biome::Ruins => painter.boulder(rock),
            Biome::Marsh => {
                painter.boulder(rock);
                painter.patches(top.mix(&theme::hex(0x4F9A58), 0.6), vec2(0.3, -0.25), 0.1..0.2);
            }
            Biome::Snow => {
                painter.boulder(rock);
                painter.patches(top.lighter(0.12), 0.25 * PALE_SIDE, 0.2..0.32);
            }
        }
    }
}

struct RockPainter<'a> {
    canvas: &'a mut Canvas,
    dice: Xoshiro256PlusPlus,
    rock: Rock,
    colors: [Color; 2],
}

impl RockPainter<'_> {
    fn tone(&self, share: f32) -> Color {
        self.colors[0].mix(&self.colors[1], share.clamp(0.0, 1.0))
    }

    /// Uneven points round `middle`, each so many units from it.
    fn ring(&mut self, middle: Vec2, count: u32, twist: f32, reach: Range<f32>) -> Vec<Vec2> {
        let corner = |nth| {
            let turn = (nth as f32 + self.dice.random_range(-0.25..0.25)) / count as f32;
            middle + angle::direction(twist + 360.0 * turn) * self.dice.random_range(reach.clone())
        };
        (0..count).map(corner).collect()
    }

    fn boulder(&mut self, Rock { at, radius }: Rock) {
        const SIDES: u32 = 9;
        let (twist, peak) = (self.dice.random_range(0.0..360.0), at + 0.16 * radius * PALE_SIDE);
        let foot = self.ring(at, SIDES, twist, 0.96 * radius..radius);
        let crown = self.ring(peak, SIDES, twist + 20.0, 0.42 * radius..0.68 * radius);
        for (low, high) in Segment::ring(&foot).zip(Segment::ring(&crown)) {
            for face in [[low.a, low.b, high.a], [low.b, high.b, high.a], [high.a, high.b, peak]] {
                let lean = (face.iter().sum::<Vec2>() / 3.0 - peak) / radius;
                let luck = self.dice.random_range(-0.1..0.1);
                let tone =
                    self.tone(0.85 - 0.45 * lean.length() + 0.55 * lean.dot(PALE_SIDE) + luck);
                self.canvas.polygon(&face, tone);
                self.canvas.stroke(Segment::ring(&face), 0.7 * self.canvas.pixel, tone);
            }
        }
    }

    /// Moss or snow, in blobs of this `size` round `middle`. Both are in the rock's radii.
    fn patches(&mut self, color: Color, middle: Vec2, size: Range<f32>) {
        let (Rock { at, radius }, twist) = (self.rock, self.dice.random_range(0.0..360.0));
        for blob in self.ring(at + middle * radius, 9, twist, 0.05 * radius..0.38 * radius) {
            let (size, dimming) = (self.dice.random_range(size.clone()), self.dice.random::<f32>());
            self.canvas.disc(blob, size * radius, color.darker(0.02 * dimming));
        }
    }

    /// The stump of a round wall, half buried in its own rubble.
    fn fallen_tower(&mut self) {
        let (Rock { at, radius }, twist) = (self.rock, self.dice.random_range(0.0..360.0));
        self.canvas.disc(at, 0.94 * radius, self.colors[0].darker(0.03));
        let mut from = 0.0;
        while from < 235.0 {
            let (width, luck) = (self.dice.random_range(22.0..40.0), self.dice.random::<f32>());
            let stone = self.canvas.arc(at, 0.8 * radius, twist + from, width - 5.0);
            self.canvas.stroke(Segment::chain(&stone), 0.34 * radius, self.tone(0.45 + 0.5 * luck));
            from += width;
        }
        for (degrees, out, size) in [
            (120.0, 0.3, 0.2),
            (20.0, 0.25, 0.24),
            (275.0, 0.66, 0.3),
            (335.0, 0.68, 0.27),
            (270.0, 0.25, 0.33),
        ] {
            let (at, size) = (at + angle::direction(twist + degrees) * out * radius, size * radius);
            self.canvas.disc(at, 1.12 * size, theme::SURROUND.with_alpha(0.6));
            self.boulder(Rock { at, radius: size });
        }
    }
}
