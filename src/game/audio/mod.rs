//! Sound: composing it, mixing it and sending it to a device.
//!
//! The game reports its state in `Mood`, and its events in `PlaySound` and `PlaySoundAt`.
//! Everything else is done on the device's thread and timed by counting samples, so neither the
//! frame rate nor the game's speed affects when a note plays.

#[cfg_attr(target_os = "linux", path = "miniaudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod backend;
#[cfg(any(test, not(target_os = "linux")))]
mod convert;
pub mod device;
mod effects;
mod harmony;
mod mixer;
mod mood;
mod reverb;
mod score;
mod speaker;
mod style;
mod synth;
#[cfg(test)]
mod tests;
mod throttle;
mod timbre;

pub(super) use self::speaker::plugin;
pub use self::{
    mood::{MAX_SWEEPS, Mood, Stage, Sweep},
    speaker::PlaySoundAt,
};
#[cfg(test)]
pub use self::{speaker::Speaker, synth::RATE};
