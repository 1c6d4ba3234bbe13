//! Grass, reeds, flowers, pebbles and rubble, and the woods beyond the field's edge. All within the
//! field is too small to be taken for an obstacle.

use bevy::prelude::*;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{features::Land, palette::Palette, soil::Soil, variation::dice};
use crate::{
    game::{
        core::theme::hex,
        paint::{Canvas, Raster},
    },
    geometry::{Segment, angle},
    level::Biome,
};

/// At most one thing grows in each square of this side, in grains.
const CELL: f32 = 13.0;
const PEBBLE: Color = hex(0xB8B4AC);
const BRICK: Color = hex(0xB86A4C);
const REED_HEAD: Color = hex(0x6A4022);

pub fn scatter(canvas: &mut Canvas, land: &Land, soil: &Soil, frame: &Raster) {
    let (cell, palette) = (CELL * soil.grain, Palette::of(land.biome));
    let [low, high] = [frame.area.min, frame.area.max].map(|at| (at / cell).floor().as_ivec2());
    let cells = (low.y - 2..=high.y + 2)
        .rev()
        .flat_map(|y| (low.x - 2..=high.x + 2).map(move |x| ivec2(x, y).as_vec2()));
    for corner in cells {
        let mut dice = dice(land.seed, corner);
        let at = (corner + vec2(dice.random(), dice.random())) * cell;
        let (spot, luck) = (soil.spot(frame.locate(at).as_uvec2(), at), dice.random::<f32>());
        let beyond = at.distance(at.clamp(Vec2::ZERO, land.size)) / soil.grain;
        let mut pen = Pen { canvas, dice, at, grain: soil.grain };
        let (is_wet, is_shore) = (spot.water > 0.3, spot.bank > 0.3);
        match land.biome {
            _ if spot.paved > 0.0 => {}
            _ if beyond > 20.0 && !is_shore && luck < 0.2 + 0.2 * spot.patch => {
                pen.tree(land.biome, palette)
            }
            Biome::Marsh if is_wet && spot.depth < 0.75 && luck < 0.3 => pen.lily(palette),
            Biome::Snow if is_wet && spot.depth < 0.6 && luck < 0.3 => pen.floe(palette.bank),
            _ if is_wet => {}
            Biome::Marsh if (is_shore || spot.patch > 0.6) && luck < 0.6 => pen.reeds(palette),
            _ if (is_shore || spot.bare > 0.6) && luck < 0.22 => pen.pebbles(),
            _ if is_shore => {}
            Biome::Moor if luck < 0.7 * spot.patch => pen.flowers(palette.flowers, 5),
            Biome::Moor if luck > 0.985 => pen.flowers(hex(0xFFE070), 3),
            Biome::Marsh | Biome::Ruins if luck > 0.975 => pen.flowers(palette.flowers, 3),
            Biome::Moor | Biome::Marsh if luck < 0.5 - 0.4 * spot.bare => pen.tuft(palette.leaves),
            Biome::Ruins if luck < 0.05 + 0.5 * spot.bare => pen.tuft(palette.leaves),
            Biome::Ruins if luck > 0.93 => pen.brick(),
            Biome::Ruins if luck > 0.89 => pen.crack(),
            Biome::Snow if luck < 0.025 + 0.4 * spot.bare => pen.tuft(palette.leaves),
            Biome::Snow if luck > 0.995 => pen.tracks(palette.patch.darker(0.2)),
            Biome::Snow if luck > 0.985 => pen.flowers(palette.flowers, 2),
            _ if luck > 0.96 => pen.pebbles(),
            _ => {}
        }
    }
}

/// Draws one thing, in grains from its root.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    dice: Xoshiro256PlusPlus,
    at: Vec2,
    grain: f32,
}

