//! All that the score knows of the game.

use bevy::prelude::*;

use crate::level::Biome;

/// Any more turrets than this would blur into one another.
pub const MAX_SWEEPS: usize = 8;

#[derive(Resource, Clone, Debug, Default)]
pub struct Mood {
    pub region: Biome,
    pub stage: Stage,
    /// From 0 to 1.
    pub danger: f32,
    pub has_boss: bool,
    /// At most [`MAX_SWEEPS`], in an order that stays the same from frame to frame.
    pub sweeps: Vec<Sweep>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// Nobody is listening.
    #[default]
    Silent,
    /// Planning, a pause or a menu.
    Calm,
    Battle,
    Won,
    Lost,
}

/// A turret, as a voice in the score.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// What one pass from side to side takes at normal speed. Infinite if it never pans.
    pub seconds: f32,
    /// The width of its cone. The narrower the beam, the higher the voice.
    pub cone: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    pub has_target: bool,
    /// It is dazzled, and rests.
    pub is_dark: bool,
}
