//! Who comes in a wave, when, and along which path. It holds for any turrets.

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

/// A sketch moves on by this much at a time.
pub const STEP: Ticks = Ticks::from_seconds(0.2);
/// Points of paths within a square this wide are one spot, which is looked at once.
const SPOT: f32 = 6.0;
/// A sneak's way is new if it crosses a square this wide that no known way does.
const LANE: f32 = 20.0;
/// The ways that are remembered, and the paths in each for a group.
const MAX_WAYS: usize = 10;
const PATHS_IN_A_WAY: usize = 3;
/// In a larger wave, a squad stands for several troops.
const MAX_SQUADS: usize = 220;
/// Troops of a group no larger than this always come singly.
const SMALL_GROUP: usize = 24;

pub struct Script {
    survey: Arc<Survey>,
    wave: usize,
    /// The routes that sneaks took against some defences, a list for each.
    ways: Vec<Vec<Route>>,
    pub spots: Vec<Vec2>,
    pub paths: Vec<Path>,
    /// The soonest first.
    pub entries: Vec<Entry>,
}

pub struct Path {
    pub kind: TroopKindId,
    /// Where its troop is in each step, if nothing slows or hurries it.
    pub places: Vec<Place>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub at: Vec2,
    pub ahead: Vec2,
    /// An index into the spots.
    pub spot: u32,
}

pub struct Entry {
    pub step: u32,
    pub count: u32,
    /// Sneaks have a choice.
    pub paths: SmallVec<[usize; 1]>,
}

impl Script {
    pub fn new(survey: Survey, wave: usize) -> Self {
        let ways = vec![way(&survey, &[])];
        Self::with_ways(Arc::new(survey), wave, ways)
    }

    /// The same with the way that sneaks take against `turrets`, if that is new.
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

/// A few of the routes that each group of sneaks takes against `turrets`.
fn way(survey: &Survey, turrets: &[&Turret]) -> Vec<Route> {
    let mut routes = Vec::from_iter(survey.sneaked(turrets));
    routes.sort_by_key(|route| route.group);
    let groups = routes.chunk_by(|a, b| a.group == b.group);
    groups.flat_map(|all| all.iter().step_by(all.len().div_ceil(PATHS_IN_A_WAY))).cloned().collect()
}
