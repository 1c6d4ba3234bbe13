//! Generates the music. Time advances in steps of one sixteenth note, and each part adds its notes
//! for each step.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    harmony::{AEOLIAN, Chord, Harmony, LYDIAN},
    mood::{Mood, Stage, Sweep},
    style::Style,
    synth::{BLOCK_SECONDS, Note},
    timbre::{BOW, CHIME, DRONE, DRUM, HORN, SHAKER, WIND},
};

/// Length of an eighth note, in steps. A step is a sixteenth note.
const EIGHTH: u32 = 2;
/// Length of a beat, in sixteenth-note steps.
const BEAT: u32 = 4;
/// Length of a bar, in sixteenth-note steps.
const BAR: u32 = 16;
/// How long each chord lasts, in sixteenth-note steps.
const CHORD: u32 = 4 * BAR;

/// The allowed intervals between a turret's notes, in steps. They form cross-rhythms, so that a few
/// turrets make a long pattern.
const TURRET_PERIODS: [u32; 7] = [6, 8, 10, 12, 16, 24, 32];
/// The boss's theme: for each note, its step within two bars and its index in the pentatonic scale.
const BOSS_THEME: [(u32, u32); 7] = [(0, 0), (3, 0), (4, 3), (12, 2), (16, 0), (19, 1), (20, 0)];
/// Seconds for the music's danger level to rise from 0 to 1.
const DANGER_RISES: f32 = 1.5;
/// Seconds for the music's danger level to fall from 1 to 0.
const DANGER_EBBS: f32 = 8.0;
/// Kills closer together than this many steps make one run of notes.
const RUN_GAP: u32 = 2 * BAR;

/// The music generator. It decides which notes to play, from the game's `Mood`.
pub struct Score {
    mood: Mood,
    style: Style,
    harmony: Harmony,
    random: Xoshiro256PlusPlus,
    /// The number of the next sixteenth-note step, counted from the last restart.
    step: u32,
    /// Seconds until the next step.
    wait: f32,
    /// The mood's danger level, smoothed over time.
    danger: f32,
    /// The melody of the current phrase: for each eighth note of two bars, an index into the
    /// pentatonic scale, or `None` for a rest.
    tune: [Option<u32>; 16],
    kills: Kills,
}

/// The state of the run of chimes that kills play in the music.
#[derive(Default)]
struct Kills {
    /// The stereo pan of a kill that has not been played yet, if there is one.
    waiting: Option<f32>,
    /// The position of the latest chime within the current run.
    run: u32,
    /// The step at which the latest chime played.
    last_step: u32,
    /// Rises by 1 with each chime, and decays with each step. When it is high, chimes are sparser
    /// and softer.
    heat: f32,
}

impl Default for Score {
    fn default() -> Self {
        let mood = Mood::default();
        let style = Style::of(mood.region);
        Self {
            harmony: Harmony::new(style.tonic, style.mode),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            step: 0,
            wait: 0.0,
            danger: 0.0,
            tune: [None; 16],
            kills: Kills::default(),
            mood,
            style,
        }
    }
}

impl Score {
    /// Returns the chord that is playing now.
    pub fn chord(&self) -> Chord {
        self.harmony.chord()
    }

    pub fn is_silent(&self) -> bool {
        self.mood.stage == Stage::Silent
    }

    /// Updates the music to match `mood`. Returns true if that interrupts the music, in which case
    /// the caller should fade out the notes that are sounding.
    #[must_use]
    pub fn follow(&mut self, mood: &Mood) -> bool {
        let movement = |mood: &Mood| {
            (mood.region, if mood.stage == Stage::Battle { Stage::Calm } else { mood.stage })
        };
        let breaks_off = movement(mood) != movement(&self.mood);
        if mood.region != self.mood.region {
            self.style = Style::of(mood.region);
            self.harmony = Harmony::new(self.style.tonic, self.style.mode);
        }
        self.mood.clone_from(mood);
        if breaks_off {
            self.harmony.resolve(match mood.stage {
                Stage::Won => LYDIAN,
                Stage::Lost => AEOLIAN,
                Stage::Silent | Stage::Calm | Stage::Battle => self.style.mode,
            });
            self.restart();
        }
        breaks_off
    }

    /// Restarts the current chord, so that the sustained pad comes in at once. Also resets the
    /// danger level and the kill chimes.
    pub fn restart(&mut self) {
        (self.step, self.wait, self.danger, self.kills) = (0, 0.0, 0.0, Kills::default());
    }

    /// Queues a chime for a kill, at stereo position `pan`. It replaces any chime that is still
    /// waiting to play.
    pub fn note_kill(&mut self, pan: f32) {
        self.kills.waiting = Some(pan);
    }

