//! The player's settings.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Percent.
    pub volume: u8,
    pub muted: bool,
    /// Percent.
    pub ui_scale: u8,
    pub full_screen: bool,
    pub reduced_motion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 70, muted: false, ui_scale: 100, full_screen: false, reduced_motion: false }
    }
}

impl Settings {
    pub fn clamp(&mut self) {
        (self.volume, self.ui_scale) = (self.volume.min(100), self.ui_scale.clamp(80, 150));
    }
}
