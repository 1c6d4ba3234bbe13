//! Works out what the ground is like at each point: turf, tracks, banks, water and paving.

use bevy::prelude::*;

use super::{
    entrances::Entrance, houses::Square, scalar_grid::ScalarGrid, site::Site,
    variation::field_scale,
};
use crate::{
    game::sculpt::{
        HEIGHT_SHEAR, TexelGrid,
        noise::{self, floor, smoothstep},
    },
    geometry::Segment,
    level::Biome,
};

/// The height of a terrace, in scenery units or in field units, whichever are smaller.
pub const TERRACE_HEIGHT: f32 = 6.0;
/// The limit up to which distances from tracks and from the village are measured, in scenery units.
const MAX_DISTANCE: f32 = 40.0;

/// Samples the ground in one view of a site, using masks and distance fields that it computes once.
pub struct Soil<'a> {
    /// The layout of the level's scenery.
    site: &'a Site,
    /// The size of a scenery unit, in field units.
    scenery_unit: f32,
    /// An offset into the noise, so that each level looks different.
    noise_offset: Vec2,
    /// The scale of the broad patches of ground. It depends only on the size of the field, whereas
    /// the scenery unit changes with the zoom.
    patch_scale: f32,
    /// A slightly blurred mask of the water, which is 0.5 at a river's edge.
    water_mask: ScalarGrid,
    /// The same mask blurred more widely, which gives the depth of the water and its banks.
    wide_water_mask: ScalarGrid,
    /// The distance to the nearest track, in field units.
    track_distance: ScalarGrid,
    /// The distance to the nearest lane between a house and its square, in field units.
    village_distance: ScalarGrid,
    /// A mask that is 1 on terraces and 0 elsewhere.
    pub terraces: ScalarGrid,
}

/// The features of the ground at one point. Distances are in scenery units, and the other values
/// run from 0 to 1 unless stated.
pub struct GroundFeatures {
    /// How much of the ground is under a river or the open water of a marsh.
    pub water: f32,
    /// How deep the water is.
    pub depth: f32,
    /// How near the water is. It is 0 on ordinary land, and 1 on the shore and in the water.
    pub bank: f32,
    /// How much of a puddle is here. Puddles are decoration, and do not slow troops.
    pub puddle: f32,
    /// How thickly heather, sedge or weeds grow.
    pub undergrowth: f32,
    /// How worn the turf is by a track or a village lane.
    pub track: f32,
    /// The distance to the nearest track, in scenery units, up to `MAX_DISTANCE`.
    pub track_distance: f32,
    /// The distance to the nearest village lane, in scenery units, up to `MAX_DISTANCE`.
    pub village_distance: f32,
    /// How far the point is outside the field, with noise added to make the edge ragged.
    pub outside_distance: f32,
    /// Noise with broad features, mostly between -2 and 2.
    pub broad_noise: f32,
    /// Noise with small features, mostly between -2 and 2.
    pub fine_noise: f32,
}

/// How the ground looks at one point.
pub struct Ground {
    /// The linear colour, before lighting.
    pub color: Vec3,
    /// The x and y of the ground's normal.
    pub slope: Vec2,
    /// How much of the ground is covered by water or a puddle, from 0 to 1.
    pub wetness: f32,
    /// The height of the ground, in field units. It is 0 except on a terrace.
    pub height: f32,
}

