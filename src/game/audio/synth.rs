//! The synthesiser, which turns a note into samples.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::math::{Vec2, Vec4, ops};

use super::timbre::Timbre;

/// The mixer's sample rate, in frames per second. A frame is a left sample, in `x`, and a right
/// sample, in `y`.
pub const SAMPLE_RATE: f32 = 44_100.0;
/// Number of frames that are generated at a time. Notes start, and envelopes are evaluated, only
/// between blocks.
pub const BLOCK_FRAMES: usize = 64;
/// Duration of one block of audio, in seconds.
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE;
/// One block of stereo frames.
pub type Block = [Vec2; BLOCK_FRAMES];

/// A tiny offset that is added to decaying signals, which would otherwise end in denormal numbers.
/// Those are slow to compute with.
pub const DENORMAL_OFFSET: f32 = 1e-15;
/// Partials at or above this frequency, in hertz, are left out because they only tire the ear.
const MAX_PARTIAL_HERTZ: f32 = 9000.0;

/// A pitch in semitones, as a MIDI note number: middle C is 60.
pub type Pitch = i32;

/// One note to be played: its instrument, pitch, loudness, stereo position and timing.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// The instrument that plays the note.
    pub timbre: &'static Timbre,
    /// The pitch as a MIDI note number, where middle C is 60.
    pub pitch: Pitch,
    /// The note starts this many semitones above `pitch` (below, if negative), and slides quickly
    /// onto it.
    pub bend: f32,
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
        Self { timbre, pitch, bend: 0.0, gain, pan: 0.0, delay: 0.0, length }
    }

    /// Sets the stereo position, from -1 on the left to 1 on the right.
    pub fn with_pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Delays the start of the note by `delay` seconds.
    pub fn with_delay(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets the note's length, in seconds.
    pub fn with_length(self, length: f32) -> Self {
        Self { length, ..self }
    }

    /// Makes the note start `bend` semitones away from its pitch, and slide onto it.
    pub fn with_bend(self, bend: f32) -> Self {
        Self { bend, ..self }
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
    phasors: [Vec4; 2],
    /// The complex factors that rotate and decay the phasors in each frame: real parts, then
    /// imaginary parts.
    rotation: [Vec4; 2],
    /// How strongly noise excites each partial. It is almost zero unless the instrument is blown.
    noise_gains: Vec4,
    /// The state of the noise generator.
    noise: u32,
    /// The gains of the left and right channels.
    channel_gains: Vec2,
    /// The envelope at the end of the last block.
    last_envelope: f32,
    /// If the note is being cut short, its age when the fade began and the fade's length, both in
    /// seconds.
    fade: Option<(f32, f32)>,
}

impl Voice {
    /// Creates a voice that plays `note`. `seed` seeds its noise.
    pub fn new(note: Note, seed: u32) -> Self {
        let Timbre { partials, gains, is_noise_driven, .. } = *note.timbre;
        let is_audible = (Vec4::from(partials) * pitch_to_hertz(note.pitch as f32))
            .cmplt(Vec4::splat(MAX_PARTIAL_HERTZ));
        let gains = Vec4::select(is_audible, gains.into(), Vec4::ZERO);
        let [cos, sin] = phasor_rotation(&note, 0.0);
        // Noise puts back the power that each frame loses.
        let power_lost = (1.0 - cos * cos - sin * sin).max(Vec4::ZERO);
        let (initial_amplitudes, noise_gains) = if is_noise_driven {
            (Vec4::ZERO, gains * power_lost.map(f32::sqrt))
        } else {
            (gains, Vec4::ZERO)
        };
        // Equal-power panning, so that the note is equally loud at any position.
        let (right, left) = ops::sin_cos((note.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4);
        Self {
            note,
            age: -note.delay,
            phasors: [initial_amplitudes, Vec4::ZERO],
            rotation: [cos, sin],
            noise_gains: noise_gains + DENORMAL_OFFSET,
            noise: seed,
            channel_gains: Vec2::new(left, right) * note.gain,
            last_envelope: 0.0,
            fade: None,
        }
    }

    /// Fades the voice out over `seconds`, unless it is already fading.
    pub fn fade_out(&mut self, seconds: f32) {
        self.fade.get_or_insert((self.age, seconds));
    }

    /// Returns whether the note has reached its length, or has completely faded out.
    pub fn is_finished(&self) -> bool {
        self.age >= self.note.length
            || self
                .fade
                .is_some_and(|(fade_start, fade_length)| self.age >= fade_start + fade_length)
    }

    /// Synthesises the voice's next block, and adds it to `block`.
    pub fn add_to(&mut self, block: &mut Block) {
        self.age += BLOCK_SECONDS;
        if self.age <= 0.0 {
            return;
        }
        if self.note.bend != 0.0 {
            self.rotation = phasor_rotation(&self.note, self.age);
        }
        let (from, to) = (self.last_envelope, self.envelope());
        let (mut gain, slope) =
            (self.channel_gains * from, self.channel_gains * (to - from) / BLOCK_FRAMES as f32);
        let ([mut x, mut y], [cos, sin]) = (self.phasors, self.rotation);
        let (noise_gains, mut noise) = (self.noise_gains / i32::MAX as f32, self.noise);
        for frame in block {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (x, y) = (x * cos - y * sin + noise_gains * noise as i32 as f32, x * sin + y * cos);
            gain += slope;
            *frame += gain * y.element_sum();
        }
        (self.phasors, self.noise, self.last_envelope) = ([x, y], noise, to);
    }

    /// Returns the amplitude envelope at the voice's current age, from 0 to 1: the product of its
    /// attack, release and any fade-out.
    fn envelope(&self) -> f32 {
        let Note { timbre, length, .. } = self.note;
        smoothstep(self.age / timbre.attack)
            * smoothstep((length - self.age) / timbre.release)
            * self.fade.map_or(1.0, |(fade_start, fade_length)| {
                smoothstep(1.0 - (self.age - fade_start) / fade_length)
            })
    }
}

/// Converts a MIDI pitch to a frequency in hertz.
pub fn pitch_to_hertz(pitch: f32) -> f32 {
    440.0 * ops::exp2((pitch - 69.0) / 12.0)
}

/// Returns the complex factors that rotate and decay the partials of `note` in one frame, when it
/// is `age` seconds old: real parts, then imaginary parts.
fn phasor_rotation(note: &Note, age: f32) -> [Vec4; 2] {
    /// Seconds for a note's pitch bend to fall to 1/e.
    const BEND_DECAY_SECONDS: f32 = 0.04;
    let pitch = note.pitch as f32 + note.bend * ops::exp(-age / BEND_DECAY_SECONDS);
    let angles = Vec4::from(note.timbre.partials) * (TAU * pitch_to_hertz(pitch) / SAMPLE_RATE);
    let decay = Vec4::from(note.timbre.decay_times)
        .map(|decay_time| ops::exp(-1.0 / (decay_time * SAMPLE_RATE)));
    [angles.map(ops::cos) * decay, angles.map(ops::sin) * decay]
}

/// Eases from 0 to 1 as `fraction` goes from 0 to 1, with zero slope at both ends. The input is
/// clamped.
fn smoothstep(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
