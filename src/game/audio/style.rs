//! How each region sounds.

use super::{
    harmony::{AEOLIAN, DORIAN, LYDIAN, MIXOLYDIAN, Mode},
    synth::Pitch,
    timbre::*,
};
use crate::level::Biome;

pub struct Style {
    /// Semitones above C.
    pub tonic: Pitch,
    pub mode: Mode,
    /// Beats a minute.
    pub tempo: f32,
    pub bed: &'static Timbre,
    pub turrets: &'static Timbre,
    pub tune: &'static Timbre,
    /// The lowest pitch of the wind.
    pub wind: Pitch,
}

impl Style {
    pub fn of(region: Biome) -> Self {
        let (tonic, mode, tempo, bed, turrets, tune, wind) = match region {
            Biome::Moor => (7, MIXOLYDIAN, 84.0, &STRINGS, &HARP, &FLUTE, 69),
            Biome::Marsh => (2, DORIAN, 90.0, &REEDS, &MARIMBA, &FLUTE, 62),
            Biome::Ruins => (0, AEOLIAN, 72.0, &ORGAN, &BELL, &HARP, 66),
            Biome::Snow => (4, LYDIAN, 78.0, &FROST, &GLASS, &BELL, 78),
        };
        Self { tonic, mode, tempo, bed, turrets, tune, wind }
    }
}
