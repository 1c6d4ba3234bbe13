//! Wall sliding: a walker loses the part of its velocity that points into an obstacle, such as a
//! wall, a rock or a terrace, or off the field. The geometry is `ground::slide`.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    components::{Body, Troop},
    spawn_queue::{SpawnGroup, SpawnQueue},
    waypoints::Waypoints,
};
use crate::{
    geometry::{Capsule, ObstacleCache},
    ground::{Ground, SKIN_WIDTH, slide},
    sim::core::{Battlefield, Position, Velocity},
};

/// A troop has stalled if sliding leaves less than this fraction of its step's length.
const STALL_FRACTION: f32 = 1.0 / 3.0;
/// Two obstacles within this many body radii of a troop may form a crack that it could get stuck
/// in.
const CRACK_DISTANCE_RADII: f32 = 3.0;
/// A troop with this many body radii clear on all sides is certain to be on the nav grid.
const OPEN_GROUND_RADII: f32 = 2.0;

/// Component of every troop that obstacles stop and rivers slow, which is all except fliers.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(NearbyWalls)]
pub struct Walker {
    /// Whether the troop's last step got almost nowhere, or was deflected far from its aim, so that
    /// its gait should look for another way.
    pub has_stalled: bool,
    /// Whether the troop is following a path that is known to lead out, so that it need not be kept
    /// out of cracks.
    pub is_following_path: bool,
    /// Whether a crowd is holding the troop up, and it is time for its gait to look for a better
    /// way.
    pub is_held_up: bool,
    /// How near to a corner or a gate counts as reaching it. It is 0 except in a crowd, where there
    /// is no room for everyone to tread on the same spot.
    pub arrival_radius: f32,
}

/// A cache of the obstacles near a walker, which saves a search in most ticks.
#[derive(Component, Default)]
pub struct NearbyWalls(ObstacleCache);

/// The components that `slide_along_walls` needs from each walker.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct SlidingTroop {
    troop: &'static Troop,
    position: &'static Position,
    body: &'static Body,
    /// The troop's way through its gates. `None` for a wanderer, which has no exit.
    waypoints: Option<&'static Waypoints>,
    walker: &'static mut Walker,
    /// The cache of the obstacles near the troop.
    nearby: &'static mut NearbyWalls,
    velocity: &'static mut Velocity,
}

/// Deflects each walker's `Velocity` along any obstacle that it would run into in this tick.
pub fn slide_along_walls(
    mut walkers: Query<SlidingTroop>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    // Scratch space, kept so that no tick allocates it.
    mut walls: Local<Vec<Capsule>>,
) {
    let ground = &battlefield.terrain.ground;
    for item in &mut walkers {
        let SlidingTroopItem {
            troop,
            position,
            body,
            waypoints,
            mut walker,
            mut nearby,
            mut velocity,
        } = item;
        // An upper bound on the step's length, with no square root.
        let max_step_length = velocity.0.abs().element_sum() + 2.0 * SKIN_WIDTH;
        // Most troops are in the open, and have nothing to slide along.
        if !walker.has_stalled
            && nearby.0.is_clear(position.0, OPEN_GROUND_RADII * body.radius + max_step_length)
        {
            continue;
        }
        // Gather every obstacle that this step could touch, or that could form a crack with one.
        nearby.0.find(
            &ground.obstacles,
            position.0,
            CRACK_DISTANCE_RADII * body.radius + max_step_length,
            &mut walls,
        );
        let route = waypoints.map(|waypoints| (waypoints, spawn_queue.group_of(troop)));
        velocity.0 =
            walker.slide_or_stall(&walls, ground.size, position.0, velocity.0, body.radius, route);
    }
}

impl NearbyWalls {
    /// Returns where a walker of `radius` at `from` ends up when it is shoved by `shove`. `walls`
    /// is scratch space.
    pub(super) fn slide_shove(
        &mut self,
        ground: &Ground,
        walls: &mut Vec<Capsule>,
        from: Vec2,
        shove: Vec2,
        radius: f32,
        route: Option<(&Waypoints, &SpawnGroup)>,
    ) -> Vec2 {
        let max_length = shove.abs().element_sum() + 2.0 * SKIN_WIDTH;
        if self.0.is_clear(from, OPEN_GROUND_RADII * radius + max_length) {
            return (from + shove).clamp(Vec2::ZERO, ground.size);
        }
        self.0.find(&ground.obstacles, from, CRACK_DISTANCE_RADII * radius + max_length, walls);
        let end = slide(walls, ground.size, from, shove, radius);
        if is_dead_end(walls, ground.size, end, shove, radius, route) { from } else { end }
    }
}

impl Walker {
    /// Returns whether the troop's gait should look for another way in this tick.
    pub fn needs_new_route(&self) -> bool {
        self.has_stalled || self.is_held_up
    }

    /// Returns what remains of `desired_step` after sliding along `walls`, on a field of
    /// `field_size`. Also updates `has_stalled`.
    #[inline(never)]
    fn slide_or_stall(
        &mut self,
        walls: &[Capsule],
        field_size: Vec2,
        from: Vec2,
        desired_step: Vec2,
        radius: f32,
        route: Option<(&Waypoints, &SpawnGroup)>,
    ) -> Vec2 {
        let end = slide(walls, field_size, from, desired_step, radius);
        let is_long_step = desired_step.length_squared() > radius * radius;

        let is_dead_end = !self.is_following_path
            && is_dead_end(walls, field_size, end, desired_step, radius, route);
        let step = if is_dead_end { Vec2::ZERO } else { end - from };

        // Far from the origin a very short step rounds to nothing, which does not count as a stall.
        let desired_length_squared = (from + desired_step).distance_squared(from);
        let is_stopped =
            step.length_squared() < STALL_FRACTION * STALL_FRACTION * desired_length_squared;
        // A long step can slide far and yet end no nearer to where it was aimed.
        let is_deflected = is_long_step
            && step.distance_squared(desired_step)
                > (1.0 - STALL_FRACTION * STALL_FRACTION) * desired_length_squared;
        self.has_stalled = is_stopped || is_deflected;
        step
    }
}

/// Returns whether `step` would leave a troop at an `end` from which no path to its gate is known.
/// This closes the cracks that it could squeeze into, or cross in one long step, but never find its
/// way out of.
fn is_dead_end(
    walls: &[Capsule],
    field_size: Vec2,
    end: Vec2,
    step: Vec2,
    radius: f32,
    route: Option<(&Waypoints, &SpawnGroup)>,
) -> bool {
    (step.length_squared() > radius * radius || is_near_crack(walls, field_size, end, radius))
        && route.is_some_and(|(waypoints, group)| waypoints.has_no_path_from(group, end))
}

/// Returns whether two obstacles, or one and the field's edge, are near enough to `position` to
/// form a crack.
fn is_near_crack(walls: &[Capsule], field_size: Vec2, position: Vec2, radius: f32) -> bool {
    let walls_within =
        |radii: f32| walls.iter().filter(move |wall| wall.is_within(position, radii * radius));
    let is_at_edge =
        position.min(field_size - position).min_element() < CRACK_DISTANCE_RADII * radius;
    (is_at_edge || walls.len() > 1)
        && walls_within(OPEN_GROUND_RADII).next().is_some_and(|first| {
            is_at_edge || walls_within(CRACK_DISTANCE_RADII).any(|other| other != first)
        })
}
