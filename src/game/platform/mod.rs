//! The machine that the game runs on: its window, sound and disk.

pub mod audio;
pub mod console;
pub mod crash;
mod pacing;
mod save;
mod startup;
mod watch;
pub mod window;

use bevy::prelude::*;

pub use self::{
    pacing::{IdleTime, Resting, Still},
    save::*,
    watch::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((audio::plugin, pacing::plugin, watch::plugin))
        .add_observer(window::detach_from_monitor);
}
