//! Restores a night to the moment at which the player left in mid-wave. Battles are deterministic,
//! so it is enough to replay the wave's orders from its start.

use bevy::prelude::*;

use super::clock::Clock;
use crate::{
    night::{InterruptedWave, Night},
    sim::{
        core::{Battlefield, DiscardTickMessages, Phase, PhaseChanged, TickCount},
        flow::{give_order, run_tick},
        orders::BattleProgress,
    },
};

/// Replays `wave` up to the tick at which it was interrupted. The battle must be waiting for that
/// wave. It is left paused, so that the player can look round, and nothing is saved until they play
/// on.
pub(super) fn replay_interrupted_wave(world: &mut World, wave: &InterruptedWave) {
    let mut orders = wave.orders.iter().peekable();
    loop {
        while let Some(due) = orders.next_if(|timed| timed.tick <= world.resource::<TickCount>().0)
        {
            // An order can fail here only if the level has been edited.
            give_order(world, &due.order).ok();
        }
        if world.resource::<BattleProgress>().tally.ticks >= wave.ticks {
            break;
        }
        run_tick(world);
        world.run_schedule(DiscardTickMessages);
        if *world.resource::<Phase>() != Phase::Running {
            break;
        }
    }
    // If the level has been edited the wave may go better, but lives that were lost stay lost.
    let scenario = world.resource::<Battlefield>().scenario.clone();
    let mut progress = world.resource_mut::<BattleProgress>();
    let total_lives = scenario.supplies(&progress.picks).lives.unwrap_or(0);
    progress.lives_lost = progress.lives_lost.max(wave.lives_lost.min(total_lives));

    world.resource_mut::<Night>().is_conceded = wave.is_conceded;
    world.resource_mut::<Clock>().is_paused = true;
    world.write_message(PhaseChanged::Reset);
}
