//! Bakes one view of a level's scenery into the textures that the renderer lights. Memory use
//! depends on the size of the picture, and not on the size of the level.

use bevy::{prelude::*, tasks::ParallelSliceMut};

use super::{
    scenery::{self, SceneryContext},
    shadows::Shadows,
    site::Site,
    soil::Soil,
    variation::field_scale,
};
use crate::{
    game::{
        paint::{Relief, ReliefTexel},
        sculpt::{
            DepthBuffer, HEIGHT_SHEAR, Solid, TexelGrid,
            noise::{self, smoothstep},
        },
    },
    geometry::Segment,
    job::new_worker_pool,
    level::Material,
};

/// Number of rows of texels that one thread bakes together.
const ROWS_PER_STRIP: u32 = 24;
/// Objects up to this many scenery units outside the view may still lean or cast shadows into it.
const VIEW_MARGIN: f32 = 56.0;
/// Maximum area of a view, in square scenery units. It limits how many plants and trees there can
/// be.
const MAX_VIEW_AREA: f32 = 3.5e6;

/// The inputs for baking one view of the terrain into textures. `run` does the work.
pub struct Bake<'a> {
    /// The layout of the level's scenery.
    pub site: &'a Site,
    /// The timed walls that stand, and the barricades and mirrors that the player has built.
    pub barricades: &'a [(Material, Segment)],
    /// The part of the field to bake.
    pub area: Rect,
    /// Field units in one pixel of the view.
    pub pixel: f32,
    /// The quality to bake at.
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
struct SurfaceSample {
    /// The linear colour, before lighting.
    color: Vec3A,
    normal: Vec3A,
    /// The position of the surface, with its height in `z`.
    point: Vec3A,
    /// Offset from `point` to the spot on the ground whose lamplight this surface receives.
    light_offset: Vec2,
    /// How much of the surface is water, from 0 to 1.
    wetness: f32,
    /// How much light the surface gives off itself.
    glow: f32,
    /// Extra moonlight, which makes obstacles stand out.
    prominence: f32,
}

/// The soil, solids and shadows that are computed for the whole view before any texel is baked.
struct PreparedView<'a> {
    /// The layout of the level's scenery.
    site: &'a Site,
    /// Field units in one scenery unit.
    scenery_unit: f32,
    /// Samples the ground under the solids.
    soil: Soil<'a>,
    shadows: Shadows,
    /// All the scenery in and near the view, such as walls, rocks, houses and plants.
    solids: Vec<Solid>,
    /// The bounding box of each of `solids`, as it is projected into the view.
    bounds: Vec<Rect>,
}

impl Bake<'_> {
    /// Returns the number of field units in one scenery unit, which plants and trees are sized in.
    /// It doubles in steps as the view zooms out from a large field, so that they never become too
    /// small to see.
    fn scenery_unit(&self) -> f32 {
        let scale = field_scale(self.site.map.size);
        let min_unit = (self.area.size().element_product() / MAX_VIEW_AREA).sqrt();
        ops::exp2(ops::log2(self.pixel.clamp(scale.min(1.0), scale).max(min_unit)).round())
    }

    /// Bakes the view on every core. Returns `None` soon after `is_cancelled` becomes true.
    pub fn run(&self, is_cancelled: impl Fn() -> bool + Sync) -> Option<Relief> {
        let texel = self.pixel
            * match self.pass {
                Pass::Sketch => 3.0,
                Pass::Draft => 1.7,
                Pass::Final => 1.0,
            };
        let (lattice, prepared) = (TexelGrid::covering(self.area, texel), self.prepare(texel));
        let samples = if self.pass == Pass::Final { 2 } else { 1 };

        let mut texels = vec![[[0; 4]; 3]; lattice.cell_count()];
        let strip_size = (ROWS_PER_STRIP * lattice.size.x) as usize;
        texels.par_chunk_map_mut(&new_worker_pool(), strip_size, |strip_index, texels| {
            let first_row = strip_index as u32 * ROWS_PER_STRIP;
            let rows = first_row..(first_row + ROWS_PER_STRIP).min(lattice.size.y);
            if !is_cancelled() {
                prepared.bake_strip(lattice.rows(rows), samples, texels);
            }
        });
        let layers = || [0, 1, 2].map(|layer| texels.iter().map(|texel| texel[layer]).collect());
        (!is_cancelled()).then(|| Relief {
            grid: lattice,
            scenery_unit: prepared.scenery_unit,
            layers: layers(),
        })
    }

    /// Builds the soil, solids and shadows of the view. `texel` is the size of one texel in field
    /// units.
    fn prepare(&self, texel: f32) -> PreparedView<'_> {
        let (site, scenery_unit) = (self.site, self.scenery_unit());
        let area = self.area.inflate(VIEW_MARGIN * scenery_unit);
        let soil = Soil::new(
            site,
            TexelGrid::covering(area, (1.4 * texel).max(scenery_unit)),
            scenery_unit,
        );
        let context = SceneryContext { site, soil: &soil, area, scenery_unit, pixel: self.pixel };
        let solids = scenery::build(&context, self.barricades, self.pass > Pass::Sketch);
        let bounds = solids.iter().map(|solid| solid.bounds(HEIGHT_SHEAR)).collect();
        PreparedView {
            site,
            scenery_unit,
            shadows: Shadows::new(&solids, &soil, scenery_unit),
            soil,
            solids,
            bounds,
        }
    }
}

