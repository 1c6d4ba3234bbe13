//! Which notes may be played now: a key, and a chord that wanders through it.

use rand::{Rng, RngExt};

use super::synth::Pitch;

/// Semitones above the tonic.
pub type Mode = [Pitch; 7];
pub const LYDIAN: Mode = [0, 2, 4, 6, 7, 9, 11];
pub const MIXOLYDIAN: Mode = [0, 2, 4, 5, 7, 9, 10];
pub const DORIAN: Mode = [0, 2, 3, 5, 7, 9, 10];
pub const AEOLIAN: Mode = [0, 2, 3, 5, 7, 8, 10];

/// A phrase leaves the tonic's chord, and the next begins on it.
pub const CHORDS_IN_PHRASE: u32 = 4;
pub const CHORDS_IN_KEY: u32 = 4 * CHORDS_IN_PHRASE;
/// Semitones from home. Each is a fifth from the one before, so only one note of the scale moves.
const KEYS: [Pitch; 6] = [0, 7, 0, 5, 10, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Semitones above C, in 0..12.
    pub root: Pitch,
    pub is_minor: bool,
}

impl Chord {
    /// The first root at or above `floor`.
    pub fn root_above(self, floor: Pitch) -> Pitch {
        floor + (self.root - floor).rem_euclid(12)
    }

    /// The `nth` note of the triad, counted upward from `floor`. So a part keeps its register, and
    /// moves as little as it can when the chord changes.
    pub fn tone(self, floor: Pitch, nth: u32) -> Pitch {
        self.count_up(if self.is_minor { &[0, 3, 7] } else { &[0, 4, 7] }, floor, nth)
    }

    /// Likewise of its pentatonic scale. That lies in any mode which has the chord, and no two of
    /// its notes are a semitone or a tritone apart: whatever sounds together is consonant.
    pub fn scale(self, floor: Pitch, nth: u32) -> Pitch {
        self.count_up(if self.is_minor { &[0, 3, 5, 7, 10] } else { &[0, 2, 4, 7, 9] }, floor, nth)
    }

    fn count_up(self, intervals: &[Pitch], floor: Pitch, nth: u32) -> Pitch {
        (floor..)
            .filter(|pitch| intervals.contains(&(pitch - self.root).rem_euclid(12)))
            .nth(nth as usize)
            .unwrap_or(floor)
    }
}

pub struct Harmony {
    home: Pitch,
    mode: Mode,
    /// How many chords have gone before this one.
    count: u32,
    /// The note of the mode that the chord is built on, from 0.
    degree: usize,
}

impl Harmony {
    pub fn new(home: Pitch, mode: Mode) -> Self {
        Self { home, mode, count: 0, degree: 0 }
    }

    pub fn tonic(&self) -> Pitch {
        self.home + KEYS[(self.count / CHORDS_IN_KEY) as usize % KEYS.len()]
    }

    pub fn chord(&self) -> Chord {
        Chord {
            root: (self.tonic() + self.mode[self.degree]) % 12,
            is_minor: self.interval(self.degree, 2) == 3,
        }
    }

    /// From 0.
    pub fn place_in_phrase(&self) -> u32 {
        self.count % CHORDS_IN_PHRASE
    }

    /// Goes home to the tonic's chord, in `mode`.
    pub fn resolve(&mut self, mode: Mode) {
        *self = Self { mode, degree: 0, count: self.count - self.place_in_phrase(), ..*self };
    }

    pub fn next_chord(&mut self, random: &mut impl Rng) {
        self.count += 1;
        let last = std::mem::take(&mut self.degree);
        // One chord of each mode is diminished, and is never played.
        while self.place_in_phrase() != 0
            && (self.degree == 0 || self.degree == last || self.interval(self.degree, 4) != 7)
        {
            self.degree = random.random_range(1..self.mode.len());
        }
    }

    /// The semitones from `degree` up so many `steps` of the mode.
    fn interval(&self, degree: usize, steps: usize) -> Pitch {
        (self.mode[(degree + steps) % self.mode.len()] - self.mode[degree]).rem_euclid(12)
    }
}
