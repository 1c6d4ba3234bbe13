//! Mixes the music and the sound effects into stereo, at the player's volumes.

use bevy::math::Vec2;

use super::{
    mood::Mood,
    reverb::{self, Reverb},
    score::Score,
    synth::{BLOCK_FRAMES, BLOCK_SECONDS, Block, Note, Voice},
    throttle::Throttle,
};
use crate::game::core::{Settings, Sound};

/// Maximum number of voices on each bus. Only sounds with priority may exceed it.
const MAX_VOICES: usize = 40;
/// Maximum magnitude of an output sample: 1 dB under full scale.
pub const CEILING: f32 = 0.89;
/// Seconds that a change of volume from 0 to 1 takes.
const VOLUME_GLIDE: f32 = 0.05;
/// Seconds that the limiter's gain takes to recover from 0 to 1.
const LIMITER_RELEASE: f32 = 1.0;
/// Seconds that sounding notes take to fade out when the music is interrupted.
const FADE: f32 = 1.2;

/// Produces the game's audio: it synthesises the music and sound effects, sums them, and applies
/// reverb and a limiter.
pub struct Mixer {
    score: Score,
    throttle: Throttle,
    music: Bus,
    effects: Bus,
    reverb: Reverb,
    /// The limiter's gain, which is 1 unless the sum is too loud.
    headroom: f32,
    /// The mixer's clock: seconds of audio generated so far.
    now: f64,
    /// Seconds until the reverb has died away.
    tail: f32,
    /// The most recently mixed block.
    block: Block,
    /// Number of frames of `block` that have been sent to the device.
    taken: usize,
    /// Scratch buffer for notes on their way to a bus. It is reused so that the audio thread need
    /// not allocate.
    notes: Vec<Note>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            score: Score::default(),
            throttle: Throttle::default(),
            music: Bus::new(),
            effects: Bus::new(),
            reverb: Reverb::default(),
            headroom: 1.0,
            now: 0.0,
            tail: 0.0,
            block: [Vec2::ZERO; BLOCK_FRAMES],
            taken: BLOCK_FRAMES,
            notes: Vec::with_capacity(MAX_VOICES),
        }
    }
}

impl Mixer {
    /// Applies the player's volume and mute settings. Music that was off restarts at the beginning
    /// of a chord.
    pub fn set_volumes(&mut self, settings: &Settings) {
        // Squared, so that equal steps of a dial sound about equal.
        let gain = |percent: u8| (f32::from(percent) / 100.0).powi(2);
        let master = if settings.muted { 0.0 } else { gain(settings.volume) };
        if self.music.volume == 0.0 {
            self.score.restart();
        }
        self.music.volume = master * gain(settings.music);
        self.effects.volume = master * gain(settings.effects);
    }

    /// Passes the game's mood to the music, and fades out the sounding notes if that interrupts it.
    pub fn set_mood(&mut self, mood: &Mood) {
        if self.score.follow(mood) {
            self.music.voices.iter_mut().for_each(|voice| voice.fade_out(FADE));
        }
    }

    /// Plays a sound effect, unless it is throttled or no voice is free. `pan` runs from -1 on the
    /// left to 1 on the right.
    pub fn play(&mut self, sound: Sound, pan: f32) {
        if sound == Sound::Kill {
            self.score.note_kill(pan);
        }
        if self.effects.volume > 0.0
            && (sound.has_priority() || self.effects.has_room())
            && let Some(share) = self.throttle.admit(sound, self.now)
        {
            sound.compose(self.score.chord(), &mut self.notes);
            for note in self.notes.drain(..) {
                self.effects.start(Note { gain: note.gain * share, pan, ..note });
            }
        }
    }

    /// Returns whether nothing is sounding, and nothing will until the game asks for it.
    pub fn is_silent(&self) -> bool {
        !self.is_score_heard() && !self.has_voices() && self.tail <= 0.0
    }

    /// Stops everything that is sounding. This is needed after a time with no device, when the
    /// sounds would be stale.
    pub fn clear(&mut self) {
        self.music.voices.clear();
        self.effects.voices.clear();
        self.score.restart();
        self.throttle.forget();
        self.reverb.clear();
        self.tail = 0.0;
    }

