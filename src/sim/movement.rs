//! Turns each troop's intent into a step. Walkers slide along what they meet.

use bevy::prelude::*;

use super::{
    Stage,
    coast::Coast,
    course::Course,
    roster::Roster,
    stride::Batch,
    troop::{Body, Troop},
};
use crate::{
    geometry::Capsule,
    ground::{SKIN, slide},
};

/// A step that keeps less than this share of its length has stalled.
pub const STALL: f32 = 1.0 / 3.0;
/// Two obstacles within this many radii of a troop may make a crack.
pub const NEAR: f32 = 3.0;
/// With this many radii clear all round, a troop is surely on its floor.
const OPEN: f32 = 2.0;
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
    /// How far it may go in any direction before it need look for obstacles again.
    pub leeway: f32,
    pub has_stalled: bool,
    /// Its last two steps were alike.
    pub is_steady: bool,
    /// It is on a route that is known to lead out, so it need not keep out of cracks.
    pub is_guided: bool,
}

type Walker<'a> = (
    &'a Troop,
    &'a Body,
    &'a Intent,
    Option<&'a Course>,
    Has<Coast>,
    &'a mut Feet,
    &'a mut Position,
    &'a mut Velocity,
);

pub fn walk(
    mut walkers: Query<Walker>,
    (stage, roster, batch): (Res<Stage>, Res<Roster>, Res<Batch>),
    mut near: Local<Vec<Capsule>>,
) {
    let ground = &stage.terrain.ground;
    let mut walkers = walkers.iter_many_mut(batch.iter());
    while let Some((troop, body, intent, course, coasts, mut feet, mut at, mut velocity)) =
        walkers.fetch_next()
    {
        let (feet, at, velocity) = (
            feet.bypass_change_detection(),
            at.bypass_change_detection(),
            velocity.bypass_change_detection(),
        );
        let (from, stride) = (at.0, intent.stride());
        let step = intent.ahead * stride;
        feet.leeway -= stride.abs();
        if feet.leeway >= 0.0 {
            at.0 = (from + step).clamp(Vec2::ZERO, ground.size);
            feet.has_stalled = false;
        } else {
            // One that coasts has a better way of crossing open ground.
            let survey = NEAR * body.radius + if coasts { 0.0 } else { SURVEY };
            let reach = survey + stride.abs() + 2.0 * SKIN;
            near.clear();
            near.extend(
                ground.solid.around(from, reach).filter(|shape| shape.is_within(from, reach)),
            );
            let end = slide(&near, ground.size, from, step, body.radius);
            let clearance = near.iter().fold(survey, |least, shape| least.min(shape.distance(end)));
            // A troop keeps to ground from which its way on is known. That closes the cracks that
            // it could squeeze into but never find its way out of.
            let is_lost = clearance < OPEN * body.radius
                && !feet.is_guided
                && is_hemmed_in(&near, ground.size, end, body.radius)
                && course.zip(roster.party(troop).way.as_ref()).is_some_and(|(course, way)| {
                    !course.has_arrived
                        && way
                            .floor
                            .foothold(end, way.floor.near(), |region| region == course.region)
                            .is_none()
                });
            (at.0, feet.leeway) =
                if is_lost { (from, 0.0) } else { (end, clearance - OPEN * body.radius) };
            // Far from the origin a very short step rounds to nothing, which is no stall.
            feet.has_stalled =
                at.0.distance_squared(from) < STALL * STALL * (from + step).distance_squared(from);
        }
        feet.is_steady = velocity.0.abs_diff_eq(at.0 - from, SKIN);
        velocity.0 = at.0 - from;
    }
}

/// Whether two obstacles, or one and the field's edge, are near enough to make a crack.
fn is_hemmed_in(shapes: &[Capsule], size: Vec2, at: Vec2, radius: f32) -> bool {
    let mut near = shapes.iter().filter(|shape| shape.is_within(at, NEAR * radius));
    near.next().is_some_and(|first| {
        near.any(|other| other != first) || at.min(size - at).min_element() < NEAR * radius
    })
}

pub(super) fn fly(
    mut fliers: Query<(&Intent, &mut Position, &mut Velocity), Without<Feet>>,
    stage: Res<Stage>,
) {
    for (intent, mut at, mut velocity) in &mut fliers {
        velocity.0 = intent.ahead * intent.stride();
        at.0 = (at.0 + velocity.0).clamp(Vec2::ZERO, stage.level.map.size);
    }
}
