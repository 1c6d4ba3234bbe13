//! Turns a note into samples.

use std::f32::consts::{FRAC_PI_4, TAU};

use bevy::math::{Vec2, Vec4, ops};

use super::timbre::Timbre;

/// Frames a second. A frame is a sample for the left, in `x`, and one for the right, in `y`.
pub const RATE: f32 = 44_100.0;
/// Sound is made so many frames at a time. Notes begin, and envelopes turn, between blocks.
pub const BLOCK_FRAMES: usize = 64;
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / RATE;
pub type Block = [Vec2; BLOCK_FRAMES];

/// Added to whatever dies away, which would otherwise end in denormal numbers. Those are slow.
pub const NEVER_ZERO: f32 = 1e-15;
/// Hertz. Higher partials are left out: they only tire the ear.
const HIGHEST_PARTIAL: f32 = 9000.0;

/// Semitones, as MIDI counts them: middle C is 60.
pub type Pitch = i32;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub timbre: &'static Timbre,
    pub pitch: Pitch,
    /// Semitones away that it starts. It slides quickly onto its pitch.
    pub scoop: f32,
    /// A share of full scale.
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// Seconds.
    pub delay: f32,
    pub length: f32,
}

impl Note {
    /// In the middle, at once, and for as long as it rings.
    pub fn new(timbre: &'static Timbre, pitch: Pitch, gain: f32) -> Self {
        let length = timbre.attack + 4.0 * timbre.release;
        Self { timbre, pitch, scoop: 0.0, gain, pan: 0.0, delay: 0.0, length }
    }

    pub fn panned(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub fn lasting(self, length: f32) -> Self {
        Self { length, ..self }
    }

    pub fn scooped(self, scoop: f32) -> Self {
        Self { scoop, ..self }
    }
}

/// A note that is sounding. Each partial is a point that spirals in toward the origin, and its
/// height is the sample. So all four take one SIMD complex multiplication a frame, and no sine.
pub struct Voice {
    note: Note,
    /// Seconds. Negative while it waits to begin.
    age: f32,
    /// The points, and what each frame multiplies them by: real parts, then imaginary.
    points: [Vec4; 2],
    turn: [Vec4; 2],
    /// How hard noise pushes each point.
    breath: Vec4,
    noise: u32,
    /// The gain to each side.
    sides: Vec2,
    /// The envelope at the end of the last block.
    level: f32,
    /// The age at which it is cut short, and the seconds that it then takes to fade.
    cut: Option<(f32, f32)>,
}

impl Voice {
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
        // Equal power, wherever it stands.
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

    pub fn fade_out(&mut self, seconds: f32) {
        self.cut.get_or_insert((self.age, seconds));
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.length || self.cut.is_some_and(|(at, fade)| self.age >= at + fade)
    }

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

    fn envelope(&self) -> f32 {
        let Note { timbre, length, .. } = self.note;
        ease(self.age / timbre.attack)
            * ease((length - self.age) / timbre.release)
            * self.cut.map_or(1.0, |(at, fade)| ease(1.0 - (self.age - at) / fade))
    }
}

pub fn hertz(pitch: f32) -> f32 {
    440.0 * ops::exp2((pitch - 69.0) / 12.0)
}

/// What one frame multiplies the partials of `note` by, at `age`.
fn turn(note: &Note, age: f32) -> [Vec4; 2] {
    /// Seconds for a scoop to fall to 1/e.
    const SLIDE: f32 = 0.04;
    let pitch = note.pitch as f32 + note.scoop * ops::exp(-age / SLIDE);
    let angles = Vec4::from(note.timbre.partials) * (TAU * hertz(pitch) / RATE);
    let kept = Vec4::from(note.timbre.rings).map(|ring| ops::exp(-1.0 / (ring * RATE)));
    [angles.map(ops::cos) * kept, angles.map(ops::sin) * kept]
}

/// From 0 to 1 as `share` is, with no corner at either end.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
