//! The ground at each point: turf, tracks, banks, water and paving.

use bevy::prelude::*;

use super::{entrances::Entrance, houses::Square, plane::Plane, site::Site, variation::scale_of};
use crate::{
    game::sculpt::{
        LEAN, Lattice,
        noise::{self, floor, ramp},
    },
    geometry::Segment,
    level::Biome,
};

/// In grains, or in field units if those are smaller.
pub const TERRACE_HEIGHT: f32 = 6.0;
/// Distances from tracks and from the village are measured up to this many grains.
const FURTHEST: f32 = 40.0;

pub struct Soil<'a> {
    site: &'a Site,
    grain: f32,
    /// Shifts the noise, so that each level has its own.
    shift: Vec2,
    /// How many times larger than usual the broad patches are. Unlike the grain, it never changes.
    scale: f32,
    /// Each is a half at a river's edge. The second changes over a longer way.
    wet: Plane,
    wet_wide: Plane,
    to_track: Plane,
    to_village: Plane,
    pub terraces: Plane,
}

/// What lies at one point. Distances are in grains, and the rest run from 0 to 1.
pub struct Spot {
    pub water: f32,
    pub depth: f32,
    pub bank: f32,
    /// A shallow pool or puddle, which slows nobody.
    pub puddle: f32,
    pub growth: f32,
    pub track: f32,
    pub to_track: f32,
    pub to_village: f32,
    /// How far it is outside the field, give or take.
    pub beyond: f32,
    /// Two noises, mostly between -2 and 2.
    pub patch: f32,
    pub wobble: f32,
}

/// How the ground looks at one point.
pub struct Ground {
    pub color: Vec3,
    /// The x and y of its normal.
    pub slope: Vec2,
    pub wetness: f32,
    /// In field units.
    pub height: f32,
}

impl<'a> Soil<'a> {
    /// `fine` is the lattice for the edges of terraces.
    pub fn new(site: &'a Site, fine: Lattice, grain: f32) -> Self {
        let (map, coarse) =
            (&site.map, Lattice::covering(fine.area(), (2.5 * grain).max(fine.step)));
        // Water runs under a bridge, and on past the field's edge.
        let decks = site.bridges.iter().map(|bridge| &bridge.deck);
        let rivers = Plane::mask(coarse, map.rivers.iter().map(|it| &it.0).chain(decks));
        let inset = Vec2::splat(coarse.step).min(map.size / 2.0);
        let mut rivers = Plane::from_fn(coarse, |at| match map.contains(at) {
            true => rivers.at(at),
            false => rivers.at(at).max(rivers.at(at.clamp(inset, map.size - inset))),
        });

        // Each track runs on out of the field, through the gap that its entrance makes.
        let roads = site.tracks.iter().flat_map(|it| it.first().into_iter().chain(it.last()));
        let roads = roads.filter_map(|&end| {
            let outward = Entrance::new(Segment::point(end), map.size).outward?;
            Some(Segment::new(end, end + outward * 400.0 * grain))
        });
        let tracks = site.tracks.iter().flat_map(|track| Segment::chain(track)).chain(roads);
        let to_track = Plane::distances(coarse, tracks, FURTHEST * grain);
        let lanes = site.houses.iter().map(|house| Segment::new(house.doorstep(), house.square));
        let to_village = Plane::distances(coarse, lanes, FURTHEST * grain);

        let shift = vec2((site.seed % 251) as f32, (site.seed / 251 % 241) as f32) / 16.0;
        if site.region == Biome::Marsh {
            // The marsh is an island, with a causeway for each track.
            for cell in coarse.cells() {
                let (at, index) = (coarse.centre(cell), coarse.index(cell));
                let out =
                    site.beyond_edge(at) / grain + 6.0 * noise::smooth(at / grain / 46.0 + shift);
                let clearance = to_track.values[index].min(to_village.values[index] - 14.0 * grain);
                if out > 13.0 && !map.contains(at) && clearance > 15.0 * grain {
                    rivers.values[index] = 1.0;
                }
            }
        }
        Self {
            site,
            grain,
            shift,
            scale: scale_of(map.size),
            wet: rivers.blurred(2.0 * grain),
            wet_wide: rivers.blurred(13.0 * grain),
            to_track,
            to_village,
            terraces: Plane::mask(fine, map.terraces.iter().map(|it| &it.0)),
        }
    }

    pub fn terrace_height(&self) -> f32 {
        TERRACE_HEIGHT * self.grain.min(1.0)
    }

    /// One of several unrelated noises, whose features are about `size` field units across.
    #[inline]
    fn noise(&self, nth: f32, point: Vec2, size: f32) -> f32 {
        noise::smooth(point / size + self.shift + vec2(3.7, 6.1) * nth)
    }

