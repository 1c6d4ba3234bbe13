//! The orders given so far, and the checkpoints that undo and rewind return to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    order::{Order, TimedOrder},
    progress::BattleProgress,
};
use crate::sim::core::{Phase, TickCount};

#[derive(Resource, Clone, Default)]
pub struct History {
    pub record: OrderLog,

    /// Before each order given since the last wave ended.
    undo: Vec<Checkpoint>,
    /// Before the wave in hand or the last one played, with what could be undone then.
    wave_start: Option<(Checkpoint, Vec<Checkpoint>)>,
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

    /// Notes an order that is being obeyed; `before` is how things stood until then.
    pub fn note(&mut self, order: &Order, before: BattleProgress, now: TickCount, phase: Phase) {
        let timed = TimedOrder { wave: before.wave as u32 + 1, tick: now.0, order: order.clone() };
        let checkpoint = Checkpoint { progress: before, orders_given: self.record.orders.len() };
        self.record.orders.push(timed);

        if *order == Order::Start {
            self.wave_start = Some((checkpoint, std::mem::take(&mut self.undo)));
        } else if phase == Phase::Waiting {
            self.undo.push(checkpoint);
        }
    }

    pub fn forget_undo(&mut self) {
        self.undo.clear();
    }

    /// Takes back the last order given between waves, and gives how things stood before it.
    pub fn undo(&mut self) -> Option<BattleProgress> {
        let checkpoint = self.undo.pop()?;
        Some(self.restore(checkpoint))
    }

    /// Takes back the wave in hand, or the one last played, and gives how things stood before it.
    pub fn rewind(&mut self) -> Option<BattleProgress> {
        let (checkpoint, undo) = self.wave_start.take()?;
        self.undo = undo;
        Some(self.restore(checkpoint))
    }

    fn restore(&mut self, checkpoint: Checkpoint) -> BattleProgress {
        self.record.orders.truncate(checkpoint.orders_given);
        checkpoint.progress
    }
}
