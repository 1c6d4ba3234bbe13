//! The colour of the ground at each texel: turf, banks, water and paving.

use bevy::prelude::*;
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::{features::Land, palette::Palette, plane::Plane, variation::scale_of};
use crate::{game::paint::Raster, level::Biome};

/// Texels between the points at which the broad noises are worked out.
const STEP: u32 = 4;

pub struct Soil {
    /// Units in one that the scenery's sizes are given in.
    pub grain: f32,
    biome: Biome,
    /// Noises from -1 to 1, at every [`STEP`]: patches, and the swells within them.
    broad: Plane,
    swell: Plane,
    fine: FastNoiseLite,
    /// Its value at each whole point is unrelated to the next.
    white: FastNoiseLite,
    /// Each is a half at the area's edge. The wide ones change over a longer way.
    wet: Plane,
    wet_wide: Plane,
    paved: Plane,
    paved_wide: Plane,
}

/// What lies at one texel. Each runs from 0 to 1.
pub struct Spot {
    pub patch: f32,
    pub bare: f32,
    pub bank: f32,
    pub water: f32,
    pub depth: f32,
    pub paved: f32,
    swell: f32,
    /// From -1.
    fine: f32,
}

/// From 0 at `from` to 1 at `to`.
#[inline]
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Soil {
    pub fn new(land: &Land, frame: &Raster, grain: f32) -> Self {
        let noise = |nth: u64, wavelength: f32, octaves| {
            let mut noise = FastNoiseLite::with_seed(land.seed.wrapping_add(nth * 99) as i32 / 2);
            noise.set_frequency(Some(wavelength.recip()));
            noise.set_fractal_type((octaves > 1).then_some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        let lattice = |noise: FastNoiseLite| {
            Plane::from_fn(frame.size / STEP + 2, |spot| {
                let at = frame.point_at((spot * STEP).as_vec2());
                noise.get_noise_2d(at.x, at.y)
            })
        };
        let mut white = noise(3, 1.0, 1);
        white.set_noise_type(Some(NoiseType::Value));

        // Water runs under a bridge, and on past the field's edge.
        let decks = land.bridges.iter().map(|bridge| &bridge.deck);
        let rivers = Plane::mask(frame, land.rivers.iter().chain(decks));
        let first = frame.locate(land.size.with_x(0.0)).ceil().as_uvec2();
        let last = (frame.locate(land.size.with_y(0.0)) - 1.0).as_uvec2().max(first);
        let rivers = Plane::from_fn(frame.size, |spot| rivers.get(spot.clamp(first, last)));
        let terraces = Plane::mask(frame, land.terraces.iter());
        let texels = grain * frame.size.x as f32 / frame.area.width();
        Self {
            grain,
            biome: land.biome,
            broad: lattice(noise(0, 420.0 * scale_of(land.size), 4)),
            swell: lattice(noise(1, 90.0 * grain, 3)),
            fine: noise(2, 9.0 * grain, 1),
            white,
            wet: rivers.blurred(2.0 * texels),
            wet_wide: rivers.blurred(13.0 * texels),
            paved: terraces.blurred(0.0),
            paved_wide: terraces.blurred(4.0 * texels),
        }
    }

    /// `point` is where `texel` lies on the field.
    #[inline]
    pub fn spot(&self, texel: UVec2, point: Vec2) -> Spot {
        let coarse = texel.as_vec2() / STEP as f32;
        let (swell, fine) = (self.swell.sample(coarse), self.fine.get_noise_2d(point.x, point.y));
        let broad = self.broad.sample(coarse) + 0.3 * swell + 0.06 * fine;
        let (wet, wet_wide) = (self.wet.get(texel), self.wet_wide.get(texel));
        Spot {
            patch: ramp(0.16, 0.36, broad),
            bare: ramp(-0.34, -0.56, broad),
            bank: ramp(0.17, 0.34, wet_wide.max(wet) + 0.14 * swell + 0.04 * fine),
            water: ramp(0.4, 0.6, wet + 0.25 * swell),
            depth: ramp(0.42, 0.95, wet_wide + 0.1 * swell),
            paved: ramp(0.35, 0.65, self.paved.get(texel)),
            swell: (0.5 + 0.8 * swell).clamp(0.0, 1.0),
            fine,
        }
    }

    /// Fills in whatever has not been drawn on `raster`.
    pub fn lay_under(&self, raster: &mut Raster) {
        let palette = Palette::of(self.biome);
        let rgb = |color: Color| color.to_linear().to_vec3();
        let ([low, high], [shallow, deep]) = (palette.turf.map(rgb), palette.water.map(rgb));
        let [patch, bare, bank, paving] =
            [palette.patch, palette.bare, palette.bank, palette.paving].map(rgb);
        let (roughness, kerb_tone) =
            if self.biome == Biome::Snow { (0.06, 2.3) } else { (0.17, 1.6) };
        let slab = match self.biome {
            Biome::Moor | Biome::Snow => vec2(27.0, 21.0),
            Biome::Marsh => vec2(60.0, 10.0),
            Biome::Ruins => vec2(22.0, 22.0),
        };
        for index in 0..raster.texels.len() {
            let texel = uvec2(index as u32 % raster.size.x, index as u32 / raster.size.x);
            let point = raster.point_at(texel.as_vec2() + 0.5);
            let (spot, at) = (self.spot(texel, point), point / self.grain);

            let mut color = low.lerp(high, spot.swell).lerp(bare, 0.65 * spot.bare);
            color = match self.biome {
                Biome::Ruins if spot.patch > 0.0 => {
                    // Cobbles drop out one by one at the edge of an old street.
                    let (tone, luck) = self.stone(at, vec2(9.0, 7.0));
                    if spot.patch > 0.5 + 0.6 * luck { patch * tone } else { color }
                }
                Biome::Snow => {
                    let ridge = (at.dot(vec2(0.025, 0.07)) + 2.2 * spot.swell).rem_euclid(1.0);
                    let drifted = 1.05 - ridge * ramp(1.0, 0.8, ridge) * (0.1 + 0.25 * spot.patch);
                    color.lerp(patch, 0.5 * spot.patch) * drifted
                }
                _ => color.lerp(patch, spot.patch * (0.55 + 0.3 * spot.swell)),
            };
            let speck = self.white.get_noise_2d(texel.x as f32, texel.y as f32);
            color = color.lerp(bank, spot.bank) * (1.0 + roughness * (spot.fine + 0.8 * speck));
            if spot.water > 0.0 {
                let ripple = self.fine.get_noise_2d(point.x * 0.22, point.y * 1.1);
                let water = shallow.lerp(deep, spot.depth) * (1.0 + 0.22 * ripple);
                let foam = ramp(0.95, 0.6, self.wet.get(texel));
                color = color.lerp(water + 0.2 * foam, spot.water);
            }
            let inward = self.paved_wide.get(texel);
            color *= 1.0 - 1.3 * inward.min(0.5);
            if spot.paved > 0.0 {
                let kerb = ramp(0.86, 0.78, inward);
                let tone = (0.35 + 0.6 * self.stone(at, slab).0).lerp(kerb_tone, kerb);
                color = color.lerp(paving * tone * (1.0 + 0.07 * (spot.fine + speck)), spot.paved);
            }

            let over = raster.texels[index];
            let dryness = 1.0 - spot.water * (1.0 - spot.paved) * (1.0 - over.w);
            raster.texels[index] = (over.xyz() + color * (1.0 - over.w)).extend(dryness);
        }
    }

    /// In courses of stones of this `size`: how light it is at `at`, dark in the joints, and a number
    /// from -1 to 1 that is that stone's own.
    fn stone(&self, at: Vec2, size: Vec2) -> (f32, f32) {
        let course = (at.y / size.y).floor();
        let place = at / size + vec2(0.43 * course, 0.0);
        let luck = self.white.get_noise_2d(place.x.floor(), course);
        let to_joint = ((0.5 - (place - place.floor() - 0.5).abs()) * size).min_element();
        ((1.0 + 0.2 * luck) * (0.45 + 0.55 * ramp(0.2, 1.2, to_joint)), luck)
    }
}
