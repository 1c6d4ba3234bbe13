//! Nights: the mode in which the enemy generates its own waves, and scouts the defence to choose
//! among them.
//!
//! The rules in `sim` play a `Scenario`, and know nothing of how it was made. Whenever they reset
//! the field, the [`Night`] brings that scenario up to date with the waves and offers drawn so far.
//! Trades are orders, and are kept in the `BattleProgress`, so undo, rewind, plans and saves work
//! on a night as they do on any battle.

mod bosses;
mod candidates;
mod market;
mod offer;
mod openings;
mod record;
mod rng;
mod scenario;
mod score;
mod scout;
mod scout_replay;
mod scout_report;
mod state;
mod sync;
mod trial;
mod variation;
mod wave;

use bevy::prelude::*;

pub use self::{
    openings::Opening,
    record::{InterruptedWave, NightRecord, NightSettings, SavedNight},
    scout_replay::ScoutReplay,
    scout_report::{Gap, ScoutReport},
    state::Night,
    sync::{continue_after_dawn, wait_for_scout},
};
use crate::sim::core::{Tick, TickSystems};

/// Adds the systems that keep a `Night` in step with its battle.
pub(crate) fn plugin(app: &mut App) {
    let systems = (sync::scout_at_half_wave, score::record_damage).chain();
    app.add_observer(sync::update_scenario)
        .add_systems(Tick, systems.in_set(TickSystems::Record).run_if(resource_exists::<Night>));
}
