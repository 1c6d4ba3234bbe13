//! The dodging gait: a troop looks ahead, brakes, and curves around obstacles.

use bevy::prelude::*;

use super::detour::Detour;
use crate::{
    geometry::{Obstacles, Segment, angle},
    ground::NavRoute,
    sim::{
        core::{Battlefield, Position},
        troop::{
            components::{Body, Intent, Troop},
            spawn_queue::SpawnQueue,
            wall::Walker,
            waypoints::Waypoints,
        },
    },
};

/// How far ahead a dodger or wanderer looks for obstacles, in units.
pub const LOOK_AHEAD_DISTANCE: f32 = 50.0;
/// The gap that a dodger or wanderer tries to keep between its body and obstacles, in units.
pub(super) const SIDE_CLEARANCE: f32 = 3.0;
/// Maximum turn rate, in degrees per tick.
const MAX_TURN_RATE: f32 = 6.0;
/// Maximum decrease in throttle per tick.
const MAX_BRAKING: f32 = 0.08;
/// Maximum increase in throttle per tick.
const MAX_ACCELERATION: f32 = 0.03;
/// The throttle used close to an obstacle, and when backing away from one.
const CRAWL_THROTTLE: f32 = 0.3;
/// The angles that a dodger tries in order to avoid an obstacle, in degrees to either side.
const SWERVE_ANGLES: [f32; 6] = [4.0, 9.0, 16.0, 26.0, 38.0, 52.0];
/// How many ticks pass between checks that a dodger is making progress.
const PROGRESS_CHECK_TICKS: u8 = 90;

/// The steering state of a dodger or wanderer, which turns and changes speed gradually.
#[derive(Component, Clone, Copy, Debug)]
pub struct Steering {
    /// The direction that the troop is heading, as a unit vector.
    pub direction: Vec2,
    /// The current speed as a fraction of full speed. It is negative while backing away.
    pub throttle: f32,
    /// How far the troop's whole body could move ahead without touching an obstacle, up to
    /// `LOOK_AHEAD_DISTANCE`.
    pub clear_distance: f32,
}

impl Steering {
    /// Returns the steering of a troop at full speed along the unit vector `direction`.
    pub fn new(direction: Vec2) -> Self {
        Self { direction, throttle: 1.0, clear_distance: LOOK_AHEAD_DISTANCE }
    }

    /// Turns toward the unit vector `desired_direction`, and returns this tick's `Intent`. The
    /// troop aims for a throttle of at most `max_throttle`, and never moves far enough to touch
    /// what is ahead.
    pub(super) fn steer(
        &mut self,
        obstacles: &Obstacles,
        position: Vec2,
        body: &Body,
        desired_direction: Vec2,
        max_throttle: f32,
    ) -> Intent {
        let turn =
            angle::between(self.direction, desired_direction).clamp(-MAX_TURN_RATE, MAX_TURN_RATE);
        self.direction = angle::direction(turn).rotate(self.direction).normalize();
        let (cast_radius, look_ahead) = (body.radius * 1.03, LOOK_AHEAD_DISTANCE.max(body.speed));
        let clear_distance = obstacles.cast(position, self.direction, cast_radius, look_ahead);
        let alignment = desired_direction.dot(self.direction);
        let is_cornered = clear_distance < SIDE_CLEARANCE && alignment < 0.7;
        let desired_throttle = if is_cornered
            && obstacles.cast(position, -self.direction, cast_radius, SIDE_CLEARANCE)
                >= SIDE_CLEARANCE
        {
            -CRAWL_THROTTLE.min(1.0 / body.speed)
        } else {
            ((clear_distance / look_ahead).max(CRAWL_THROTTLE)
                * (alignment * alignment.abs()).max(CRAWL_THROTTLE / 2.0))
            .min(max_throttle)
        };
        self.throttle += (desired_throttle - self.throttle).clamp(-MAX_BRAKING, MAX_ACCELERATION);
        self.clear_distance = clear_distance.min(LOOK_AHEAD_DISTANCE);
        Intent {
            direction: self.direction,
            speed: body.speed * self.throttle,
            max_distance: if clear_distance < look_ahead {
                clear_distance / 2.0
            } else {
                look_ahead
            },
            is_shoved: false,
        }
    }
}

