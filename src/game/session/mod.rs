//! The current level and its battle: opening and reloading the level, running the battle's clock,
//! and giving orders.

mod battle;
mod clock;
mod interrupted;
mod leak_report;
mod night;
mod open;
mod orders;
mod reload;
mod state;

use bevy::prelude::*;

pub use self::{battle::*, clock::*, night::*, open::*, orders::*, reload::*, state::*};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        reload::plugin,
        leak_report::plugin,
        night::plugin,
        orders::plugin,
    ));
}
