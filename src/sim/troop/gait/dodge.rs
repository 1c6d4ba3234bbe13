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
pub const LOOK: f32 = 50.0;
/// The gap that a dodger or wanderer tries to keep between its body and obstacles, in units.
pub(super) const BERTH: f32 = 3.0;
/// Maximum turn rate, in degrees per tick.
const TURN: f32 = 6.0;
/// Maximum decrease in throttle per tick.
const BRAKE: f32 = 0.08;
/// Maximum increase in throttle per tick.
const ACCELERATE: f32 = 0.03;
/// The throttle used close to an obstacle, and when backing away from one.
const CRAWL: f32 = 0.3;
/// The angles that a dodger tries in order to avoid an obstacle, in degrees to either side.
const SWERVES: [f32; 6] = [4.0, 9.0, 16.0, 26.0, 38.0, 52.0];
/// How many ticks pass between checks that a dodger is making progress.
const PATIENCE: u8 = 90;

/// The steering state of a dodger or wanderer, which turns and changes speed gradually.
#[derive(Component, Clone, Copy, Debug)]
pub struct Runner {
    /// The direction that the troop is heading, as a unit vector.
    pub ahead: Vec2,
    /// The current speed as a fraction of full speed. It is negative while backing away.
    pub throttle: f32,
    /// How far the troop's whole body could move ahead without touching an obstacle, up to
    /// `LOOK_AHEAD_DISTANCE`.
    pub clear: f32,
}

impl Runner {
    pub fn new(ahead: Vec2) -> Self {
        Self { ahead, throttle: 1.0, clear: LOOK }
    }

    /// Turns toward the unit vector `desired_direction`, and returns this tick's `Intent`. The
    /// troop aims for a throttle of at most `max_throttle`, and never moves far enough to touch
    /// what is ahead.
    pub(super) fn run(
        &mut self,
        solid: &Obstacles,
        at: Vec2,
        body: &Body,
        wish: Vec2,
        top: f32,
    ) -> Intent {
        let turn = angle::between(self.ahead, wish).clamp(-TURN, TURN);
        self.ahead = angle::direction(turn).rotate(self.ahead).normalize();
        let (width, look) = (body.radius * 1.03, LOOK.max(body.speed));
        let clear = solid.cast(at, self.ahead, width, look);
        let alignment = wish.dot(self.ahead);
        let is_cornered = clear < BERTH && alignment < 0.7;
        let wanted = if is_cornered && solid.cast(at, -self.ahead, width, BERTH) >= BERTH {
            -CRAWL.min(1.0 / body.speed)
        } else {
            ((clear / look).max(CRAWL) * (alignment * alignment.abs()).max(CRAWL / 2.0)).min(top)
        };
        self.throttle += (wanted - self.throttle).clamp(-BRAKE, ACCELERATE);
        self.clear = clear.min(LOOK);
        Intent {
            ahead: self.ahead,
            speed: body.speed * self.throttle,
            limit: if clear < look { clear / 2.0 } else { look },
        }
    }
}

/// Component of a troop with the dodging gait, which holds its detour and tracks its progress.
#[derive(Component, Debug, Default)]
pub struct Dodge {
    detour: Option<Detour>,
    /// The leg and `distance_to_beat` of the previous detour. Each detour must end nearer the gate
    /// than the one before.
    last: Option<(u8, f32)>,
    /// The leg (number of gates passed) that the troop was on when it was last steered.
    leg: u8,
    /// The shortest remaining distance at any progress check during the current detour or direct
    /// run at the gate. `None` before the first check.
    best: Option<f32>,
    since_check: u8,
    /// Whether smooth steering has made no progress, so that the troop walks straight from corner
    /// to corner as a marcher would.
    is_plodding: bool,
}