    /// Advances the music by one audio block, and appends the notes that begin in it to `notes`.
    pub fn advance(&mut self, notes: &mut Vec<Note>) {
        self.wait -= BLOCK_SECONDS;
        if self.wait > 0.0 {
            return;
        }
        self.wait += self.seconds(1);
        if self.step.is_multiple_of(CHORD) {
            if self.step > 0 {
                self.harmony.next_chord(&mut self.random);
            }
            if self.harmony.place_in_phrase() == 0 {
                self.compose_tune();
            }
            self.play_bed(notes);
        }
        match self.mood.stage {
            Stage::Calm => {
                self.play_tune(notes);
                self.play_turrets(notes);
            }
            Stage::Battle => {
                self.play_turrets(notes);
                self.play_boss(notes);
            }
            // After a win, the tune waits for the fanfare to finish.
            Stage::Won if self.step >= 2 * BAR => self.play_tune(notes),
            Stage::Won | Stage::Lost | Stage::Silent => {}
        }
        self.play_kills(notes);
        self.play_danger(notes);
        self.step += 1;
    }

    /// Returns the duration of `steps` sixteenth notes at the current tempo, in seconds.
    fn seconds(&self, steps: u32) -> f32 {
        60.0 / self.style.tempo * steps as f32 / BEAT as f32
    }

    /// Plays the sustained background of the current chord: a bass note, three notes that come in
    /// one by one, and a gust of wind.
    fn play_bed(&mut self, notes: &mut Vec<Note>) {
        let (chord, length) = (self.chord(), self.seconds(CHORD) + 1.8);
        let (floor, gain) = match self.mood.stage {
            Stage::Won => (62, 0.046),
            Stage::Lost => (50, 0.034),
            _ => (self.random.random_range(53..60), 0.034),
        };
        notes.push(Note::new(&DRONE, chord.root_above(40), 0.036).lasting(length));
        for (nth, pan) in (0..).zip([-0.45, 0.45, 0.0]) {
            let steps = nth * self.random.random_range(0..=2 * BEAT);
            let delay = self.seconds(steps);
            let note = Note::new(self.style.bed, chord.tone(floor, nth), gain);
            notes.push(note.panned(pan).after(delay).lasting(length - delay));
        }
        let gust = Note::new(&WIND, chord.root_above(self.style.wind), 0.02).lasting(6.0);
        let (pan, delay) =
            (self.random.random_range(-0.7..0.7), self.random.random_range(0.0..4.5));
        notes.push(gust.panned(pan).after(delay));
    }

    /// Composes a new random melody: a few notes that move by small steps, more often on the beat
    /// than off it.
    fn compose_tune(&mut self) {
        let mut nth: u32 = self.random.random_range(1..5);
        for (eighth, slot) in self.tune.iter_mut().enumerate() {
            let chance = match eighth {
                0 => 1.0,
                13.. => 0.0,
                _ if eighth % 2 == 0 => 0.5,
                _ => 0.15,
            };
            *slot = self.random.random_bool(chance).then(|| {
                let leap = [-2, -1, -1, 1, 1, 2][self.random.random_range(0..6)];
                nth = nth.checked_add_signed(leap).filter(|&nth| nth <= 6).unwrap_or(3);
                nth
            });
        }
    }

    /// Plays the melody's note for this step, if any. The melody fills the middle two bars of each
    /// chord, except the last chord of a phrase.
    fn play_tune(&self, notes: &mut Vec<Note>) {
        let Some(since) = (self.step % CHORD).checked_sub(BAR) else { return };
        if since.is_multiple_of(EIGHTH)
            && self.harmony.place_in_phrase() != 3
            && let Some(&Some(nth)) = self.tune.get((since / EIGHTH) as usize)
        {
            notes.push(Note::new(self.style.tune, self.chord().scale(67, nth), 0.075));
        }
    }

