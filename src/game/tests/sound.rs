//! Tests of what the game passes to the music, and recordings of whole battles to measure.

use std::{env, fs, path::PathBuf, time::Duration};

use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::{
    battle::Plan,
    game::{
        audio::{Mood, RATE, Speaker, Stage},
        session::{SetSpeed, order},
    },
    level::Biome,
};

/// The harness's frames per second.
const FRAMES: u32 = 20;

/// Recorded audio, in place of the sound device. Left and right samples are interleaved.
#[derive(Default)]
struct Tape(Vec<f32>);

impl Tape {
    /// Runs the game for `frames` frames, and appends the mixer's output.
    fn record(&mut self, game: &mut Game, frames: u32) -> &mut Self {
        for _ in 0..frames {
            let start = self.0.len();
            self.0.resize(start + 2 * (RATE as u32 / FRAMES) as usize, 0.0);
            game.run_frames(1).resource::<Speaker>().mixer().fill(&mut self.0[start..]);
        }
        self
    }

    fn record_wave(&mut self, game: &mut Game) -> &mut Self {
        while game.phase() == Phase::Running {
            self.record(game, 1);
        }
        self
    }

    fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Writes a WAV file, and checks its peak level. Samples are floats, so that any beyond full
    /// scale would show.
    fn save(&self, name: &str) {
        let folder = env::var_os("SIGHTLINE_RECORDINGS").map(PathBuf::from);
        let folder = folder.unwrap_or_else(|| env::temp_dir().join("sightline-sound"));
        fs::create_dir_all(&folder).unwrap();
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE as u32,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file = hound::WavWriter::create(folder.join(format!("{name}.wav")), spec).unwrap();
        self.0.iter().for_each(|&sample| file.write_sample(sample).unwrap());
        file.finalize().unwrap();
        assert!((0.02..0.9).contains(&self.peak()), "{name} peaks at {}", self.peak());
    }
}

fn mood(game: &Game) -> &Mood {
    game.resource()
}

fn is_silent(game: &Game) -> bool {
    game.resource::<Speaker>().mixer().is_silent()
}

fn set_speed(game: &mut Game, speed: u8) {
    game.app.world_mut().trigger(SetSpeed(speed));
}

#[test]
fn the_score_hears_of_the_region_the_turrets_and_the_stage_but_not_the_speed() {
    let mut game = Home::new().play("12-eclipse");
    assert!(Tape::default().record(&mut game, 2 * FRAMES).peak() > 0.005);
    assert_eq!((mood(&game).region, mood(&game).stage), (Biome::Snow, Stage::Calm));
    // One sentry, on the right, that pans 30 degrees at 45 a second.
    let [sentry] = mood(&game).sweeps[..] else { panic!("{:?}", mood(&game)) };
    assert!(sentry.pan > 0.5 && sentry.seconds == 30.0 / 45.0, "{sentry:?}");

    set_speed(&mut game, 16);
    assert_eq!(mood(game.keys("Space")).stage, Stage::Battle);
    assert_eq!(mood(&game).sweeps[0].seconds, sentry.seconds);
    assert_eq!(mood(game.keys("Space")).stage, Stage::Calm);
}

#[test]
fn danger_rises_as_troops_near_their_exit_and_stays_up_once_lives_are_lost() {
    let mut game = Home::new().play("12-eclipse");
    set_speed(&mut game, 8);
    assert_eq!(mood(game.keys("Space").run_frames(8)).danger, 0.0);
    game.run_until("danger", |game| mood(game).danger > 0.7);
    assert_eq!(game.progress().lives_lost, 0);
    game.finish_wave();
    assert!(game.progress().lives_lost > 0 && mood(&game).danger > 0.0);
}

#[test]
fn a_menu_has_music_until_it_is_left_alone_for_minutes() {
    let mut game = Home::new().play("01-first-light");
    assert_eq!(game.keys("Escape").menu(), Menu::Pause);
    assert!(Tape::default().record(&mut game, 2 * FRAMES).peak() > 0.005);

    let frame_of = |seconds| TimeUpdateStrategy::ManualDuration(Duration::from_secs(seconds));
    game.app.insert_resource(frame_of(3));
    assert!(!is_silent(game.run_frames(30)));
    Tape::default().record(game.run_frames(15), 4 * FRAMES);
    assert!(is_silent(&game));
    assert!(!is_silent(game.keys("Down")));
}

/// Records the level's stored plan, giving its orders a second apart and playing each wave to its
/// end.
fn record_stored_plan(level: &str, speed: u8) -> Tape {
    let plan = Plan::parse(&shipped(&format!("assets/solutions/{level}.ron"))).unwrap();
    let home = Home::new();
    let (mut game, mut tape) = (home.play(level), Tape::default());
    tape.record(&mut game, 12 * FRAMES);
    for timed in plan.record.orders {
        set_speed(&mut game, speed);
        order(timed.order).apply(game.app.world_mut());
        tape.record_wave(&mut game).record(&mut game, FRAMES);
    }
    assert_eq!(game.phase(), Phase::Won, "{level}");
    tape.record(&mut game, 15 * FRAMES);
    tape
}

#[test]
#[ignore = "writes sound files to measure: see docs/sound.md"]
fn record_battles() {
    for level in ["12-eclipse", "03-blind-spot", "04-arms-length", "07-the-ford"] {
        record_stored_plan(level, 1).save(level);
    }
    record_stored_plan("12-eclipse", 16).save("12-eclipse-16x");

    let home = Home::new();
    let (mut game, mut tape) = (home.play("07-the-ford"), Tape::default());
    while game.phase() == Phase::Waiting {
        tape.record(game.keys("Space"), 1).record_wave(&mut game).record(&mut game, 5 * FRAMES);
    }
    assert_eq!(game.phase(), Phase::Lost);
    tape.record(&mut game, 10 * FRAMES).save("07-the-ford-lost");

    Tape::default().record(home.play("swarm").keys("Space"), 60 * FRAMES).save("swarm");
    Tape::default().record(&mut home.play("01-first-light"), 60 * FRAMES).save("planning");
}
