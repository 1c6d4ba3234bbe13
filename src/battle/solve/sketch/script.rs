//! The script of a wave: which troops come, when, and along which paths. One script serves for any
//! set of turrets.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use smallvec::SmallVec;

use crate::{
    battle::survey::{MAX_SURVEY_DURATION, Route, Survey},
    level::{Ticks, TroopKindId},
    sim::{troop::SpawnQueue, turret::Turret},
};

/// The game time that passes in one step of a sketch.
pub const STEP_DURATION: Ticks = Ticks::from_seconds(0.2);
/// The side of a grid cell, in world units. All path points in one cell share a "spot", whose
/// sightlines are computed once.
const SPOT_CELL_SIZE: f32 = 6.0;
/// The side of the grid cells used to compare sneak routes. A route is new if it enters a cell that
/// no known route does.
const ROUTE_CELL_SIZE: f32 = 20.0;
/// Maximum number of sets of sneak routes that a script remembers.
const MAX_SNEAK_ROUTE_SETS: usize = 10;
/// Maximum number of routes for each troop group in one set of sneak routes.
const MAX_SNEAK_ROUTES_PER_GROUP: usize = 3;
/// The rough limit on squads for a wave's large groups. If they have more troops, each squad stands
/// for several.
const MAX_SQUADS: usize = 220;
/// A group with no more than this many troops gets one squad per troop.
const MAX_SMALL_GROUP_SIZE: usize = 24;

/// The precomputed paths and spawn times of one wave's troops, for one layout of obstacles.
pub struct WaveScript {
    /// The surveyed routes that the paths are sampled from.
    survey: Arc<Survey>,
    /// The index of the wave in the level, from 0.
    wave: usize,
    /// The routes that sneaks took against earlier defences, one set per defence, oldest first.
    sneak_route_sets: Vec<Vec<Route>>,
    /// The points to which turrets' sightlines are precomputed. Nearby path points share one spot.
    pub spots: Vec<Vec2>,
    /// Every path that a squad may take. Squads refer to them by index.
    pub paths: Vec<SampledPath>,
    /// The squads that enter the field, earliest first.
    pub spawns: Vec<SquadSpawn>,
}

/// A troop's route, sampled once per step of the sketch.
pub struct SampledPath {
    /// The kind of troop that walked the route, whose speed sets the spacing of the points.
    pub kind: TroopKindId,
    /// The troop's position in each step, if nothing changes its speed.
    pub points: Vec<PathPoint>,
}

/// One point on a troop's path.
#[derive(Clone, Copy)]
pub struct PathPoint {
    pub at: Vec2,
    /// The direction of travel as a unit vector, or zero if the troop is not moving.
    pub direction: Vec2,
    /// The index of this point's spot in `WaveScript::spots`.
    pub spot: u32,
}

/// A squad that is scheduled to enter the field.
pub struct SquadSpawn {
    /// The step of the sketch in which the squad enters.
    pub step: u32,
    /// The number of troops in the squad.
    pub count: u32,
    /// The indices of the paths that the squad may take. Only sneaks have more than one.
    pub paths: SmallVec<[usize; 1]>,
}

impl WaveScript {
    /// Builds the script of `wave` from its survey. Sneaks are routed as if there were no turrets.
    pub fn new(survey: Survey, wave: usize) -> Self {
        let sneak_route_sets = vec![sample_sneak_routes(&survey, &[])];
        Self::with_sneak_routes(Arc::new(survey), wave, sneak_route_sets)
    }

    /// Returns a copy of the script that includes the routes sneaks take against `turrets`, or
    /// `None` if those routes are already known.
    pub fn learn_sneak_routes(&self, turrets: &[&Turret]) -> Option<Self> {
        let route_cells = |routes: &[Route]| -> Vec<IVec2> {
            let points = routes.iter().flat_map(|route| &route.points);
            points.map(|point| (point / ROUTE_CELL_SIZE).floor().as_ivec2()).collect()
        };
        let known: HashSet<_> =
            self.sneak_route_sets.iter().flat_map(|route_set| route_cells(route_set)).collect();
        let new_routes = sample_sneak_routes(&self.survey, turrets);
        route_cells(&new_routes).iter().any(|cell| !known.contains(cell)).then(|| {
            let kept =
                self.sneak_route_sets.iter().rev().take(MAX_SNEAK_ROUTE_SETS - 1).rev().cloned();
            Self::with_sneak_routes(
                self.survey.clone(),
                self.wave,
                kept.chain([new_routes]).collect(),
            )
        })
    }

    /// Returns whether the wave has troops whose routes depend on where turrets look.
    pub fn has_sneaks(&self) -> bool {
        !self.survey.has_only_fixed_routes()
    }

