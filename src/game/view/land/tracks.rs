//! Finds where the ground is worn into tracks, by simulating troops along each of the level's
//! routes.

use std::sync::Arc;

use bevy::prelude::*;

use super::variation::field_scale;
use crate::{
    battle::survey::Survey,
    level::{Formation, Gait, Group, Level, Wave},
    sim::{core::Scenario, orders::BattleProgress},
};

/// The maximum number of routes that are simulated.
const MAX_ROUTES: usize = 24;
/// A wide gate gets one track for each stretch of this width, up to three tracks. The width is for
/// a field of the usual size.
const GATE_WIDTH_PER_TRACK: f32 = 300.0;
/// Maximum number of tracks that lead side by side from one gate.
const MAX_TRACKS_PER_GATE: usize = 3;
/// The distance between the points of a track, on a field of the usual size.
const POINT_SPACING: f32 = 14.0;
/// The speed of the simulated troops, in field units a second. It is high so that the simulation
/// takes few ticks.
const SPEED: f32 = 180.0;

/// Returns the tracks of `level`, each as a list of points from an entrance to an exit.
pub fn find(level: &Level) -> Vec<Vec<Vec2>> {
    let (groups, scale) = (groups_to_simulate(level), field_scale(level.map.size));
    if groups.is_empty() {
        return Vec::new();
    }
    let mut level = level.clone();
    (level.waves, level.night, level.lives) = (vec![Wave { groups, ..default() }], None, None);
    let (seed, progress) = (level.seed, BattleProgress::new(&level, 0));
    let routes =
        Survey::new(Arc::new(Scenario::new(Arc::new(level))), seed, &progress, MAX_TRACKS_PER_GATE)
            .routes(&[]);
    routes.into_iter().map(|route| smoothed(route, POINT_SPACING * scale)).collect()
}

/// Returns one small group for each distinct route that troops walk. Where several gaits share a
/// route, marchers are preferred.
fn groups_to_simulate(level: &Level) -> Vec<Group> {
    let (scale, mut chosen) = (field_scale(level.map.size), Vec::<Group>::new());
    for gait in [Gait::March, Gait::Dodge, Gait::Sneak] {
        for group in level.groups_from(0).filter(|group| group.count > 0) {
            let kind = level.troop_kind(group);
            let has_same_route = |other: &Group| {
                other.from.line == group.from.line && other.gate_lines() == group.gate_lines()
            };
            if kind.gait != gait
                || kind.speed == 0.0
                || chosen.len() == MAX_ROUTES
                || chosen.iter().any(has_same_route)
            {
                continue;
            }
            let abreast = (group.from.line.length() / (GATE_WIDTH_PER_TRACK * scale))
                .ceil()
                .clamp(1.0, MAX_TRACKS_PER_GATE as f32);
            chosen.push(Group {
                count: if group.formation == Formation::Column { 1 } else { abreast as u32 },
                formation: Formation::Rank,
                pace: SPEED * scale.min(1.0) / kind.speed,
                ..Group::single(group.troop, group.from.clone(), group.gates.clone())
            });
        }
    }

    chosen
}

/// Thins `route` out to points about `spacing` apart, and rounds its corners.
fn smoothed(mut route: Vec<Vec2>, spacing: f32) -> Vec<Vec2> {
    let end = route.last().copied();
    route.dedup_by(|next, kept| next.distance(*kept) < spacing);
    route.extend(end);
    for index in 1..route.len().saturating_sub(1) {
        route[index] = route[index].midpoint(route[index - 1].midpoint(route[index + 1]));
    }
    route
}