/// Component of a troop with the dodging gait, which holds its detour and tracks its progress.
#[derive(Component, Debug, Default)]
pub struct Dodge {
    /// The way round an obstacle that the troop is following. `None` while it runs straight at its
    /// gate.
    detour: Option<Detour>,
    /// The leg and `distance_to_beat` of the previous detour. Each detour must end nearer the gate
    /// than the one before.
    previous_detour: Option<(u8, f32)>,
    /// The leg (number of gates passed) that the troop was on when it was last steered.
    leg: u8,
    /// The shortest remaining distance at any progress check during the current detour or direct
    /// run at the gate. `None` before the first check.
    best_distance_left: Option<f32>,
    /// The ticks since the last check that the troop is making progress.
    ticks_since_check: u8,
    /// Whether smooth steering has made no progress, so that the troop walks straight from corner
    /// to corner as a marcher would.
    is_marching: bool,
}

/// Sets the `Intent` of each troop that has the dodging gait.
pub fn steer_dodgers(
    mut dodgers: Populated<(
        &Troop,
        &Position,
        &Body,
        &Waypoints,
        &mut Dodge,
        &mut Steering,
        &mut Walker,
        &mut Intent,
    )>,
    spawn_queue: Res<SpawnQueue>,
    battlefield: Res<Battlefield>,
) {
    let obstacles = &battlefield.terrain.ground.obstacles;
    for (
        troop,
        &Position(position),
        body,
        waypoints,
        mut dodge,
        mut steering,
        mut walker,
        mut intent,
    ) in &mut dodgers
    {
        let Some(nav_route) = &spawn_queue.group_of(troop).nav_route else { continue };
        dodge.update_detour(nav_route, waypoints, position, body, walker.has_stalled);
        let pace = || battlefield.level.map.speed_multiplier_at(position);
        if dodge.ticks_since_check >= PROGRESS_CHECK_TICKS {
            dodge.check_progress(nav_route, waypoints, position, body.speed * pace());
        }
        // A curving troop may stray from the path, so it does not count as guided, and is kept out
        // of cracks.
        walker.is_following_path = dodge.is_marching && dodge.detour.is_some();
        if dodge.is_marching {
            let displacement = match &mut dodge.detour {
                Some(detour) => {
                    detour.follow(
                        nav_route,
                        waypoints,
                        position,
                        walker.needs_new_route(),
                        walker.arrival_radius,
                    ) - position
                }
                None => -waypoints.goal().offset_to(position),
            };
            intent.move_along(displacement, body.speed / 2.0);
            *steering = Steering { throttle: 0.5, ..Steering::new(intent.direction) };
            continue;
        }
        let desired_direction = match &mut dodge.detour {
            Some(detour) => find_clear_direction(
                obstacles,
                position,
                body,
                advance_to_furthest_corner(detour, nav_route, waypoints, position) - position,
            ),
            None => (-waypoints.goal().offset_to(position)).normalize_or(steering.direction),
        };
        // Slow down to keep the gate at least 20 steps away until lined up. The troop then turns
        // twice as fast as the gate's bearing can change, so it cannot orbit a gate that is a
        // single point.
        let is_lined_up = desired_direction.dot(steering.direction) > 0.99;
        let max_throttle = if is_lined_up {
            1.0
        } else {
            (waypoints.goal().distance(position) / (20.0 * body.speed * pace().max(1.0))).min(1.0)
        };
        *intent = steering.steer(obstacles, position, body, desired_direction, max_throttle);
    }
}

