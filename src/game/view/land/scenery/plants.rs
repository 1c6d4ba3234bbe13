//! Ground cover: grass, heather, reeds, flowers and pebbles. All are too small to be mistaken for
//! an obstacle.

use bevy::prelude::*;

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface, rgb},
        view::land::{Dice, Palette, soil::GroundFeatures},
    },
    level::Biome,
};

/// At most one plant grows in each square of this side, in scenery units.
const CELL_SIZE: f32 = 8.0;

pub fn build(model: &mut Model, context: &Setting) {
    let (site, scenery_unit) = (context.site, context.grain);
    let first_plant = model.solids.len();
    let flowers = [0xF2EFE0, 0xF4D35E, 0xD9A7E8].map(rgb);
    for (position, mut rng) in context.scatter(CELL_SIZE) {
        let features = context.soil.features_at(position);
        let is_on_bridge = || {
            site.bridges
                .iter()
                .any(|bridge| bridge.deck.bounds().inflate(12.0 * scenery_unit).contains(position))
        };
        if (features.bank == 0.0 || !is_on_bridge())
            && context.soil.terraces.sample(position) == 0.0
            && features.village_distance > 10.0
        {
            model.placed(position.extend(0.0), 0.0, scenery_unit, |model| {
                let mut builder =
                    PlantBuilder { model, rng: &mut rng, palette: &site.palette, flowers };
                builder.plant(site.biome, &features);
            });
        }
    }
    model.solids[first_plant..].iter_mut().for_each(|plant| plant.surface.is_ground_cover = true);
}

/// Builds one plant at the origin of its model.
struct PlantBuilder<'a> {
    model: &'a mut Model,
    rng: &'a mut Dice,
    palette: &'a Palette,
    flowers: [Vec3; 3],
}

impl PlantBuilder<'_> {
    /// Builds whatever suits the `biome` and the ground here, if anything. The first rule that
    /// matches decides.
    fn plant(&mut self, biome: Biome, features: &GroundFeatures) {
        let (roll, palette) = (self.rng.between(0.0, 1.0), self.palette);
        let (is_wet, is_shore) = (features.water.max(features.puddle) > 0.5, features.bank > 0.4);
        // Grass grows in clumps, and thickly at the field's edge.
        let lushness = 0.2
            + 0.22 * features.fine_noise
            + if features.outside_distance > -14.0 { 0.5 } else { 0.0 };
        let grass = palette.turf[0]
            .lerp(palette.turf[1], (0.5 + 0.3 * features.broad_noise).clamp(0.0, 1.0))
            * 1.5;
        match biome {
            Biome::Marsh if is_wet && features.depth < 0.8 && roll < 0.2 => self.lily(),
            Biome::Marsh
                if (is_shore || features.puddle > 0.0)
                    && features.depth < 0.4
                    && roll < 0.5 + 0.2 * features.fine_noise =>
            {
                self.reeds()
            }
            _ if is_wet => {}
            Biome::Moor if is_shore && features.fine_noise > 0.5 => self.reeds(),
            Biome::Snow if features.track > 0.2 => {}
            _ if is_shore && roll < 0.25 || features.track > 0.3 && roll < 0.06 => {
                self.pebble(palette.stone * 0.8)
            }
            _ if is_shore || features.track > 0.2 => {}
            Biome::Moor if roll < 0.45 * features.undergrowth => self.heather(),
            Biome::Marsh if roll < 0.4 * features.undergrowth => {
                self.tuft(palette.undergrowth * 1.3, 5.5)
            }
            Biome::Moor | Biome::Marsh if roll < lushness => self.tuft(grass, 4.2),
            Biome::Moor | Biome::Marsh if roll > 0.99 - 0.012 * features.broad_noise => {
                self.flowers()
            }
            Biome::Ruins if roll < 0.55 * features.undergrowth + 0.3 * lushness => {
                self.tuft(palette.undergrowth * 1.4, 3.4)
            }
            Biome::Ruins if roll > 0.975 => self.brick(),
            Biome::Snow if roll < 0.25 * (lushness - 0.5) => self.tuft(palette.timber * 1.6, 4.5),
            Biome::Snow => {}
            _ if roll > 0.994 => self.pebble(palette.stone * 0.8),
            _ => {}
        }
    }

    fn tuft(&mut self, color: Vec3, height: f32) {
        let blade = self.rng.vary_color(Surface::new(color), 0.2);
        for lean in [-1.0, 0.0, 1.0] {
            let root = vec3(0.8 * lean, self.rng.between(-0.6, 0.6), 0.0);
            let tip = root + vec3(1.3 * lean, 0.0, height * self.rng.between(0.7, 1.3));
            self.model.rod((root, 0.8), (tip, 0.1), blade);
        }
    }

    fn heather(&mut self) {
        let bloom = self.rng.vary_color(Surface::new(self.palette.undergrowth * 1.3), 0.25);
        for _ in 0..3 {
            let radius = self.rng.between(1.0, 2.0);
            self.model.ellipsoid(
                self.rng.within(3.0).extend(0.0),
                vec3(1.2, 1.0, 0.9) * radius,
                bloom,
            );
        }
    }

    fn reeds(&mut self) {
        let stem = self
            .rng
            .vary_color(Surface::new(vec3(0.34, 0.4, 0.1)), 0.25)
            .patterned(Pattern::Shaded);
        for _ in 0..4 {
            let root = self.rng.within(2.6).extend(0.0);
            let tip = root + self.rng.within(1.6).extend(self.rng.between(5.0, 9.0));
            self.model.rod((root, 0.5), (tip, 0.25), stem);
            if self.rng.chance(0.3) {
                self.model.ellipsoid(
                    tip,
                    vec3(0.65, 0.65, 1.6),
                    Surface::new(vec3(0.2, 0.08, 0.03)),
                );
            }
        }
    }

    fn flowers(&mut self) {
        let petals = Surface::new(self.rng.pick(&self.flowers));
        for _ in 0..3 {
            self.model.ball(self.rng.within(4.0).extend(1.4), 0.85, petals);
        }
    }

    fn lily(&mut self) {
        let (radius, pad) = (self.rng.between(1.8, 3.2), Surface::new(self.palette.hedge));
        self.model.add_standing(
            Shape::CYLINDER,
            Vec3::ZERO,
            Vec2::splat(radius),
            0.3,
            self.rng.vary_color(pad, 0.25),
        );
        if self.rng.chance(0.2) {
            self.model.ball(Vec3::Z * 0.8, 1.1, Surface::new(self.flowers[0]).glowing(0.04));
        }
    }

    fn pebble(&mut self, color: Vec3) {
        let (size, stone) =
            (self.rng.between(0.9, 2.2), self.rng.vary_color(Surface::new(color), 0.25));
        self.model.ellipsoid(Vec3::ZERO, vec3(1.3, 1.0, 0.8) * size, stone);
    }

    fn brick(&mut self) {
        let clay = self.rng.vary_color(Surface::new(self.palette.paving), 0.3);
        self.model.placed(Vec3::ZERO, self.rng.degrees(), 1.0, |model| {
            model.add_standing(Shape::RoundedBox, Vec3::ZERO, vec2(2.6, 1.4), 1.5, clay);
        });
    }
}
