//! Ground cover: grass, heather, reeds, flowers and pebbles. All are too small to be mistaken for
//! an obstacle.

use bevy::prelude::*;

use super::SceneryContext;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface, rgb},
        view::land::{Palette, PositionRng, soil::GroundFeatures},
    },
    level::Biome,
};

/// At most one plant grows in each square of this side, in scenery units.
const CELL_SIZE: f32 = 8.0;

/// Scatters ground cover over the context's area, except on bridges, terraces and village lanes.
pub fn build(model: &mut Model, context: &SceneryContext) {
    let (site, scenery_unit) = (context.site, context.scenery_unit);
    let first_plant = model.solids.len();
    let flower_colors = [0xF2EFE0, 0xF4D35E, 0xD9A7E8].map(rgb);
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
                    PlantBuilder { model, rng: &mut rng, palette: &site.palette, flower_colors };
                builder.build_plant(site.biome, &features);
            });
        }
    }
    model.solids[first_plant..].iter_mut().for_each(|plant| plant.surface.is_ground_cover = true);
}

/// Builds one plant at the origin of its model.
struct PlantBuilder<'a> {
    model: &'a mut Model,
    rng: &'a mut PositionRng,
    palette: &'a Palette,
    /// The linear colours that a clump of flowers may have.
    flower_colors: [Vec3; 3],
}

impl PlantBuilder<'_> {
    /// Builds whatever suits the `biome` and the ground here, if anything. The first rule that
    /// matches decides.
    fn build_plant(&mut self, biome: Biome, features: &GroundFeatures) {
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
            Biome::Marsh if is_wet && features.depth < 0.8 && roll < 0.2 => self.build_lily(),
            Biome::Marsh
                if (is_shore || features.puddle > 0.0)
                    && features.depth < 0.4
                    && roll < 0.5 + 0.2 * features.fine_noise =>
            {
                self.build_reeds()
            }
            _ if is_wet => {}
            Biome::Moor if is_shore && features.fine_noise > 0.5 => self.build_reeds(),
            Biome::Snow if features.track > 0.2 => {}
            _ if is_shore && roll < 0.25 || features.track > 0.3 && roll < 0.06 => {
                self.build_pebble(palette.stone * 0.8)
            }
            _ if is_shore || features.track > 0.2 => {}
            Biome::Moor if roll < 0.45 * features.undergrowth => self.build_heather(),
            Biome::Marsh if roll < 0.4 * features.undergrowth => {
                self.build_tuft(palette.undergrowth * 1.3, 5.5)
            }
            Biome::Moor | Biome::Marsh if roll < lushness => self.build_tuft(grass, 4.2),
            Biome::Moor | Biome::Marsh if roll > 0.99 - 0.012 * features.broad_noise => {
                self.build_flowers()
            }
            Biome::Ruins if roll < 0.55 * features.undergrowth + 0.3 * lushness => {
                self.build_tuft(palette.undergrowth * 1.4, 3.4)
            }
            Biome::Ruins if roll > 0.975 => self.build_brick(),
            Biome::Snow if roll < 0.25 * (lushness - 0.5) => {
                self.build_tuft(palette.timber * 1.6, 4.5)
            }
            Biome::Snow => {}
            _ if roll > 0.994 => self.build_pebble(palette.stone * 0.8),
            _ => {}
        }
    }

    /// Builds three blades of grass that are about `height` scenery units tall.
    fn build_tuft(&mut self, color: Vec3, height: f32) {
        let blade = self.rng.vary_color(Surface::new(color), 0.2);
        for lean in [-1.0, 0.0, 1.0] {
            let root = vec3(0.8 * lean, self.rng.between(-0.6, 0.6), 0.0);
            let tip = root + vec3(1.3 * lean, 0.0, height * self.rng.between(0.7, 1.3));
            self.model.add_rod((root, 0.8), (tip, 0.1), blade);
        }
    }

    fn build_heather(&mut self) {
        let bloom = self.rng.vary_color(Surface::new(self.palette.undergrowth * 1.3), 0.25);
        for _ in 0..3 {
            let radius = self.rng.between(1.0, 2.0);
            self.model.add_ellipsoid(
                self.rng.point_in_disc(3.0).extend(0.0),
                vec3(1.2, 1.0, 0.9) * radius,
                bloom,
            );
        }
    }

    fn build_reeds(&mut self) {
        let stem = self
            .rng
            .vary_color(Surface::new(vec3(0.34, 0.4, 0.1)), 0.25)
            .patterned(Pattern::Shaded);
        for _ in 0..4 {
            let root = self.rng.point_in_disc(2.6).extend(0.0);
            let tip = root + self.rng.point_in_disc(1.6).extend(self.rng.between(5.0, 9.0));
            self.model.add_rod((root, 0.5), (tip, 0.25), stem);
            if self.rng.chance(0.3) {
                self.model.add_ellipsoid(
                    tip,
                    vec3(0.65, 0.65, 1.6),
                    Surface::new(vec3(0.2, 0.08, 0.03)),
                );
            }
        }
    }

    fn build_flowers(&mut self) {
        let petals = Surface::new(self.rng.pick(&self.flower_colors));
        for _ in 0..3 {
            self.model.add_ball(self.rng.point_in_disc(4.0).extend(1.4), 0.85, petals);
        }
    }

    /// Builds a lily pad, which sometimes has a flower.
    fn build_lily(&mut self) {
        let (radius, pad) = (self.rng.between(1.8, 3.2), Surface::new(self.palette.hedge));
        self.model.add_standing(
            Shape::CYLINDER,
            Vec3::ZERO,
            Vec2::splat(radius),
            0.3,
            self.rng.vary_color(pad, 0.25),
        );
        if self.rng.chance(0.2) {
            self.model.add_ball(
                Vec3::Z * 0.8,
                1.1,
                Surface::new(self.flower_colors[0]).glowing(0.04),
            );
        }
    }

    fn build_pebble(&mut self, color: Vec3) {
        let (size, stone) =
            (self.rng.between(0.9, 2.2), self.rng.vary_color(Surface::new(color), 0.25));
        self.model.add_ellipsoid(Vec3::ZERO, vec3(1.3, 1.0, 0.8) * size, stone);
    }

    /// Builds one loose brick that lies on the ground.
    fn build_brick(&mut self) {
        let clay = self.rng.vary_color(Surface::new(self.palette.paving), 0.3);
        self.model.placed(Vec3::ZERO, self.rng.angle_degrees(), 1.0, |model| {
            model.add_standing(Shape::RoundedBox, Vec3::ZERO, vec2(2.6, 1.4), 1.5, clay);
        });
    }
}
