//! The orders given so far, and the checkpoints that undo and rewind return to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    order::{Order, TimedOrder},
    progress::BattleProgress,
    undo::UndoRecord,
};
use crate::sim::core::{Phase, TickCount};

/// The log of the player's orders, with the data needed to undo an order or rewind to an earlier
/// wave.
#[derive(Resource, Clone, Default)]
pub struct History {
    /// Every order that is still in effect.
    pub log: OrderLog,
    /// An entry for each order given since the last wave ended: how to undo it, and the number of
    /// orders before it.
    undo_stack: Vec<(UndoRecord, usize)>,
    /// The checkpoint of each wave that has been started, with the undo stack at that moment.
    wave_starts: Vec<(WaveStart, Vec<(UndoRecord, usize)>)>,
}

/// The orders needed to replay a battle. Orders that were undone or rewound are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record")]
pub struct OrderLog {
    /// The wave that the battle began at, counting from 0.
    pub first_wave: usize,
    /// The orders, earliest first.
    pub orders: Vec<TimedOrder>,
}

/// A checkpoint: the progress just before a wave was started, and how many orders had been given by
/// then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaveStart {
    pub progress: BattleProgress,
    /// The length of the order log just before the wave's `Start` order.
    pub orders_given: usize,
}

impl History {
    /// Creates a history that carries on from `log`, with nothing to undo or rewind to.
    pub fn new(log: OrderLog) -> Self {
        Self { log, ..default() }
    }

    /// Creates the history of a resumed battle, which can be rewound to each of the `earlier`
    /// waves.
    pub fn resumed(log: OrderLog, earlier: impl IntoIterator<Item = WaveStart>) -> Self {
        let wave_starts = earlier.into_iter().map(|start| (start, Vec::new())).collect();
        Self { wave_starts, ..Self::new(log) }
    }

    /// Returns the checkpoint of each wave that has been started, earliest first.
    pub fn wave_starts(&self) -> impl DoubleEndedIterator<Item = &WaveStart> {
        self.wave_starts.iter().map(|(start, _)| start)
    }

    /// Returns whether there is an order, given since the last wave ended, that can be undone.
    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    /// Returns whether there is the checkpoint of a started wave to go back to.
    pub fn can_rewind(&self) -> bool {
        !self.wave_starts.is_empty()
    }

    /// Returns the progress and order log from just before the current wave started. Between waves,
    /// returns them as they are now.
    pub fn checkpoint(
        &self,
        progress: &BattleProgress,
        phase: Phase,
    ) -> (BattleProgress, OrderLog) {
        match self.wave_starts.last().filter(|_| phase != Phase::Waiting) {
            Some((start, _)) => (
                start.progress.clone(),
                OrderLog { orders: self.log.orders[..start.orders_given].to_vec(), ..self.log },
            ),
            None => (progress.clone(), self.log.clone()),
        }
    }

    /// Records that a wave is being started. `before` is the progress just before the start.
    pub fn record_wave_start(&mut self, before: BattleProgress) {
        let orders_given = self.append_to_log(&Order::Start, before.wave, TickCount::default());
        let start = WaveStart { progress: before, orders_given };
        self.wave_starts.push((start, std::mem::take(&mut self.undo_stack)));
    }

    /// Records an order other than `Start` that was applied in `wave`, which counts from 0. Only an
    /// order given between waves can be undone.
    pub fn record_order(
        &mut self,
        order: &Order,
        undo_record: UndoRecord,
        wave: usize,
        now: TickCount,
        phase: Phase,
    ) {
        let orders_given = self.append_to_log(order, wave, now);
        if phase == Phase::Waiting {
            self.undo_stack.push((undo_record, orders_given));
        }
    }

    /// Records an order that was applied before `wave`, and that no undo takes back. In the log it
    /// comes before the orders that can still be undone.
    pub fn record_lasting_order(&mut self, order: Order, wave: usize) {
        let index = self.undo_stack.first().map_or(self.log.orders.len(), |&(_, index)| index);
        self.log.orders.insert(index, TimedOrder { wave: wave as u32 + 1, tick: default(), order });
        self.undo_stack.iter_mut().for_each(|(_, index)| *index += 1);
    }

    /// Appends `order` to the log, and returns its index there.
    fn append_to_log(&mut self, order: &Order, wave: usize, now: TickCount) -> usize {
        let orders = &mut self.log.orders;
        orders.push(TimedOrder { wave: wave as u32 + 1, tick: now.0, order: order.clone() });
        orders.len() - 1
    }

    /// Empties the undo stack, so that no earlier order can be undone.
    pub fn clear_undo_stack(&mut self) {
        self.undo_stack.clear();
    }

    /// Removes the last order given between waves, and returns the record that undoes it. Returns
    /// `None` if there is nothing to undo.
    pub fn pop_undo(&mut self) -> Option<UndoRecord> {
        let (undo_record, orders_given) = self.undo_stack.pop()?;
        self.log.orders.truncate(orders_given);
        Some(undo_record)
    }

    /// Discards the history from the start of `wave` onwards, and returns the progress from just
    /// before it. Returns `None` if that wave has no checkpoint.
    pub fn rewind(&mut self, wave: usize) -> Option<BattleProgress> {
        let index = self.wave_starts().position(|start| start.progress.wave == wave)?;
        let (start, undo_stack) = self.wave_starts.drain(index..).next()?;
        self.undo_stack = undo_stack;
        self.log.orders.truncate(start.orders_given);
        Some(start.progress)
    }
}
