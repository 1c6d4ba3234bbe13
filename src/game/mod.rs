//! Everything that needs a window. It reads the simulation's components and messages, and changes a
//! battle only through the commands of `session`.
//!
//! Each part imports only from those before it: `core`; `platform`, `audio`, `save`, `calendar` and
//! `input`; `camera`, `sculpt`, `paint`, `ui`, `session`, `preview` and `view`; then `play`,
//! `workshop` and `menus`, which do not import each other; and `app`.

mod app;
mod audio;
mod calendar;
mod camera;
mod core;
mod input;
mod menus;
mod paint;
mod platform;
mod play;
mod preview;
mod save;
mod sculpt;
mod session;
#[cfg(test)]
mod tests;
mod ui;
mod view;
mod workshop;

use bevy::prelude::*;

use self::{
    app::LaunchRequest,
    core::{FatalError, Files},
};
use crate::{
    launch::Launch,
    level::{Error, files::Library},
    night, sim,
};

/// The whole game, on top of Bevy's own plugins. It opens no window or sound device itself.
fn plugin(app: &mut App) {
    app.add_plugins((
        (sim::plugin, night::plugin),
        core::plugin,
        (platform::plugin, audio::plugin, calendar::plugin, input::plugin),
        camera::plugin,
        paint::plugin,
        ui::plugin,
        session::plugin,
        preview::plugin,
        view::plugin,
        play::plugin,
        workshop::plugin,
        menus::plugin,
        app::plugin,
    ));
}

/// Opens the window and runs the game until it exits.
pub(crate) fn run(library: Library, launch: Launch) -> Result<(), Error> {
    let mut app = App::new();
    app.add_plugins((platform::window::plugin, plugin));
    if !launch.is_capture() {
        app.add_plugins((audio::device::plugin, app::window::plugin))
            .add_systems(First, calendar::update_today);
    }
    app.insert_resource(Files(library)).insert_resource(LaunchRequest(launch));
    let fatal = app.world().resource::<FatalError>().clone();
    let outcome = match (app.run(), fatal.get()) {
        (_, Some(error)) => Err(error.clone()),
        // Ctrl+C.
        (AppExit::Error(code), None) if code.get() == 130 => Ok(()),
        (AppExit::Error(_), None) => Err(Error::new("the window closed unexpectedly")),
        (AppExit::Success, None) => Ok(()),
    };
    outcome.inspect_err(|error| platform::console::alert(&error.to_string()))
}
