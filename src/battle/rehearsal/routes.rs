//! The routes of a wave, with no regard to what would kill its troops.

use std::collections::HashSet;

use bevy::prelude::*;

use super::Lane;
use crate::{
    battle::survey::Survey,
    sim::turret::{Turret, Watched, Watchers},
};

/// The spacing of a wave's `RoutePoint`s, in field units. It is wider on a very large field.
const POINT_SPACING: f32 = 8.0;

/// Where a wave would walk if nothing stopped it.
#[derive(Default)]
pub struct WaveRoutes {
    /// The lanes that enter at a gate, each with its middle route.
    pub lanes: Vec<Lane>,
    /// Evenly spaced points on all the ground that is walked.
    pub points: Vec<RoutePoint>,
}

/// A point that a wave walks over.
#[derive(Clone, Copy)]
pub struct RoutePoint {
    pub position: Vec2,
    /// Whether some turret's cone passes over the point.
    pub is_watched: bool,
}

impl WaveRoutes {
    /// Lays out `survey`, which is of the wave with index `wave`. Sneaks avoid the `turrets`.
    pub fn new(survey: &Survey, wave: usize, turrets: &[&Turret]) -> Self {
        let (battlefield, routes) = (survey.battlefield(), survey.timed_routes(turrets));
        let spacing = POINT_SPACING.max(battlefield.level.map.size.max_element() / 150.0);
        let (mut lanes, lane_of_group) = Lane::all(&battlefield.scenario, wave);
        let mut paths_by_lane = vec![Vec::new(); lanes.len()];
        for route in routes.iter().filter(|route| route.points.len() > 1) {
            paths_by_lane[lane_of_group[usize::from(route.group)]].push(&route.points);
        }
        for (lane, paths) in lanes.iter_mut().zip(paths_by_lane) {
            let nearest_to = |point: Vec2| {
                paths.iter().copied().min_by_key(|path| path[0].distance(point).to_bits())
            };
            let gate = lane.gate.line;
            let Some(middle) = nearest_to(gate.point_at(0.5)).filter(|_| !lane.is_offspring) else {
                continue;
            };
            let outermost = [gate.a, gate.b].into_iter().filter_map(nearest_to);
            lane.side_paths.extend(
                outermost.filter(|path| path[0].distance(middle[0]) > 2.0 * spacing).cloned(),
            );
            lane.path.clone_from(middle);
        }
        lanes.retain(|lane| lane.count > 0);

        let (occluders, mut cells) = (battlefield.terrain.scenery.occluders(), HashSet::new());
        let watchers = Watchers::new(turrets.iter().copied(), occluders);
        let points = routes.iter().flat_map(|route| &route.points);
        let points = points.filter(|&&position| cells.insert((position / spacing).as_ivec2()));
        let points = points.map(|&position| RoutePoint {
            position,
            is_watched: watchers.at(position) != Watched::Never,
        });
        Self { lanes, points: points.collect() }
    }
}
