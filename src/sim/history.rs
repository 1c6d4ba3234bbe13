//! The orders given so far, and the checkpoints that undo and rewind return to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Now, Order, Phase, Standing,
    script::{Script, TimedOrder},
    wave::{self, Turned},
};

#[derive(Resource, Clone, Default)]
pub struct History {
    pub record: Record,
    /// Some order has been given, even if it has been undone.
    is_touched: bool,
    /// Before each order given since the last wave ended.
    undo: Vec<Checkpoint>,
    /// Before the wave in hand or the last one played, with what could be undone then.
    wave_start: Option<(Checkpoint, Vec<Checkpoint>)>,
}

/// All that a plan needs to replay the battle. What was undone or rewound is not in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// From 0.
    pub first_wave: usize,
    pub orders: Vec<TimedOrder>,
}

#[derive(Clone)]
struct Checkpoint {
    standing: Standing,
    orders_given: usize,
}

impl History {
    pub fn new(record: Record) -> Self {
        Self { record, ..default() }
    }

    pub fn is_untouched(&self) -> bool {
        !self.is_touched && self.record.orders.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_rewind(&self) -> bool {
        self.wave_start.is_some()
    }

    /// How things stood, and the record, when the wave in hand began or as the next one waits.
    pub fn checkpoint(&self, standing: &Standing, phase: Phase) -> (Standing, Record) {
        match self.wave_start.as_ref().filter(|_| phase != Phase::Waiting) {
            Some((start, _)) => (
                start.standing.clone(),
                Record { orders: self.record.orders[..start.orders_given].to_vec(), ..self.record },
            ),
            None => (standing.clone(), self.record.clone()),
        }
    }

    /// Notes an order that is being obeyed; `before` is how things stood until then.
    pub(super) fn note(&mut self, order: &Order, before: Standing, now: Now, phase: Phase) {
        let timed = TimedOrder { wave: before.wave as u32 + 1, tick: now.0, order: order.clone() };
        let checkpoint = Checkpoint { standing: before, orders_given: self.record.orders.len() };
        self.record.orders.push(timed);
        self.is_touched = true;
        if *order == Order::Start {
            self.wave_start = Some((checkpoint, std::mem::take(&mut self.undo)));
        } else if phase == Phase::Waiting {
            self.undo.push(checkpoint);
        }
    }

    pub(super) fn forget_undo(&mut self) {
        self.undo.clear();
    }
}

/// Takes back the last order given between waves, if there is one.
pub(super) fn undo(world: &mut World) -> Option<()> {
    let checkpoint = world.resource_mut::<History>().undo.pop()?;
    restore(world, checkpoint);
    Some(())
}

/// Returns to just before the wave in hand, or the one last played, was started.
pub fn rewind(world: &mut World) -> Option<()> {
    let mut history = world.resource_mut::<History>();
    let (checkpoint, undo) = history.wave_start.take()?;
    history.undo = undo;
    world.remove_resource::<Script>();
    restore(world, checkpoint);
    world.write_message(Turned::Reset);
    Some(())
}

fn restore(world: &mut World, checkpoint: Checkpoint) {
    world.resource_mut::<History>().record.orders.truncate(checkpoint.orders_given);
    world.insert_resource(checkpoint.standing);
    wave::regroup(world);
}
