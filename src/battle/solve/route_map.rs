//! Records where troops walk, so that mirrors can be kept off the routes and barricades can close
//! gaps.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};

use super::sketch::WaveScript;
use crate::{
    geometry::Segment,
    level::{Gait, Material},
    sim::core::Scenario,
};

/// The side of the grid cells in which routes are recorded, in world units.
const CELL_SIZE: f32 = 8.0;
/// Maximum number of walls whose ends are checked for gaps.
const MAX_WALLS: usize = 500;

/// The ground that troops walk over in any wave of the search. Flying troops are ignored.
pub struct RouteMap {
    /// The grid cells that some path passes through.
    cells: HashSet<IVec2>,
    /// The gaps between wall ends that troops pass through and that one barricade could close.
    pub gaps: Vec<Segment>,
}

impl RouteMap {
    /// Maps the paths of the walkers in `scripts`, and finds the gaps that they pass through.
    pub fn new(scenario: &Scenario, scripts: impl Iterator<Item = Arc<WaveScript>>) -> Self {
        let mut cells = HashSet::new();
        for script in scripts {
            for path in
                script.paths.iter().filter(|path| scenario.units.troop(path.kind).gait != Gait::Fly)
            {
                let points = Vec::from_iter(path.points.iter().map(|point| point.at));
                let points =
                    Segment::polyline(&points).flat_map(|segment| segment.samples(CELL_SIZE));
                cells.extend(points.map(|point| (point / CELL_SIZE).round().as_ivec2()));
            }
        }
        let lines = [Material::Wall, Material::Glass]
            .into_iter()
            .flat_map(|material| scenario.level.map.lines(material));
        let ends =
            Vec::from_iter(lines.take(MAX_WALLS).flat_map(|line| [line[0], line[line.len() - 1]]));
        let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let gaps = pairs.map(|(a, b)| Segment::new(ends[a], ends[b]));
        let mut route_map = Self { cells, gaps: Vec::new() };
        route_map.gaps = gaps
            .filter(|&gap| {
                gap.length() <= scenario.units.barricade.length && route_map.touches_route(gap)
            })
            .collect();
        route_map
    }

    /// Returns whether `line` passes through or next to a cell where troops walk.
    pub fn touches_route(&self, line: Segment) -> bool {
        let neighbours =
            |cell: IVec2| (0..9).map(move |index| cell + ivec2(index % 3 - 1, index / 3 - 1));
        let mut nearby_cells = line
            .samples(CELL_SIZE)
            .flat_map(|point| neighbours((point / CELL_SIZE).round().as_ivec2()));
        nearby_cells.any(|cell| self.cells.contains(&cell))
    }
}
