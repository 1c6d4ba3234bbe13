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
    due: VecDeque<(usize, TimedOrder)>,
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
        let mut due: Vec<_> = orders.iter().cloned().enumerate().collect();
        due.sort_by_key(|(_, timed)| (timed.wave, timed.tick));
        let first = skips_to.map_or(0, |wave| wave as u32 + 1);
        due.retain_mut(|(_, timed)| {
            let is_skipped = timed.wave < first;
            // A pick is an index into its own wave's offers, so it keeps that wave's number.
            if is_skipped && !matches!(timed.order, Order::Pick { .. }) {
                (timed.wave, timed.tick) = (first, default());
            }
            let is_for_its_wave_only =
                matches!(timed.order, Order::Start | Order::Flare { .. } | Order::AddTroop { .. });
            !(is_skipped && is_for_its_wave_only)
        });
        Self { due: due.into(), ..default() }
    }

    /// Returns `order` with the plan's turret or barricade id translated to the battle's id. Fails
    /// if the order refers to one that was never built.
    fn renumber(&self, mut order: Order) -> Result<Order, Refusal> {
        let find = |id: u32, unbuilt: &[u32]| {
            unbuilt.binary_search(&id).err().map(|before| id - before as u32)
        };
        match &mut order {
            Order::Dismantle { barricade: BarricadeId(id) } => {
                *id = find(*id, &self.unbuilt_barricades).ok_or(Refusal::NoSuchBarricade(*id))?
            }
            order => {
                if let Some(TurretId(id)) = order.turret_mut() {
                    *id = find(*id, &self.unbuilt_turrets).ok_or(Refusal::NoSuchTurret(*id))?;
                }
            }
        }
        Ok(order)
    }

    /// Records that the order at `index` in the plan was refused. If it was to build something,
    /// also records the plan's id for that as unbuilt.
    fn note_refusal(
        &mut self,
        index: usize,
        order: &Order,
        refusal: Refusal,
        progress: &BattleProgress,
    ) {
        let skip = |unbuilt: &mut Vec<u32>, next: u32| {
            let id = (next + unbuilt.len() as u32).max(unbuilt.last().map_or(0, |last| last + 1));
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
            Order::Build { .. } => skip(&mut self.unbuilt_turrets, progress.next_turret().0),
            Order::Barricade { .. } | Order::Mirror { .. } => {
                skip(&mut self.unbuilt_barricades, progress.barricades_built)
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
        let order = world.resource::<Playback>().renumber(timed.order.clone());
        let was_skipped = timed.wave as usize <= world.resource::<History>().record.first_wave;
        let outcome = if was_skipped && matches!(timed.order, Order::Pick { .. }) {
            pick_in_skipped_wave(world, &timed)
        } else if timed.wave < wave {
            Err(Refusal::TooLate)
        } else {
            order.and_then(|order| give_order(world, &order))
        };
        if let Err(refusal) = outcome {
            world.resource_scope(|world, mut playback: Mut<Playback>| {
                playback.note_refusal(index, &timed.order, refusal, world.resource())
            });
        }
    }
}

/// Applies a pick from a wave that was skipped, by temporarily setting the current wave to that
/// one.
fn pick_in_skipped_wave(world: &mut World, pick: &TimedOrder) -> Result<(), Refusal> {
    let skipped = (pick.wave as usize).saturating_sub(1);
    let current = std::mem::replace(&mut world.resource_mut::<BattleProgress>().wave, skipped);
    let outcome = give_order(world, &pick.order);
    world.resource_mut::<BattleProgress>().wave = current;
    reset_field(world);
    outcome
}
