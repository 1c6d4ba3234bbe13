//! The screens round the game, and the menus that open over any of them.

mod catalogue;
mod controls;
mod levels;
mod pause;
mod settings;
mod thumbnail;
mod title;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        catalogue::plugin,
        levels::plugin,
        pause::plugin,
        settings::plugin,
        controls::plugin,
    ));
}