    /// Plays the turrets' notes for this step. Each turret plays in time with its sweep, going up
    /// the chord and down again.
    fn play_turrets(&mut self, notes: &mut Vec<Note>) {
        let is_battle = self.mood.stage == Stage::Battle;
        // Scale the gain so that many voices together are little louder than two.
        let share = (2.0 / self.mood.sweeps.len().max(2) as f32).sqrt();
        for (seat, sweep) in (0..).zip(&self.mood.sweeps).filter(|(_, sweep)| !sweep.is_dark) {
            // Later turrets skip some passes, so that the music of a large defence stays sparse.
            let passes = (1 + seat / 3) * if is_battle { 1 } else { 3 };
            let period = self.period(sweep) * passes;
            // Each turret is offset in time, so that identical turrets alternate instead of playing
            // together.
            let step = self.step + seat * 7 * EIGHTH;
            if !step.is_multiple_of(period) {
                continue;
            }
            let floor = match sweep.cone {
                ..25.0 => 69,
                ..60.0 => 60,
                _ => 53,
            };
            let nth = [0, 1, 2, 3, 2, 1][(step / period + seat) as usize % 6];
            let gain = match (is_battle, sweep.has_target) {
                (false, _) => 0.06,
                (true, false) => 0.12,
                (true, true) => 0.17,
            };
            let gain = gain * share * self.random.random_range(0.8..1.0);
            let note = Note::new(self.style.turrets, self.chord().tone(floor, nth), gain);
            notes.push(note.panned(sweep.pan));
        }
    }

    /// Returns the entry of `TURRET_PERIODS` that is nearest to the duration of one pass of the
    /// turret's sweep, in steps.
    fn period(&self, sweep: &Sweep) -> u32 {
        let steps = (sweep.seconds / self.seconds(1)).min(CHORD as f32) as u32;
        TURRET_PERIODS.into_iter().min_by_key(|period| period.abs_diff(steps)).unwrap_or(BAR)
    }

    /// Plays the boss's theme while a boss is on the field: horns in octaves over a slow drum, the
    /// same in every region.
    fn play_boss(&self, notes: &mut Vec<Note>) {
        if !self.mood.has_boss {
            return;
        }
        let (chord, step) = (self.chord(), self.step % (2 * BAR));
        if let Some(&(_, nth)) = BOSS_THEME.iter().find(|&&(at, _)| at == step) {
            let pitch = chord.scale(chord.root_above(48), nth);
            notes.extend(
                [(0, 0.11), (12, 0.05)].map(|(up, gain)| Note::new(&HORN, pitch + up, gain)),
            );
        }
        if step.is_multiple_of(BAR) {
            notes.push(Note::new(&DRUM, chord.root_above(38), 0.16));
        }
    }

    /// Plays the queued kill chime, if one is due. A run of kills climbs the scale and comes down
    /// again.
    fn play_kills(&mut self, notes: &mut Vec<Note>) {
        let (chord, kills) = (self.chord(), &mut self.kills);
        kills.heat *= 0.95;
        let is_due = self.step.is_multiple_of(match kills.heat {
            ..1.5 => 1,
            ..3.0 => EIGHTH,
            _ => BEAT,
        });
        let Some(pan) = kills.waiting.take_if(|_| is_due) else { return };
        kills.run = if self.step - kills.last_step > RUN_GAP { 0 } else { kills.run + 1 };
        let nth = [0, 1, 2, 3, 4, 5, 6, 4, 5, 3, 2, 3, 1][kills.run as usize % 13];
        let gain = 0.14 / (1.0 + kills.heat / 3.0).sqrt();
        notes.push(Note::new(&CHIME, chord.scale(72, nth), gain).panned(pan));
        (kills.heat, kills.last_step) = (kills.heat + 1.0, self.step);
    }

    /// Updates the smoothed danger level and plays its three layers, each of which fades in above
    /// its own threshold: a heartbeat, a shaker, and bowed strings.
    fn play_danger(&mut self, notes: &mut Vec<Note>) {
        let (wanted, delta) = match self.mood.stage {
            Stage::Battle => (self.mood.danger, self.seconds(1)),
            _ => (0.0, self.seconds(4)),
        };
        self.danger += (wanted - self.danger).clamp(-delta / DANGER_EBBS, delta / DANGER_RISES);
        let chord = self.chord();
        let mut layer = |from: f32, note: Note| {
            let share = ((self.danger - from) / 0.2).min(1.0);
            notes.extend((share > 0.0).then_some(Note { gain: note.gain * share, ..note }));
        };
        match self.step % (2 * BEAT) {
            0 => layer(0.2, Note::new(&DRUM, chord.root_above(43), 0.16)),
            EIGHTH => layer(0.2, Note::new(&DRUM, chord.root_above(43), 0.09)),
            _ => {}
        }
        if self.step % BEAT == EIGHTH {
            let shake = Note::new(&SHAKER, chord.root_above(100), 0.05).lasting(0.08);
            layer(0.5, shake.panned(0.25));
        }
        if self.step.is_multiple_of(EIGHTH) {
            let nth = [0, 0, 2, 0, 0, 2, 1, 2][(self.step % BAR / EIGHTH) as usize];
            layer(0.75, Note::new(&BOW, chord.tone(57, nth), 0.1).panned(-0.25));
        }
    }
}
