//! The orders given so far, and the checkpoints that undo and rewind return to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    order::{Order, TimedOrder},
    progress::BattleProgress,
    reversal::Reversal,
};
use crate::sim::core::{Phase, TickCount};

#[derive(Resource, Clone, Default)]
pub struct History {
    pub record: OrderLog,
    /// For each order given since the last wave ended, with how many were given before it.
    undo: Vec<(Reversal, usize)>,
    /// Before the wave in hand or the last one played, with what could be undone then.
    wave_start: Option<(Checkpoint, Vec<(Reversal, usize)>)>,
}

/// All that a plan needs to replay the battle. What was undone or rewound is not in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record")]
pub struct OrderLog {
    /// From 0.
    pub first_wave: usize,
    pub orders: Vec<TimedOrder>,
}

#[derive(Clone)]
struct Checkpoint {
    progress: BattleProgress,
    orders_given: usize,
}

impl History {
    pub fn new(record: OrderLog) -> Self {
        Self { record, ..default() }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_rewind(&self) -> bool {
        self.wave_start.is_some()
    }

    /// How things stood, and the record, when the wave in hand began or as the next one waits.
    pub fn checkpoint(
        &self,
        progress: &BattleProgress,
        phase: Phase,
    ) -> (BattleProgress, OrderLog) {
        match self.wave_start.as_ref().filter(|_| phase != Phase::Waiting) {
            Some((start, _)) => (
                start.progress.clone(),
                OrderLog {
                    orders: self.record.orders[..start.orders_given].to_vec(),
                    ..self.record
                },
            ),
            None => (progress.clone(), self.record.clone()),
        }
    }

    /// Notes that a wave is being started; `before` is how things stood until then.
    pub fn note_start(&mut self, before: BattleProgress) {
        let orders_given = self.log(&Order::Start, before.wave, TickCount::default());
        let checkpoint = Checkpoint { progress: before, orders_given };
        self.wave_start = Some((checkpoint, std::mem::take(&mut self.undo)));
    }

    /// Notes any other order that was obeyed in `wave`, which counts from 0.
    pub fn note(
        &mut self,
        order: &Order,
        reversal: Reversal,
        wave: usize,
        now: TickCount,
        phase: Phase,
    ) {
        let orders_given = self.log(order, wave, now);
        if phase == Phase::Waiting {
            self.undo.push((reversal, orders_given));
        }
    }

    /// Gives how many orders came before it.
    fn log(&mut self, order: &Order, wave: usize, now: TickCount) -> usize {
        let orders = &mut self.record.orders;
        orders.push(TimedOrder { wave: wave as u32 + 1, tick: now.0, order: order.clone() });
        orders.len() - 1
    }

    pub fn forget_undo(&mut self) {
        self.undo.clear();
    }

    /// Forgets the last order given between waves, and gives the way to take it back.
    pub fn undo(&mut self) -> Option<Reversal> {
        let (reversal, orders_given) = self.undo.pop()?;
        self.record.orders.truncate(orders_given);
        Some(reversal)
    }

    /// Takes back the wave in hand, or the one last played, and gives how things stood before it.
    pub fn rewind(&mut self) -> Option<BattleProgress> {
        let (checkpoint, undo) = self.wave_start.take()?;
        self.undo = undo;
        self.record.orders.truncate(checkpoint.orders_given);
        Some(checkpoint.progress)
    }
}
