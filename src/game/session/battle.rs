//! Commands that start, restart and resume a battle, and read-only access to the current one.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    interrupted::replay_interrupted_wave,
    state::{BattleKind, BattleOrigin, Checkpoint, CurrentLevel, UntouchedBattle},
};
use crate::{
    battle::Plan,
    level::Level,
    night::{InterruptedWave, Night, NightSettings},
    sim::{
        core::{Battlefield, DiscardTickMessages, Phase, Scenario},
        flow::{Playback, begin_battle, give_due_orders, run_tick},
        orders::{BattleProgress, History, RefittedCheckpoint, WaveStart, refit_checkpoint},
        report::LeakReport,
    },
};

/// System parameter for read-only access to the current battle's resources.
#[derive(SystemParam)]
pub struct CurrentBattle<'w> {
    pub level: Res<'w, CurrentLevel>,
    /// How the battle began, which decides whether it is saved and earns medals.
    pub origin: Res<'w, BattleOrigin>,
    pub battlefield: Res<'w, Battlefield>,
    pub progress: Res<'w, BattleProgress>,
    /// The orders given so far, and the wave starts that the battle can be rewound to.
    pub history: Res<'w, History>,
    pub phase: Res<'w, Phase>,
    /// Present while a plan is being replayed.
    pub playback: Option<Res<'w, Playback>>,
    /// Present until the player first acts in a new or resumed battle.
    pub untouched: Option<Res<'w, UntouchedBattle>>,
    /// Present if the battle is a night.
    pub night: Option<Res<'w, Night>>,
}

impl CurrentBattle<'_> {
    /// Returns a checkpoint of the battle at the start of the current wave, or as it is now between
    /// waves. None if the player has not yet acted in a new battle.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        if let Some(untouched) = self.untouched.as_ref().filter(|_| self.playback.is_none()) {
            return untouched.0.clone();
        }
        let (progress, order_log) = self.history.checkpoint(&self.progress, *self.phase);
        let earlier_waves =
            self.history.wave_starts().filter(|start| start.progress.wave < progress.wave);
        let earlier_waves = earlier_waves.cloned().collect();
        let night = self.night.as_ref().map(|night| {
            let interrupted = (*self.phase != Phase::Waiting).then(|| InterruptedWave {
                orders: self.history.log.orders[order_log.orders.len()..].to_vec(),
                ticks: self.progress.tally.ticks,
                lives_lost: self.progress.lives_lost,
                is_conceded: night.is_conceded,
            });
            night.to_saved(progress.wave, interrupted)
        });
        Some(Checkpoint { origin: self.origin.clone(), progress, order_log, earlier_waves, night })
    }

    /// Returns the number of rewinds left, or None if they are unlimited.
    pub fn rewinds_left(&self) -> Option<u32> {
        self.night.as_ref()?.rewinds_left()
    }

    /// Whether this is a night in which the enemy's scout is still choosing the next wave.
    pub fn is_scouting(&self) -> bool {
        self.night.as_ref().is_some_and(|night| night.is_scouting())
    }

    /// Whether the waiting wave's market gives its offers away, and one can still be taken.
    pub fn has_free_offers(&self) -> bool {
        let scenario = &self.battlefield.scenario;
        *self.phase == Phase::Waiting
            && scenario.market.price_multiplier == 0.0
            && !self.progress.open_offers(scenario).is_empty()
    }

    /// Returns the index of the wave to rewind to in order to prepare for `wave` again. None if no
    /// rewind is needed, because that wave or an earlier one is waiting.
    pub fn rewind_target_for(&self, wave: usize) -> Option<usize> {
        let is_past = *self.phase != Phase::Waiting || self.progress.wave > wave;
        is_past.then(|| wave.min(self.progress.wave))
    }

    /// Returns the orders given so far, as a plan that can be replayed.
    pub fn plan(&self) -> Plan {
        Plan::new(self.battlefield.seed, self.history.log.clone()).with_night(self.night.as_deref())
    }
}

/// Returns a command that starts `level` from the beginning.
pub fn start_battle(level: Arc<Level>, origin: BattleOrigin) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(CurrentLevel(level));
        world.insert_resource(origin);
        restart_battle(world);
    }
}

