//! Types, states and system sets that every part of the game shares.

mod messages;
mod resources;
mod sets;
mod settings;
mod states;
pub mod theme;
mod viewport;
pub mod words;

use bevy::prelude::*;

pub use self::{messages::*, resources::*, sets::*, settings::*, states::*, viewport::*};
pub use crate::job::{Job, Jobs};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((states::plugin, sets::plugin, messages::plugin))
        .init_resource::<FatalError>()
        .init_resource::<Jobs>()
        .init_resource::<Settings>()
        .init_resource::<Viewport>()
        .init_resource::<Layout>();
}
