//! Plays back a plan, giving each order at its wave and tick.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{apply_order::give_order, setup::reset_field};
use crate::sim::{
    core::{BarricadeId, Phase, TickCount, TurretId},
    orders::{BattleProgress, History, Order, Refusal, TimedOrder},
};

/// A plan that is being played back. While this resource exists, each wave starts as soon as the
/// orders before it have been given.
#[derive(Resource, Default)]
pub struct Playback {
    /// The orders not yet given, soonest first, each with its index in the plan.
    pending: VecDeque<(usize, TimedOrder)>,
    /// The index in the plan of each order that was refused, with the reason.
    pub refused: Vec<(usize, Refusal)>,
    /// The plan's ids for the turrets that were refused. A plan numbers turrets as if every order
    /// succeeded, whereas the battle numbers only those that were built.
    unbuilt_turrets: Vec<u32>,
    /// The plan's ids for the barricades that were refused, and so have no id in the battle.
    unbuilt_barricades: Vec<u32>,
}

impl Playback {
    /// Creates a playback of `orders`. If `skips_to` names a wave (counting from 0), the orders of
    /// earlier waves are given just before it, except those that affect only their own wave, such
    /// as flares.
    pub fn new(orders: &[TimedOrder], skips_to: Option<usize>) -> Self {
        let mut pending: Vec<_> = orders.iter().cloned().enumerate().collect();
        pending.sort_by_key(|(_, timed_order)| (timed_order.wave, timed_order.tick));
        let first_wave = skips_to.map_or(0, |wave| wave as u32 + 1);
        pending.retain_mut(|(_, timed_order)| {
            let is_skipped = timed_order.wave < first_wave;
            // A trade is with its own wave's market, so it keeps that wave's number.
            if is_skipped && !timed_order.order.is_trade() {
                (timed_order.wave, timed_order.tick) = (first_wave, default());
            }
            let affects_only_its_wave = timed_order.order.is_steering()
                || matches!(
                    timed_order.order,
                    Order::Start | Order::Flare { .. } | Order::AddTroop { .. }
                );
            !(is_skipped && affects_only_its_wave)
        });
        Self { pending: pending.into(), ..default() }
    }

    /// Returns `order` with the plan's turret or barricade id translated to the battle's id. Fails
    /// if the order refers to one that was never built.
    fn translate_ids(&self, mut order: Order) -> Result<Order, Refusal> {
        let to_battle_id = |id: u32, unbuilt: &[u32]| {
            unbuilt.binary_search(&id).err().map(|unbuilt_before| id - unbuilt_before as u32)
        };
        match &mut order {
            Order::Dismantle { barricade: BarricadeId(id) } => {
                *id = to_battle_id(*id, &self.unbuilt_barricades)
                    .ok_or(Refusal::NoSuchBarricade(*id))?
            }
            order => {
                if let Some(TurretId(id)) = order.turret_mut() {
                    *id = to_battle_id(*id, &self.unbuilt_turrets)
                        .ok_or(Refusal::NoSuchTurret(*id))?;
                }
            }
        }
        Ok(order)
    }

    /// Records that the order at `index` in the plan was refused. If it was to build something,
    /// also records the plan's id for that as unbuilt.
    fn record_refusal(
        &mut self,
        index: usize,
        order: &Order,
        refusal: Refusal,
        progress: &BattleProgress,
    ) {
        let mark_unbuilt = |unbuilt: &mut Vec<u32>, next_id: u32| {
            let id =
                (next_id + unbuilt.len() as u32).max(unbuilt.last().map_or(0, |last| last + 1));
            unbuilt.push(id);
        };
        // The refusal is reported against the plan, so it must use the plan's ids.
        let refusal = match (refusal, order.clone().turret_mut(), order) {
            (Refusal::NoSuchTurret(_), Some(turret), _) => Refusal::NoSuchTurret(turret.0),
            (Refusal::NoSuchBarricade(_), _, Order::Dismantle { barricade }) => {
                Refusal::NoSuchBarricade(barricade.0)
            }
            (refusal, ..) => refusal,
        };
        self.refused.push((index, refusal));
        match order {
            Order::Build { .. } => {
                mark_unbuilt(&mut self.unbuilt_turrets, progress.next_turret_id().0)
            }
            Order::Barricade { .. } | Order::Mirror { .. } => {
                mark_unbuilt(&mut self.unbuilt_barricades, progress.barricades_built)
            }
            _ => {}
        }
    }
}

/// Gives every order of the `Playback` that is due, and starts the next wave if one is waiting.
/// Once the battle is won, all remaining orders count as due.
pub fn give_due_orders(world: &mut World) {
    while let Some(playback) = world.get_resource::<Playback>() {
        let (phase, wave) =
            (*world.resource::<Phase>(), world.resource::<BattleProgress>().wave as u32 + 1);
        let now = (wave, world.resource::<TickCount>().0);
        let is_due = |(_, timed_order): &(usize, TimedOrder)| {
            phase == Phase::Won
                || phase != Phase::Lost && (timed_order.wave, timed_order.tick) <= now
        };
        if !playback.pending.front().is_some_and(is_due) {
            if phase == Phase::Waiting && give_order(world, &Order::Start).is_ok() {
                continue;
            }
            return;
        }
        let Some((index, timed_order)) = world.resource_mut::<Playback>().pending.pop_front()
        else {
            return;
        };
        let order = world.resource::<Playback>().translate_ids(timed_order.order.clone());
        let was_skipped = timed_order.wave as usize <= world.resource::<History>().log.first_wave;
        let result = if was_skipped && timed_order.order.is_trade() {
            trade_in_skipped_wave(world, &timed_order)
        } else if timed_order.wave < wave {
            Err(Refusal::WaveAlreadyEnded)
        } else {
            order.and_then(|order| give_order(world, &order))
        };
        if let Err(refusal) = result {
            world.resource_scope(|world, mut playback: Mut<Playback>| {
                playback.record_refusal(index, &timed_order.order, refusal, world.resource())
            });
        }
    }
}

/// Applies a trade from a wave that was skipped, by temporarily setting the current wave to that
/// one.
fn trade_in_skipped_wave(world: &mut World, trade: &TimedOrder) -> Result<(), Refusal> {
    let skipped_wave = (trade.wave as usize).saturating_sub(1);
    let current_wave =
        std::mem::replace(&mut world.resource_mut::<BattleProgress>().wave, skipped_wave);
    let result = give_order(world, &trade.order);
    world.resource_mut::<BattleProgress>().wave = current_wave;
    reset_field(world);
    result
}
