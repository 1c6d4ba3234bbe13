//! The course of a battle: setting it up, giving orders, spawning troops and ending waves.

mod give;
mod playback;
mod sandbox;
mod setup;
pub mod spawn;
pub mod wave;

pub use self::{give::*, playback::*, setup::*, wave::forget_messages};
