//! Generates the music. Time advances in steps of one sixteenth note, and each part adds its notes
//! for each step.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    harmony::{AEOLIAN, Chord, Harmony, LYDIAN},
    mood::{Mood, MusicStage, TurretVoice},
    style::MusicStyle,
    synth::{BLOCK_SECONDS, Note},
    timbre::{BOW, CHIME, DRONE, DRUM, HORN, SHAKER, WIND},
};

/// Length of an eighth note, in steps. A step is a sixteenth note.
const STEPS_PER_EIGHTH: u32 = 2;
/// Length of a beat, in sixteenth-note steps.
const STEPS_PER_BEAT: u32 = 4;
/// Length of a bar, in sixteenth-note steps.
const STEPS_PER_BAR: u32 = 16;
/// How long each chord lasts, in sixteenth-note steps.
const STEPS_PER_CHORD: u32 = 4 * STEPS_PER_BAR;

/// The allowed intervals between a turret's notes, in steps. They form cross-rhythms, so that a few
/// turrets make a long pattern.
const TURRET_PERIODS: [u32; 7] = [6, 8, 10, 12, 16, 24, 32];
/// The boss's theme: for each note, its step within two bars and its index in the pentatonic scale.
const BOSS_THEME: [(u32, u32); 7] = [(0, 0), (3, 0), (4, 3), (12, 2), (16, 0), (19, 1), (20, 0)];
/// Seconds for the music's danger level to rise from 0 to 1.
const DANGER_RISE_SECONDS: f32 = 1.5;
/// Seconds for the music's danger level to fall from 1 to 0.
const DANGER_FALL_SECONDS: f32 = 8.0;
/// Kills closer together than this many steps make one run of notes.
const MAX_KILL_GAP_STEPS: u32 = 2 * STEPS_PER_BAR;

/// The music generator. It decides which notes to play, from the game's `Mood`.
pub struct Composer {
    mood: Mood,
    style: MusicStyle,
    /// The current key and chord.
    harmony: Harmony,
    rng: Xoshiro256PlusPlus,
    /// The number of the next sixteenth-note step, counted from the last restart.
    step: u32,
    /// Seconds until the next step.
    time_to_next_step: f32,
    /// The mood's danger level, smoothed over time.
    danger: f32,
    /// The melody of the current phrase: for each eighth note of two bars, an index into the
    /// pentatonic scale, or `None` for a rest.
    melody: [Option<u32>; 16],
    kills: KillChimes,
}

/// The state of the run of chimes that kills play in the music.
#[derive(Default)]
struct KillChimes {
    /// The stereo pan of a kill that has not been played yet, if there is one.
    pending_pan: Option<f32>,
    /// The position of the latest chime within the current run.
    index_in_run: u32,
    /// The step at which the latest chime played.
    last_step: u32,
    /// Rises by 1 with each chime, and decays with each step. When it is high, chimes are sparser
    /// and softer.
    fatigue: f32,
}

impl Default for Composer {
    fn default() -> Self {
        let mood = Mood::default();
        let style = MusicStyle::of(mood.region);
        Self {
            harmony: Harmony::new(style.tonic, style.mode),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            step: 0,
            time_to_next_step: 0.0,
            danger: 0.0,
            melody: [None; 16],
            kills: KillChimes::default(),
            mood,
            style,
        }
    }
}

impl Composer {
    /// Returns the chord that is playing now.
    pub fn chord(&self) -> Chord {
        self.harmony.chord()
    }

    pub fn is_silent(&self) -> bool {
        self.mood.stage == MusicStage::Silent
    }

