//! Wall sliding: a walker loses the part of its velocity that points into a wall, a rock or the
//! edge of a terrace. The geometry is `ground::slide`.

use bevy::prelude::*;

use super::{
    components::{Body, Troop},
    spawn_queue::SpawnQueue,
    waypoints::Waypoints,
};
use crate::{
    geometry::{Capsule, Nearby},
    ground::{SKIN, slide},
    sim::core::{Battlefield, Position, Velocity},
};

/// A step that keeps less than this share of its length has stalled.
const STALL: f32 = 1.0 / 3.0;
/// Two obstacles within this many radii of a troop may make a crack.
const NEAR: f32 = 3.0;
/// With this many radii clear all round, a troop is surely on the nav grid.
const OPEN: f32 = 2.0;

/// On every troop that obstacles stop and rivers slow: all but fliers.
#[derive(Component, Clone, Copy, Default, Reflect)]
#[reflect(Component)]
pub struct Walker {
    /// Its last step got almost nowhere, so its gait should look for another way.
    pub has_stalled: bool,
    /// It is on a route that is known to lead out, so it need not keep out of cracks.
    pub is_guided: bool,
    #[reflect(ignore)]
    nearby: Nearby,
}

pub fn slide_along_walls(
    mut walkers: Query<(&Troop, &Position, &Body, Option<&Waypoints>, &mut Walker, &mut Velocity)>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    mut walls: Local<Vec<Capsule>>,
) {
    let ground = &battlefield.terrain.ground;
    for (troop, &Position(from), body, waypoints, mut walker, mut velocity) in &mut walkers {
        let step = velocity.0;
        let reach = NEAR * body.radius + step.length() + 2.0 * SKIN;
        walker.nearby.find(&ground.solid, from, reach, &mut walls);
        if walls.is_empty() {
            walker.has_stalled = false;
            continue;
        }
        let end = slide(&walls, ground.size, from, step, body.radius);
        // A troop keeps to ground from which its way on is known. That closes the cracks that it
        // could squeeze into but never find its way out of.
        let is_dead_end = !walker.is_guided
            && is_hemmed_in(&walls, ground.size, end, body.radius)
            && waypoints
                .is_some_and(|waypoints| waypoints.is_lost(spawn_queue.group_of(troop), end));
        velocity.0 = if is_dead_end { Vec2::ZERO } else { end - from };
        // Far from the origin a very short step rounds to nothing, which is no stall.
        walker.has_stalled =
            velocity.0.length_squared() < STALL * STALL * (from + step).distance_squared(from);
    }
}

/// Whether two obstacles, or one and the field's edge, are near enough to make a crack.
fn is_hemmed_in(walls: &[Capsule], size: Vec2, at: Vec2, radius: f32) -> bool {
    let within = |radii: f32| walls.iter().filter(move |wall| wall.is_within(at, radii * radius));
    let is_at_edge = at.min(size - at).min_element() < NEAR * radius;
    (is_at_edge || walls.len() > 1)
        && within(OPEN)
            .next()
            .is_some_and(|first| is_at_edge || within(NEAR).any(|other| other != first))
}
