//! Turns each troop's intent into a step. Walkers slide along what they meet.

use bevy::prelude::*;

use super::{
    Stage,
    course::Course,
    roster::Roster,
    troop::{Body, Troop},
};
use crate::ground::{Ground, slide};

/// A step that keeps less than this share of its length has stalled.
const STALL: f32 = 1.0 / 3.0;
/// How far round itself a walker looks for open ground, in units.
const SURVEY: f32 = 40.0;

#[derive(Component, Clone, Copy)]
pub struct Position(pub Vec2);

/// The step taken in the last tick.
#[derive(Component, Clone, Copy, Default)]
pub struct Velocity(pub Vec2);

/// The step that a troop means to take: set by its gait, slowed by rivers.
#[derive(Component, Clone, Copy)]
pub struct Intent {
    /// A unit vector.
    pub ahead: Vec2,
    /// Units a tick; negative to back off.
    pub speed: f32,
    /// It goes no further than this, whatever its speed.
    pub limit: f32,
}

impl Intent {
    pub fn rest(ahead: Vec2) -> Self {
        Self { ahead, speed: 0.0, limit: 0.0 }
    }

    /// Toward the far end of `span`, and not past it.
    #[inline]
    pub fn head_along(&mut self, span: Vec2, speed: f32) {
        let limit = span.length();
        *self = Self { ahead: if limit > 1e-6 { span / limit } else { self.ahead }, speed, limit };
    }

    #[inline]
    fn stride(&self) -> f32 {
        self.speed.min(self.limit)
    }

    /// The way that a troop faces: the way it moves or, at a standstill, means to.
    pub fn facing(&self, velocity: &Velocity) -> Vec2 {
        if self.speed > 0.0 { velocity.0.normalize_or(self.ahead) } else { self.ahead }
    }
}

/// On every troop that obstacles stop.
#[derive(Component, Clone, Copy, Default)]
pub struct Feet {
    /// How far it may go in any direction before it need look for obstacles again. Most troops
    /// are in the open most of the time, and this is all that they pay for walls.
    pub leeway: f32,
    pub has_stalled: bool,
    /// It is on a route that is known to lead out, so it need not keep out of cracks.
    pub is_guided: bool,
}

type Walker<'a> = (
    &'a Troop,
    &'a Body,
    &'a Intent,
    Option<&'a Course>,
    &'a mut Feet,
    &'a mut Position,
    &'a mut Velocity,
);

pub(super) fn walk(mut walkers: Query<Walker>, stage: Res<Stage>, roster: Res<Roster>) {
    let ground = &stage.terrain.ground;
    walkers.iter_mut().for_each(|(troop, body, intent, course, mut feet, mut at, mut velocity)| {
        let (from, stride) = (at.0, intent.stride());
        let step = intent.ahead * stride;
        feet.leeway -= stride.abs();
        if feet.leeway >= 0.0 {
            at.0 = (from + step).clamp(Vec2::ZERO, ground.size);
            feet.has_stalled = false;
        } else {
            let end = slide(&ground.solid, ground.size, from, step, body.radius);
            let room = Room::round(ground, end, body.radius);
            // A troop keeps to ground from which its way on is known. That closes the cracks that
            // it could squeeze into but never find its way out of.
            let is_lost = room.is_hemmed_in
                && !feet.is_guided
                && course.zip(roster.party(troop).way.as_ref()).is_some_and(|(course, way)| {
                    !course.has_arrived
                        && way
                            .floor
                            .foothold(end, way.floor.near(), |region| region == course.region)
                            .is_none()
                });
            (at.0, feet.leeway) = if is_lost { (from, 0.0) } else { (end, room.leeway) };
            // Far from the origin a very short step rounds to nothing, which is no stall.
            feet.has_stalled = at.0.distance(from) < STALL * (from + step).distance(from);
        }
        velocity.0 = at.0 - from;
    });
}

/// How open the ground round a troop is.
struct Room {
    leeway: f32,
    /// Two obstacles, or one and the field's edge, are near enough to make a crack.
    is_hemmed_in: bool,
}

impl Room {
    fn round(ground: &Ground, at: Vec2, radius: f32) -> Self {
        let (open, near) = (2.0 * radius, 3.0 * radius);
        let mut first = None;
        let mut is_hemmed_in = false;
        let mut clearance = near;
        for shape in ground.solid.around(at, near) {
            let distance = shape.distance(at);
            if distance < near {
                clearance = clearance.min(distance);
                is_hemmed_in |= *first.get_or_insert(shape) != shape
                    || at.min(ground.size - at).min_element() < near;
            }
        }
        if first.is_none() {
            clearance = ground.solid.clearance(at, near + SURVEY);
        }
        Self { leeway: clearance - open, is_hemmed_in: is_hemmed_in && clearance < open }
    }
}

pub(super) fn glide(
    mut fliers: Query<(&Intent, &mut Position, &mut Velocity), Without<Feet>>,
    stage: Res<Stage>,
) {
    for (intent, mut at, mut velocity) in &mut fliers {
        velocity.0 = intent.ahead * intent.stride();
        at.0 = (at.0 + velocity.0).clamp(Vec2::ZERO, stage.level.map.size);
    }
}
