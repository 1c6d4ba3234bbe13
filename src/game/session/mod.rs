//! The level in hand and its battle: opening, reloading, running and giving orders, the
//! previews of what an order would do, and the words that explain what is in it.

mod advice;
mod battle;
mod campaign;
mod clock;
pub mod explain;
mod ghost;
mod interrupted;
mod leak_report;
mod night;
mod open;
mod orders;
mod reload;
mod ribbon;
mod state;

use bevy::prelude::*;

pub use self::{
    advice::*, battle::*, campaign::*, clock::*, ghost::*, night::*, open::*, orders::*, reload::*,
    ribbon::*, state::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        advice::plugin,
        clock::plugin,
        reload::plugin,
        ghost::plugin,
        leak_report::plugin,
        night::plugin,
        ribbon::plugin,
    ));
}
