//! Gives the orders of a plan, each at its tick.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::apply_order::give_order;
use crate::sim::{
    core::{Phase, TickCount},
    orders::{BattleProgress, Order, Refusal, TimedOrder},
};

/// While this is in the world, each wave starts as soon as the orders before it are given.
#[derive(Resource, Default)]
pub struct Playback {
    /// Each with its place in the plan, soonest first.
    due: VecDeque<(usize, TimedOrder)>,
    pub refused: Vec<(usize, Refusal)>,
}

impl Playback {
    pub fn new(orders: &[TimedOrder]) -> Self {
        let mut due: Vec<_> = orders.iter().cloned().enumerate().collect();
        due.sort_by_key(|(_, timed)| (timed.wave, timed.tick));
        Self { due: due.into(), refused: Vec::new() }
    }
}

/// Gives every order that is due. Once the battle is won, that is all which are left.
pub fn give_due_orders(world: &mut World) {
    while let Some(playback) = world.get_resource::<Playback>() {
        let (phase, wave) =
            (*world.resource::<Phase>(), world.resource::<BattleProgress>().wave as u32 + 1);
        let now = (wave, world.resource::<TickCount>().0);
        let is_due = |(_, timed): &(usize, TimedOrder)| {
            phase == Phase::Won || phase != Phase::Lost && (timed.wave, timed.tick) <= now
        };
        if !playback.due.front().is_some_and(is_due) {
            if phase == Phase::Waiting && give_order(world, &Order::Start).is_ok() {
                continue;
            }
            return;
        }
        let Some((index, timed)) = world.resource_mut::<Playback>().due.pop_front() else { return };
        let outcome =
            if timed.wave < wave { Err(Refusal::TooLate) } else { give_order(world, &timed.order) };
        if let Err(refusal) = outcome {
            world.resource_mut::<Playback>().refused.push((index, refusal));
            // Its id is skipped, so that later orders still name what they meant.
            let mut progress = world.resource_mut::<BattleProgress>();
            progress.turrets_built += u32::from(matches!(timed.order, Order::Build { .. }));
            progress.barricades_built += u32::from(matches!(timed.order, Order::Barricade { .. }));
        }
    }
}