impl<'a> Soil<'a> {
    /// Prepares to sample the ground within `fine_grid`. Terraces are rasterised on that grid, and
    /// everything else on a coarser one.
    pub fn new(site: &'a Site, fine_grid: TexelGrid, scenery_unit: f32) -> Self {
        let (map, coarse_grid) = (
            &site.map,
            TexelGrid::covering(fine_grid.area(), (2.5 * scenery_unit).max(fine_grid.cell_size)),
        );
        // Water runs under a bridge, and on past the field's edge.
        let decks = site.bridges.iter().map(|bridge| &bridge.deck);
        let rivers =
            ScalarGrid::mask(coarse_grid, map.rivers.iter().map(|river| &river.0).chain(decks));
        let inset = Vec2::splat(coarse_grid.cell_size).min(map.size / 2.0);
        let mut rivers = ScalarGrid::from_fn(coarse_grid, |point| match map.contains(point) {
            true => rivers.sample(point),
            false => rivers.sample(point).max(rivers.sample(point.clamp(inset, map.size - inset))),
        });

        // Each track continues out of the field, through the gap at its entrance.
        let roads =
            site.tracks.iter().flat_map(|track| track.first().into_iter().chain(track.last()));
        let roads = roads.filter_map(|&end| {
            let outward = Entrance::new(Segment::point(end), map.size).outward?;
            Some(Segment::new(end, end + outward * 400.0 * scenery_unit))
        });
        let tracks = site.tracks.iter().flat_map(|track| Segment::polyline(track)).chain(roads);
        let track_distance =
            ScalarGrid::distances(coarse_grid, tracks, MAX_DISTANCE * scenery_unit);
        let lanes = site.houses.iter().map(|house| Segment::new(house.doorstep(), house.square));
        let village_distance =
            ScalarGrid::distances(coarse_grid, lanes, MAX_DISTANCE * scenery_unit);

        let noise_offset = vec2((site.seed % 251) as f32, (site.seed / 251 % 241) as f32) / 16.0;
        if site.biome == Biome::Marsh {
            // The marsh is an island, with a causeway for each track.
            for cell in coarse_grid.cells() {
                let (point, index) = (coarse_grid.centre(cell), coarse_grid.index(cell));
                let outside = site.distance_outside(point) / scenery_unit
                    + 6.0 * noise::sample(point / scenery_unit / 46.0 + noise_offset);
                let clearance = track_distance.values[index]
                    .min(village_distance.values[index] - 14.0 * scenery_unit);
                if outside > 13.0 && !map.contains(point) && clearance > 15.0 * scenery_unit {
                    rivers.values[index] = 1.0;
                }
            }
        }
        Self {
            site,
            scenery_unit,
            noise_offset,
            patch_scale: field_scale(map.size),
            water_mask: rivers.blurred(2.0 * scenery_unit),
            wide_water_mask: rivers.blurred(13.0 * scenery_unit),
            track_distance,
            village_distance,
            terraces: ScalarGrid::mask(fine_grid, map.terraces.iter().map(|terrace| &terrace.0)),
        }
    }

    /// Returns the height of a terrace, in field units.
    pub fn terrace_height(&self) -> f32 {
        TERRACE_HEIGHT * self.scenery_unit.min(1.0)
    }

    /// Samples one of several independent noises, chosen by `channel`, whose features are about
    /// `size` field units across.
    #[inline]
    fn noise(&self, channel: f32, point: Vec2, size: f32) -> f32 {
        noise::sample(point / size + self.noise_offset + vec2(3.7, 6.1) * channel)
    }

    /// Returns how much mist gathers at `point`, from 0 to 1.
    #[inline]
    pub fn mist(&self, point: Vec2) -> f32 {
        let at_edge =
            smoothstep(-90.0, 40.0, self.site.distance_outside(point) / self.scenery_unit);
        let drift = self.noise(5.0, point * vec2(0.45, 1.0), 110.0 * self.patch_scale);
        (0.38 + 0.3 * self.wide_water_mask.sample(point) + 0.3 * at_edge + 0.17 * drift)
            .clamp(0.0, 1.0)
    }

    /// Returns the features of the ground at `point`.
    #[inline]
    pub fn features_at(&self, point: Vec2) -> GroundFeatures {
        let (scenery_unit, patch_scale) = (self.scenery_unit, self.patch_scale);
        let (fine_noise, broad_noise) = (
            self.noise(0.0, point, 19.0 * scenery_unit),
            self.noise(1.0, point, 170.0 * patch_scale),
        );
        let (water_mask, wide_water_mask) =
            (self.water_mask.sample(point), self.wide_water_mask.sample(point));
        let (track_distance, village_distance) = (
            self.track_distance.sample(point) / scenery_unit,
            self.village_distance.sample(point) / scenery_unit,
        );
        // The middle of a track is less worn than its two ruts.
        let ruts = 0.8 + 0.2 * smoothstep(0.5, 3.5, track_distance);
        let worn =
            ruts * smoothstep(11.0, 7.5, track_distance + 1.1 * fine_noise + 0.8 * broad_noise);
        let undergrowth = self.noise(2.0, point, 120.0 * patch_scale) + 0.3 * fine_noise;
        let puddles = match self.site.biome {
            Biome::Marsh => self.noise(3.0, point * vec2(0.7, 1.0), 80.0 * patch_scale) - 1.55,
            Biome::Ruins => self.noise(3.0, point * vec2(0.6, 1.0), 44.0 * patch_scale) - 1.85,
            Biome::Moor | Biome::Snow => -1.0,
        };
        GroundFeatures {
            water: smoothstep(0.42, 0.58, water_mask + 0.05 * fine_noise),
            depth: smoothstep(0.45, 1.0, wide_water_mask + 0.02 * fine_noise),
            bank: smoothstep(0.2, 0.36, wide_water_mask.max(water_mask) + 0.035 * fine_noise),
            puddle: smoothstep(
                0.0,
                0.12,
                puddles - 2.0 * wide_water_mask - smoothstep(34.0, 16.0, village_distance),
            ),
            undergrowth: smoothstep(0.55, 1.4, undergrowth)
                * smoothstep(12.0, 34.0, track_distance.min(village_distance)),
            track: (0.85 * worn)
                .max(0.8 * smoothstep(13.0, 5.0, village_distance + 2.0 * fine_noise)),
            track_distance,
            village_distance,
            outside_distance: self.site.distance_outside(point) / scenery_unit + 4.0 * fine_noise,
            broad_noise,
            fine_noise,
        }
    }