impl Pen<'_> {
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let [from, to] = [from, to].map(|end| self.at + end * self.grain);
        // What is thinner than a texel is fainter instead.
        let (width, least) = (width * self.grain, self.canvas.pixel);
        let alpha = color.alpha() * (width / least).min(1.0);
        self.canvas.line(from, to, width.max(least), color.with_alpha(alpha));
    }

    fn dot(&mut self, at: Vec2, radius: f32, color: Color) {
        self.line(at, at, 2.0 * radius, color);
    }

    fn roll(&mut self, from: f32, to: f32) -> f32 {
        self.dice.random_range(from..to)
    }

    fn nearby(&mut self, reach: f32) -> Vec2 {
        vec2(self.roll(-reach, reach), self.roll(-reach, reach))
    }

    fn tuft(&mut self, color: Color) {
        let (height, color) = (self.roll(3.5, 7.0), color.with_alpha(self.roll(0.3, 0.75)));
        self.line(vec2(-1.5, -0.5), vec2(1.5, -0.5), 2.0, Color::BLACK.with_alpha(0.3));
        for lean in [-1.0, 0.0, 1.0] {
            let way = angle::direction(84.0 - 28.0 * lean + self.roll(-9.0, 9.0));
            self.line(Vec2::X * lean, Vec2::X * lean + way * height, 0.9, color);
        }
    }

    fn reeds(&mut self, palette: &Palette) {
        for _ in 0..3 {
            let (root, way) = (self.nearby(3.0), angle::direction(self.roll(68.0, 100.0)));
            let tip = root + way * self.roll(7.0, 12.0);
            self.line(root, tip, 0.9, palette.leaves.with_alpha(0.65));
            if self.dice.random_bool(0.4) {
                self.line(tip - way * 2.0, tip, 1.9, REED_HEAD);
            }
        }
    }

    fn flowers(&mut self, color: Color, count: u32) {
        for _ in 0..count {
            let (at, radius) = (self.nearby(4.5), self.roll(0.6, 1.2));
            self.dot(at, radius, color.with_alpha(0.65));
        }
    }

    fn pebbles(&mut self) {
        for _ in 0..2 {
            let (at, radius) = (self.nearby(4.0), self.roll(0.9, 2.0));
            let color = PEBBLE.darker(self.roll(0.05, 0.3));
            self.dot(at, radius + 0.8, Color::BLACK.with_alpha(0.35));
            self.dot(at, radius, color);
        }
    }

    fn brick(&mut self) {
        let (half, color) = (angle::direction(self.roll(0.0, 180.0)) * 2.8, BRICK);
        let brick = Segment::new(self.at - half * self.grain, self.at + half * self.grain);
        self.line(-half, half, 4.5, Color::BLACK.with_alpha(0.25));
        self.canvas.stroke([brick], 3.0 * self.grain, color);
    }

    fn crack(&mut self) {
        let (mut from, mut degrees) = (Vec2::ZERO, self.roll(0.0, 360.0));
        for _ in 0..4 {
            degrees += self.roll(-55.0, 55.0);
            let to = from + angle::direction(degrees) * 5.0;
            self.line(from, to, 0.8, Color::BLACK.with_alpha(0.35));
            from = to;
        }
    }

    fn tracks(&mut self, color: Color) {
        let (mut at, mut degrees) = (Vec2::ZERO, self.roll(0.0, 360.0));
        for side in [1.0, -1.0].repeat(6) {
            degrees += self.roll(-6.0, 16.0);
            at += angle::direction(degrees) * 5.0;
            self.dot(at + angle::direction(degrees + 90.0) * 1.4 * side, 1.0, color);
        }
    }

    fn lily(&mut self, palette: &Palette) {
        let radius = self.roll(2.0, 3.6);
        let notch = angle::direction(self.roll(0.0, 360.0)) * radius;
        self.dot(Vec2::ZERO, radius, palette.turf[1]);
        self.line(Vec2::ZERO, notch, 0.9, palette.water[1]);
        if self.dice.random_bool(0.25) {
            self.dot(-0.4 * notch, 1.2, palette.flowers);
        }
    }

    fn floe(&mut self, color: Color) {
        let (end, width) = (self.nearby(3.0), self.roll(2.0, 5.0));
        self.line(Vec2::ZERO, end, width, color.with_alpha(0.55));
    }

    fn tree(&mut self, biome: Biome, palette: &Palette) {
        let (radius, twist) = (self.roll(10.0, 16.0), self.roll(0.0, 360.0));
        let (shade, crown) = match biome {
            Biome::Snow => (hex(0x4A7468), palette.turf[1]),
            _ => (hex(0x44702E), palette.leaves),
        };
        self.dot(Vec2::ZERO, radius * 1.05, Color::BLACK.with_alpha(0.3));
        for (tier, size) in [(0.0, 0.62), (0.4, 0.38), (0.85, 0.14)] {
            for bough in 0..7 {
                let way = angle::direction(twist + 51.4 * bough as f32 + 110.0 * tier);
                let (tip, color) = (way * radius * size, shade.mix(&crown, tier));
                match biome {
                    Biome::Snow => self.line(Vec2::ZERO, tip * 1.5, radius * 0.3, color),
                    _ => self.dot(tip, radius * (0.2 + 0.35 * size), color),
                }
            }
        }
    }
}
