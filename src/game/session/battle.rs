//! Commands that replace the battle, and a view of the one in hand.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    battle::Plan,
    launch::LevelRequest,
    level::Level,
    sim::{
        core::{Battlefield, Phase},
        flow::{Playback, begin_battle, forget_messages, give_due_orders, run_tick},
        orders::{BattleProgress, History, OrderLog, Refitted},
        report::LeakReport,
    },
};

#[derive(SystemParam)]
pub struct CurrentBattle<'w> {
    pub battlefield: Res<'w, Battlefield>,
    pub progress: Res<'w, BattleProgress>,
    pub history: Res<'w, History>,
    pub phase: Res<'w, Phase>,
    pub playback: Option<Res<'w, Playback>>,
}

impl CurrentBattle<'_> {
    /// As the wave in hand began, or as the next one waits.
    pub fn checkpoint(&self) -> (BattleProgress, OrderLog) {
        self.history.checkpoint(&self.progress, *self.phase)
    }

    pub fn plan(&self) -> Plan {
        Plan::new(self.battlefield.seed, self.history.record.clone())
    }
}

/// Starts `level` from the beginning, the way that `request` asks.
pub fn start_battle(level: Arc<Level>, request: &LevelRequest) -> impl Command<Out = ()> + use<> {
    let mut plan = request.plan.clone().unwrap_or_default();
    plan.seed = request.seed.or(plan.seed);
    plan.record.first_wave = request.wave.unwrap_or(plan.record.first_wave);
    let is_replay = request.plan.is_some();
    move |world: &mut World| {
        plan.begin(world, level);
        world.remove_resource::<LeakReport>();
        if !is_replay {
            world.remove_resource::<Playback>();
        }
    }
}

/// Waits at a checkpoint that has been refitted to `level`.
pub fn resume_battle(
    level: Arc<Level>,
    seed: Option<u64>,
    checkpoint: Refitted,
) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let seed = seed.unwrap_or(level.seed);
        begin_battle(world, level, seed, checkpoint.progress, History::new(checkpoint.record));
        world.remove_resource::<LeakReport>();
    }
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
