//! The fixed features of the field: lines, rocks, rivers and terraces.

use std::{
    collections::BTreeSet,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::math::Vec2;

use super::{Material, Rock, Terrain};
use crate::{
    geometry::{Areas, Capsule, Segment},
    vision::Scenery,
};

/// The number of terrains that are cached, one for each arrangement of barricades. The cache saves
/// undo, rewind and the solver from indexing the same map again and again.
const MAX_CACHED_TERRAINS: usize = 8;

/// The fixed features of a level's field. Barricades that the player builds are not part of it.
#[derive(Debug)]
pub struct Map {
    /// The field's width and height, in field units. Its bottom-left corner is the origin.
    pub size: Vec2,
    /// The polylines of each material, indexed by [`Material`].
    pub lines: [Vec<Vec<Vec2>>; 4],
    /// The lines that stand for only some waves. They are not among `lines`.
    pub timed_walls: Vec<TimedWall>,
    /// How many times light can bounce between mirrors, unless an effect changes that.
    pub bounces: u8,
    /// The rocks that the level lists, followed by those of its rock fields.
    pub rocks: Vec<Rock>,
    /// The rivers, each with the factor by which it multiplies speed.
    pub rivers: Areas<f32>,
    /// The raised areas on which turrets are built. Troops cannot walk on them.
    pub terraces: Areas<()>,
    /// The terrains that were recently built from this map, one for each set of barricades.
    pub terrain_cache: TerrainCache,
}

/// A line of any material that stands for only some waves.
#[derive(Clone, Debug)]
pub struct TimedWall {
    pub material: Material,
    pub points: Vec<Vec2>,
    /// The waves in which it stands, counting from 0. The end is `usize::MAX` if it never falls.
    pub waves: Range<usize>,
}

impl TimedWall {
    /// Returns each straight piece of the wall, with its material.
    pub fn lines(&self) -> impl Iterator<Item = (Material, Segment)> {
        Segment::polyline(&self.points).map(|line| (self.material, line))
    }
}

/// A cache of recently built terrains, with the most recently used first.
#[derive(Debug, Default)]
pub struct TerrainCache(Mutex<Vec<Arc<Terrain>>>);

impl Map {
    /// Returns the polylines of `material`, each as its points.
    pub fn lines(&self, material: Material) -> &[Vec<Vec2>] {
        &self.lines[material as usize]
    }

    /// Returns every straight piece of the polylines of `material`.
    pub fn segments(&self, material: Material) -> impl Iterator<Item = Segment> + Clone {
        self.lines(material).iter().flat_map(|points| Segment::polyline(points))
    }

    /// Returns how many mirror segments the map has, counting those of timed walls.
    pub fn mirror_count(&self) -> usize {
        let timed = self.timed_walls.iter().flat_map(TimedWall::lines);
        self.segments(Material::Mirror).count()
            + timed.filter(|(material, _)| *material == Material::Mirror).count()
    }

    /// Whether `point` is on the field, edges included.
    pub fn contains(&self, point: Vec2) -> bool {
        point.clamp(Vec2::ZERO, self.size) == point
    }

    /// Returns the speed multiplier at `point`: that of the slowest river there, or 1 on dry
    /// ground.
    #[inline]
    pub fn speed_multiplier_at(&self, point: Vec2) -> f32 {
        self.rivers.values_at(point).copied().reduce(f32::min).unwrap_or(1.0)
    }

    /// Returns the pieces of the timed walls that stand in `wave`, which counts from 0, followed by
    /// the player's `barricades`.
    pub fn added_lines(
        &self,
        wave: usize,
        barricades: &[(Material, Segment)],
    ) -> Vec<(Material, Segment)> {
        let standing = self.timed_walls.iter().filter(|wall| wall.waves.contains(&wave));
        standing.flat_map(TimedWall::lines).chain(barricades.iter().copied()).collect()
    }

    /// Splits `waves` into runs, wherever a timed wall rises or falls.
    pub fn layouts(&self, waves: Range<usize>) -> Vec<Range<usize>> {
        let changes = self.timed_walls.iter().flat_map(|wall| [wall.waves.start, wall.waves.end]);
        let inside = changes.filter(|wave| waves.contains(wave));
        let borders = Vec::from_iter(BTreeSet::from_iter(inside.chain([waves.start, waves.end])));
        borders.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Returns the distance from `point` to the nearest timed wall, whether or not it stands.
    pub fn distance_to_timed_walls(&self, point: Vec2) -> f32 {
        let lines = self.timed_walls.iter().flat_map(TimedWall::lines);
        lines.map(|(_, line)| line.distance(point)).fold(f32::INFINITY, f32::min)
    }

    /// Returns this map as it is in `wave`, with the player's `barricades`, indexed for sight and
    /// walking. The result is cached.
    pub fn terrain(&self, wave: usize, barricades: &[(Material, Segment)]) -> Arc<Terrain> {
        let added = self.added_lines(wave, barricades);
        let mut recent = self.terrain_cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let terrain = match recent.iter().position(|terrain| terrain.added_lines == added) {
            Some(index) => recent.remove(index),
            None => Arc::new(Terrain::new(self, self.shapes_by_material(&added), added)),
        };
        recent.insert(0, terrain.clone());
        recent.truncate(MAX_CACHED_TERRAINS);
        terrain
    }

    /// Builds only the obstacles to sight, which is cheaper than building a whole [`Terrain`].
    pub fn scenery(&self, wave: usize, barricades: &[(Material, Segment)]) -> Scenery {
        let [solid, mirrors, _, hedges] =
            self.shapes_by_material(&self.added_lines(wave, barricades));
        Scenery::from_shapes(solid, mirrors, hedges).with_max_bounces(self.bounces)
    }

    /// Lists the obstacles, including `added` lines, indexed by [`Material`]. Rocks count as walls.
    fn shapes_by_material(&self, added: &[(Material, Segment)]) -> [Vec<Capsule>; 4] {
        Material::ALL.map(|material| {
            let rocks = self.rock_shapes().filter(|_| material == Material::Wall);
            let built = added.iter().filter(|(made_of, _)| *made_of == material);
            let built = built.map(|&(_, line)| Capsule::wall(line));
            Vec::from_iter(self.segments(material).map(Capsule::wall).chain(rocks).chain(built))
        })
    }

    /// Lists the segments of every material, timed walls included, and the rocks.
    pub fn shapes(&self) -> impl Iterator<Item = Capsule> {
        let lines = Material::ALL.into_iter().flat_map(|material| self.segments(material));
        let timed = self.timed_walls.iter().flat_map(TimedWall::lines).map(|(_, line)| line);
        lines.chain(timed).map(Capsule::wall).chain(self.rock_shapes())
    }

    /// Returns the material of a `shape` that blocks sight, or none if the shape is a disc.
    pub fn material_of(&self, shape: Capsule) -> Option<Material> {
        let is_made_of = |&material: &Material| {
            let mut timed = self.timed_walls.iter().flat_map(TimedWall::lines);
            self.segments(material).any(|line| line == shape.core)
                || timed.any(|line| line == (material, shape.core))
        };
        let others = [Material::Mirror, Material::Hedge];
        (!shape.is_disc()).then(|| others.into_iter().find(is_made_of).unwrap_or(Material::Wall))
    }

    /// Returns each rock as a disc.
    fn rock_shapes(&self) -> impl Iterator<Item = Capsule> {
        self.rocks.iter().map(|rock| Capsule::disc(rock.at, rock.radius))
    }
}
