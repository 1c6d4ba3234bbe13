//! Previews: the ghost of an order that has not been given, and the routes and the rehearsal of the
//! next wave.

mod defence;
mod ghost;
mod rehearsal;
mod routes;
mod supply;

use bevy::prelude::*;

pub use self::{
    ghost::{Ghost, ProposedOrder},
    rehearsal::RehearsalPreview,
    routes::RoutesPreview,
    supply::ShownSupply,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((ghost::plugin, routes::plugin, supply::plugin, rehearsal::plugin));
}
