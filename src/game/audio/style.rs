//! The musical style of each region.

use super::{
    harmony::{AEOLIAN, DORIAN, LYDIAN, MIXOLYDIAN, Mode},
    synth::Pitch,
    timbre::*,
};
use crate::level::Biome;

/// The key, tempo and instruments of one region's music.
pub struct MusicStyle {
    /// The tonic of the home key, in semitones above C.
    pub tonic: Pitch,
    /// The scale of the region's music, except after a win or a loss.
    pub mode: Mode,
    /// Beats per minute.
    pub tempo: f32,
    /// The instrument that plays the sustained chords.
    pub pad_timbre: &'static Timbre,
    /// The instrument that the turrets play.
    pub turret_timbre: &'static Timbre,
    /// The instrument that plays the melody.
    pub melody_timbre: &'static Timbre,
    /// The lowest pitch of the wind.
    pub wind_pitch: Pitch,
}

impl MusicStyle {
    /// Returns the musical style of `region`.
    pub fn of(region: Biome) -> Self {
        let (tonic, mode, tempo, pad_timbre, turret_timbre, melody_timbre, wind_pitch) =
            match region {
                Biome::Moor => (7, MIXOLYDIAN, 84.0, &STRINGS, &HARP, &FLUTE, 69),
                Biome::Marsh => (2, DORIAN, 90.0, &REEDS, &MARIMBA, &FLUTE, 62),
                Biome::Ruins => (0, AEOLIAN, 72.0, &ORGAN, &BELL, &HARP, 66),
                Biome::Snow => (4, LYDIAN, 78.0, &FROST, &GLASS, &BELL, 78),
            };
        Self { tonic, mode, tempo, pad_timbre, turret_timbre, melody_timbre, wind_pitch }
    }
}
