//! The fixed features of the field: lines, rocks, rivers and terraces.

use std::sync::{Arc, Mutex, PoisonError};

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
    /// The rocks that the level lists, followed by those of its rock fields.
    pub rocks: Vec<Rock>,
    /// The rivers, each with the factor by which it multiplies speed.
    pub rivers: Areas<f32>,
    /// The raised areas on which turrets are built. Troops cannot walk on them.
    pub terraces: Areas<()>,
    /// The terrains that were recently built from this map, one for each set of barricades.
    pub terrain_cache: TerrainCache,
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

    /// Returns this map with `barricades` added, indexed for sight and walking. The result is
    /// cached.
    pub fn terrain(&self, barricades: &[(Material, Segment)]) -> Arc<Terrain> {
        let mut recent = self.terrain_cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let terrain = match recent.iter().position(|terrain| terrain.barricades == barricades) {
            Some(index) => recent.remove(index),
            None => {
                let shapes = self.shapes_by_material(barricades);
                Arc::new(Terrain::new(self.size, shapes, self.terraces.clone(), barricades))
            }
        };
        recent.insert(0, terrain.clone());
        recent.truncate(MAX_CACHED_TERRAINS);
        terrain
    }

    /// Builds only the obstacles to sight, which is cheaper than building a whole [`Terrain`].
    pub fn scenery(&self, barricades: &[(Material, Segment)]) -> Scenery {
        let [solid, mirrors, _, hedges] = self.shapes_by_material(barricades);
        Scenery::from_shapes(solid, mirrors, hedges)
    }

    /// Lists the obstacles, including `barricades`, indexed by [`Material`]. Rocks count as walls.
    fn shapes_by_material(&self, barricades: &[(Material, Segment)]) -> [Vec<Capsule>; 4] {
        Material::ALL.map(|material| {
            let rocks = self.rock_shapes().filter(|_| material == Material::Wall);
            let built = barricades.iter().filter(|(made_of, _)| *made_of == material);
            let built = built.map(|&(_, line)| Capsule::wall(line));
            Vec::from_iter(self.segments(material).map(Capsule::wall).chain(rocks).chain(built))
        })
    }

    /// Lists the segments of every material, and the rocks.
    pub fn shapes(&self) -> impl Iterator<Item = Capsule> {
        let lines = Material::ALL.into_iter().flat_map(|material| self.segments(material));
        lines.map(Capsule::wall).chain(self.rock_shapes())
    }

    /// Returns the material of a `shape` that blocks sight, or none if the shape is a disc.
    pub fn material_of(&self, shape: Capsule) -> Option<Material> {
        let is_made_of =
            |&material: &Material| self.segments(material).any(|line| Capsule::wall(line) == shape);
        let others = [Material::Mirror, Material::Hedge];
        (!shape.is_disc()).then(|| others.into_iter().find(is_made_of).unwrap_or(Material::Wall))
    }

    /// Returns each rock as a disc.
    fn rock_shapes(&self) -> impl Iterator<Item = Capsule> {
        self.rocks.iter().map(|rock| Capsule::disc(rock.at, rock.radius))
    }
}
