//! Marchers that will only do the same again for a while.
//!
//! Most of a marcher's ticks repeat the last: straight across open ground, along the flat of a
//! wall, or down one hop of a detour. After each step that it has had to think about, it works out
//! for how many ticks nothing can change. Steering, wading and walking skip it for that long, and
//! all that it costs is a multiply and an add.

use bevy::prelude::*;

use super::{
    Now, Stage,
    course::Course,
    gait::march::March,
    movement::{Feet, Intent, NEAR, Position, STALL, Velocity},
    stride::Batch,
    troop::{Body, Troop},
};
use crate::{
    geometry::{Capsule, Segment, cache},
    ground::SKIN,
};

/// It looks no further ahead than this many units.
const FURTHEST: f32 = 160.0;
/// The room left before any change, in units, for rounding.
const MARGIN: f32 = 0.05;
/// Unit vectors that differ by less than this are the same bearing.
const BEARING: f32 = 1e-4;
/// From this many units out, rounding a place turns the bearing of a near point by more than that.
const COARSE: f32 = 4096.0;

/// Places are measured from its start, so that rounding cannot add up to a drift into a wall.
#[derive(Component, Clone, Copy, Default)]
pub struct Coast {
    start: Vec2,
    step: Vec2,
    /// The low bits of the last tick before it coasts, and for how many it does.
    since: u16,
    ticks: u8,
}

/// The troops that are not coasting in this tick.
#[derive(Resource, Default, Deref)]
pub struct Awake(Vec<Entity>);

pub fn coast(
    mut marchers: Query<(Entity, &mut Coast, &mut Position)>,
    others: Query<Entity, (With<Troop>, Without<Coast>)>,
    now: Res<Now>,
    mut awake: ResMut<Awake>,
) {
    let (awake, now) = (&mut awake.0, now.0.0 as u16);
    // All are awake in the tick that they enter, and few after.
    awake.shrink_to(1024 + 4 * awake.len());
    awake.clear();
    awake.extend(&others);
    for (entities, mut coasts, mut places) in marchers.contiguous_iter_mut().into_iter().flatten() {
        // Nothing watches places for changes, and noting one would double the memory written.
        for ((&entity, coast), at) in entities
            .iter()
            .zip(coasts.bypass_change_detection())
            .zip(places.bypass_change_detection())
        {
            cache::fetch_past(coast);
            cache::fetch_past(at);
            let elapsed = now.wrapping_sub(coast.since);
            if (1..=coast.ticks.into()).contains(&elapsed) {
                at.0 = coast.start + coast.step * f32::from(elapsed);
            } else {
                // Or it would coast again when the low bits come round.
                coast.ticks = 0;
                awake.push(entity);
            }
        }
    }
}

type Mind<'a> = (&'a Body, &'a Intent, &'a Course, &'a March);

/// Runs after the awake have moved.
pub fn look_ahead(
    mut marchers: Query<(&mut Coast, &mut Feet, &Position, &Velocity, Mind)>,
    (batch, stage, now): (Res<Batch>, Res<Stage>, Res<Now>),
) {
    let mut marchers = marchers.iter_many_mut(batch.iter());
    while let Some((mut coast, mut feet, at, velocity, mind)) = marchers.fetch_next() {
        if feet.is_steady
            && let Some((step, ticks)) = foresee(&stage, at.0, velocity.0, *feet, mind)
        {
            (*coast.bypass_change_detection(), feet.bypass_change_detection().leeway) =
                (Coast { start: at.0, step, since: now.0.0 as u16, ticks }, 0.0);
        }
    }
}

/// The step that a marcher at `at` will repeat, and how often, if it will.
fn foresee(
    stage: &Stage,
    at: Vec2,
    last_step: Vec2,
    feet: Feet,
    (body, intent, course, march): Mind,
) -> Option<(Vec2, u8)> {
    let (map, ground) = (&stage.level.map, &stage.terrain.ground);
    let wanted = intent.ahead * intent.speed;
    // Its intent must still be what it would choose here: same bearing, same pace.
    let is_bound_for = |from: Vec2| {
        let span = march.aim(course, from) - from;
        span.normalize_or_zero().abs_diff_eq(intent.ahead, BEARING + blur(from, span))
    };
    if feet.has_stalled
        || course.has_arrived
        || !is_bound_for(at)
        || intent.speed != body.speed * map.pace_at(at)
    {
        return None;
    }
    let (near, touching) = (NEAR * body.radius, body.radius + 2.0 * SKIN);
    let mut around = ground.solid.around(at, near).filter(|shape| shape.is_within(at, near));
    let beside = around.next();
    // Where there may be a crack, an unguided troop must check each step.
    if !feet.is_guided && beside.is_some() && around.any(|other| Some(other) != beside) {
        return None;
    }
    let leant_on = beside
        .filter(|shape| shape.distance(at) < touching && shape.core.offset(at).dot(wanted) < 0.0);
    let (step, mut room) =
        leant_on.map_or(Some((wanted, FURTHEST)), |wall| slide_along(wall, at, wanted))?;
    let (ahead, speed) = step.normalize_and_length();
    // Its velocity is not written again, so it must be this step already.
    if speed == 0.0
        || speed < 1.01 * STALL * intent.speed
        || !step.abs_diff_eq(last_step, 2.0 * SKIN)
    {
        return None;
    }

    room =
        room.min(march.aim(course, at).distance(at).min(course.gate_distance(at)) - intent.speed);
    room = room.min(march.room_before_change(course, at, ahead, body.radius));
    room = if map.banks.clearance(at, 2.0 * MARGIN) < 2.0 * MARGIN {
        0.0
    } else {
        map.banks.cast(at, ahead, MARGIN, room.max(0.0))
    };
    let edge = if feet.is_guided || beside.is_none() { 0.0 } else { near };
    for axis in 0..2 {
        let gaps = [at[axis] - edge, ground.size[axis] - edge - at[axis]];
        let gap =
            if gaps[0].min(gaps[1]) < 0.0 { 0.0 } else { gaps[usize::from(ahead[axis] > 0.0)] };
        room = if gap == 0.0 { 0.0 } else { room.min(gap / ahead[axis].abs()) };
    }
    let path = Segment::new(at, at + ahead * room.max(0.0));
    for shape in ground.solid.along(path, near).filter(|&shape| Some(shape) != leant_on) {
        let berth = if feet.is_guided || Some(shape) == beside { touching } else { near };
        room = room.min(shape.cast(at, ahead, berth).unwrap_or(room));
    }
    let ticks = ((room - MARGIN) / speed) as u8;
    (ticks > 0 && is_bound_for(at + step * f32::from(ticks))).then_some((step, ticks))
}

/// How much more than [`BEARING`] the rounding of `from` may have turned `span`, which starts there.
fn blur(from: Vec2, span: Vec2) -> f32 {
    let far = from.max_element();
    if far < COARSE { 0.0 } else { 2.0 * far * f32::EPSILON / span.length().max(MARGIN) }
}

/// The part of `wanted` that runs along the flat of `wall`, and how far that goes on.
fn slide_along(wall: &Capsule, at: Vec2, wanted: Vec2) -> Option<(Vec2, f32)> {
    let (tangent, length) = (wall.core.b - wall.core.a).normalize_and_length();
    let (along, speed) = ((at - wall.core.a).dot(tangent), wanted.dot(tangent));
    (along > 0.0 && along < length)
        .then(|| (tangent * speed, FURTHEST.min(if speed > 0.0 { length - along } else { along })))
}