    /// Returns the appearance of the ground that is drawn at `point`. Terraces are raised, so they
    /// are drawn a little way up the screen.
    pub fn ground(&self, point: Vec2) -> Ground {
        let base = point - Vec2::Y * HEIGHT_SHEAR * self.terrace_height();
        if self.terraces.sample(base) > 0.5 {
            return self.paving(base);
        }
        let (features, palette, scaled) =
            (self.features_at(point), &self.site.palette, point / self.scenery_unit);
        let grit = noise::sample(scaled / 3.0);
        let roughness = if self.site.biome == Biome::Snow { 0.012 } else { 0.038 };
        let mut color = palette.turf[0].lerp(
            palette.turf[1],
            smoothstep(-1.3, 1.5, features.broad_noise + 0.2 * features.fine_noise),
        );
        color = color
            .lerp(palette.undergrowth, 0.55 * features.undergrowth)
            .lerp(palette.track, features.track);
        color = color.lerp(palette.bank, features.bank)
            * (1.0 + roughness * (grit + 0.8 * self.noise(6.0, point, 8.0 * self.scenery_unit)));
        let undulation =
            vec2(self.noise(4.0, point, 75.0 * self.scenery_unit), features.broad_noise);
        let hummock = self.hummocks(scaled) * (1.0 - 0.6 * features.track);
        let mut slope = undulation * vec2(0.06, 0.025) + hummock;

        match self.site.biome {
            Biome::Snow => {
                // The wind has blown the snow into long drifts, each with a gentle side and a steep
                // side.
                let across = scaled.dot(vec2(0.0045, 0.0095))
                    + 0.11 * features.broad_noise
                    + 0.035 * undulation.x;
                let fraction = across - floor(across) as f32;
                let steep_side = smoothstep(0.6, 0.66, fraction) * smoothstep(1.0, 0.66, fraction);
                let size = smoothstep(-1.2, 0.6, self.noise(3.0, point, 150.0 * self.scenery_unit))
                    * (1.0 - features.track);
                slope = 0.35 * slope
                    + vec2(-0.7, 0.7)
                        * (0.16 * smoothstep(0.0, 0.6, fraction) * smoothstep(0.66, 0.6, fraction)
                            - 0.42 * steep_side)
                        * size;
                color *= Vec3::ONE.lerp(vec3(0.8, 0.88, 1.0), steep_side * size);
            }
            Biome::Ruins => {
                // Cobbles thin out at random toward the edge of an old street.
                let street = smoothstep(26.0, 10.0, features.track_distance)
                    .max(smoothstep(-0.3, -1.5, features.broad_noise) * 0.7);
                let stone = PavingSample::new(scaled, vec2(9.0, 6.5));
                if street * (1.0 - features.bank) + 0.12 * features.fine_noise
                    > 0.3 + 0.65 * stone.random
                {
                    (color, slope) = (palette.track * 0.72 * stone.brightness, 0.7 * stone.slope);
                }
            }
            Biome::Moor | Biome::Marsh => {}
        }
        if features.village_distance < MAX_DISTANCE - 1.0 {
            self.cobble_squares(point, &mut color, &mut slope);
        }

        let wetness = features.water.max(features.puddle);
        if wetness > 0.0 {
            let ripple = vec2(0.4 * grit, 1.6) * noise::sample(scaled / vec2(26.0, 4.5)) * 0.034;
            // A track shows through the water that it fords.
            let open_water = palette.water[0]
                .lerp(palette.water[1], features.depth * (1.0 - 0.12 * features.track));
            let foam = smoothstep(0.78, 0.55, self.water_mask.sample(point) + 0.04 * grit);
            let mut water = (open_water + 0.16 * foam)
                .lerp(palette.water[1].lerp(palette.turf[0], 0.4), features.puddle);
            let mut calm = features.puddle;
            if self.site.biome == Biome::Snow {
                calm = smoothstep(0.62, 0.55, features.depth + 0.14 * features.fine_noise);
                let crack =
                    smoothstep(0.1, 0.0, self.noise(3.0, point, 30.0 * self.scenery_unit).abs());
                water = palette.water[1].lerp(palette.water[0] + 0.25 * crack, calm);
            }
            (color, slope) =
                (color.lerp(water, wetness), slope.lerp(ripple * (1.0 - 0.6 * calm), wetness));
        }
        Ground { color, slope, wetness, height: 0.0 }
    }

