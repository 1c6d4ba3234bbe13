//! The land in its true colours, as daylight would show it: soil, water, paving and plants.
//! All of it is flat, and nothing in it changes a rule.

mod baking;
mod bridges;
mod palette;
mod plane;
mod plants;
mod soil;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub use self::{
    baking::{Baker, bake_land},
    palette::Palette,
};
use self::{bridges::Bridge, soil::Soil};
use crate::{
    game::paint::{Canvas, Raster},
    geometry::Area,
    level::{Biome, Level},
};

/// The field that the scenery's sizes are chosen for.
const USUAL_FIELD: Vec2 = vec2(1040.0, 600.0);

/// All that the land's picture depends on, so that moving a wall or a turret bakes nothing.
#[derive(PartialEq)]
pub struct Land {
    biome: Biome,
    seed: u64,
    size: Vec2,
    rivers: Vec<Area>,
    terraces: Vec<Area>,
    bridges: Vec<Bridge>,
}

impl Land {
    pub fn of(level: &Level) -> Self {
        let map = &level.map;
        Self {
            biome: level.scenery,
            seed: seed_of(level),
            size: map.size,
            rivers: map.rivers.iter().map(|(area, _)| area.clone()).collect(),
            terraces: map.terraces.iter().map(|(area, ())| area.clone()).collect(),
            bridges: bridges::find(&map.rivers),
        }
    }

    /// The picture of `area`, with an alpha of 0 on water. `texel` is the side of one, in units.
    pub fn bake(&self, area: Rect, texel: f32) -> Raster {
        // Plants grow in steps as the view draws back from a large field, so they never turn to dust.
        let wanted = texel.clamp(scale_of(self.size).min(1.0), scale_of(self.size));
        let grain = ops::exp2(ops::log2(wanted).round());
        let mut raster = Raster::new(area, texel);
        let soil = Soil::new(self, &raster, grain);
        let mut canvas = Canvas::with_pixel(texel);
        plants::scatter(&mut canvas, self, &soil, &raster);
        for bridge in &self.bridges {
            bridge.draw(&mut canvas, self.biome, grain);
        }
        raster.draw(&canvas);
        soil.lay_under(&mut raster);
        raster
    }
}

/// How many times larger than usual a field's scenery is drawn.
pub fn scale_of(field: Vec2) -> f32 {
    (field / USUAL_FIELD).max_element().max(0.5)
}

/// The name counts too, since most levels leave their seed at 0.
pub fn seed_of(level: &Level) -> u64 {
    let mut hasher = fnv::FnvHasher::with_key(!level.seed);
    level.name.hash(&mut hasher);
    hasher.finish()
}

/// Random numbers that belong to a place, so that a thing looks the same whatever else is in view.
pub fn dice(seed: u64, place: Vec2) -> Xoshiro256PlusPlus {
    let place = u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits());
    Xoshiro256PlusPlus::seed_from_u64(seed ^ place)
}
