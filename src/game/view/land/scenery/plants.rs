//! Grass, heather, reeds, flowers and pebbles. All are too small to be taken for an obstacle.

use bevy::prelude::*;

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface, rgb},
        view::land::{Dice, Palette, soil::Spot},
    },
    level::Biome,
};

/// At most one thing grows in each square of this side, in grains.
const CELL: f32 = 8.0;

pub fn build(model: &mut Model, setting: &Setting) {
    let (site, grain) = (setting.site, setting.grain);
    let first = model.solids.len();
    let flowers = [0xF2EFE0, 0xF4D35E, 0xD9A7E8].map(rgb);
    for (at, mut dice) in setting.scatter(CELL) {
        let spot = setting.soil.spot(at);
        let is_on_bridge =
            || site.bridges.iter().any(|it| it.deck.bounds().inflate(12.0 * grain).contains(at));
        if (spot.bank == 0.0 || !is_on_bridge())
            && setting.soil.terraces.at(at) == 0.0
            && spot.to_village > 10.0
        {
            model.placed(at.extend(0.0), 0.0, grain, |model| {
                let mut plot = Plot { model, dice: &mut dice, palette: &site.palette, flowers };
                plot.plant(site.region, &spot);
            });
        }
    }
    model.solids[first..].iter_mut().for_each(|plant| plant.surface.is_ground_cover = true);
}

/// The place of one plant, at the origin.
struct Plot<'a> {
    model: &'a mut Model,
    dice: &'a mut Dice,
    palette: &'a Palette,
    flowers: [Vec3; 3],
}

impl Plot<'_> {
    fn plant(&mut self, region: Biome, spot: &Spot) {
        let (luck, palette) = (self.dice.between(0.0, 1.0), self.palette);
        let (is_wet, is_shore) = (spot.water.max(spot.puddle) > 0.5, spot.bank > 0.4);
        // Grass grows in clumps, and thickly at the field's edge.
        let lushness = 0.2 + 0.22 * spot.wobble + if spot.beyond > -14.0 { 0.5 } else { 0.0 };
        let grass =
            palette.turf[0].lerp(palette.turf[1], (0.5 + 0.3 * spot.patch).clamp(0.0, 1.0)) * 1.5;
        match region {
            Biome::Marsh if is_wet && spot.depth < 0.8 && luck < 0.2 => self.lily(),
            Biome::Marsh
                if (is_shore || spot.puddle > 0.0)
                    && spot.depth < 0.4
                    && luck < 0.5 + 0.2 * spot.wobble =>
            {
                self.reeds()
            }
            _ if is_wet => {}
            Biome::Moor if is_shore && spot.wobble > 0.5 => self.reeds(),
            Biome::Snow if spot.track > 0.2 => {}
            _ if is_shore && luck < 0.25 || spot.track > 0.3 && luck < 0.06 => {
                self.pebble(palette.stone * 0.8)
            }
            _ if is_shore || spot.track > 0.2 => {}
            Biome::Moor if luck < 0.45 * spot.growth => self.heather(),
            Biome::Marsh if luck < 0.4 * spot.growth => self.tuft(palette.growth * 1.3, 5.5),
            Biome::Moor | Biome::Marsh if luck < lushness => self.tuft(grass, 4.2),
            Biome::Moor | Biome::Marsh if luck > 0.99 - 0.012 * spot.patch => self.flowers(),
            Biome::Ruins if luck < 0.55 * spot.growth + 0.3 * lushness => {
                self.tuft(palette.growth * 1.4, 3.4)
            }
            Biome::Ruins if luck > 0.975 => self.brick(),
            Biome::Snow if luck < 0.25 * (lushness - 0.5) => self.tuft(palette.timber * 1.6, 4.5),
            Biome::Snow => {}
            _ if luck > 0.994 => self.pebble(palette.stone * 0.8),
            _ => {}
        }
    }

    fn tuft(&mut self, color: Vec3, height: f32) {
        let blade = self.dice.vary(Surface::new(color), 0.2);
        for lean in [-1.0, 0.0, 1.0] {
            let root = vec3(0.8 * lean, self.dice.between(-0.6, 0.6), 0.0);
            let tip = root + vec3(1.3 * lean, 0.0, height * self.dice.between(0.7, 1.3));
            self.model.rod((root, 0.8), (tip, 0.1), blade);
        }
    }

    fn heather(&mut self) {
        let bloom = self.dice.vary(Surface::new(self.palette.growth * 1.3), 0.25);
        for _ in 0..3 {
            let radius = self.dice.between(1.0, 2.0);
            self.model.oval(self.dice.within(3.0).extend(0.0), vec3(1.2, 1.0, 0.9) * radius, bloom);
        }
    }

    fn reeds(&mut self) {
        let stem =
            self.dice.vary(Surface::new(vec3(0.34, 0.4, 0.1)), 0.25).patterned(Pattern::Shaded);
        for _ in 0..4 {
            let root = self.dice.within(2.6).extend(0.0);
            let tip = root + self.dice.within(1.6).extend(self.dice.between(5.0, 9.0));
            self.model.rod((root, 0.5), (tip, 0.25), stem);
            if self.dice.chance(0.3) {
                self.model.oval(tip, vec3(0.65, 0.65, 1.6), Surface::new(vec3(0.2, 0.08, 0.03)));
            }
        }
    }

    fn flowers(&mut self) {
        let petals = Surface::new(self.dice.pick(&self.flowers));
        for _ in 0..3 {
            self.model.ball(self.dice.within(4.0).extend(1.4), 0.85, petals);
        }
    }

    fn lily(&mut self) {
        let (radius, pad) = (self.dice.between(1.8, 3.2), Surface::new(self.palette.hedge));
        self.model.stand(
            Shape::CYLINDER,
            Vec3::ZERO,
            Vec2::splat(radius),
            0.3,
            self.dice.vary(pad, 0.25),
        );
        if self.dice.chance(0.2) {
            self.model.ball(Vec3::Z * 0.8, 1.1, Surface::new(self.flowers[0]).glowing(0.04));
        }
    }

    fn pebble(&mut self, color: Vec3) {
        let (size, stone) =
            (self.dice.between(0.9, 2.2), self.dice.vary(Surface::new(color), 0.25));
        self.model.oval(Vec3::ZERO, vec3(1.3, 1.0, 0.8) * size, stone);
    }

    fn brick(&mut self) {
        let clay = self.dice.vary(Surface::new(self.palette.paving), 0.3);
        self.model.placed(Vec3::ZERO, self.dice.degrees(), 1.0, |model| {
            model.stand(Shape::Block, Vec3::ZERO, vec2(2.6, 1.4), 1.5, clay);
        });
    }
}
