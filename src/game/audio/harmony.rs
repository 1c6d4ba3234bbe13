//! Keys, modes and chords, which decide the notes that may be played at any moment.

use rand::{Rng, RngExt};

use super::synth::Pitch;

/// A musical mode: the seven notes of its scale, in semitones above the tonic.
pub type Mode = [Pitch; 7];
/// The major scale with a raised fourth, which sounds bright.
pub const LYDIAN: Mode = [0, 2, 4, 6, 7, 9, 11];
/// The major scale with a lowered seventh.
pub const MIXOLYDIAN: Mode = [0, 2, 4, 5, 7, 9, 10];
/// The natural minor scale with a raised sixth.
pub const DORIAN: Mode = [0, 2, 3, 5, 7, 9, 10];
/// The natural minor scale.
pub const AEOLIAN: Mode = [0, 2, 3, 5, 7, 8, 10];

/// Number of chords in a phrase. Each phrase starts on the tonic chord, and then moves to others.
pub const CHORDS_PER_PHRASE: u32 = 4;
/// Number of chords that are played before the key changes.
pub const CHORDS_PER_KEY: u32 = 4 * CHORDS_PER_PHRASE;
/// The cycle of keys, in semitones above the home key. Each is a fifth from the one before, so only
/// one note of the scale changes.
const KEY_CYCLE: [Pitch; 6] = [0, 7, 0, 5, 10, 5];

/// A major or minor triad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Semitones above C, in 0..12.
    pub root: Pitch,
    pub is_minor: bool,
}

impl Chord {
    /// Returns the lowest pitch at or above `floor` that is the chord's root.
    pub fn root_above(self, floor: Pitch) -> Pitch {
        floor + (self.root - floor).rem_euclid(12)
    }

    /// Returns the `nth` note of the triad, counting up from 0 at or above `floor`. Counting from a
    /// fixed floor keeps a part in its register, and moves it as little as possible when the chord
    /// changes.
    pub fn triad_note(self, floor: Pitch, nth: u32) -> Pitch {
        self.nth_pitch_above(if self.is_minor { &[0, 3, 7] } else { &[0, 4, 7] }, floor, nth)
    }

    /// Returns the `nth` note of the chord's pentatonic scale, counting up from 0 at or above
    /// `floor`. That scale fits any mode that contains the chord, and no two of its notes are a
    /// semitone or a tritone apart, so any of them sound consonant together.
    pub fn pentatonic_note(self, floor: Pitch, nth: u32) -> Pitch {
        self.nth_pitch_above(
            if self.is_minor { &[0, 3, 5, 7, 10] } else { &[0, 2, 4, 7, 9] },
            floor,
            nth,
        )
    }

    /// Returns the `nth` pitch at or above `floor` whose distance above the root is one of
    /// `intervals`.
    fn nth_pitch_above(self, intervals: &[Pitch], floor: Pitch, nth: u32) -> Pitch {
        (floor..)
            .filter(|pitch| intervals.contains(&(pitch - self.root).rem_euclid(12)))
            .nth(nth as usize)
            .unwrap_or(floor)
    }
}

/// The music's chord progression: the current key and chord, and how they change.
pub struct Harmony {
    /// The tonic of the starting key, in semitones above C.
    home_tonic: Pitch,
    mode: Mode,
    /// Number of chords that were played before the current one.
    chords_played: u32,
    /// The scale degree of the current chord's root, where 0 is the tonic.
    degree: usize,
}

impl Harmony {
    /// Starts a progression on the tonic chord of the key of `home_tonic`, in semitones above C.
    pub fn new(home_tonic: Pitch, mode: Mode) -> Self {
        Self { home_tonic, mode, chords_played: 0, degree: 0 }
    }

    /// Returns the tonic of the current key, in semitones above C. It may be 12 or more.
    pub fn tonic(&self) -> Pitch {
        self.home_tonic
            + KEY_CYCLE[(self.chords_played / CHORDS_PER_KEY) as usize % KEY_CYCLE.len()]
    }

    /// Returns the current chord.
    pub fn chord(&self) -> Chord {
        Chord {
            root: (self.tonic() + self.mode[self.degree]) % 12,
            is_minor: self.interval(self.degree, 2) == 3,
        }
    }

    /// Returns the index of the current chord within its phrase, from 0.
    pub fn index_in_phrase(&self) -> u32 {
        self.chords_played % CHORDS_PER_PHRASE
    }

    /// Switches to `mode`, and returns to the tonic chord at the start of the current phrase.
    pub fn resolve_to_tonic(&mut self, mode: Mode) {
        *self = Self {
            mode,
            degree: 0,
            chords_played: self.chords_played - self.index_in_phrase(),
            ..*self
        };
    }

    /// Moves on to the next chord: the tonic chord at the start of a phrase, and otherwise a
    /// different one at random.
    pub fn next_chord(&mut self, rng: &mut impl Rng) {
        self.chords_played += 1;
        let previous_degree = std::mem::take(&mut self.degree);
        // One chord of each mode is diminished, and is never played.
        while self.index_in_phrase() != 0
            && (self.degree == 0
                || self.degree == previous_degree
                || self.interval(self.degree, 4) != 7)
        {
            self.degree = rng.random_range(1..self.mode.len());
        }
    }

    /// Returns the interval in semitones from scale degree `degree` to the note `steps` higher in
    /// the mode.
    fn interval(&self, degree: usize, steps: usize) -> Pitch {
        (self.mode[(degree + steps) % self.mode.len()] - self.mode[degree]).rem_euclid(12)
    }
}
