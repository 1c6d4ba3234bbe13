//! The screens outside a battle (title, Levels, Nights and ending), and the menus that open over
//! any screen.

mod catalogue;
mod controls;
mod ending;
mod importing;
mod keys;
mod level_card;
mod level_grid;
mod level_scrolling;
mod levels;
mod logbook;
mod night_end;
mod night_options;
mod night_picture;
mod nights;
mod pause;
mod plans;
mod rewind;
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
        level_scrolling::plugin,
        (nights::plugin, night_options::plugin, night_picture::plugin, logbook::plugin),
        night_end::plugin,
        pause::plugin,
        rewind::plugin,
        plans::plugin,
        ending::plugin,
        settings::plugin,
        importing::plugin,
        controls::plugin,
        keys::plugin,
    ));
}
