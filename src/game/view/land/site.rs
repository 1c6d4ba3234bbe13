//! All that follows from a level for its scenery, whatever part of it is in view.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    bridges::{self, Bridge},
    entrances::Entrance,
    houses::{self, House, Square},
    palette::Palette,
    tracks,
    variation::seed_of,
};
use crate::level::{Biome, Level, Map};

pub struct Site {
    pub map: Arc<Map>,
    pub region: Biome,
    pub seed: u64,
    pub palette: Palette,
    pub tracks: Vec<Vec<Vec2>>,
    pub entrances: Vec<Entrance>,
    pub squares: Vec<Square>,
    pub houses: Vec<House>,
    pub(super) bridges: Vec<Bridge>,
}

impl Site {
    /// It walks troops through the level, so it belongs off the main thread.
    pub fn of(level: &Level) -> Self {
        // A night's waves are drawn as it goes, and its land must not change with them.
        let level = level.original.as_deref().unwrap_or(level);
        let tracks = tracks::find(level);
        let (squares, houses) = houses::lay_out(level, &tracks);
        Self {
            map: level.map.clone(),
            region: level.scenery,
            seed: seed_of(level),
            palette: Palette::of(level),
            tracks,
            entrances: Entrance::all(level),
            squares,
            houses,
            bridges: bridges::find(&level.map.rivers),
        }
    }

    /// How far `point` is outside the field. It is negative inside.
    #[inline]
    pub fn beyond_edge(&self, point: Vec2) -> f32 {
        (-point).max(point - self.map.size).max_element()
    }
}
