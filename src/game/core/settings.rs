//! The player's settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The player's preferences, which are stored in the save file.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Master volume, in percent.
    pub volume: u8,
    /// Music volume, as a percentage of `volume`.
    pub music: u8,
    /// Sound effect volume, as a percentage of `volume`.
    pub effects: u8,
    /// Whether all sound is off. The volumes keep their values.
    pub muted: bool,
    /// Size of the UI, in percent.
    pub ui_scale: u8,
    pub full_screen: bool,
    /// Whether to leave out decorative movement, such as weather, flying particles and troops'
    /// walking animation.
    pub reduced_motion: bool,
    pub graphics: Graphics,
    /// Whether to show how each wave will go before it starts, and not just its routes.
    pub rehearsal: bool,
    /// Width and height of the window, in logical pixels.
    pub window: (u32, u32),
    /// The player's custom key bindings, by command name.
    pub keys: BTreeMap<String, String>,
}

/// The graphics quality setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Graphics {
    /// `Low` on a software renderer, and `Full` on any other.
    Auto,
    Full,
    Low,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 90,
            music: 80,
            effects: 100,
            graphics: Graphics::Auto,
            rehearsal: true,
            muted: false,
            ui_scale: 100,
            full_screen: false,
            reduced_motion: false,
            window: (1280, 720),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Minimum size of the window, in logical pixels.
    pub const MIN_WINDOW_SIZE: UVec2 = uvec2(480, 270);

    /// Copies from `to` each setting that differs between `from` and `to`, and keeps the others.
    pub fn apply_changes(&mut self, from: &Self, to: &Self) {
        fn pick<T: PartialEq>(current: T, from: T, to: T) -> T {
            if from == to { current } else { to }
        }
        *self = Self {
            volume: pick(self.volume, from.volume, to.volume),
            music: pick(self.music, from.music, to.music),
            effects: pick(self.effects, from.effects, to.effects),
            graphics: pick(self.graphics, from.graphics, to.graphics),
            rehearsal: pick(self.rehearsal, from.rehearsal, to.rehearsal),
            muted: pick(self.muted, from.muted, to.muted),
            ui_scale: pick(self.ui_scale, from.ui_scale, to.ui_scale),
            full_screen: pick(self.full_screen, from.full_screen, to.full_screen),
            reduced_motion: pick(self.reduced_motion, from.reduced_motion, to.reduced_motion),
            window: pick(self.window, from.window, to.window),
            keys: pick(&self.keys, &from.keys, &to.keys).clone(),
        };
    }

    /// Clamps each numeric setting to its valid range.
    pub fn clamp(&mut self) {
        for percent in [&mut self.volume, &mut self.music, &mut self.effects] {
            *percent = (*percent).min(100);
        }
        self.ui_scale = self.ui_scale.clamp(80, 150);
        self.window =
            UVec2::from(self.window).clamp(Self::MIN_WINDOW_SIZE, UVec2::splat(8192)).into();
    }
}
