//! Bakes one view of a level's scenery into the textures that the renderer lights. Memory use
//! depends on the size of the picture, and not on the size of the level.

use bevy::{
    prelude::*,
    tasks::{ParallelSliceMut, TaskPool},
};

use super::{
    scenery::{self, Setting},
    shadows::Shadows,
    site::Site,
    soil::Soil,
    variation::scale_of,
};
use crate::{
    game::{
        paint::{Relief, ReliefTexel},
        sculpt::{
            DepthBuffer, LEAN, Lattice, Solid,
            noise::{self, ramp},
        },
    },
    geometry::Segment,
    level::Material,
};

/// Number of rows of texels that one thread bakes together.
const BAND: u32 = 24;
/// Objects up to this many scenery units outside the view may still lean or cast shadows into it.
const MARGIN: f32 = 56.0;
/// Maximum area of a view, in square scenery units. It limits how many plants and trees there can
/// be.
const MAX_GRAINS: f32 = 3.5e6;

/// The inputs for baking one view of the terrain into textures. `run` does the work.
pub struct Bake<'a> {
    pub site: &'a Site,
    /// The barricades and mirrors that the player has built.
    pub barricades: &'a [(Material, Segment)],
    /// The part of the field to bake.
    pub area: Rect,
    /// Field units in one pixel of the view.
    pub pixel: f32,
    pub pass: Pass,
}

/// The quality of a bake. Each pass takes a few times as long as the one before.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Pass {
    /// Blurred, with a texel for every three pixels each way.
    Sketch,
    /// A little soft, and quick enough to follow a drag in the workshop.
    Draft,
    /// With smooth edges, from four samples of each texel.
    Final,
}

/// The unlit surface that is visible at one sample point, or a weighted sum of several samples.
#[derive(Clone, Copy, Default)]
struct Seen {
    color: Vec3A,
    normal: Vec3A,
    /// The position of the surface, with its height in `z`.
    point: Vec3A,
    /// Offset from `point` to the spot on the ground whose lamplight this surface receives.
    outward: Vec2,
    wetness: f32,
    /// How much light the surface gives off itself.
    glow: f32,
    /// Extra moonlight, which makes obstacles stand out.
    prominence: f32,
}

/// The soil, solids and shadows that are computed for the whole view before any texel is baked.
struct Prepared<'a> {
    site: &'a Site,
    /// Field units in one scenery unit.
    grain: f32,
    soil: Soil<'a>,
    shadows: Shadows,
    solids: Vec<Solid>,
    /// The bounding box of each of `solids`, as it is projected into the view.
    bounds: Vec<Rect>,
}

impl Bake<'_> {
    /// Returns the number of field units in one scenery unit, which plants and trees are sized in.
    /// It doubles in steps as the view zooms out from a large field, so that they never become too
    /// small to see.
    fn grain(&self) -> f32 {
        let scale = scale_of(self.site.map.size);
        let least = (self.area.size().element_product() / MAX_GRAINS).sqrt();
        ops::exp2(ops::log2(self.pixel.clamp(scale.min(1.0), scale).max(least)).round())
    }

    /// Bakes the view on every core. Returns `None` soon after `is_cancelled` becomes true.
    pub fn run(&self, is_cancelled: impl Fn() -> bool + Sync) -> Option<Relief> {
        let texel = self.pixel
            * match self.pass {
                Pass::Sketch => 3.0,
                Pass::Draft => 1.7,
                Pass::Final => 1.0,
            };
        let (lattice, prepared) = (Lattice::covering(self.area, texel), self.prepare(texel));
        let samples = if self.pass == Pass::Final { 2 } else { 1 };

        let mut texels = vec![[[0; 4]; 3]; lattice.cell_count()];
        let band_size = (BAND * lattice.size.x) as usize;
        texels.par_chunk_map_mut(&TaskPool::new(), band_size, |band, texels| {
            let first_row = band as u32 * BAND;
            let rows = first_row..(first_row + BAND).min(lattice.size.y);
            if !is_cancelled() {
                prepared.bake_band(lattice.rows(rows), samples, texels);
            }
        });
        let layers = || [0, 1, 2].map(|layer| texels.iter().map(|texel| texel[layer]).collect());
        (!is_cancelled()).then(|| Relief { lattice, grain: prepared.grain, layers: layers() })
    }

    /// Builds the soil, solids and shadows of the view. `texel` is the size of one texel in field
    /// units.
    fn prepare(&self, texel: f32) -> Prepared<'_> {
        let (site, grain) = (self.site, self.grain());
        let area = self.area.inflate(MARGIN * grain);
        let soil = Soil::new(site, Lattice::covering(area, (1.4 * texel).max(grain)), grain);
        let setting = Setting { site, soil: &soil, area, grain, pixel: self.pixel };
        let solids = scenery::build(&setting, self.barricades, self.pass > Pass::Sketch);
        let bounds = solids.iter().map(|solid| solid.bounds(LEAN)).collect();
        Prepared { site, grain, shadows: Shadows::new(&solids, &soil, grain), soil, solids, bounds }
    }
}