    /// How much mist gathers at `point`, from 0 to 1.
    #[inline]
    pub fn mist(&self, point: Vec2) -> f32 {
        let at_edge = ramp(-90.0, 40.0, self.site.beyond_edge(point) / self.grain);
        let drift = self.noise(5.0, point * vec2(0.45, 1.0), 110.0 * self.scale);
        (0.38 + 0.3 * self.wet_wide.at(point) + 0.3 * at_edge + 0.17 * drift).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn spot(&self, point: Vec2) -> Spot {
        let (grain, scale) = (self.grain, self.scale);
        let (wobble, patch) =
            (self.noise(0.0, point, 19.0 * grain), self.noise(1.0, point, 170.0 * scale));
        let (wet, wet_wide) = (self.wet.at(point), self.wet_wide.at(point));
        let (to_track, to_village) =
            (self.to_track.at(point) / grain, self.to_village.at(point) / grain);
        // The middle of a track is less worn than its two ruts.
        let ruts = 0.8 + 0.2 * ramp(0.5, 3.5, to_track);
        let worn = ruts * ramp(11.0, 7.5, to_track + 1.1 * wobble + 0.8 * patch);
        let growth = self.noise(2.0, point, 120.0 * scale) + 0.3 * wobble;
        let puddles = match self.site.region {
            Biome::Marsh => self.noise(3.0, point * vec2(0.7, 1.0), 80.0 * scale) - 1.55,
            Biome::Ruins => self.noise(3.0, point * vec2(0.6, 1.0), 44.0 * scale) - 1.85,
            Biome::Moor | Biome::Snow => -1.0,
        };
        Spot {
            water: ramp(0.42, 0.58, wet + 0.05 * wobble),
            depth: ramp(0.45, 1.0, wet_wide + 0.02 * wobble),
            bank: ramp(0.2, 0.36, wet_wide.max(wet) + 0.035 * wobble),
            puddle: ramp(0.0, 0.12, puddles - 2.0 * wet_wide - ramp(34.0, 16.0, to_village)),
            growth: ramp(0.55, 1.4, growth) * ramp(12.0, 34.0, to_track.min(to_village)),
            track: (0.85 * worn).max(0.8 * ramp(13.0, 5.0, to_village + 2.0 * wobble)),
            to_track,
            to_village,
            beyond: self.site.beyond_edge(point) / grain + 4.0 * wobble,
            patch,
            wobble,
        }
    }

    /// The ground that shows at `point`.
    pub fn ground(&self, point: Vec2) -> Ground {
        let foot = point - Vec2::Y * LEAN * self.terrace_height();
        if self.terraces.at(foot) > 0.5 {
            return self.paving(foot);
        }
        let (spot, palette, at) = (self.spot(point), &self.site.palette, point / self.grain);
        let grit = noise::smooth(at / 3.0);
        let roughness = if self.site.region == Biome::Snow { 0.012 } else { 0.038 };
        let mut color =
            palette.turf[0].lerp(palette.turf[1], ramp(-1.3, 1.5, spot.patch + 0.2 * spot.wobble));
        color = color.lerp(palette.growth, 0.55 * spot.growth).lerp(palette.track, spot.track);
        color = color.lerp(palette.bank, spot.bank)
            * (1.0 + roughness * (grit + 0.8 * self.noise(6.0, point, 8.0 * self.grain)));
        let swell = vec2(self.noise(4.0, point, 75.0 * self.grain), spot.patch);
        let hummock = self.hummocks(at) * (1.0 - 0.6 * spot.track);
        let mut slope = swell * vec2(0.06, 0.025) + hummock;

        match self.site.region {
            Biome::Snow => {
                // The wind has blown it into long drifts, with a gentle side and a steep one.
                let across = at.dot(vec2(0.0045, 0.0095)) + 0.11 * spot.patch + 0.035 * swell.x;
                let share = across - floor(across) as f32;
                let lee = ramp(0.6, 0.66, share) * ramp(1.0, 0.66, share);
                let size = ramp(-1.2, 0.6, self.noise(3.0, point, 150.0 * self.grain))
                    * (1.0 - spot.track);
                slope = 0.35 * slope
                    + vec2(-0.7, 0.7)
                        * (0.16 * ramp(0.0, 0.6, share) * ramp(0.66, 0.6, share) - 0.42 * lee)
                        * size;
                color *= Vec3::ONE.lerp(vec3(0.8, 0.88, 1.0), lee * size);
            }
            Biome::Ruins => {
                // Cobbles drop out one by one at the edge of an old street.
                let street =
                    ramp(26.0, 10.0, spot.to_track).max(ramp(-0.3, -1.5, spot.patch) * 0.7);
                let stone = Stone::at(at, vec2(9.0, 6.5));
                if street * (1.0 - spot.bank) + 0.12 * spot.wobble > 0.3 + 0.65 * stone.luck {
                    (color, slope) = (palette.track * 0.72 * stone.tone, 0.7 * stone.slope);
                }
            }
            Biome::Moor | Biome::Marsh => {}
        }
        if spot.to_village < FURTHEST - 1.0 {
            self.cobble_squares(point, &mut color, &mut slope);
        }

        let wetness = spot.water.max(spot.puddle);
        if wetness > 0.0 {
            let ripple = vec2(0.4 * grit, 1.6) * noise::smooth(at / vec2(26.0, 4.5)) * 0.034;
            // A track shows through the water that it fords.
            let open =
                palette.water[0].lerp(palette.water[1], spot.depth * (1.0 - 0.12 * spot.track));
            let foam = ramp(0.78, 0.55, self.wet.at(point) + 0.04 * grit);
            let mut water =
                (open + 0.16 * foam).lerp(palette.water[1].lerp(palette.turf[0], 0.4), spot.puddle);
            let mut calm = spot.puddle;
            if self.site.region == Biome::Snow {
                calm = ramp(0.62, 0.55, spot.depth + 0.14 * spot.wobble);
                let crack = ramp(0.1, 0.0, self.noise(3.0, point, 30.0 * self.grain).abs());
                water = palette.water[1].lerp(palette.water[0] + 0.25 * crack, calm);
            }
            (color, slope) =
                (color.lerp(water, wetness), slope.lerp(ripple * (1.0 - 0.6 * calm), wetness));
        }
        Ground { color, slope, wetness, height: 0.0 }
    }

    /// The slope of the ground's small bumps. `at` is in grains.
    #[inline]
    fn hummocks(&self, at: Vec2) -> Vec2 {
        let height = |shift: Vec2| noise::smooth((at + shift) / 19.0 + self.shift);
        0.17 * (height(Vec2::ZERO) - vec2(height(Vec2::X * 1.5), height(Vec2::Y * 1.5)))
    }

    fn cobble_squares(&self, point: Vec2, color: &mut Vec3, slope: &mut Vec2) {
        for square in &self.site.squares {
            let at = (point - square.at) / square.scale;
            if at.length() < 1.3 * Square::RADIUS {
                let stone = Stone::at(at, vec2(6.0, 4.5));
                if at.length() < Square::RADIUS * (0.85 + 0.4 * stone.luck) {
                    (*color, *slope) = (vec3(0.25, 0.21, 0.19) * stone.tone, stone.slope);
                }
            }
        }
    }

    fn paving(&self, point: Vec2) -> Ground {
        let at = point / self.grain;
        let size = match self.site.region {
            Biome::Moor | Biome::Snow => vec2(15.0, 10.0),
            Biome::Marsh => vec2(46.0, 5.5),
            Biome::Ruins => vec2(11.0, 11.0),
        };
        let stone = Stone::at(at, size);
        let (cover, amount) = self.site.palette.weathering;
        let covered = ramp(0.6, 3.4, 0.6 * noise::smooth(at / 30.0) + 1.6 * amount) * 0.6;
        let color = (self.site.palette.paving * stone.tone).lerp(cover, covered);
        Ground { color, slope: 0.6 * stone.slope, wetness: 0.0, height: self.terrace_height() }
    }
}

/// The stone at some point of a pavement that is laid in courses.
struct Stone {
    /// About 1, and less in the joints.
    tone: f32,
    slope: Vec2,
    /// Its own number from 0 to 1.
    luck: f32,
}

impl Stone {
    #[inline]
    fn at(point: Vec2, size: Vec2) -> Self {
        let course = floor(point.y / size.y);
        let place = point / size + vec2(0.43 * course as f32, 0.0);
        let luck = noise::of_cell(floor(place.x), course);
        let from_middle = place - ivec2(floor(place.x), course).as_vec2() - 0.5;
        let to_joint = (0.5 - from_middle.abs()) * size;
        let rounding = vec2(ramp(1.8, 0.3, to_joint.x), ramp(1.8, 0.3, to_joint.y));
        let tone = (0.85 + 0.3 * (luck * 7.0 % 1.0))
            * (0.6 + 0.4 * ramp(0.1, 0.9, to_joint.min_element()));
        Self { tone, slope: 0.2 * rounding * from_middle.signum(), luck }
    }
}
