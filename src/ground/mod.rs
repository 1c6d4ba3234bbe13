//! Where feet can go: sliding along obstacles, and the ways round them. Pure.
//!
//! A [`Ground`] holds what stops feet. For each size of troop it cuts the free space into the
//! tiles of a [`Floor`], over which a [`Flow`] leads to a gate. A [`Way`] is what one group of
//! troops needs of these.

mod floor;
mod flow;
mod slide;
mod tolls;
mod way;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::math::Vec2;

pub(crate) use self::{
    floor::{Floor, Region},
    flow::{Flow, Hop},
    slide::{SKIN, slide},
    tolls::TolledWay,
    way::Way,
};
use crate::geometry::{Areas, Capsule, Obstacles, Segment};

#[derive(Debug)]
pub(crate) struct Ground {
    pub size: Vec2,
    /// Walls, rocks and the edges of terraces.
    pub solid: Arc<Obstacles>,
    terraces: Areas<()>,
    /// By the bits of the radius. Each is cut when first needed.
    floors: Mutex<HashMap<u32, Arc<Floor>>>,
    /// By the bits of the radius and the gates.
    ways: Mutex<HashMap<Vec<u32>, Arc<Way>>>,
}

impl Ground {
    pub fn new(size: Vec2, mut shapes: Vec<Capsule>, terraces: Areas<()>) -> Self {
        shapes.extend(terraces.iter().flat_map(|(area, ())| area.edges().map(Capsule::wall)));
        Self {
            size,
            solid: Arc::new(Obstacles::new(shapes)),
            terraces,
            floors: Mutex::default(),
            ways: Mutex::default(),
        }
    }

    /// The way through `gates` in turn, shared by everyone who asks for the same.
    pub fn way(&self, radius: f32, gates: &[Segment]) -> Arc<Way> {
        let numbers = gates.iter().flat_map(|gate| [gate.a.x, gate.a.y, gate.b.x, gate.b.y]);
        let key = numbers.chain([radius]).map(f32::to_bits).collect();
        let mut ways = self.ways.lock().unwrap_or_else(PoisonError::into_inner);
        ways.entry(key).or_insert_with(|| Arc::new(Way::new(self, radius, gates))).clone()
    }

    fn floor(&self, radius: f32) -> Arc<Floor> {
        let mut floors = self.floors.lock().unwrap_or_else(PoisonError::into_inner);
        let cut = || Arc::new(Floor::new(self.size, self.solid.clone(), &self.terraces, radius));
        floors.entry(radius.to_bits()).or_insert_with(cut).clone()
    }

    /// Roughly the most tiles that the floor for `radius` can have, without cutting it.
    pub fn intricacy(&self, radius: f32) -> f32 {
        let rims: f32 = self
            .solid
            .shapes()
            .iter()
            .map(|shape| 2.0 * shape.core.length() + 6.3 * (shape.radius + radius))
            .sum();
        (2.0 * rims / radius).min(self.size.element_product() / (radius * radius))
    }

    /// Whether a troop of `radius` can stand at `point`.
    pub fn is_free(&self, point: Vec2, radius: f32) -> bool {
        self.solid.clearance(point, radius) >= radius && !self.terraces.contains(point)
    }
}
