//! Nights: the mode in which the enemy draws its own waves, and scouts the defence to choose them.
//!
//! The rules in `sim` only ever play an ordinary level. Whenever they reset the field, a [`Night`] hands
//! them a copy of its level that has the waves drawn so far, and sells what has been picked. Picks are
//! orders, so undo, rewind, plans and saves need nothing more for them.

mod bosses;
mod course;
mod dice;
mod draft;
mod front;
mod muster;
mod offer;
mod record;
mod score;
mod scout;
mod sighting;
mod state;
mod trial;
mod wave;

use bevy::prelude::*;

pub use self::{
    course::{go_on, wait_for_scout},
    front::Opening,
    offer::Offer,
    record::{NightRecord, SavedNight, Terms},
    state::Night,
};
use crate::sim::core::{Tick, TickSystems};

pub(crate) fn plugin(app: &mut App) {
    let systems = (course::watch_defence, score::count_damage).chain();
    app.add_observer(course::supply_level)
        .add_systems(Tick, systems.in_set(TickSystems::Record).run_if(resource_exists::<Night>));
}
