//! Gives the orders of a plan, each at its tick.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Now, Order, Phase, Standing, give, order::Refusal};
use crate::level::{Ticks, format::whole};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    /// From 1.
    #[serde(deserialize_with = "whole")]
    pub wave: u32,
    /// How many of the wave's ticks have run.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tick: Ticks,
    pub order: Order,
}

fn is_zero(ticks: &Ticks) -> bool {
    ticks.0 == 0
}

/// While this is in the world, each wave starts as soon as the orders before it are given.
#[derive(Resource, Default)]
pub struct Script {
    /// Each with its place in the plan, soonest first.
    due: VecDeque<(usize, TimedOrder)>,
    pub refused: Vec<(usize, Refusal)>,
}

impl Script {
    pub fn new(orders: &[TimedOrder]) -> Self {
        let mut due: Vec<_> = orders.iter().cloned().enumerate().collect();
        due.sort_by_key(|(_, timed)| (timed.wave, timed.tick));
        Self { due: due.into(), refused: Vec::new() }
    }
}

/// Gives every order that is due. Once the battle is won, that is all which are left.
pub fn follow(world: &mut World) {
    while let Some(script) = world.get_resource::<Script>() {
        let (phase, wave) =
            (*world.resource::<Phase>(), world.resource::<Standing>().wave as u32 + 1);
        let now = (wave, world.resource::<Now>().0);
        let is_due = |(_, timed): &(usize, TimedOrder)| {
            phase == Phase::Won || phase != Phase::Lost && (timed.wave, timed.tick) <= now
        };
        if !script.due.front().is_some_and(is_due) {
            if phase == Phase::Waiting && give(world, &Order::Start).is_ok() {
                continue;
            }
            return;
        }
        let Some((index, timed)) = world.resource_mut::<Script>().due.pop_front() else { return };
        let outcome =
            if timed.wave < wave { Err(Refusal::TooLate) } else { give(world, &timed.order) };
        if let Err(refusal) = outcome {
            world.resource_mut::<Script>().refused.push((index, refusal));
            // Its id is skipped, so that later orders still name what they meant.
            let mut standing = world.resource_mut::<Standing>();
            standing.turrets_built += u32::from(matches!(timed.order, Order::Build { .. }));
            standing.barricades_built += u32::from(matches!(timed.order, Order::Barricade { .. }));
        }
    }
}
