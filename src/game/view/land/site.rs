//! The parts of a level's scenery that are laid out once, whichever part of the field is in view.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    bridges::{self, Bridge},
    entrances::Entrance,
    houses::{self, House, Square},
    palette::Palette,
    tracks,
    variation::scenery_seed,
};
use crate::level::{Biome, Level, Map};

/// The layout of a level's scenery: its colours, tracks, entrances, village and bridges.
pub struct Site {
    pub map: Arc<Map>,
    pub biome: Biome,
    /// The seed for all random variation in the scenery.
    pub seed: u64,
    pub palette: Palette,
    /// The paths worn by troops, each as a list of points from an entrance to an exit.
    pub tracks: Vec<Vec<Vec2>>,
    /// The scenery of each gate that troops come in by.
    pub entrances: Vec<Entrance>,
    /// The village square at each exit.
    pub squares: Vec<Square>,
    /// The houses of the village, which stand for the player's lives.
    pub houses: Vec<House>,
    /// The gaps in rivers that are drawn as bridges.
    pub(super) bridges: Vec<Bridge>,
}

impl Site {
    /// Lays out the scenery of `level`. This simulates troops walking through it, so call it off
    /// the main thread.
    pub fn new(level: &Level) -> Self {
        let tracks = tracks::find(level);
        let (squares, houses) = houses::lay_out(level, &tracks);
        Self {
            map: level.map.clone(),
            biome: level.scenery,
            seed: scenery_seed(level),
            palette: Palette::for_level(level),
            tracks,
            entrances: Entrance::all(level),
            squares,
            houses,
            bridges: bridges::find(&level.map.rivers),
        }
    }

    /// Returns how far `point` is outside the field. The result is negative inside it.
    #[inline]
    pub fn distance_outside(&self, point: Vec2) -> f32 {
        (-point).max(point - self.map.size).max_element()
    }
}
