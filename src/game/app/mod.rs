//! Application-wide behaviour: launch, navigation between screens, autosave, captures and the
//! window.

mod autosave;
mod capture;
mod gif;
mod launch;
mod navigation;
mod render_errors;
#[cfg(any(test, debug_assertions))]
pub mod status;
pub mod window;

use bevy::prelude::*;

pub use self::launch::LaunchRequest;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        autosave::plugin,
        launch::plugin,
        navigation::plugin,
        capture::plugin,
        render_errors::plugin,
    ));
    #[cfg(any(test, debug_assertions))]
    app.add_plugins(status::plugin);
}