impl Prepared<'_> {
    /// Bakes one horizontal strip of the picture into `texels`. Each texel is the mean of `samples`
    /// by `samples` points.
    fn bake_band(&self, band: Lattice, samples: u32, texels: &mut [[[u8; 4]; 3]]) {
        let (mut buffer, area) =
            (DepthBuffer::new(band.subdivided(samples), LEAN, 0.0), band.area());
        let solids = self.solids.iter().zip(&self.bounds);
        buffer
            .draw(solids.filter(|(_, it)| !it.intersect(area).is_empty()).map(|(solid, _)| solid));

        let share = 1.0 / (samples * samples) as f32;
        for (cell, texel) in band.cells().zip(texels) {
            let (ground, mut mean) = (self.ground(band.centre(cell)), Seen::default());
            let mut bare = 1.0;
            for nth in 0..samples * samples {
                let sample = cell * samples + uvec2(nth % samples, nth / samples);
                if let Some((solid, point)) = buffer.seen(sample)
                    && point.z > ground.point.z
                {
                    let weight = share * (1.0 - solid.surface.transparency);
                    mean.add(&self.sample_solid(solid, point), weight);
                    bare -= weight;
                }
            }
            mean.add(&ground, bare);
            *texel = self.light(&mean).encode();
        }
    }

    /// Samples the ground that is visible at the point `at` of the view.
    #[inline]
    fn ground(&self, at: Vec2) -> Seen {
        let ground = self.soil.ground(at);
        Seen {
            color: ground.color.into(),
            normal: ground.slope.extend(1.0).into(),
            point: vec3a(at.x, at.y - LEAN * ground.height, ground.height),
            wetness: ground.wetness,
            prominence: if ground.height > 0.0 { 0.45 } else { 0.0 },
            ..default()
        }
    }

    /// Samples the surface of `solid` at `point`, including the region's weathering.
    #[inline]
    fn sample_solid(&self, solid: &Solid, point: Vec3A) -> Seen {
        let (sample, surface) = (solid.sample(point), &solid.surface);
        let mut color = sample.color;
        let normal =
            if surface.is_ground_cover { sample.normal.lerp(Vec3A::Z, 0.5) } else { sample.normal };
        if surface.is_weathered {
            let (cover, amount) = self.site.palette.weathering;
            let patchiness =
                (0.26 - 0.18 * amount) * noise::smooth(point.xy() / (9.0 * self.grain));
            let covered = ramp(1.15, 1.3, normal.z + 0.58 * amount + patchiness);
            color = color.lerp(cover.into(), covered * (3.0 * amount).min(1.0));
        }
        let facing = (normal.xy() * 5.0).clamp_length_max(1.0) * surface.reach;
        let outward = match surface.hub {
            Some(hub) => hub + facing - point.xy(),
            None if surface.is_ground_cover => Vec2::Y * LEAN * point.z,
            None => facing,
        };
        // An obstacle's top catches more of the moon than its sides do.
        let prominence = surface.prominence
            * (0.55 + 0.45 * normal.z)
            * ramp(-4.0, 9.0, point.z / self.grain.min(1.0));
        Seen { color, normal, point, outward, wetness: 0.0, glow: surface.glow, prominence }
    }

    /// Applies shadows, sky light and mist to a surface sample, and returns the finished texel.
    #[inline]
    fn light(&self, seen: &Seen) -> ReliefTexel {
        let (normal, at) = (seen.normal.normalize_or(Vec3A::Z), seen.point.xy());
        let sky = self.shadows.at(seen.point, normal);
        let outside = ramp(-110.0, 70.0, self.site.beyond_edge(at) / self.grain);
        ReliefTexel {
            color: seen.color * sky.openness.lerp(1.0, seen.glow) * (1.0 - 0.3 * outside),
            normal,
            to_foot: (seen.outward - Vec2::Y * LEAN * seen.point.z) / self.grain,
            moon: sky.moon + seen.prominence,
            sun: sky.sun,
            wetness: seen.wetness,
            mist: self.soil.mist(at) * (1.0 - 0.5 * ramp(0.0, 30.0, seen.point.z / self.grain)),
            glow: seen.glow,
        }
    }
}

impl Seen {
    /// Adds `other`, multiplied by `weight`, to this sample.
    #[inline]
    fn add(&mut self, other: &Self, weight: f32) {
        self.color += other.color * weight;
        self.normal += other.normal * weight;
        self.point += other.point * weight;
        self.outward += other.outward * weight;
        self.wetness += other.wetness * weight;
        self.glow += other.glow * weight;
        self.prominence += other.prominence * weight;
    }
}
