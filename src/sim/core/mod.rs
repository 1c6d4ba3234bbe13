//! Types and the schedule that every part of the simulation shares.

mod givers;
mod ids;
mod messages;
mod motion;
mod offer;
mod scenario;
mod schedule;
mod state;

use bevy::prelude::*;

pub use self::{
    givers::*, ids::*, messages::*, motion::*, offer::*, scenario::*, schedule::*, state::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(schedule::tick_schedule()).add_tick_message::<PhaseChanged>();
}
