//! The worn tracks, found by walking a troop along each of the level's routes through the real rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::variation::scale_of;
use crate::{
    battle::survey::Survey,
    level::{Formation, Gait, Group, Level, Wave},
    sim::orders::BattleProgress,
};

const MAX_ROUTES: usize = 24;
/// These three are in units on a field of the usual size. A wide gate has a track for each such
/// stretch of it, and at most three.
const FRONT: f32 = 300.0;
const BETWEEN_POINTS: f32 = 14.0;
/// A second. They walk quickly, to take fewer ticks.
const SPEED: f32 = 180.0;

/// Each is a line from an entrance to an exit.
pub fn find(level: &Level) -> Vec<Vec<Vec2>> {
    let (groups, scale) = (walkers(level), scale_of(level.map.size));
    if groups.is_empty() {
        return Vec::new();
    }
    let mut level = level.clone();
    (level.waves, level.night, level.lives) = (vec![Wave { groups, ..default() }], None, None);
    let (seed, progress) = (level.seed, BattleProgress::new(&level, 0));
    let routes = Survey::new(Arc::new(level), seed, &progress, 3).routes(&[]);
    routes.into_iter().map(|route| smoothed(route, BETWEEN_POINTS * scale)).collect()
}

/// One group for each way that anything walks, of marchers if any go that way.
fn walkers(level: &Level) -> Vec<Group> {
    let (scale, mut chosen) = (scale_of(level.map.size), Vec::<Group>::new());
    for gait in [Gait::March, Gait::Dodge, Gait::Sneak] {
        for group in level.groups_from(0).filter(|group| group.count > 0) {
            let kind = level.troop_kind(group);
            let is_same = |other: &Group| {
                other.from.line == group.from.line && other.lines() == group.lines()
            };
            if kind.gait != gait
                || kind.speed == 0.0
                || chosen.len() == MAX_ROUTES
                || chosen.iter().any(is_same)
            {
                continue;
            }
            let abreast = (group.from.line.length() / (FRONT * scale)).ceil().clamp(1.0, 3.0);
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

/// Thins `route` to points about `apart`, and rounds its corners.
fn smoothed(mut route: Vec<Vec2>, apart: f32) -> Vec<Vec2> {
    let end = route.last().copied();
    route.dedup_by(|next, kept| next.distance(*kept) < apart);
    route.extend(end);
    for nth in 1..route.len().saturating_sub(1) {
        route[nth] = route[nth].midpoint(route[nth - 1].midpoint(route[nth + 1]));
    }
    route
}
