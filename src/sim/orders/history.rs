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
    /// For each wave that has been started, with what could be undone then.
    wave_starts: Vec<(WaveStart, Vec<(Reversal, usize)>)>,
}

/// All that a plan needs to replay the battle. What was undone or rewound is not in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record")]
pub struct OrderLog {
    /// From 0.
    pub first_wave: usize,
    pub orders: Vec<TimedOrder>,
}

/// How things stood as a wave was started, and how many orders had been given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaveStart {
    pub progress: BattleProgress,
    pub orders_given: usize,
}

impl History {
    pub fn new(record: OrderLog) -> Self {
        Self { record, ..default() }
    }

    /// One that can be rewound to each of the `earlier` waves.
    pub fn resumed(record: OrderLog, earlier: impl IntoIterator<Item = WaveStart>) -> Self {
        let wave_starts = earlier.into_iter().map(|start| (start, Vec::new())).collect();
        Self { wave_starts, ..Self::new(record) }
    }

    /// The earliest first.
    pub fn wave_starts(&self) -> impl DoubleEndedIterator<Item = &WaveStart> {
        self.wave_starts.iter().map(|(start, _)| start)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_rewind(&self) -> bool {
        !self.wave_starts.is_empty()
    }

    /// How things stood, and the record, when the wave in hand began or as the next one waits.
    pub fn checkpoint(
        &self,
        progress: &BattleProgress,
        phase: Phase,
    ) -> (BattleProgress, OrderLog) {
        match self.wave_starts.last().filter(|_| phase != Phase::Waiting) {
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
        let start = WaveStart { progress: before, orders_given };
        self.wave_starts.push((start, std::mem::take(&mut self.undo)));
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

    /// Takes back `wave` and all since, and gives how things stood before it.
    pub fn rewind(&mut self, wave: usize) -> Option<BattleProgress> {
        let index = self.wave_starts().position(|start| start.progress.wave == wave)?;
        let (start, undo) = self.wave_starts.drain(index..).next()?;
        self.undo = undo;
        self.record.orders.truncate(start.orders_given);
        Some(start.progress)
    }
}