    /// Builds the paths, spots and squads from the survey's fixed routes and the given sets of
    /// sneak routes.
    fn with_sneak_routes(
        survey: Arc<Survey>,
        wave: usize,
        sneak_route_sets: Vec<Vec<Route>>,
    ) -> Self {
        let queue = SpawnQueue::new(survey.battlefield(), wave);
        let mut by_group = vec![Vec::new(); queue.groups.len()];
        queue.troops.iter().for_each(|troop| by_group[usize::from(troop.group)].push(troop));
        let large_group_troops: usize =
            by_group.iter().map(Vec::len).filter(|&count| count > MAX_SMALL_GROUP_SIZE).sum();

        let (mut spots, mut spot_by_cell) = (Vec::new(), HashMap::new());
        let mut spot_at = |at: Vec2| {
            *spot_by_cell.entry((at / SPOT_CELL_SIZE).floor().as_ivec2()).or_insert_with(|| {
                spots.push(at);
                spots.len() as u32 - 1
            })
        };
        let (mut paths, mut spawns) = (Vec::new(), Vec::new());
        for (troops, group) in by_group.iter().zip(0..).filter(|(troops, _)| !troops.is_empty()) {
            let is_stationary = survey
                .battlefield()
                .level
                .troop_kind(&queue.groups[usize::from(group)].group)
                .speed
                == 0.0;
            let route_sets = [survey.fixed_routes()]
                .into_iter()
                .chain(sneak_route_sets.iter().map(Vec::as_slice));
            let path_ranges = Vec::from_iter(route_sets.map(|routes| {
                let first = paths.len();
                let group_routes =
                    routes.iter().filter(|route| route.group == group && !route.points.is_empty());
                paths.extend(
                    group_routes
                        .map(|route| SampledPath::from_route(route, is_stationary, &mut spot_at)),
                );
                first..paths.len()
            }));
            let squad_size = if troops.len() > MAX_SMALL_GROUP_SIZE {
                large_group_troops.div_ceil(MAX_SQUADS)
            } else {
                1
            };
            for squad in troops.chunks(squad_size) {
                let middle_troop = squad[squad.len() / 2];
                let start_distance = |&path: &usize| {
                    paths[path].points[0].at.distance(middle_troop.position).to_bits()
                };
                let paths = SmallVec::from_iter(
                    path_ranges
                        .iter()
                        .filter_map(|path_range| path_range.clone().min_by_key(start_distance)),
                );
                let spawn = SquadSpawn {
                    step: middle_troop.enters_after.0 / STEP_DURATION.0,
                    count: squad.len() as u32,
                    paths,
                };
                spawns.extend((!spawn.paths.is_empty()).then_some(spawn));
            }
        }
        spawns.sort_by_key(|spawn| spawn.step);
        Self { survey, wave, sneak_route_sets, spots, paths, spawns }
    }
}

impl SampledPath {
    /// Samples `route` once per step. A troop that `is_stationary` stays for the longest time
    /// allowed. `spot_at` returns the spot index of a position.
    fn from_route(
        route: &Route,
        is_stationary: bool,
        spot_at: &mut impl FnMut(Vec2) -> u32,
    ) -> Self {
        let Route { points, ticks, .. } = route;
        let (last, end) = (points.len() - 1, MAX_SURVEY_DURATION.0 as f32);
        let end = if is_stationary { end } else { end.min(ticks[last]) };
        let point_at = |tick: u32| {
            let next = ticks.partition_point(|&point_tick| point_tick <= tick as f32).min(last);
            let before = next.saturating_sub(1);
            let fraction = (tick as f32 - ticks[before]) / (ticks[next] - ticks[before]).max(1.0);
            let at = points[before].lerp(points[next], fraction.clamp(0.0, 1.0));
            PathPoint {
                at,
                direction: (points[next] - points[before]).normalize_or_zero(),
                spot: spot_at(at),
            }
        };
        Self {
            kind: route.kind,
            points: (0..=end as u32).step_by(STEP_DURATION.0 as usize).map(point_at).collect(),
        }
    }
}

/// Returns a few of the routes that each group of sneaks takes against `turrets`.
fn sample_sneak_routes(survey: &Survey, turrets: &[&Turret]) -> Vec<Route> {
    let mut routes = Vec::from_iter(survey.sneak_routes(turrets));
    routes.sort_by_key(|route| route.group);
    let groups = routes.chunk_by(|a, b| a.group == b.group);
    groups
        .flat_map(|group_routes| {
            group_routes.iter().step_by(group_routes.len().div_ceil(MAX_SNEAK_ROUTES_PER_GROUP))
        })
        .cloned()
        .collect()
}
