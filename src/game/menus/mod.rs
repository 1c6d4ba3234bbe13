//! The screens round the game, and the menus that open over any of them.

mod catalogue;
mod controls;
mod level_card;
mod levels;
mod pause;
mod settings;

mod title;
mod wordmark;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        wordmark::plugin,
        catalogue::plugin,
        levels::plugin,
        pause::plugin,
        settings::plugin,
        controls::plugin,
    ));
}
