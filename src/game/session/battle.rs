//! Commands that replace the battle, and a view of the one in hand.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::state::{BattleOrigin, Checkpoint, Untouched};
use crate::{
    battle::Plan,
    level::Level,
    sim::{
        core::{Battlefield, Phase},
        flow::{Playback, begin_battle, forget_messages, give_due_orders, run_tick},
        orders::{BattleProgress, History, Refitted, WaveStart, refit},
        report::LeakReport,
    },
};

#[derive(SystemParam)]
pub struct CurrentBattle<'w> {
    pub origin: Res<'w, BattleOrigin>,
    pub battlefield: Res<'w, Battlefield>,
    pub progress: Res<'w, BattleProgress>,
    pub history: Res<'w, History>,
    pub phase: Res<'w, Phase>,
    pub playback: Option<Res<'w, Playback>>,
    pub untouched: Option<Res<'w, Untouched>>,
}

impl CurrentBattle<'_> {
    /// As the wave in hand began, or as the next one waits. None if nothing has happened yet.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        if let Some(untouched) = self.untouched.as_ref().filter(|_| self.playback.is_none()) {
            return untouched.0.clone();
        }
        let (progress, record) = self.history.checkpoint(&self.progress, *self.phase);
        let earlier =
            self.history.wave_starts().filter(|start| start.progress.wave < progress.wave);
        let earlier = earlier.cloned().collect();
        Some(Checkpoint { origin: self.origin.clone(), progress, record, earlier })
    }

    /// The wave to go back to, so as to prepare for `wave` afresh. None if that, or an earlier one, waits.
    pub fn rewind_for(&self, wave: usize) -> Option<usize> {
        let is_past = *self.phase != Phase::Waiting || self.progress.wave > wave;
        is_past.then(|| wave.min(self.progress.wave))
    }

    pub fn plan(&self) -> Plan {
        Plan::new(self.battlefield.seed, self.history.record.clone())
    }
}

/// Starts `level` from the beginning.
pub fn start_battle(level: Arc<Level>, origin: BattleOrigin) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let replayed = origin.replayed();
        let mut plan = replayed.cloned().unwrap_or_default();
        (plan.seed, plan.record.first_wave) = (origin.seed, origin.first_wave);
        plan.begin(world, level);
        if replayed.is_none() {
            world.remove_resource::<Playback>();
        }
        world.remove_resource::<LeakReport>();
        world.insert_resource(BattleOrigin { was_changed: false, ..origin });
        world.insert_resource(Untouched(None));
    }
}

/// Waits at `checkpoint`. Also gives how many of the things built there no longer fit `level`.
pub fn resume_battle(level: Arc<Level>, checkpoint: Checkpoint) -> (impl Command<Out = ()>, u64) {
    let Refitted { progress, record, dropped } =
        refit(&checkpoint.progress, checkpoint.record.clone(), &level);
    let earlier = checkpoint.earlier.iter().filter(|start| start.progress.wave < progress.wave);
    let earlier = Vec::from_iter(earlier.map(|start| WaveStart {
        progress: refit(&start.progress, default(), &level).progress,
        ..*start
    }));
    let command = move |world: &mut World| {
        let seed = checkpoint.origin.seed.unwrap_or(level.seed);
        begin_battle(world, level, seed, progress, History::resumed(record, earlier));
        world.remove_resource::<Playback>();
        world.remove_resource::<LeakReport>();
        world.insert_resource(checkpoint.origin.clone());
        world.insert_resource(Untouched(Some(checkpoint)));
    };
    (command, dropped as u64)
}

/// Plays on unseen and unheard until the battle has run for `ticks`, or is over.
pub fn skip_to_tick(ticks: u64) -> impl Command<Out = ()> {
    move |world: &mut World| {
        give_due_orders(world);
        while *world.resource::<Phase>() == Phase::Running
            && world.resource::<BattleProgress>().tally.ticks < ticks
        {
            run_tick(world);
            give_due_orders(world);
            forget_messages(world);
        }
    }
}
