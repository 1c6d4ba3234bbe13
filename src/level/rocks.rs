//! Rocks, and rock fields that are scattered from a seed.

use std::collections::HashMap;

use bevy::math::{IVec2, Vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

use crate::geometry::{Area, Obstacles};

/// After this many failed attempts to place one rock, the rock field counts as full.
const MAX_ATTEMPTS: u32 = 400;

/// A round obstacle that blocks walking, sight and shots.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rock {
    /// The rock's centre, in field units.
    pub at: Vec2,
    pub radius: f32,
}

/// An area to be filled with randomly placed rocks.
pub struct RockField {
    /// The polygon that the rocks' centres lie in.
    pub area: Area,
    /// How many rocks to try to place. Fewer may fit.
    pub count: usize,
    /// The minimum and maximum radius of a rock.
    pub radius: (f32, f32),
    /// The minimum clear distance around each rock.
    pub gap: f32,
}

impl RockField {
    /// Places up to `count` rocks at random, with their centres inside the area. Each keeps `gap`
    /// away from the others and from `occupied`, and has its centre where `is_off_limits` is false.
    pub fn scatter(
        &self,
        seed: u64,
        occupied: &Obstacles,
        is_off_limits: impl Fn(Vec2) -> bool,
    ) -> Vec<Rock> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (min_radius, max_radius) = self.radius;
        let bounds = self.area.bounds();
        // Cells are so large that two rocks can be too close only in the same or adjacent cells.
        let cell_of = |at: Vec2| (at / (2.0 * max_radius + self.gap)).floor().as_ivec2();
        let mut cells: HashMap<IVec2, Vec<Rock>> = HashMap::new();
        let mut place_one = || {
            let rock = (0..MAX_ATTEMPTS).find_map(|attempt| {
                let at = bounds.min + bounds.size() * Vec2::new(rng.random(), rng.random());
                // Each failed attempt shrinks the radius, because smaller rocks fit a crowded
                // field.
                let radius = min_radius
                    + (max_radius - min_radius)
                        * rng.random::<f32>()
                        * (1.0 - attempt as f32 / MAX_ATTEMPTS as f32);
                let min_clearance = radius + self.gap;
                let neighbours = (0..9).filter_map(|index| {
                    cells.get(&(cell_of(at) + IVec2::new(index % 3 - 1, index / 3 - 1)))
                });
                let fits = self.area.contains(at)
                    && neighbours
                        .flatten()
                        .all(|other| other.at.distance(at) - other.radius >= min_clearance)
                    && occupied.clearance(at, min_clearance) >= min_clearance
                    && !is_off_limits(at);
                fits.then_some(Rock { at, radius })
            })?;
            cells.entry(cell_of(rock.at)).or_default().push(rock);
            Some(rock)
        };
        (0..self.count).map_while(|_| place_one()).collect()
    }
}
