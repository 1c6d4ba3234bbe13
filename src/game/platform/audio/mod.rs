//! Sound: making it, mixing it and sending it to a device.

pub mod device;
mod mixer;
mod synth;

pub(super) use self::mixer::plugin;