    /// Updates the music to match `mood`. Returns true if that interrupts the music, in which case
    /// the caller should fade out the notes that are sounding.
    #[must_use]
    pub fn set_mood(&mut self, mood: &Mood) -> bool {
        let section = |mood: &Mood| {
            (
                mood.region,
                if mood.stage == MusicStage::Battle { MusicStage::Calm } else { mood.stage },
            )
        };
        let is_interrupted = section(mood) != section(&self.mood);
        if mood.region != self.mood.region {
            self.style = MusicStyle::of(mood.region);
            self.harmony = Harmony::new(self.style.tonic, self.style.mode);
        }
        self.mood.clone_from(mood);
        if is_interrupted {
            self.harmony.resolve_to_tonic(match mood.stage {
                MusicStage::Won => LYDIAN,
                MusicStage::Lost => AEOLIAN,
                MusicStage::Silent | MusicStage::Calm | MusicStage::Battle => self.style.mode,
            });
            self.restart();
        }
        is_interrupted
    }

    /// Restarts the current chord, so that the sustained pad comes in at once. Also resets the
    /// danger level and the kill chimes.
    pub fn restart(&mut self) {
        (self.step, self.time_to_next_step, self.danger, self.kills) =
            (0, 0.0, 0.0, KillChimes::default());
    }

    /// Queues a chime for a kill, at stereo position `pan`. It replaces any chime that is still
    /// waiting to play.
    pub fn queue_kill_chime(&mut self, pan: f32) {
        self.kills.pending_pan = Some(pan);
    }

    /// Advances the music by one audio block, and appends the notes that begin in it to `notes`.
    pub fn advance(&mut self, notes: &mut Vec<Note>) {
        self.time_to_next_step -= BLOCK_SECONDS;
        if self.time_to_next_step > 0.0 {
            return;
        }
        self.time_to_next_step += self.steps_to_seconds(1);
        if self.step.is_multiple_of(STEPS_PER_CHORD) {
            if self.step > 0 {
                self.harmony.next_chord(&mut self.rng);
            }
            if self.harmony.index_in_phrase() == 0 {
                self.compose_melody();
            }
            self.play_pad(notes);
        }
        match self.mood.stage {
            MusicStage::Calm => {
                self.play_melody(notes);
                self.play_turrets(notes);
            }
            MusicStage::Battle => {
                self.play_turrets(notes);
                self.play_boss(notes);
            }
            // After a win, the tune waits for the fanfare to finish.
            MusicStage::Won if self.step >= 2 * STEPS_PER_BAR => self.play_melody(notes),
            MusicStage::Won | MusicStage::Lost | MusicStage::Silent => {}
        }
        self.play_kills(notes);
        self.play_danger(notes);
        self.step += 1;
    }

    /// Returns the duration of `steps` sixteenth notes at the current tempo, in seconds.
    fn steps_to_seconds(&self, steps: u32) -> f32 {
        60.0 / self.style.tempo * steps as f32 / STEPS_PER_BEAT as f32
    }

    /// Plays the sustained background of the current chord: a bass note, three notes that come in
    /// one by one, and a gust of wind.
    fn play_pad(&mut self, notes: &mut Vec<Note>) {
        let (chord, length) = (self.chord(), self.steps_to_seconds(STEPS_PER_CHORD) + 1.8);
        let (floor, gain) = match self.mood.stage {
            MusicStage::Won => (62, 0.046),
            MusicStage::Lost => (50, 0.034),
            _ => (self.rng.random_range(53..60), 0.034),
        };
        notes.push(Note::new(&DRONE, chord.root_above(40), 0.036).with_length(length));
        for (nth, pan) in (0..).zip([-0.45, 0.45, 0.0]) {
            let steps = nth * self.rng.random_range(0..=2 * STEPS_PER_BEAT);
            let delay = self.steps_to_seconds(steps);
            let note = Note::new(self.style.pad_timbre, chord.triad_note(floor, nth), gain);
            notes.push(note.with_pan(pan).with_delay(delay).with_length(length - delay));
        }
        let gust = Note::new(&WIND, chord.root_above(self.style.wind_pitch), 0.02).with_length(6.0);
        let (pan, delay) = (self.rng.random_range(-0.7..0.7), self.rng.random_range(0.0..4.5));
        notes.push(gust.with_pan(pan).with_delay(delay));
    }

