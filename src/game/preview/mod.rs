//! Previews: the ghost of an order that has not been given, and the ribbon that shows a wave's
//! routes.

mod ghost;
mod ribbon;

use bevy::prelude::*;

pub use self::{
    ghost::{Ghost, ProposedOrder},
    ribbon::{Ribbon, Routes},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((ghost::plugin, ribbon::plugin));
}
