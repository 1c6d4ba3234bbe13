//! A light reverb, made of four delay lines that feed one another.

use bevy::math::{Vec2, Vec4, ops};

use super::synth::{Block, DENORMAL_OFFSET, SAMPLE_RATE};

/// Seconds for the reverb's tail to fall by 60 dB.
pub const TAIL_SECONDS: f32 = 2.0;
/// Lengths of the four feedback delays, in frames. They are primes, so that their echoes seldom
/// coincide.
const ECHO_FRAMES: [usize; 4] = [1601, 2089, 2633, 3187];
/// Lengths of the all-pass filters that diffuse the input, in frames.
const DIFFUSER_FRAMES: [usize; 3] = [149, 383, 557];
/// Coefficient of the low-pass filter on each echo, from 0 to 1. Lower values make the treble die
/// away sooner.
const LOW_PASS_COEFFICIENT: f32 = 0.5;
/// Gain of the reverb that is added to the dry signal.
const WET_GAIN: f32 = 0.22;

/// A stereo reverb: three all-pass diffusers, followed by a feedback network of four delays.
pub struct Reverb {
    /// All-pass filters that spread the input out in time.
    diffusers: [DelayLine; 3],
    /// The delay lines of the feedback network.
    echoes: [DelayLine; 4],
    /// The gain of each echo on one trip through its delay line.
    feedback: Vec4,
    /// The state of each echo's low-pass filter.
    low_passed: Vec4,
}

impl Default for Reverb {
    fn default() -> Self {
        let feedback = ECHO_FRAMES
            .map(|frames| ops::powf(0.001, frames as f32 / (TAIL_SECONDS * SAMPLE_RATE)));
        Self {
            diffusers: DIFFUSER_FRAMES.map(DelayLine::new),
            echoes: ECHO_FRAMES.map(DelayLine::new),
            feedback: feedback.into(),
            low_passed: Vec4::ZERO,
        }
    }
}

impl Reverb {
    /// Silences the reverb's tail at once.
    pub fn clear(&mut self) {
        self.diffusers.iter_mut().chain(&mut self.echoes).for_each(|delay| delay.samples.fill(0.0));
        self.low_passed = Vec4::ZERO;
    }

    /// Feeds `block` into the reverb, and adds the reverb's output to it.
    pub fn add_to(&mut self, block: &mut Block) {
        let [a, b, c, d] = &mut self.echoes;
        for frame in block {
            let mut input = frame.element_sum() / 2.0 + DENORMAL_OFFSET;
            for diffuser in &mut self.diffusers {
                input = diffuser.all_pass(input);
            }
            let delayed = Vec4::new(a.oldest(), b.oldest(), c.oldest(), d.oldest());
            self.low_passed += (delayed * self.feedback - self.low_passed) * LOW_PASS_COEFFICIENT;
            // A Householder reflection: it shares each echo among the four, and adds no power.
            let line_input = self.low_passed - self.low_passed.element_sum() / 2.0 + input;
            a.push(line_input.x);
            b.push(line_input.y);
            c.push(line_input.z);
            d.push(line_input.w);
            *frame += Vec2::new(delayed.x - delayed.w, delayed.y - delayed.z) * WET_GAIN;
        }
    }
}

/// A delay line: a ring buffer of the latest samples.
struct DelayLine {
    samples: Box<[f32]>,
    /// Index of the oldest sample, which the next push overwrites.
    next: usize,
}

impl DelayLine {
    /// Creates a silent delay line that delays its input by `frames` samples.
    fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames].into(), next: 0 }
    }

    /// Returns the line's output: the sample that the next push overwrites.
    #[inline]
    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

    /// Feeds `sample` into the line, in place of the oldest.
    #[inline]
    fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample;
        self.next = if self.next + 1 == self.samples.len() { 0 } else { self.next + 1 };
    }

    /// Runs one sample through the delay as an all-pass filter, which spreads a click out in time
    /// without changing the loudness of any frequency.
    #[inline]
    fn all_pass(&mut self, input: f32) -> f32 {
        const FEEDBACK: f32 = 0.6;
        let oldest = self.oldest();
        let line_input = input + oldest * FEEDBACK;
        self.push(line_input);
        oldest - line_input * FEEDBACK
    }
}