impl Dodge {
    /// Ends a detour that is over, and begins one if something lies between here and the gate.
    fn update_detour(
        &mut self,
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        position: Vec2,
        body: &Body,
        has_stalled: bool,
    ) {
        let is_over = |detour: Detour| detour.is_over(nav_route, waypoints, position);
        if self.leg != waypoints.leg || self.detour.is_some_and(is_over) {
            *self = Self { previous_detour: self.previous_detour, leg: waypoints.leg, ..default() };
        }
        self.ticks_since_check += 1;
        if self.detour.is_some() {
            return;
        }
        let (direction, distance) = (-waypoints.goal().offset_to(position)).normalize_and_length();
        let look_ahead = LOOK_AHEAD_DISTANCE.min(distance);
        let clear_distance = nav_route.nav_grid.obstacles.cast(
            position,
            direction,
            body.radius + SIDE_CLEARANCE,
            look_ahead,
        );
        if clear_distance < look_ahead || has_stalled {
            let previous_limit = self
                .previous_detour
                .filter(|&(leg, _)| leg == waypoints.leg)
                .map_or(f32::INFINITY, |(_, distance_to_beat)| distance_to_beat - body.radius);
            let distance_to_beat = previous_limit.min(distance - clear_distance);
            *self = Self {
                detour: Detour::begin(nav_route, waypoints, position, distance_to_beat),
                previous_detour: Some((waypoints.leg, distance_to_beat)),
                leg: waypoints.leg,
                ..default()
            };
        }
    }

    /// Falls back to marching if the troop has made too little progress since the last check, and
    /// otherwise returns to smooth steering. `speed` is its full speed on this ground, in units per
    /// tick.
    fn check_progress(
        &mut self,
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        position: Vec2,
        speed: f32,
    ) {
        self.ticks_since_check = 0;
        let distance_left = match self.detour {
            Some(detour) => nav_route.flow_field(waypoints.leg.into()).cost(position, detour.hop),
            None => waypoints.goal().distance(position),
        };
        let best_distance_left = self.best_distance_left.unwrap_or(f32::INFINITY);
        let was_marching = std::mem::replace(
            &mut self.is_marching,
            distance_left >= best_distance_left - 0.1 * speed * f32::from(PROGRESS_CHECK_TICKS),
        );
        self.best_distance_left = Some(best_distance_left.min(distance_left));
        if let Some(detour) = self.detour.as_mut().filter(|_| self.is_marching && !was_marching) {
            detour.replan(nav_route, waypoints, position);
        }
    }
}

/// Advances `detour` to the furthest corner that the troop can walk straight to, and returns that
/// corner.
fn advance_to_furthest_corner(
    detour: &mut Detour,
    nav_route: &NavRoute,
    waypoints: &Waypoints,
    position: Vec2,
) -> Vec2 {
    let nav_grid = &nav_route.nav_grid;
    if !nav_grid.is_clear(position, detour.hop.to) {
        detour.replan(nav_route, waypoints, position);
    }
    while let Some(next) = detour.next_hop(nav_route).filter(|next| {
        nav_grid.obstacles.is_clear(Segment::new(position, next.to), nav_grid.radius * 1.04)
    }) {
        detour.hop = next;
    }
    detour.hop.to
}

/// Returns the direction closest to `displacement` that leaves `SIDE_CLEARANCE` on both sides, or
/// failing that a third of it. If there is none, returns the direction of `displacement`.
fn find_clear_direction(
    obstacles: &Obstacles,
    position: Vec2,
    body: &Body,
    displacement: Vec2,
) -> Vec2 {
    let (straight, distance) = displacement.normalize_and_length();
    let look_ahead = LOOK_AHEAD_DISTANCE.min(distance + body.radius);
    let angles = SWERVE_ANGLES.into_iter().flat_map(|degrees| [degrees, -degrees]);
    let directions = [straight]
        .into_iter()
        .chain(angles.map(|degrees| angle::direction(degrees).rotate(straight)));
    let find_with_clearance = |clearance: f32| {
        directions.clone().find(|&direction| {
            obstacles.cast(position, direction, body.radius + clearance, look_ahead) >= look_ahead
        })
    };
    find_with_clearance(SIDE_CLEARANCE)
        .or_else(|| find_with_clearance(SIDE_CLEARANCE / 3.0))
        .unwrap_or(straight)
}
