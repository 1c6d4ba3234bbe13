//! A light reverb, made of four delay lines that feed one another.

use bevy::math::{Vec2, Vec4, ops};

use super::synth::{Block, NEVER_ZERO, RATE};

/// Seconds for the reverb's tail to fall by 60 dB.
pub const TAIL: f32 = 2.0;
/// Lengths of the four feedback delays, in frames. They are primes, so that their echoes seldom
/// coincide.
const ECHOES: [usize; 4] = [1601, 2089, 2633, 3187];
/// Lengths of the all-pass filters that diffuse the input, in frames.
const SMEARS: [usize; 3] = [149, 383, 557];
/// Coefficient of the low-pass filter on each echo, from 0 to 1. Lower values make the treble die
/// away sooner.
const BRIGHTNESS: f32 = 0.5;
/// Gain of the reverb that is added to the dry signal.
const WET: f32 = 0.22;

/// A stereo reverb: three all-pass diffusers, followed by a feedback network of four delays.
pub struct Reverb {
    /// All-pass filters that spread the input out in time.
    smears: [Delay; 3],
    /// The delay lines of the feedback network.
    echoes: [Delay; 4],
    /// The gain of each echo on one trip through its delay line.
    feedback: Vec4,
    /// The state of each echo's low-pass filter.
    dulled: Vec4,
}

impl Default for Reverb {
    fn default() -> Self {
        let feedback = ECHOES.map(|frames| ops::powf(0.001, frames as f32 / (TAIL * RATE)));
        Self {
            smears: SMEARS.map(Delay::new),
            echoes: ECHOES.map(Delay::new),
            feedback: feedback.into(),
            dulled: Vec4::ZERO,
        }
    }
}

impl Reverb {
    /// Silences the reverb's tail at once.
    pub fn clear(&mut self) {
        self.smears.iter_mut().chain(&mut self.echoes).for_each(|delay| delay.samples.fill(0.0));
        self.dulled = Vec4::ZERO;
    }

    /// Feeds `block` into the reverb, and adds the reverb's output to it.
    pub fn add_to(&mut self, block: &mut Block) {
        let [a, b, c, d] = &mut self.echoes;
        for frame in block {
            let mut input = frame.element_sum() / 2.0 + NEVER_ZERO;
            for smear in &mut self.smears {
                input = smear.all_pass(input);
            }
            let heard = Vec4::new(a.oldest(), b.oldest(), c.oldest(), d.oldest());
            self.dulled += (heard * self.feedback - self.dulled) * BRIGHTNESS;
            // A Householder reflection: it shares each echo among the four, and adds no power.
            let fed = self.dulled - self.dulled.element_sum() / 2.0 + input;
            a.push(fed.x);
            b.push(fed.y);
            c.push(fed.z);
            d.push(fed.w);
            *frame += Vec2::new(heard.x - heard.w, heard.y - heard.z) * WET;
        }
    }
}

/// A delay line: a ring buffer of the latest samples.
struct Delay {
    samples: Box<[f32]>,
    /// Index of the oldest sample, which the next push overwrites.
    next: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames].into(), next: 0 }
    }

    #[inline]
    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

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
        let fed = input + oldest * FEEDBACK;
        self.push(fed);
        oldest - fed * FEEDBACK
    }
}
