//! Turrets: what they see, how they turn, and how they fire.

mod bonus;
mod components;
pub mod laser;
pub mod mortar;
pub mod pan;
mod pierce;
mod rank;
mod sighting;
pub mod spot;
pub mod target;

use bevy::prelude::*;

pub use self::{components::*, laser::Fired, mortar::Shell, sighting::*};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Fired>().init_resource::<spot::LatestMark>();
}
