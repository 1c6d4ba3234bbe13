//! The course of a battle: setting it up, giving orders, spawning troops and ending waves.

mod apply_order;
pub mod breach;
mod playback;
mod sandbox;
mod setup;
pub mod spawn;
mod tick;
pub mod transform;
pub mod wave;

use bevy::prelude::*;

pub use self::{apply_order::*, breach::Breached, playback::*, setup::*, tick::*};
use crate::sim::core::AddTickMessage;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Breached>();
}
