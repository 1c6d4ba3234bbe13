//! Records where troops walk, so that mirrors can be kept off the routes and barricades can close
//! gaps.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};

use super::sketch::Script;
use crate::{
    geometry::Segment,
    level::{Gait, Level, Material},
};

/// The side of the grid cells in which routes are recorded, in world units.
const SQUARE: f32 = 8.0;
/// Maximum number of walls whose ends are checked for gaps.
const MAX_WALLS: usize = 500;

/// The ground that troops walk over in any wave of the search. Flying troops are ignored.
pub struct Trodden {
    /// The grid cells that some path passes through.
    squares: HashSet<IVec2>,
    /// The gaps between wall ends that troops pass through and that one barricade could close.
    pub gaps: Vec<Segment>,
}

impl Trodden {
    pub fn new(level: &Level, scripts: impl Iterator<Item = Arc<Script>>) -> Self {
        let mut squares = HashSet::new();
        for script in scripts {
            for path in
                script.paths.iter().filter(|it| level.units.troop(it.kind).gait != Gait::Fly)
            {
                let points = Vec::from_iter(path.places.iter().map(|place| place.at));
                let points = Segment::chain(&points).flat_map(|part| part.samples(SQUARE));
                squares.extend(points.map(|point| (point / SQUARE).round().as_ivec2()));
            }
        }
        let lines =
            [Material::Wall, Material::Glass].into_iter().flat_map(|it| level.map.lines(it));
        let ends = Vec::from_iter(lines.take(MAX_WALLS).flat_map(|it| [it[0], it[it.len() - 1]]));
        let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let gaps = pairs.map(|(a, b)| Segment::new(ends[a], ends[b]));
        let mut trodden = Self { squares, gaps: Vec::new() };
        trodden.gaps = gaps
            .filter(|&gap| gap.length() <= level.units.barricade.length && trodden.crosses(gap))
            .collect();
        trodden
    }

    /// Returns whether `line` passes through or next to a cell where troops walk.
    pub fn crosses(&self, line: Segment) -> bool {
        let around =
            |square: IVec2| (0..9).map(move |nth| square + ivec2(nth % 3 - 1, nth / 3 - 1));
        let mut near = line.samples(SQUARE).flat_map(|it| around((it / SQUARE).round().as_ivec2()));
        near.any(|square| self.squares.contains(&square))
    }
}
