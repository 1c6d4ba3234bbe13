//! The summary of the game's state that drives the music.

use bevy::prelude::*;

use crate::level::Biome;

/// Maximum number of turrets that play notes in the music. Any more would blur into one another.
pub const MAX_TURRET_VOICES: usize = 8;

/// The summary of the game's state that drives the music.
#[derive(Resource, Clone, Debug, Default)]
pub struct Mood {
    /// The level's region, which selects the musical style.
    pub region: Biome,
    /// The state of the game, which decides the parts of the music that play.
    pub stage: MusicStage,
    /// How near the battle is to being lost, from 0 to 1.
    pub danger: f32,
    /// Whether a boss is on the field.
    pub has_boss: bool,
    /// The turrets that play notes: at most `MAX_TURRET_VOICES`, in an order that stays the same
    /// from frame to frame.
    pub turret_voices: Vec<TurretVoice>,
}

/// The state of the game, as far as it decides which parts of the music play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MusicStage {
    /// No music plays, because the player is away.
    #[default]
    Silent,
    /// Planning, a pause or a menu.
    Calm,
    /// A wave is running.
    Battle,
    Won,
    Lost,
}

/// A turret, as a voice in the music. It plays notes in time with its sweep.
#[derive(Clone, Copy, Debug)]
pub struct TurretVoice {
    /// Seconds that one pass of the turret's sweep takes at normal speed. Infinite if it does not
    /// sweep.
    pub sweep_seconds: f32,
    /// The width of the turret's cone, in degrees. A narrower cone plays higher notes.
    pub cone: f32,
    /// Stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
    /// Whether the turret has a target, which makes its notes louder.
    pub has_target: bool,
    /// Whether the turret is dazzled, which silences it.
    pub is_dazzled: bool,
}