/// Starts the current level again from the beginning, in the way that its [`BattleOrigin`] says.
pub fn restart_battle(world: &mut World) {
    let level = world.resource::<CurrentLevel>().0.clone();
    let origin = world.resource::<BattleOrigin>().clone();
    let replayed = origin.replayed_plan();
    // The workshop edits the map as its file draws it.
    let is_map_as_drawn = matches!(origin.kind, BattleKind::Trial) && level.night.is_some();
    let night_settings =
        NightSettings { is_map_as_drawn, ..origin.night_settings.clone().unwrap_or_default() };
    let plan = replayed.cloned().unwrap_or_default().with_overrides(origin.seed, &night_settings);
    plan.starting_at(origin.first_wave).set_up_battle(world, level);
    if replayed.is_none() {
        world.remove_resource::<Playback>();
    }
    world.remove_resource::<LeakReport>();
    let night_settings = world.get_resource().map(Night::settings);
    world.insert_resource(BattleOrigin { was_changed: false, night_settings, ..origin });
    world.insert_resource(UntouchedBattle(None));
}

/// Returns a command that resumes the battle at `checkpoint` or, in a night, at the moment when the
/// player left its wave. Also returns how many built items are dropped because they no longer fit
/// `level`.
pub fn resume_battle(level: Arc<Level>, checkpoint: Checkpoint) -> (impl Command<Out = ()>, u64) {
    let current = CurrentLevel(level.clone());
    let seed = checkpoint.origin.seed.unwrap_or(level.seed);
    let night = match &checkpoint.night {
        Some(saved) => Night::resumed(&level, seed, saved),
        None => Night::new(&level, seed, &default()),
    };
    // Refitting keeps only what is for sale, and in a night that depends on the offers picked.
    let scenario = Arc::new(match &night {
        Some(night) => night.scenario(&checkpoint.progress.picks),
        None => Scenario::new(level),
    });
    // A trial from the workshop earns nothing, so it resumes at the start of the wave.
    let saved_night =
        checkpoint.night.as_ref().filter(|_| night.is_some() && checkpoint.origin.is_own());
    let mut interrupted = saved_night.and_then(|saved| saved.interrupted.clone());
    // The checkpoint's and the interrupted wave's orders are refitted together, since an edit may
    // renumber the turrets.
    let mut order_log = checkpoint.order_log.clone();
    order_log.orders.extend(interrupted.iter_mut().flat_map(|wave| wave.orders.drain(..)));
    let RefittedCheckpoint { progress, log: mut order_log, dropped_count: dropped } =
        refit_checkpoint(&checkpoint.progress, order_log, &scenario);
    let orders = order_log.orders.split_off(checkpoint.order_log.orders.len());
    let interrupted = interrupted.map(|wave| InterruptedWave { orders, ..wave });
    let earlier_waves =
        checkpoint.earlier_waves.iter().filter(|start| start.progress.wave < progress.wave);
    let earlier_waves = Vec::from_iter(earlier_waves.map(|start| WaveStart {
        progress: refit_checkpoint(&start.progress, default(), &scenario).progress,
        ..*start
    }));
    let command = move |world: &mut World| {
        let night_settings = night.as_ref().map(Night::settings);
        world.remove_resource::<Playback>();
        world.remove_resource::<LeakReport>();
        world.insert_resource(current);
        Night::install(night, world);
        begin_battle(world, scenario, seed, progress, History::resumed(order_log, earlier_waves));
        world.insert_resource(BattleOrigin { night_settings, ..checkpoint.origin.clone() });
        world.insert_resource(UntouchedBattle(Some(checkpoint)));
        if let Some(wave) = interrupted {
            replay_interrupted_wave(world, &wave);
        }
    };
    (command, dropped as u64)
}

/// Returns a command that runs the battle without effects or sound until its tick count reaches
/// `ticks`, or no wave is running.
pub fn skip_to_tick(ticks: u64) -> impl Command<Out = ()> {
    move |world: &mut World| {
        give_due_orders(world);
        while *world.resource::<Phase>() == Phase::Running
            && world.resource::<BattleProgress>().tally.ticks < ticks
        {
            run_tick(world);
            give_due_orders(world);
            world.run_schedule(DiscardTickMessages);
        }
    }
}
