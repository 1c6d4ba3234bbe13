//! The script of a wave: which troops come, when, and along which paths. One script serves for any
//! set of turrets.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use smallvec::SmallVec;

use crate::{
    battle::survey::{LONGEST, Route, Survey},
    level::{Ticks, TroopKindId},
    sim::{troop::SpawnQueue, turret::Turret},
};

/// The game time that passes in one step of a sketch.
pub const STEP: Ticks = Ticks::from_seconds(0.2);
/// The side of a grid cell, in world units. All path points in one cell share a "spot", whose
/// sightlines are computed once.
const SPOT: f32 = 6.0;
/// The side of the grid cells used to compare sneak routes. A route is new if it enters a cell that
/// no known route does.
const LANE: f32 = 20.0;
/// Maximum number of sets of sneak routes that a script remembers.
const MAX_WAYS: usize = 10;
/// Maximum number of routes for each troop group in one set of sneak routes.
const PATHS_IN_A_WAY: usize = 3;
/// The rough limit on squads for a wave's large groups. If they have more troops, each squad stands
/// for several.
const MAX_SQUADS: usize = 220;
/// A group with no more than this many troops gets one squad per troop.
const SMALL_GROUP: usize = 24;

/// The precomputed paths and spawn times of one wave's troops, for one layout of obstacles.
pub struct Script {
    survey: Arc<Survey>,
    /// The index of the wave in the level, from 0.
    wave: usize,
    /// The routes that sneaks took against earlier defences, one set per defence, oldest first.
    ways: Vec<Vec<Route>>,
    /// The points to which turrets' sightlines are precomputed. Nearby path points share one spot.
    pub spots: Vec<Vec2>,
    pub paths: Vec<Path>,
    /// The squads that enter the field, earliest first.
    pub entries: Vec<Entry>,
}

/// A troop's route, sampled once per step of the sketch.
pub struct Path {
    /// The kind of troop that walked the route, whose speed sets the spacing of the points.
    pub kind: TroopKindId,
    /// The troop's position in each step, if nothing changes its speed.
    pub places: Vec<Place>,
}

/// One point on a troop's path.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: Vec2,
    /// The direction of travel as a unit vector, or zero if the troop is not moving.
    pub ahead: Vec2,
    /// The index of this point's spot in `WaveScript::spots`.
    pub spot: u32,
}

/// A squad that is scheduled to enter the field.
pub struct Entry {
    /// The step of the sketch in which the squad enters.
    pub step: u32,
    /// The number of troops in the squad.
    pub count: u32,
    /// The indices of the paths that the squad may take. Only sneaks have more than one.
    pub paths: SmallVec<[usize; 1]>,
}

impl Script {
    /// Builds the script of `wave` from its survey. Sneaks are routed as if there were no turrets.
    pub fn new(survey: Survey, wave: usize) -> Self {
        let ways = vec![way(&survey, &[])];
        Self::with_ways(Arc::new(survey), wave, ways)
    }

    /// Returns a copy of the script that includes the routes sneaks take against `turrets`, or
    /// `None` if those routes are already known.
    pub fn learn_way(&self, turrets: &[&Turret]) -> Option<Self> {
        let lanes = |routes: &[Route]| -> Vec<IVec2> {
            let points = routes.iter().flat_map(|route| &route.points);
            points.map(|point| (point / LANE).floor().as_ivec2()).collect()
        };
        let known: HashSet<_> = self.ways.iter().flat_map(|way| lanes(way)).collect();
        let new = way(&self.survey, turrets);
        lanes(&new).iter().any(|lane| !known.contains(lane)).then(|| {
            let kept = self.ways.iter().rev().take(MAX_WAYS - 1).rev().cloned();
            Self::with_ways(self.survey.clone(), self.wave, kept.chain([new]).collect())
        })
    }

    pub fn has_sneaks(&self) -> bool {
        !self.survey.is_fixed()
    }

