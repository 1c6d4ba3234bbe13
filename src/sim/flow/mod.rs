//! The course of a battle: setting it up, giving orders, spawning troops and ending waves.

mod apply_order;
mod playback;
mod sandbox;
mod setup;
pub mod spawn;
mod tick;
pub mod wave;

pub use self::{apply_order::*, playback::*, setup::*, tick::*};
