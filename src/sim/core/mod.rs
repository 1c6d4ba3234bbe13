//! What every part of the rules shares.

mod ids;
mod motion;
mod schedule;
mod state;

use bevy::prelude::*;

pub use self::{ids::*, motion::*, schedule::*, state::*};

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(schedule::tick_schedule()).add_message::<PhaseChanged>();
}
