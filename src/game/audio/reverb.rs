//! A little air round the sound: four echoes that feed one another.

use bevy::math::{Vec2, Vec4, ops};

use super::synth::{Block, NEVER_ZERO, RATE};

/// Seconds for the tail to fall by 60 dB.
pub const TAIL: f32 = 2.0;
/// Frames. They are primes, so that their echoes seldom fall together.
const ECHOES: [usize; 4] = [1601, 2089, 2633, 3187];
const SMEARS: [usize; 3] = [149, 383, 557];
/// How closely each echo follows its input, from 0 to 1. The treble dies first.
const BRIGHTNESS: f32 = 0.5;
const WET: f32 = 0.22;

pub struct Reverb {
    smears: [Delay; 3],
    echoes: [Delay; 4],
    /// What each echo keeps on one trip.
    feedback: Vec4,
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
    pub fn clear(&mut self) {
        self.smears.iter_mut().chain(&mut self.echoes).for_each(|delay| delay.samples.fill(0.0));
        self.dulled = Vec4::ZERO;
    }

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

/// A ring of the latest samples.
struct Delay {
    samples: Box<[f32]>,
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

    /// Spreads a click out in time, and leaves every pitch as loud as it was.
    #[inline]
    fn all_pass(&mut self, input: f32) -> f32 {
        const FEEDBACK: f32 = 0.6;
        let oldest = self.oldest();
        let fed = input + oldest * FEEDBACK;
        self.push(fed);
        oldest - fed * FEEDBACK
    }
}
