//! Gives the orders of a plan, each at its tick.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{apply_order::give_order, setup::reset_field};
use crate::sim::{
    core::{BarricadeId, Phase, TickCount, TurretId},
    orders::{BattleProgress, History, Order, Refusal, TimedOrder},
};

/// While this is in the world, each wave starts as soon as the orders before it are given.
#[derive(Resource, Default)]
pub struct Playback {
    /// Each with its place in the plan, soonest first.
    due: VecDeque<(usize, TimedOrder)>,
    pub refused: Vec<(usize, Refusal)>,
    /// The plan numbers turrets and barricades as if every order fitted. These are its numbers for
    /// those that were refused, which the battle's own numbering does not have.
    unbuilt_turrets: Vec<u32>,
    unbuilt_barricades: Vec<u32>,
}

impl Playback {
    /// If it `skips_to` a wave, counted from 0, all that earlier waves build and aim is done before it.
    pub fn new(orders: &[TimedOrder], skips_to: Option<usize>) -> Self {
        let mut due: Vec<_> = orders.iter().cloned().enumerate().collect();
        due.sort_by_key(|(_, timed)| (timed.wave, timed.tick));
        let first = skips_to.map_or(0, |wave| wave as u32 + 1);
        due.retain_mut(|(_, timed)| {
            let is_skipped = timed.wave < first;
            // A pick is one of its own wave's offers, so it keeps that wave's number.
            if is_skipped && !matches!(timed.order, Order::Pick { .. }) {
                (timed.wave, timed.tick) = (first, default());
            }
            let is_for_its_wave_only =
                matches!(timed.order, Order::Start | Order::Flare { .. } | Order::AddTroop { .. });
            !(is_skipped && is_for_its_wave_only)
        });
        Self { due: due.into(), ..default() }
    }

    /// `order`, with the battle's numbers in place of the plan's.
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
        // The report is of the plan, so it has the plan's numbers.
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

/// Takes an offer from a wave before the battle's first, by returning to that wave for one order.
fn pick_in_skipped_wave(world: &mut World, pick: &TimedOrder) -> Result<(), Refusal> {
    let skipped = (pick.wave as usize).saturating_sub(1);
    let current = std::mem::replace(&mut world.resource_mut::<BattleProgress>().wave, skipped);
    let outcome = give_order(world, &pick.order);
    world.resource_mut::<BattleProgress>().wave = current;
    reset_field(world);
    outcome
}