    /// Returns the slope of the ground's small bumps at `scaled`, which is a position in scenery
    /// units.
    #[inline]
    fn hummocks(&self, scaled: Vec2) -> Vec2 {
        let height = |step: Vec2| noise::sample((scaled + step) / 19.0 + self.noise_offset);
        0.17 * (height(Vec2::ZERO) - vec2(height(Vec2::X * 1.5), height(Vec2::Y * 1.5)))
    }

    /// Replaces `color` and `slope` with those of cobbles, if `point` is in a village square.
    fn cobble_squares(&self, point: Vec2, color: &mut Vec3, slope: &mut Vec2) {
        for square in &self.site.squares {
            let local = (point - square.at) / square.scale;
            if local.length() < 1.3 * Square::RADIUS {
                let stone = PavingSample::new(local, vec2(6.0, 4.5));
                if local.length() < Square::RADIUS * (0.85 + 0.4 * stone.random) {
                    (*color, *slope) = (vec3(0.25, 0.21, 0.19) * stone.brightness, stone.slope);
                }
            }
        }
    }

    /// Returns the appearance of the top of a terrace at `point`.
    fn paving(&self, point: Vec2) -> Ground {
        let scaled = point / self.scenery_unit;
        let size = match self.site.biome {
            Biome::Moor | Biome::Snow => vec2(15.0, 10.0),
            Biome::Marsh => vec2(46.0, 5.5),
            Biome::Ruins => vec2(11.0, 11.0),
        };
        let stone = PavingSample::new(scaled, size);
        let (cover, amount) = self.site.palette.weathering;
        let covered = smoothstep(0.6, 3.4, 0.6 * noise::sample(scaled / 30.0) + 1.6 * amount) * 0.6;
        let color = (self.site.palette.paving * stone.brightness).lerp(cover, covered);
        Ground { color, slope: 0.6 * stone.slope, wetness: 0.0, height: self.terrace_height() }
    }
}

/// A sample of a pavement whose stones are laid in staggered rows.
struct PavingSample {
    /// The factor on the colour, which is about 1 on a stone and less in the joints.
    brightness: f32,
    /// The x and y of the normal, which tilts outward at the rounded edges of a stone.
    slope: Vec2,
    /// A random number from 0 to 1 that is the same all over one stone.
    random: f32,
}

impl PavingSample {
    /// Samples a pavement of stones of the given `size` at `point`.
    #[inline]
    fn new(point: Vec2, size: Vec2) -> Self {
        let row = floor(point.y / size.y);
        let coordinates = point / size + vec2(0.43 * row as f32, 0.0);
        let random = noise::hash_cell(floor(coordinates.x), row);
        let from_centre = coordinates - ivec2(floor(coordinates.x), row).as_vec2() - 0.5;
        let to_joint = (0.5 - from_centre.abs()) * size;
        let rounding = vec2(smoothstep(1.8, 0.3, to_joint.x), smoothstep(1.8, 0.3, to_joint.y));
        let brightness = (0.85 + 0.3 * (random * 7.0 % 1.0))
            * (0.6 + 0.4 * smoothstep(0.1, 0.9, to_joint.min_element()));
        Self { brightness, slope: 0.2 * rounding * from_centre.signum(), random }
    }
}
