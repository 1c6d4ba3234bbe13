//! Nights: the mode in which the enemy draws its own waves, and scouts the defence to choose them.
//!
//! The rules in `sim` only ever play an ordinary level. Whenever they reset the field, a [`Night`] hands
//! them a copy of its level that has the waves drawn so far, and sells what has been picked. Picks are
//! orders, so undo, rewind, plans and saves need nothing more for them.

mod bosses;
mod candidates;
mod dice;
mod draft;
mod hint;
mod offer;
mod openings;
mod record;
mod score;
mod scout;
mod state;
mod sync;
mod trial;
mod wave;

use bevy::prelude::*;

pub use self::{
    offer::Offer,
    openings::Opening,
    record::{InterruptedWave, NightRecord, SavedNight, Terms},
    state::Night,
    sync::{go_on, wait_for_scout},
};
use crate::sim::core::{Tick, TickSystems};

pub(crate) fn plugin(app: &mut App) {
    let systems = (sync::watch_defence, score::count_damage).chain();
    app.add_observer(sync::supply_level)
        .add_systems(Tick, systems.in_set(TickSystems::Record).run_if(resource_exists::<Night>));
}
