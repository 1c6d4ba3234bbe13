//! What stands still on the field: lines, rocks, rivers and terraces.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::Vec2;

use super::{Material, Rock, Terrain};
use crate::{
    geometry::{Areas, Capsule, Segment},
    vision::Scenery,
};

/// How many arrangements of barricades are remembered, so that undo, rewind and the solver do not
/// index the same map again and again.
const REMEMBERED: usize = 8;

#[derive(Debug)]
pub struct Map {
    pub size: Vec2,
    /// By [`Material`]. Each is a line through its points.
    pub lines: [Vec<Vec<Vec2>>; 4],
    /// Those listed, then those of the rock fields.
    pub rocks: Vec<Rock>,
    /// Each with what it multiplies speed by.
    pub rivers: Areas<f32>,
    pub terraces: Areas<()>,
    pub terrains: Terrains,
}

/// The terrains made lately, the last used first.
#[derive(Debug, Default)]
pub struct Terrains(Mutex<Vec<Arc<Terrain>>>);

impl Map {
    pub fn lines(&self, material: Material) -> &[Vec<Vec2>] {
        &self.lines[material as usize]
    }

    pub fn segments(&self, material: Material) -> impl Iterator<Item = Segment> + Clone {
        self.lines(material).iter().flat_map(|points| Segment::chain(points))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.clamp(Vec2::ZERO, self.size) == point
    }

    /// What the rivers at `point` multiply speed by.
    #[inline]
    pub fn pace_at(&self, point: Vec2) -> f32 {
        self.rivers.at(point).copied().reduce(f32::min).unwrap_or(1.0)
    }

    pub fn terrain(&self, barricades: &[(Material, Segment)]) -> Arc<Terrain> {
        let mut recent = self.terrains.0.lock().unwrap_or_else(PoisonError::into_inner);
        let terrain = match recent.iter().position(|terrain| terrain.barricades == barricades) {
            Some(index) => recent.remove(index),
            None => {
                let shapes = self.shapes_by_material(barricades);
                Arc::new(Terrain::new(self.size, shapes, self.terraces.clone(), barricades))
            }
        };
        recent.insert(0, terrain.clone());
        recent.truncate(REMEMBERED);
        terrain
    }

    /// That of a terrain, without the cost of the rest.
    pub fn scenery(&self, barricades: &[(Material, Segment)]) -> Scenery {
        let [solid, mirrors, _, hedges] = self.shapes_by_material(barricades);
        Scenery::of(solid, mirrors, hedges)
    }

    /// Rocks are among the walls.
    fn shapes_by_material(&self, barricades: &[(Material, Segment)]) -> [Vec<Capsule>; 4] {
        Material::ALL.map(|material| {
            let rocks = self.discs().filter(|_| material == Material::Wall);
            let built = barricades.iter().filter(|it| it.0 == material);
            let built = built.map(|&(_, line)| Capsule::wall(line));
            Vec::from_iter(self.segments(material).map(Capsule::wall).chain(rocks).chain(built))
        })
    }

    /// The lines of every material, and the rocks.
    pub fn shapes(&self) -> impl Iterator<Item = Capsule> {
        let lines = Material::ALL.into_iter().flat_map(|material| self.segments(material));
        lines.map(Capsule::wall).chain(self.discs())
    }

    /// What a line that blocks sight is made of. None for a disc.
    pub fn material_of(&self, shape: Capsule) -> Option<Material> {
        let is_made_of =
            |&material: &Material| self.segments(material).any(|line| Capsule::wall(line) == shape);
        let others = [Material::Mirror, Material::Hedge];
        (!shape.is_disc()).then(|| others.into_iter().find(is_made_of).unwrap_or(Material::Wall))
    }

    fn discs(&self) -> impl Iterator<Item = Capsule> {
        self.rocks.iter().map(|rock| Capsule::disc(rock.at, rock.radius))
    }
}