    /// Composes a new random melody: a few notes that move by small steps, more often on the beat
    /// than off it.
    fn compose_melody(&mut self) {
        let mut nth: u32 = self.rng.random_range(1..5);
        for (eighth, slot) in self.melody.iter_mut().enumerate() {
            let chance = match eighth {
                0 => 1.0,
                13.. => 0.0,
                _ if eighth % 2 == 0 => 0.5,
                _ => 0.15,
            };
            *slot = self.rng.random_bool(chance).then(|| {
                let leap = [-2, -1, -1, 1, 1, 2][self.rng.random_range(0..6)];
                nth = nth.checked_add_signed(leap).filter(|&nth| nth <= 6).unwrap_or(3);
                nth
            });
        }
    }

    /// Plays the melody's note for this step, if any. The melody fills the middle two bars of each
    /// chord, except the last chord of a phrase.
    fn play_melody(&self, notes: &mut Vec<Note>) {
        let Some(melody_step) = (self.step % STEPS_PER_CHORD).checked_sub(STEPS_PER_BAR) else {
            return;
        };
        if melody_step.is_multiple_of(STEPS_PER_EIGHTH)
            && self.harmony.index_in_phrase() != 3
            && let Some(&Some(nth)) = self.melody.get((melody_step / STEPS_PER_EIGHTH) as usize)
        {
            notes.push(Note::new(
                self.style.melody_timbre,
                self.chord().pentatonic_note(67, nth),
                0.075,
            ));
        }
    }

    /// Plays the turrets' notes for this step. Each turret plays in time with its sweep, going up
    /// the chord and down again.
    fn play_turrets(&mut self, notes: &mut Vec<Note>) {
        let is_battle = self.mood.stage == MusicStage::Battle;
        // Scale the gain so that many voices together are little louder than two.
        let gain_multiplier = (2.0 / self.mood.turret_voices.len().max(2) as f32).sqrt();
        for (voice_index, voice) in
            (0..).zip(&self.mood.turret_voices).filter(|(_, voice)| !voice.is_dazzled)
        {
            // Later turrets skip some passes, so that the music of a large defence stays sparse.
            let passes = (1 + voice_index / 3) * if is_battle { 1 } else { 3 };
            let period = self.note_period(voice) * passes;
            // Each turret is offset in time, so that identical turrets alternate instead of playing
            // together.
            let step = self.step + voice_index * 7 * STEPS_PER_EIGHTH;
            if !step.is_multiple_of(period) {
                continue;
            }
            let floor = match voice.cone {
                ..25.0 => 69,
                ..60.0 => 60,
                _ => 53,
            };
            let nth = [0, 1, 2, 3, 2, 1][(step / period + voice_index) as usize % 6];
            let gain = match (is_battle, voice.has_target) {
                (false, _) => 0.06,
                (true, false) => 0.12,
                (true, true) => 0.17,
            };
            let gain = gain * gain_multiplier * self.rng.random_range(0.8..1.0);
            let note =
                Note::new(self.style.turret_timbre, self.chord().triad_note(floor, nth), gain);
            notes.push(note.with_pan(voice.pan));
        }
    }

    /// Returns the entry of `TURRET_PERIODS` that is nearest to the duration of one pass of the
    /// turret's sweep, in steps.
    fn note_period(&self, voice: &TurretVoice) -> u32 {
        let steps =
            (voice.sweep_seconds / self.steps_to_seconds(1)).min(STEPS_PER_CHORD as f32) as u32;
        TURRET_PERIODS
            .into_iter()
            .min_by_key(|period| period.abs_diff(steps))
            .unwrap_or(STEPS_PER_BAR)
    }