/// Sets the `Intent` of each troop that has the dodging gait.
pub fn steer_dodgers(
    mut dodgers: Query<(
        &Troop,
        &Position,
        &Body,
        &Waypoints,
        &mut Dodge,
        &mut Runner,
        &mut Walker,
        &mut Intent,
    )>,
    spawn_queue: Res<SpawnQueue>,
    battlefield: Res<Battlefield>,
) {
    let solid = &battlefield.terrain.ground.solid;
    for (troop, &Position(at), body, waypoints, mut dodge, mut runner, mut walker, mut intent) in
        &mut dodgers
    {
        let Some(nav_route) = &spawn_queue.group_of(troop).nav_route else { continue };
        dodge.review(nav_route, waypoints, at, body, walker.has_stalled);
        let pace = || battlefield.level.map.pace_at(at);
        if dodge.since_check >= PATIENCE {
            dodge.check_progress(nav_route, waypoints, at, body.speed * pace());
        }
        // A curving troop may stray from the path, so it does not count as guided, and is kept out
        // of cracks.
        walker.is_guided = dodge.is_plodding && dodge.detour.is_some();
        if dodge.is_plodding {
            let span = match &mut dodge.detour {
                Some(detour) => detour.follow(nav_route, waypoints, at, walker.has_stalled) - at,
                None => -waypoints.goal().offset(at),
            };
            intent.head_along(span, body.speed / 2.0);
            *runner = Runner { throttle: 0.5, ..Runner::new(intent.ahead) };
            continue;
        }
        let wish = match &mut dodge.detour {
            Some(detour) => {
                swerve(solid, at, body, look_down(detour, nav_route, waypoints, at) - at)
            }
            None => (-waypoints.goal().offset(at)).normalize_or(runner.ahead),
        };
        // Slow down to keep the gate at least 20 steps away until lined up. The troop then turns
        // twice as fast as the gate's bearing can change, so it cannot orbit a gate that is a
        // single point.
        let is_lined_up = wish.dot(runner.ahead) > 0.99;
        let top = if is_lined_up {
            1.0
        } else {
            (waypoints.goal().distance(at) / (20.0 * body.speed * pace().max(1.0))).min(1.0)
        };
        *intent = runner.run(solid, at, body, wish, top);
    }
}

impl Dodge {
    /// Ends a detour that is over, and begins one if something lies between here and the gate.
    fn review(
        &mut self,
        nav_route: &NavRoute,
        waypoints: &Waypoints,
        at: Vec2,
        body: &Body,
        has_stalled: bool,
    ) {
        let is_over = |detour: Detour| detour.is_over(nav_route, waypoints, at);
        if self.leg != waypoints.leg || self.detour.is_some_and(is_over) {
            *self = Self { last: self.last, leg: waypoints.leg, ..default() };
        }
        self.since_check += 1;
        if self.detour.is_some() {
            return;
        }
        let (ahead, distance) = (-waypoints.goal().offset(at)).normalize_and_length();
        let look = LOOK.min(distance);
        let clear = nav_route.nav_grid.solid.cast(at, ahead, body.radius + BERTH, look);
        if clear < look || has_stalled {
            let earlier = self
                .last
                .filter(|&(leg, _)| leg == waypoints.leg)
                .map_or(f32::INFINITY, |(_, record)| record - body.radius);
            let record = earlier.min(distance - clear);
            *self = Self {
                detour: Detour::begin(nav_route, waypoints, at, record),
                last: Some((waypoints.leg, record)),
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
        at: Vec2,
        speed: f32,
    ) {
        self.since_check = 0;
        let left = match self.detour {
            Some(detour) => nav_route.shortest(waypoints.leg.into()).cost(at, detour.hop),
            None => waypoints.goal().distance(at),
        };
        let best = self.best.unwrap_or(f32::INFINITY);
        let was_plodding = std::mem::replace(
            &mut self.is_plodding,
            left >= best - 0.1 * speed * f32::from(PATIENCE),
        );
        self.best = Some(best.min(left));
        if let Some(detour) = self.detour.as_mut().filter(|_| self.is_plodding && !was_plodding) {
            detour.resume(nav_route, waypoints, at);
        }
    }
}

/// Advances `detour` to the furthest corner that the troop can walk straight to, and returns that
/// corner.
fn look_down(detour: &mut Detour, nav_route: &NavRoute, waypoints: &Waypoints, at: Vec2) -> Vec2 {
    let nav_grid = &nav_route.nav_grid;
    if !nav_grid.is_clear(at, detour.hop.to) {
        detour.resume(nav_route, waypoints, at);
    }
    while let Some(next) = detour
        .next_hop(nav_route)
        .filter(|next| nav_grid.solid.is_clear(Segment::new(at, next.to), nav_grid.radius * 1.04))
    {
        detour.hop = next;
    }
    detour.hop.to
}

/// Returns the direction closest to `span` that leaves `SIDE_CLEARANCE` on both sides, or failing
/// that a third of it. If there is none, returns the direction of `span`.
fn swerve(solid: &Obstacles, at: Vec2, body: &Body, span: Vec2) -> Vec2 {
    let (straight, distance) = span.normalize_and_length();
    let look = LOOK.min(distance + body.radius);
    let sides = SWERVES.into_iter().flat_map(|degrees| [degrees, -degrees]);
    let ways = [straight]
        .into_iter()
        .chain(sides.map(|degrees| angle::direction(degrees).rotate(straight)));
    let with_berth = |berth: f32| {
        ways.clone().find(|&way| solid.cast(at, way, body.radius + berth, look) >= look)
    };
    with_berth(BERTH).or_else(|| with_berth(BERTH / 3.0)).unwrap_or(straight)
}
