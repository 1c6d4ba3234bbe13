//! Previews of what has not happened yet: the ghost of an order, and the ribbon of a wave's routes.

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
