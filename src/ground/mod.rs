//! Where feet can go: sliding along obstacles, and the ways round them. Pure.
//!
//! A [`Ground`] holds what stops feet. For each size of troop it cuts the free space into the
//! tiles of a [`NavGrid`], over which a [`FlowField`] leads to a gate. A [`NavRoute`] is what one group of
//! troops needs of these.

mod costs;
mod flow_field;
mod nav_grid;
mod nav_route;
mod slide;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::math::Vec2;

pub(crate) use self::{
    costs::WeightedRoute,
    flow_field::{FlowField, Hop},
    nav_grid::{NavGrid, Region},
    nav_route::NavRoute,
    slide::{SKIN, slide},
};
use crate::geometry::{Areas, Capsule, Obstacles, Segment};

#[derive(Debug)]
pub(crate) struct Ground {
    pub size: Vec2,
    /// Walls, rocks and the edges of terraces.
    pub solid: Arc<Obstacles>,
    terraces: Areas<()>,
    /// By the bits of the radius. Each is cut when first needed.
    nav_grids: Mutex<HashMap<u32, Arc<NavGrid>>>,
    /// By the bits of the radius and the gates.
    routes: Mutex<HashMap<Vec<u32>, Arc<NavRoute>>>,
}

impl Ground {
    pub fn new(size: Vec2, mut shapes: Vec<Capsule>, terraces: Areas<()>) -> Self {
        shapes.extend(terraces.iter().flat_map(|(area, ())| area.edges().map(Capsule::wall)));
        Self {
            size,
            solid: Arc::new(Obstacles::new(shapes)),
            terraces,
            nav_grids: Mutex::default(),
            routes: Mutex::default(),
        }
    }

    /// The way through `gates` in turn, shared by everyone who asks for the same.
    pub fn nav_route(&self, radius: f32, gates: &[Segment]) -> Arc<NavRoute> {
        let numbers = gates.iter().flat_map(|gate| [gate.a.x, gate.a.y, gate.b.x, gate.b.y]);
        let key = numbers.chain([radius]).map(f32::to_bits).collect();
        let mut routes = self.routes.lock().unwrap_or_else(PoisonError::into_inner);
        routes.entry(key).or_insert_with(|| Arc::new(NavRoute::new(self, radius, gates))).clone()
    }

    fn nav_grid(&self, radius: f32) -> Arc<NavGrid> {
        let mut nav_grids = self.nav_grids.lock().unwrap_or_else(PoisonError::into_inner);
        let cut = || Arc::new(NavGrid::new(self.size, self.solid.clone(), &self.terraces, radius));
        nav_grids.entry(radius.to_bits()).or_insert_with(cut).clone()
    }

    /// Roughly the most tiles that the nav grid for `radius` can have, without cutting it.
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
