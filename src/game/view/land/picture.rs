//! Puts soil, plants and bridges together into the land's picture.

use bevy::prelude::*;

use super::{features::Land, plants, soil::Soil, variation::scale_of};
use crate::game::paint::{Canvas, Raster};

impl Land {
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
