//! Sound: composing it, mixing it and sending it to a device.
//!
//! The game reports its state in `Mood`, and its events in `PlaySound` and `PlaySoundAt`.
//! Everything else is done on the device's thread and timed by counting samples, so neither the
//! frame rate nor the game's speed affects when a note plays.

#[cfg_attr(target_os = "linux", path = "miniaudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod backend;
mod composer;
#[cfg(any(test, not(target_os = "linux")))]
mod convert;
pub mod device;
mod effects;
mod harmony;
mod mixer;
mod mixer_handle;
mod mood;
mod reverb;
mod style;
mod synth;
#[cfg(test)]
mod tests;
mod throttle;
mod timbre;

pub(super) use self::mixer_handle::plugin;
#[cfg(test)]
pub use self::{mixer_handle::MixerHandle, synth::SAMPLE_RATE};
pub use self::{
    mixer_handle::PlaySoundAt,
    mood::{MAX_TURRET_VOICES, Mood, MusicStage, TurretVoice},
};
