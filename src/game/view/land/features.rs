//! What lies on a level's ground.

use bevy::prelude::*;

use super::{
    bridges::{self, Bridge},
    variation::seed_of,
};
use crate::{
    geometry::Area,
    level::{Biome, Level},
};

/// All that the land's picture depends on, so that moving a wall or a turret bakes nothing.
#[derive(PartialEq)]
pub struct Land {
    pub(super) biome: Biome,
    pub(super) seed: u64,
    pub(super) size: Vec2,
    pub(super) rivers: Vec<Area>,
    pub(super) terraces: Vec<Area>,
    pub(super) bridges: Vec<Bridge>,
}

impl Land {
    pub fn of(level: &Level) -> Self {
        let map = &level.map;
        Self {
            biome: level.scenery,
            seed: seed_of(level),
            size: map.size,
            rivers: map.rivers.iter().map(|(area, _)| area.clone()).collect(),
            terraces: map.terraces.iter().map(|(area, ())| area.clone()).collect(),
            bridges: bridges::find(&map.rivers),
        }
    }
}