    /// Builds the paths, spots and squads from the survey's fixed routes and the given sets of
    /// sneak routes.
    fn with_ways(survey: Arc<Survey>, wave: usize, ways: Vec<Vec<Route>>) -> Self {
        let queue = SpawnQueue::new(survey.battlefield(), wave);
        let mut by_group = vec![Vec::new(); queue.groups.len()];
        queue.troops.iter().for_each(|troop| by_group[usize::from(troop.group)].push(troop));
        let in_crowds: usize = by_group.iter().map(Vec::len).filter(|&it| it > SMALL_GROUP).sum();

        let (mut spots, mut squares) = (Vec::new(), HashMap::new());
        let mut spot = |at: Vec2| {
            *squares.entry((at / SPOT).floor().as_ivec2()).or_insert_with(|| {
                spots.push(at);
                spots.len() as u32 - 1
            })
        };
        let (mut paths, mut entries) = (Vec::new(), Vec::new());
        for (troops, group) in by_group.iter().zip(0..).filter(|(troops, _)| !troops.is_empty()) {
            let is_still = survey
                .battlefield()
                .level
                .troop_kind(&queue.groups[usize::from(group)].group)
                .speed
                == 0.0;
            let lists = [survey.walked()].into_iter().chain(ways.iter().map(Vec::as_slice));
            let choices = Vec::from_iter(lists.map(|routes| {
                let first = paths.len();
                let theirs = routes.iter().filter(|it| it.group == group && !it.points.is_empty());
                paths.extend(theirs.map(|route| Path::along(route, is_still, &mut spot)));
                first..paths.len()
            }));
            let size = if troops.len() > SMALL_GROUP { in_crowds.div_ceil(MAX_SQUADS) } else { 1 };
            for squad in troops.chunks(size) {
                let member = squad[squad.len() / 2];
                let gap = |&path: &usize| paths[path].places[0].at.distance(member.place).to_bits();
                let paths =
                    SmallVec::from_iter(choices.iter().filter_map(|it| it.clone().min_by_key(gap)));
                let entry =
                    Entry { step: member.after.0 / STEP.0, count: squad.len() as u32, paths };
                entries.extend((!entry.paths.is_empty()).then_some(entry));
            }
        }
        entries.sort_by_key(|entry| entry.step);
        Self { survey, wave, ways, spots, paths, entries }
    }
}

impl Path {
    /// Samples `route` once per step. A troop that `is_still` stays for the longest time allowed.
    /// `spot_at` returns the spot index of a position.
    fn along(route: &Route, is_still: bool, spot: &mut impl FnMut(Vec2) -> u32) -> Self {
        let Route { points, ticks, .. } = route;
        let (last, end) = (points.len() - 1, LONGEST.0 as f32);
        let end = if is_still { end } else { end.min(ticks[last]) };
        let place = |tick: u32| {
            let next = ticks.partition_point(|&it| it <= tick as f32).min(last);
            let before = next.saturating_sub(1);
            let share = (tick as f32 - ticks[before]) / (ticks[next] - ticks[before]).max(1.0);
            let at = points[before].lerp(points[next], share.clamp(0.0, 1.0));
            Place { at, ahead: (points[next] - points[before]).normalize_or_zero(), spot: spot(at) }
        };
        Self {
            kind: route.kind,
            places: (0..=end as u32).step_by(STEP.0 as usize).map(place).collect(),
        }
    }
}

/// Returns a few of the routes that each group of sneaks takes against `turrets`.
fn way(survey: &Survey, turrets: &[&Turret]) -> Vec<Route> {
    let mut routes = Vec::from_iter(survey.sneaked(turrets));
    routes.sort_by_key(|route| route.group);
    let groups = routes.chunk_by(|a, b| a.group == b.group);
    groups.flat_map(|all| all.iter().step_by(all.len().div_ceil(PATHS_IN_A_WAY))).cloned().collect()
}
