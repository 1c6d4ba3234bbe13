//! Integration with the operating system: the window, the console and the file system.

pub mod console;
pub mod crash;
mod folder;
mod pacing;

mod startup;
mod watch;
pub mod window;

use bevy::prelude::*;

pub use self::{
    folder::OpenLevelsFolder,
    pacing::{FieldActivity, IdleTime, IsDormant},
    watch::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((folder::plugin, pacing::plugin, watch::plugin))
        .add_observer(window::detach_from_monitor);
}
