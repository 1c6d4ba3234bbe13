//! Mixes the music and the sound effects into stereo, at the player's volumes.

use bevy::math::Vec2;

use super::{
    composer::Composer,
    mood::Mood,
    reverb::{self, Reverb},
    synth::{BLOCK_FRAMES, BLOCK_SECONDS, Block, Note, Voice},
    throttle::Throttle,
};
use crate::game::core::{Settings, Sound};

/// Maximum number of voices on each bus. Only sounds with priority may exceed it.
const MAX_VOICES: usize = 40;
/// Maximum magnitude of an output sample: 1 dB under full scale.
pub const MAX_AMPLITUDE: f32 = 0.89;
/// Seconds that a change of volume from 0 to 1 takes.
const VOLUME_RAMP_SECONDS: f32 = 0.05;
/// Seconds that the limiter's gain takes to recover from 0 to 1.
const LIMITER_RELEASE_SECONDS: f32 = 1.0;
/// Seconds that sounding notes take to fade out when the music is interrupted.
const MUSIC_FADE_SECONDS: f32 = 1.2;

/// Produces the game's audio: it synthesises the music and sound effects, sums them, and applies
/// reverb and a limiter.
pub struct Mixer {
    composer: Composer,
    /// Limits how often each sound effect plays.
    throttle: Throttle,
    music: Bus,
    effects: Bus,
    reverb: Reverb,
    /// The limiter's gain, which is 1 unless the sum is too loud.
    limiter_gain: f32,
    /// The mixer's clock: seconds of audio generated so far.
    now: f64,
    /// Seconds until the reverb has died away.
    reverb_seconds_left: f32,
    /// The most recently mixed block.
    block: Block,
    /// Number of frames of `block` that have been sent to the device.
    frames_sent: usize,
    /// Scratch buffer for notes on their way to a bus. It is reused so that the audio thread need
    /// not allocate.
    notes: Vec<Note>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            composer: Composer::default(),
            throttle: Throttle::default(),
            music: Bus::new(),
            effects: Bus::new(),
            reverb: Reverb::default(),
            limiter_gain: 1.0,
            now: 0.0,
            reverb_seconds_left: 0.0,
            block: [Vec2::ZERO; BLOCK_FRAMES],
            frames_sent: BLOCK_FRAMES,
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
            self.composer.restart();
        }
        self.music.volume = master * gain(settings.music);
        self.effects.volume = master * gain(settings.effects);
    }

    /// Passes the game's mood to the music, and fades out the sounding notes if that interrupts it.
    pub fn set_mood(&mut self, mood: &Mood) {
        if self.composer.set_mood(mood) {
            self.music.voices.iter_mut().for_each(|voice| voice.fade_out(MUSIC_FADE_SECONDS));
        }
    }

    /// Plays a sound effect, unless it is throttled or no voice is free. `pan` runs from -1 on the
    /// left to 1 on the right.
    pub fn play(&mut self, sound: Sound, pan: f32) {
        if sound == Sound::Kill {
            self.composer.queue_kill_chime(pan);
        }
        if self.effects.volume > 0.0
            && (sound.has_priority() || self.effects.has_room())
            && let Some(gain_multiplier) = self.throttle.try_play(sound, self.now)
        {
            sound.compose(self.composer.chord(), &mut self.notes);
            for note in self.notes.drain(..) {
                self.effects.start(Note { gain: note.gain * gain_multiplier, pan, ..note });
            }
        }
    }

    /// Returns whether nothing is sounding, and nothing will until the game asks for it.
    pub fn is_silent(&self) -> bool {
        !self.is_music_audible() && !self.has_voices() && self.reverb_seconds_left <= 0.0
    }

    /// Stops everything that is sounding. This is needed after a time with no device, when the
    /// sounds would be stale.
    pub fn clear(&mut self) {
        self.music.voices.clear();
        self.effects.voices.clear();
        self.composer.restart();
        self.throttle.clear();
        self.reverb.clear();
        self.reverb_seconds_left = 0.0;
    }

    /// Fills `out` with the next stereo samples, interleaved left then right.
    pub fn fill(&mut self, out: &mut [f32]) {
        for frame in out.as_chunks_mut().0 {
            if self.frames_sent == BLOCK_FRAMES {
                self.mix_block();
            }
            *frame = self.block[self.frames_sent].to_array();
            self.frames_sent += 1;
        }
    }

    /// Returns whether the music is playing at a volume above 0.
    fn is_music_audible(&self) -> bool {
        self.music.volume > 0.0 && !self.composer.is_silent()
    }

    /// Returns whether any note is sounding or waiting to start, in the music or the effects.
    fn has_voices(&self) -> bool {
        !self.music.voices.is_empty() || !self.effects.voices.is_empty()
    }

    /// Generates the next block of audio into `self.block`.
    fn mix_block(&mut self) {
        (self.block, self.frames_sent) = ([Vec2::ZERO; BLOCK_FRAMES], 0);
        self.now += f64::from(BLOCK_SECONDS);
        if self.is_silent() {
            return;
        }
        if self.is_music_audible() {
            self.composer.advance(&mut self.notes);
            for note in self.notes.drain(..) {
                if self.music.has_room() {
                    self.music.start(note);
                }
            }
        }
        self.reverb_seconds_left = if self.has_voices() {
            reverb::TAIL_SECONDS
        } else {
            self.reverb_seconds_left - BLOCK_SECONDS
        };
        self.music.add_to(&mut self.block);
        self.effects.add_to(&mut self.block);
        self.reverb.add_to(&mut self.block);
        self.apply_limiter();
    }

    /// Applies the limiter: turns a block that is too loud down at once, and later blocks slowly up
    /// again. With both volumes at 0 it fades to silence and clears the mixer, so that muting does
    /// not wait for the reverb.
    fn apply_limiter(&mut self) {
        let peak = self.block.iter().fold(Vec2::ZERO, |peak, frame| peak.max(frame.abs()));
        let max_gain = MAX_AMPLITUDE / peak.max_element().max(MAX_AMPLITUDE);
        let from = self.limiter_gain.min(max_gain);
        self.limiter_gain = if self.music.volume == 0.0 && self.effects.volume == 0.0 {
            (from - BLOCK_SECONDS / VOLUME_RAMP_SECONDS).max(0.0)
        } else {
            (from + BLOCK_SECONDS / LIMITER_RELEASE_SECONDS).min(max_gain)
        };
        apply_gain_ramp(&mut self.block, from, self.limiter_gain);
        if self.limiter_gain == 0.0 {
            self.clear();
            self.limiter_gain = 1.0;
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
    voices_started: u32,
}

impl Bus {
    /// Creates a bus with no voices and a volume of 0.
    fn new() -> Self {
        Self { voices: Vec::with_capacity(MAX_VOICES), volume: 0.0, gain: 0.0, voices_started: 0 }
    }

    /// Returns whether the bus has fewer than `MAX_VOICES` voices.
    fn has_room(&self) -> bool {
        self.voices.len() < MAX_VOICES
    }

    /// Starts a voice that plays `note`.
    fn start(&mut self, note: Note) {
        if self.voices.is_empty() {
            self.gain = self.volume;
        }
        self.voices_started = self.voices_started.wrapping_add(1);
        self.voices.push(Voice::new(note, self.voices_started));
    }

    /// Adds the next block of every voice to `out` at the bus's gain, and drops voices that have
    /// finished.
    fn add_to(&mut self, out: &mut Block) {
        let mut block = [Vec2::ZERO; BLOCK_FRAMES];
        self.voices.iter_mut().for_each(|voice| voice.add_to(&mut block));
        let (from, max_change) = (self.gain, BLOCK_SECONDS / VOLUME_RAMP_SECONDS);
        self.gain = self.volume.clamp(from - max_change, from + max_change);
        apply_gain_ramp(&mut block, from, self.gain);
        out.iter_mut().zip(&block).for_each(|(out, frame)| *out += *frame);
        self.voices.retain(|voice| !voice.is_finished() && self.gain > 0.0);
    }
}

/// Multiplies `block` by a gain that changes linearly from `from` to `to`.
fn apply_gain_ramp(block: &mut Block, from: f32, to: f32) {
    let (mut gain, slope) = (from, (to - from) / BLOCK_FRAMES as f32);
    for frame in block {
        *frame *= gain;
        gain += slope;
    }
}