    /// Fills `out` with the next stereo samples, interleaved left then right.
    pub fn fill(&mut self, out: &mut [f32]) {
        for frame in out.as_chunks_mut().0 {
            if self.taken == BLOCK_FRAMES {
                self.mix_block();
            }
            *frame = self.block[self.taken].to_array();
            self.taken += 1;
        }
    }

    /// Returns whether the music is playing at a volume above 0.
    fn is_score_heard(&self) -> bool {
        self.music.volume > 0.0 && !self.score.is_silent()
    }

    fn has_voices(&self) -> bool {
        !self.music.voices.is_empty() || !self.effects.voices.is_empty()
    }

    /// Generates the next block of audio into `self.block`.
    fn mix_block(&mut self) {
        (self.block, self.taken) = ([Vec2::ZERO; BLOCK_FRAMES], 0);
        self.now += f64::from(BLOCK_SECONDS);
        if self.is_silent() {
            return;
        }
        if self.is_score_heard() {
            self.score.advance(&mut self.notes);
            for note in self.notes.drain(..) {
                if self.music.has_room() {
                    self.music.start(note);
                }
            }
        }
        self.tail = if self.has_voices() { reverb::TAIL } else { self.tail - BLOCK_SECONDS };
        self.music.add_to(&mut self.block);
        self.effects.add_to(&mut self.block);
        self.reverb.add_to(&mut self.block);
        self.limit();
    }

    /// Applies the limiter: turns a block that is too loud down at once, and later blocks slowly up
    /// again. With both volumes at 0 it fades to silence and clears the mixer, so that muting does
    /// not wait for the reverb.
    fn limit(&mut self) {
        let peak = self.block.iter().fold(Vec2::ZERO, |peak, frame| peak.max(frame.abs()));
        let most = CEILING / peak.max_element().max(CEILING);
        let from = self.headroom.min(most);
        self.headroom = if self.music.volume == 0.0 && self.effects.volume == 0.0 {
            (from - BLOCK_SECONDS / VOLUME_GLIDE).max(0.0)
        } else {
            (from + BLOCK_SECONDS / LIMITER_RELEASE).min(most)
        };
        ramp(&mut self.block, from, self.headroom);
        if self.headroom == 0.0 {
            self.clear();
            self.headroom = 1.0;
        }
    }
}

/// A group of voices that share a volume: either the music or the sound effects.
struct Bus {
    voices: Vec<Voice>,
    /// The gain that the player's settings ask for, from 0 to 1.
    volume: f32,
    /// The gain that is applied now. It moves gradually to `volume`, so that changing a setting
    /// makes no click.
    gain: f32,
    /// Number of voices started so far, which seeds each new voice's noise.
    started: u32,
}

impl Bus {
    fn new() -> Self {
        Self { voices: Vec::with_capacity(MAX_VOICES), volume: 0.0, gain: 0.0, started: 0 }
    }

    fn has_room(&self) -> bool {
        self.voices.len() < MAX_VOICES
    }

    /// Starts a voice that plays `note`.
    fn start(&mut self, note: Note) {
        if self.voices.is_empty() {
            self.gain = self.volume;
        }
        self.started = self.started.wrapping_add(1);
        self.voices.push(Voice::new(note, self.started));
    }

    /// Adds the next block of every voice to `out` at the bus's gain, and drops voices that have
    /// finished.
    fn add_to(&mut self, out: &mut Block) {
        let mut block = [Vec2::ZERO; BLOCK_FRAMES];
        self.voices.iter_mut().for_each(|voice| voice.add_to(&mut block));
        let (from, most) = (self.gain, BLOCK_SECONDS / VOLUME_GLIDE);
        self.gain = self.volume.clamp(from - most, from + most);
        ramp(&mut block, from, self.gain);
        out.iter_mut().zip(&block).for_each(|(out, frame)| *out += *frame);
        self.voices.retain(|voice| !voice.is_over() && self.gain > 0.0);
    }
}

/// Multiplies `block` by a gain that changes linearly from `from` to `to`.
fn ramp(block: &mut Block, from: f32, to: f32) {
    let (mut gain, slope) = (from, (to - from) / BLOCK_FRAMES as f32);
    for frame in block {
        *frame *= gain;
        gain += slope;
    }
}