impl PreparedView<'_> {
    /// Bakes one horizontal strip of the picture into `texels`. Each texel is the mean of `samples`
    /// by `samples` points.
    fn bake_strip(&self, strip: TexelGrid, samples: u32, texels: &mut [[[u8; 4]; 3]]) {
        let (mut buffer, area) =
            (DepthBuffer::new(strip.subdivided(samples), HEIGHT_SHEAR, 0.0), strip.area());
        let solids = self.solids.iter().zip(&self.bounds);
        buffer.draw(
            solids.filter(|(_, bounds)| !bounds.intersect(area).is_empty()).map(|(solid, _)| solid),
        );

        let sample_weight = 1.0 / (samples * samples) as f32;
        for (cell, texel) in strip.cells().zip(texels) {
            let (ground, mut mean) =
                (self.sample_ground(strip.centre(cell)), SurfaceSample::default());
            let mut ground_weight = 1.0;
            for index in 0..samples * samples {
                let sample = cell * samples + uvec2(index % samples, index / samples);
                if let Some((solid, point)) = buffer.visible_solid(sample)
                    && point.z > ground.point.z
                {
                    let weight = sample_weight * (1.0 - solid.surface.transparency);
                    mean.add(&self.sample_solid(solid, point), weight);
                    ground_weight -= weight;
                }
            }
            mean.add(&ground, ground_weight);
            *texel = self.shade_texel(&mean).encode();
        }
    }

    /// Samples the ground that is visible at the point `at` of the view.
    #[inline]
    fn sample_ground(&self, at: Vec2) -> SurfaceSample {
        let ground = self.soil.ground(at);
        SurfaceSample {
            color: ground.color.into(),
            normal: ground.slope.extend(1.0).into(),
            point: vec3a(at.x, at.y - HEIGHT_SHEAR * ground.height, ground.height),
            wetness: ground.wetness,
            prominence: if ground.height > 0.0 { 0.45 } else { 0.0 },
            ..default()
        }
    }

    /// Samples the surface of `solid` at `point`, including the region's weathering.
    #[inline]
    fn sample_solid(&self, solid: &Solid, point: Vec3A) -> SurfaceSample {
        let (sample, surface) = (solid.sample(point), &solid.surface);
        let mut color = sample.color;
        let normal =
            if surface.is_ground_cover { sample.normal.lerp(Vec3A::Z, 0.5) } else { sample.normal };
        if surface.is_weathered {
            let (cover, amount) = self.site.palette.weathering;
            let patchiness =
                (0.26 - 0.18 * amount) * noise::sample(point.xy() / (9.0 * self.scenery_unit));
            let covered = smoothstep(1.15, 1.3, normal.z + 0.58 * amount + patchiness);
            color = color.lerp(cover.into(), covered * (3.0 * amount).min(1.0));
        }
        let facing = (normal.xy() * 5.0).clamp_length_max(1.0) * surface.light_sample_distance;
        let light_offset = match surface.light_sample_origin {
            Some(hub) => hub + facing - point.xy(),
            None if surface.is_ground_cover => Vec2::Y * HEIGHT_SHEAR * point.z,
            None => facing,
        };
        // An obstacle's top catches more of the moon than its sides do.
        let prominence = surface.extra_moonlight
            * (0.55 + 0.45 * normal.z)
            * smoothstep(-4.0, 9.0, point.z / self.scenery_unit.min(1.0));
        SurfaceSample {
            color,
            normal,
            point,
            light_offset,
            wetness: 0.0,
            glow: surface.glow,
            prominence,
        }
    }

    /// Applies shadows, sky light and mist to a surface sample, and returns the finished texel.
    #[inline]
    fn shade_texel(&self, sample: &SurfaceSample) -> ReliefTexel {
        let (normal, at) = (sample.normal.normalize_or(Vec3A::Z), sample.point.xy());
        let sky = self.shadows.at(sample.point, normal);
        let outside = smoothstep(-110.0, 70.0, self.site.distance_outside(at) / self.scenery_unit);
        ReliefTexel {
            color: sample.color * sky.openness.lerp(1.0, sample.glow) * (1.0 - 0.3 * outside),
            normal,
            light_offset: (sample.light_offset - Vec2::Y * HEIGHT_SHEAR * sample.point.z)
                / self.scenery_unit,
            moonlight: sky.moon + sample.prominence,
            sunlight: sky.sun,
            wetness: sample.wetness,
            mist: self.soil.mist(at)
                * (1.0 - 0.5 * smoothstep(0.0, 30.0, sample.point.z / self.scenery_unit)),
            glow: sample.glow,
        }
    }
}

impl SurfaceSample {
    /// Adds `other`, multiplied by `weight`, to this sample.
    #[inline]
    fn add(&mut self, other: &Self, weight: f32) {
        self.color += other.color * weight;
        self.normal += other.normal * weight;
        self.point += other.point * weight;
        self.light_offset += other.light_offset * weight;
        self.wetness += other.wetness * weight;
        self.glow += other.glow * weight;
        self.prominence += other.prominence * weight;
    }
}
