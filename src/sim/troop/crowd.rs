//! Crowds: on a level with `crowd: true`, walkers take up room. They hold each other up and push
//! each other apart. The geometry is `ground::Crowd`.

use bevy::prelude::*;

use super::{Body, Intent, Shove, Troop, Walker};
use crate::{
    ground::{Crowd, Member},
    level::Ticks,
    sim::core::{Position, TickCount, TroopId, Velocity},
};

/// The share of its step that a walker takes however tightly it is hemmed in. Two who meet head on
/// therefore keep pressing, until they slip past each other.
const MIN_STEP_SHARE: f32 = 0.03;
/// A push of less than this many of its radii does not move a walker, so a crowd comes to rest.
const MIN_PUSH_RADII: f32 = 0.002;
/// The furthest that a crowd pushes a walker in one tick, in multiples of its radius.
const MAX_PUSH_RADII: f32 = 0.3;
/// A walker that is pushed to one side keeps veering that way, by up to this share of its
/// step. That is what makes a crowd fan out beyond a gap.
const MAX_VEER: f32 = 0.6;
/// The weight of the latest push in the running average of a walker's pushes.
const LEAN_GAIN: f32 = 0.1;
/// The most that a walker's veer changes in a tick in which it is pushed.
const VEER_GAIN: f32 = 0.05;
/// How much of its veer a walker loses in each tick in which it is not pushed.
const VEER_LOSS: f32 = MAX_VEER / 240.0;
/// A jostled walker has reached a corner or a gate when it is within this many of its own radii.
const ARRIVAL_RADII: f32 = 3.0;
/// A walker that has been jostled for this long in all begins to ignore the crowd, and after twice
/// as long it walks as if it were alone. So no jam can last for ever.
const PATIENCE: Ticks = Ticks::from_seconds(120.0);
/// A walker that loses more than this share of its step is held up.
const HELD_UP_BLOCKAGE: f32 = 0.3;
/// How often a walker that is held up looks for the best way from where it now stands.
const REROUTE_INTERVAL: Ticks = Ticks::from_seconds(1.0);

/// Component of a walker that takes up room.
#[derive(Component, Default)]
#[require(Shove)]
pub struct InCrowd {
    /// For how long in all the crowd has pushed the walker or held it up.
    jostled_for: Ticks,
    /// The share of its step by which the walker veers to its left, or to its right if negative.
    veer: f32,
    /// The running average of the pushes toward the walker's left.
    lean: f32,
}

impl InCrowd {
    /// Turns the veer toward the side of `sideways_push`, which is to the left if it is positive,
    /// or lets it fade if there is no push.
    fn update_veer(&mut self, sideways_push: f32, id: TroopId) {
        if sideways_push == 0.0 {
            self.veer -= self.veer.clamp(-VEER_LOSS, VEER_LOSS);
        } else {
            // Each walker has its own liking for space, so that they spread evenly.
            let full_veer = MAX_VEER * (id.0.wrapping_mul(7) % 16) as f32 / 15.0;
            self.lean += LEAN_GAIN * (sideways_push - self.lean);
            self.veer += (full_veer.copysign(self.lean) - self.veer).clamp(-VEER_GAIN, VEER_GAIN);
        }
    }
}

/// Shortens the `Velocity` of each walker that has another in its way, and adds the push of its
/// neighbours to its `Shove`. Walls have their say on both afterwards.
pub fn jostle_crowd(
    mut walkers: Populated<(
        &Troop,
        &Position,
        &Body,
        &Intent,
        &mut InCrowd,
        &mut Walker,
        &mut Velocity,
        &mut Shove,
    )>,
    now: Res<TickCount>,
    mut crowd: Local<Crowd>,
    mut members: Local<Vec<Member>>,
) {
    // Sums of floats depend on their order, so the crowd is listed in order of id.
    let mut order =
        Vec::from_iter(walkers.iter().zip(0_u32..).map(|(walker, row)| (walker.0.id, row)));
    order.sort_unstable();
    let mut ranks = vec![0; order.len()];
    for (&(_, row), rank) in order.iter().zip(0_u32..) {
        ranks[row as usize] = rank;
    }
    members.resize(ranks.len(), Member::default());
    for ((_, position, body, intent, ..), &rank) in walkers.iter().zip(&ranks) {
        members[rank as usize] =
            Member { position: position.0, radius: body.radius, direction: intent.direction };
    }

    let pressures = crowd.pressures(&members);
    for (walker, &rank) in walkers.iter_mut().zip(&ranks) {
        let pressure = pressures[rank as usize];
        let (troop, _, body, intent, mut in_crowd, mut walker, mut velocity, mut shove) = walker;
        in_crowd.jostled_for.0 += u32::from(pressure.push != Vec2::ZERO && body.speed > 0.0);
        let impatience = in_crowd.jostled_for.since(PATIENCE).seconds() / PATIENCE.seconds();
        let strength = (1.0 - impatience).max(0.0);

        velocity.0 *= (1.0 - strength * pressure.blockage).max(MIN_STEP_SHARE);
        if pressure.push.length() > MIN_PUSH_RADII * body.radius {
            shove.0 += strength * pressure.push.clamp_length_max(MAX_PUSH_RADII * body.radius);
        }
        in_crowd.update_veer(intent.direction.perp_dot(pressure.push), troop.id);
        shove.0 += strength * in_crowd.veer * velocity.0.perp();
        walker.arrival_radius =
            if pressure.is_touching { ARRIVAL_RADII * body.radius } else { 0.0 };

        // Those at the back of a heap never touch the wall that has stopped its front.
        let is_time_to_reroute =
            now.0.0.wrapping_add(troop.id.0).is_multiple_of(REROUTE_INTERVAL.0);
        walker.is_held_up = is_time_to_reroute && strength * pressure.blockage > HELD_UP_BLOCKAGE;
    }
}
