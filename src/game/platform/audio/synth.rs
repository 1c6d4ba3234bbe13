//! Every sound, made from sine waves and noise.

use std::f32::consts::TAU;

use bevy::math::ops;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::game::core::Sound;

/// Samples a second.
pub const RATE: f32 = 44_100.0;
/// Seconds for a note to swell, so that it begins without a click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy)]
struct Note {
    /// Seconds.
    start: f32,
    length: f32,
    /// Hertz at its start and at its end.
    pitch: [f32; 2],
    loudness: f32,
    /// The share of it that is noise.
    hiss: f32,
}

impl Sound {
    pub const ALL: [Self; 13] = {
        use Sound::*;
        [
            Acquire, Beam, Pierce, Scorch, Dazzle, Kill, Leak, Order, Refusal, Start, Cleared, Win,
            Loss,
        ]
    };

    /// These tell the player something, and are never crowded out.
    pub fn is_phrase(self) -> bool {
        matches!(self, Self::Start | Self::Cleared | Self::Win | Self::Loss)
    }

    fn notes(self) -> Vec<Note> {
        let slide = |length, pitch, loudness, hiss| {
            vec![Note { start: 0.0, length, pitch, loudness, hiss }]
        };
        // Semitones from the A above middle C, so many seconds apart.
        let phrase = |semitones: &[i8], apart: f32| {
            let note = |(nth, &semitone): (usize, &i8)| {
                let pitch = 440.0 * ops::exp2(f32::from(semitone) / 12.0);
                Note {
                    start: nth as f32 * apart,
                    length: apart * 4.0,
                    pitch: [pitch; 2],
                    loudness: 0.26,
                    hiss: 0.0,
                }
            };
            semitones.iter().enumerate().map(note).collect()
        };
        match self {
            Self::Acquire => slide(0.035, [1900.0, 1700.0], 0.1, 0.0),
            Self::Beam => slide(0.14, [392.0, 370.0], 0.07, 0.05),
            Self::Pierce => slide(0.3, [1300.0, 140.0], 0.28, 0.25),
            Self::Scorch => slide(0.2, [160.0, 110.0], 0.22, 0.8),
            Self::Dazzle => slide(0.35, [900.0, 2400.0], 0.14, 0.1),
            Self::Kill => slide(0.09, [720.0, 240.0], 0.3, 0.15),
            Self::Leak => slide(0.38, [130.0, 45.0], 0.6, 0.1),
            Self::Order => slide(0.07, [620.0, 830.0], 0.2, 0.0),
            Self::Refusal => slide(0.14, [190.0, 150.0], 0.3, 0.0),
            Self::Start => phrase(&[-12, -5, 0], 0.09),
            Self::Cleared => phrase(&[-2, 3], 0.1),
            Self::Win => phrase(&[-9, -5, -2, 3, 7], 0.13),
            Self::Loss => phrase(&[-5, -9, -12, -17], 0.2),
        }
    }

    pub fn samples(self) -> Vec<f32> {
        let (mut samples, mut random) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(0));
        for Note { start, length, pitch, loudness, hiss } in self.notes() {
            let (first, count) = ((start * RATE) as usize, (length * RATE) as usize);
            samples.resize(samples.len().max(first + count), 0.0);
            let (mut phase, mut noise) = (0.0, 0.0);
            for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
                let age = index as f32 / count as f32;
                phase = (phase + TAU * (pitch[0] + (pitch[1] - pitch[0]) * age) / RATE) % TAU;
                // Smoothed, to take the edge off it.
                noise += (random.random_range(-2.0..2.0) - noise) * 0.2;
                let tone = 0.8 * ops::sin(phase) + 0.2 * ops::sin(2.0 * phase);
                *sample += loudness
                    * (age * length / ATTACK).min(1.0)
                    * (1.0 - age).powi(2)
                    * (tone * (1.0 - hiss) + noise * hiss);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sound_is_silent_or_clipped_or_clicks_at_its_ends() {
        for (index, sound) in Sound::ALL.into_iter().enumerate() {
            let samples = sound.samples();
            let peak = |samples: &[f32]| {
                samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
            };
            assert_eq!(sound as usize, index);
            assert!((0.04..0.8).contains(&peak(&samples)), "{sound:?} peaks at {}", peak(&samples));
            assert!(
                peak(&samples[..3]) < 0.005 && peak(&samples[samples.len() - 3..]) < 0.001,
                "{sound:?} clicks"
            );
        }
    }
}
