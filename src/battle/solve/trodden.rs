//! Where troops walk, so that mirrors can keep off it and barricades can close its gaps.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};

use super::sketch::Script;
use crate::{
    geometry::Segment,
    level::{Gait, Level, Material},
};

/// The side of the squares that routes are noted in.
const SQUARE: f32 = 8.0;
/// Gaps are looked for among this many walls.
const MAX_WALLS: usize = 500;

/// Where feet go, in any wave.
pub struct Trodden {
    squares: HashSet<IVec2>,
    /// Between walls' ends. Troops go through each, and one barricade would close it.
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

    pub fn crosses(&self, line: Segment) -> bool {
        let around =
            |square: IVec2| (0..9).map(move |nth| square + ivec2(nth % 3 - 1, nth / 3 - 1));
        let mut near = line.samples(SQUARE).flat_map(|it| around((it / SQUARE).round().as_ivec2()));
        near.any(|square| self.squares.contains(&square))
    }
}
