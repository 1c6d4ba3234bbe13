//! Rocks, and seeded fields of them.

use std::collections::HashMap;

use bevy::math::{IVec2, Vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

use crate::geometry::{Area, Obstacles};

/// After this many misses for one rock the field counts as full.
const TRIES: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rock {
    pub at: Vec2,
    pub radius: f32,
}

pub struct RockField {
    pub area: Area,
    pub count: usize,
    /// The smallest and largest radius.
    pub radius: (f32, f32),
    pub gap: f32,
}

impl RockField {
    /// Up to `count` rocks, with their centres in the area and clear of `taken`.
    pub fn scatter(
        &self,
        seed: u64,
        taken: &Obstacles,
        is_off_limits: impl Fn(Vec2) -> bool,
    ) -> Vec<Rock> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (least, most) = self.radius;
        let bounds = self.area.bounds();
        // Rocks that crowd each other are never more than one cell apart.
        let cell_of = |at: Vec2| (at / (2.0 * most + self.gap)).floor().as_ivec2();
        let mut cells: HashMap<IVec2, Vec<Rock>> = HashMap::new();
        let mut place_one = || {
            let rock = (0..TRIES).find_map(|miss| {
                let at = bounds.min + bounds.size() * Vec2::new(random.random(), random.random());
                // Smaller rocks fit a field that is filling up.
                let radius = least
                    + (most - least) * random.random::<f32>() * (1.0 - miss as f32 / TRIES as f32);
                let needed = radius + self.gap;
                let around = (0..9)
                    .filter_map(|n| cells.get(&(cell_of(at) + IVec2::new(n % 3 - 1, n / 3 - 1))));
                let fits = self.area.contains(at)
                    && around.flatten().all(|other| other.at.distance(at) - other.radius >= needed)
                    && taken.clearance(at, needed) >= needed
                    && !is_off_limits(at);
                fits.then_some(Rock { at, radius })
            })?;
            cells.entry(cell_of(rock.at)).or_default().push(rock);
            Some(rock)
        };
        (0..self.count).map_while(|_| place_one()).collect()
    }
}