    /// Plays the boss's theme while a boss is on the field: horns in octaves over a slow drum, the
    /// same in every region.
    fn play_boss(&self, notes: &mut Vec<Note>) {
        if !self.mood.has_boss {
            return;
        }
        let (chord, step) = (self.chord(), self.step % (2 * STEPS_PER_BAR));
        if let Some(&(_, nth)) = BOSS_THEME.iter().find(|&&(at, _)| at == step) {
            let pitch = chord.pentatonic_note(chord.root_above(48), nth);
            notes.extend(
                [(0, 0.11), (12, 0.05)]
                    .map(|(transpose, gain)| Note::new(&HORN, pitch + transpose, gain)),
            );
        }
        if step.is_multiple_of(STEPS_PER_BAR) {
            notes.push(Note::new(&DRUM, chord.root_above(38), 0.16));
        }
    }

    /// Plays the queued kill chime, if one is due. A run of kills climbs the scale and comes down
    /// again.
    fn play_kills(&mut self, notes: &mut Vec<Note>) {
        let (chord, kills) = (self.chord(), &mut self.kills);
        kills.fatigue *= 0.95;
        let is_due = self.step.is_multiple_of(match kills.fatigue {
            ..1.5 => 1,
            ..3.0 => STEPS_PER_EIGHTH,
            _ => STEPS_PER_BEAT,
        });
        let Some(pan) = kills.pending_pan.take_if(|_| is_due) else { return };
        kills.index_in_run = if self.step - kills.last_step > MAX_KILL_GAP_STEPS {
            0
        } else {
            kills.index_in_run + 1
        };
        let nth = [0, 1, 2, 3, 4, 5, 6, 4, 5, 3, 2, 3, 1][kills.index_in_run as usize % 13];
        let gain = 0.14 / (1.0 + kills.fatigue / 3.0).sqrt();
        notes.push(Note::new(&CHIME, chord.pentatonic_note(72, nth), gain).with_pan(pan));
        (kills.fatigue, kills.last_step) = (kills.fatigue + 1.0, self.step);
    }

    /// Updates the smoothed danger level and plays its three layers, each of which fades in above
    /// its own threshold: a heartbeat, a shaker, and bowed strings.
    fn play_danger(&mut self, notes: &mut Vec<Note>) {
        let (target, delta) = match self.mood.stage {
            MusicStage::Battle => (self.mood.danger, self.steps_to_seconds(1)),
            _ => (0.0, self.steps_to_seconds(4)),
        };
        self.danger +=
            (target - self.danger).clamp(-delta / DANGER_FALL_SECONDS, delta / DANGER_RISE_SECONDS);
        let chord = self.chord();
        let mut play_layer = |threshold: f32, note: Note| {
            let gain_multiplier = ((self.danger - threshold) / 0.2).min(1.0);
            notes.extend(
                (gain_multiplier > 0.0)
                    .then_some(Note { gain: note.gain * gain_multiplier, ..note }),
            );
        };
        match self.step % (2 * STEPS_PER_BEAT) {
            0 => play_layer(0.2, Note::new(&DRUM, chord.root_above(43), 0.16)),
            STEPS_PER_EIGHTH => play_layer(0.2, Note::new(&DRUM, chord.root_above(43), 0.09)),
            _ => {}
        }
        if self.step % STEPS_PER_BEAT == STEPS_PER_EIGHTH {
            let shake = Note::new(&SHAKER, chord.root_above(100), 0.05).with_length(0.08);
            play_layer(0.5, shake.with_pan(0.25));
        }
        if self.step.is_multiple_of(STEPS_PER_EIGHTH) {
            let nth =
                [0, 0, 2, 0, 0, 2, 1, 2][(self.step % STEPS_PER_BAR / STEPS_PER_EIGHTH) as usize];
            play_layer(0.75, Note::new(&BOW, chord.triad_note(57, nth), 0.1).with_pan(-0.25));
        }
    }
}
