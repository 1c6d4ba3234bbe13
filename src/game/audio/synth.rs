//! The synthesiser, which turns a note into samples.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::math::{Vec2, Vec4, ops};

use super::timbre::Timbre;

/// The mixer's sample rate, in frames per second. A frame is a left sample, in `x`, and a right
/// sample, in `y`.
pub const RATE: f32 = 44_100.0;
/// Number of frames that are generated at a time. Notes start, and envelopes are evaluated, only
/// between blocks.
pub const BLOCK_FRAMES: usize = 64;
/// Duration of one block of audio, in seconds.
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / RATE;
/// One block of stereo frames.
pub type Block = [Vec2; BLOCK_FRAMES];

/// A tiny offset that is added to decaying signals, which would otherwise end in denormal numbers.
/// Those are slow to compute with.
pub const NEVER_ZERO: f32 = 1e-15;
/// Partials at or above this frequency, in hertz, are left out because they only tire the ear.
const HIGHEST_PARTIAL: f32 = 9000.0;

/// A pitch in semitones, as a MIDI note number: middle C is 60.
pub type Pitch = i32;

/// One note to be played: its instrument, pitch, loudness, stereo position and timing.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub timbre: &'static Timbre,
    pub pitch: Pitch,
    /// The note starts this many semitones above `pitch` (below, if negative), and slides quickly
    /// onto it.
    pub scoop: f32,
    /// Amplitude, as a fraction of full scale.
    pub gain: f32,
    /// Stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
    /// Seconds before the note starts.
    pub delay: f32,
    /// Seconds that the note lasts, including its release.
    pub length: f32,
}

impl Note {
    /// Creates a centred note that starts at once and lasts until its instrument has died away.
    pub fn new(timbre: &'static Timbre, pitch: Pitch, gain: f32) -> Self {
        let length = timbre.attack + 4.0 * timbre.release;
        Self { timbre, pitch, scoop: 0.0, gain, pan: 0.0, delay: 0.0, length }
    }

    /// Sets the stereo position, from -1 on the left to 1 on the right.
    pub fn panned(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Delays the start of the note by `delay` seconds.
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets the note's length, in seconds.
    pub fn lasting(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Makes the note start `bend` semitones away from its pitch, and slide onto it.
    pub fn scooped(self, scoop: f32) -> Self {
        Self { scoop, ..self }
    }
}

/// A note that is sounding. Each of its four partials is a phasor: a complex number that rotates
/// and decays, whose imaginary part is the sample. All four therefore cost one SIMD complex
/// multiplication per frame, and no sine.
pub struct Voice {
    note: Note,
    /// Seconds since the note started. Negative while it waits to begin.
    age: f32,
    /// The phasors of the four partials: real parts, then imaginary parts.
    points: [Vec4; 2],
    /// The complex factors that rotate and decay the phasors in each frame: real parts, then
    /// imaginary parts.
    turn: [Vec4; 2],
    /// How strongly noise excites each partial. It is almost zero unless the instrument is blown.
    breath: Vec4,
    /// The state of the noise generator.
    noise: u32,
    /// The gains of the left and right channels.
    sides: Vec2,
    /// The envelope at the end of the last block.
    level: f32,
    /// If the note is being cut short, its age when the fade began and the fade's length, both in
    /// seconds.
    cut: Option<(f32, f32)>,
}

impl Voice {
    /// Creates a voice that plays `note`. `seed` seeds its noise.
    pub fn new(note: Note, seed: u32) -> Self {
        let Timbre { partials, gains, is_blown, .. } = *note.timbre;
        let is_heard =
            (Vec4::from(partials) * hertz(note.pitch as f32)).cmplt(Vec4::splat(HIGHEST_PARTIAL));
        let gains = Vec4::select(is_heard, gains.into(), Vec4::ZERO);
        let [cos, sin] = turn(&note, 0.0);
        // Noise puts back the power that each frame loses.
        let lost = (1.0 - cos * cos - sin * sin).max(Vec4::ZERO);
        let (struck, breath) =
            if is_blown { (Vec4::ZERO, gains * lost.map(f32::sqrt)) } else { (gains, Vec4::ZERO) };
        // Equal-power panning, so that the note is equally loud at any position.
        let (right, left) = ops::sin_cos((note.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        Self {
            note,
            age: -note.delay,
            points: [struck, Vec4::ZERO],
            turn: [cos, sin],
            breath: breath + NEVER_ZERO,
            noise: seed,
            sides: Vec2::new(left, right) * note.gain,
            level: 0.0,
            cut: None,
        }
    }

    /// Fades the voice out over `seconds`, unless it is already fading.
    pub fn fade_out(&mut self, seconds: f32) {
        self.cut.get_or_insert((self.age, seconds));
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.length || self.cut.is_some_and(|(at, fade)| self.age >= at + fade)
    }

    /// Synthesises the voice's next block, and adds it to `block`.
    pub fn add_to(&mut self, block: &mut Block) {
        self.age += BLOCK_SECONDS;
        if self.age <= 0.0 {
            return;
        }
        if self.note.scoop != 0.0 {
            self.turn = turn(&self.note, self.age);
        }
        let (from, to) = (self.level, self.envelope());
        let (mut gain, slope) = (self.sides * from, self.sides * (to - from) / BLOCK_FRAMES as f32);
        let ([mut x, mut y], [cos, sin]) = (self.points, self.turn);
        let (breath, mut noise) = (self.breath / i32::MAX as f32, self.noise);
        for frame in block {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (x, y) = (x * cos - y * sin + breath * noise as i32 as f32, x * sin + y * cos);
            gain += slope;
            *frame += gain * y.element_sum();
        }
        (self.points, self.noise, self.level) = ([x, y], noise, to);
    }

    /// Returns the amplitude envelope at the voice's current age, from 0 to 1: the product of its
    /// attack, release and any fade-out.
    fn envelope(&self) -> f32 {
        let Note { timbre, length, .. } = self.note;
        ease(self.age / timbre.attack)
            * ease((length - self.age) / timbre.release)
            * self.cut.map_or(1.0, |(at, fade)| ease(1.0 - (self.age - at) / fade))
    }
}

/// Converts a MIDI pitch to a frequency in hertz.
pub fn hertz(pitch: f32) -> f32 {
    440.0 * ops::exp2((pitch - 69.0) / 12.0)
}

/// Returns the complex factors that rotate and decay the partials of `note` in one frame, when it
/// is `age` seconds old: real parts, then imaginary parts.
fn turn(note: &Note, age: f32) -> [Vec4; 2] {
    /// Seconds for a note's pitch bend to fall to 1/e.
    const SLIDE: f32 = 0.04;
    let pitch = note.pitch as f32 + note.scoop * ops::exp(-age / SLIDE);
    let angles = Vec4::from(note.timbre.partials) * (TAU * hertz(pitch) / RATE);
    let kept = Vec4::from(note.timbre.rings).map(|ring| ops::exp(-1.0 / (ring * RATE)));
    [angles.map(ops::cos) * kept, angles.map(ops::sin) * kept]
}

/// Eases from 0 to 1 as `fraction` goes from 0 to 1, with zero slope at both ends. The input is
/// clamped.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
