//! Tests of what the game passes to the music, and recordings of whole battles to measure.

use std::{env, fs, path::PathBuf, time::Duration};

use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::{
    battle::Plan,
    game::{
        audio::{MixerHandle, Mood, MusicStage, SAMPLE_RATE},
        session::{SetSpeed, order},
    },
    level::Biome,
};

/// The harness's frames per second.
const FRAMES_PER_SECOND: u32 = 20;

/// Recorded audio, in place of the sound device. Left and right samples are interleaved.
#[derive(Default)]
struct Recording(Vec<f32>);

impl Recording {
    /// Runs the game for `frames` frames, and appends the mixer's output.
    fn record(&mut self, game: &mut Game, frames: u32) -> &mut Self {
        for _ in 0..frames {
            let start = self.0.len();
            self.0.resize(start + 2 * (SAMPLE_RATE as u32 / FRAMES_PER_SECOND) as usize, 0.0);
            game.run_frames(1).resource::<MixerHandle>().mixer().fill(&mut self.0[start..]);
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
            sample_rate: SAMPLE_RATE as u32,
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
    game.resource::<MixerHandle>().mixer().is_silent()
}

fn set_speed(game: &mut Game, speed: u8) {
    game.app.world_mut().trigger(SetSpeed(speed));
}

#[test]
fn the_music_depends_on_region_turrets_and_stage_but_not_speed() {
    let mut game = Home::new().play("12-eclipse");
    assert!(Recording::default().record(&mut game, 2 * FRAMES_PER_SECOND).peak() > 0.005);
    assert_eq!((mood(&game).region, mood(&game).stage), (Biome::Snow, MusicStage::Calm));
    // One sentry, on the right, that pans 30 degrees at 45 a second.
    let [sentry] = mood(&game).turret_voices[..] else { panic!("{:?}", mood(&game)) };
    assert!(sentry.pan > 0.5 && sentry.sweep_seconds == 30.0 / 45.0, "{sentry:?}");

    set_speed(&mut game, 16);
    assert_eq!(mood(game.keys("Space")).stage, MusicStage::Battle);
    assert_eq!(mood(&game).turret_voices[0].sweep_seconds, sentry.sweep_seconds);
    assert_eq!(mood(game.keys("Space")).stage, MusicStage::Calm);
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
    assert!(Recording::default().record(&mut game, 2 * FRAMES_PER_SECOND).peak() > 0.005);

    let frame_of = |seconds| TimeUpdateStrategy::ManualDuration(Duration::from_secs(seconds));
    game.app.insert_resource(frame_of(3));
    assert!(!is_silent(game.run_frames(30)));
    Recording::default().record(game.run_frames(15), 4 * FRAMES_PER_SECOND);
    assert!(is_silent(&game));
    assert!(!is_silent(game.keys("Down")));
}

/// Records the level's stored plan, giving its orders a second apart and playing each wave to its
/// end.
fn record_stored_plan(level: &str, speed: u8) -> Recording {
    let plan = Plan::parse(&read_repo_file(&format!("assets/solutions/{level}.ron"))).unwrap();
    let home = Home::new();
    let (mut game, mut recording) = (home.play(level), Recording::default());
    recording.record(&mut game, 12 * FRAMES_PER_SECOND);
    for timed in plan.order_log.orders {
        set_speed(&mut game, speed);
        order(timed.order).apply(game.app.world_mut());
        recording.record_wave(&mut game).record(&mut game, FRAMES_PER_SECOND);
    }
    assert_eq!(game.phase(), Phase::Won, "{level}");
    recording.record(&mut game, 15 * FRAMES_PER_SECOND);
    recording
}

#[test]
#[ignore = "writes sound files to measure: see docs/sound.md"]
fn record_battles() {
    for level in ["12-eclipse", "03-blind-spot", "04-arms-length", "07-the-ford"] {
        record_stored_plan(level, 1).save(level);
    }
    record_stored_plan("12-eclipse", 16).save("12-eclipse-16x");

    let home = Home::new();
    let (mut game, mut recording) = (home.play("07-the-ford"), Recording::default());
    while game.phase() == Phase::Waiting {
        recording
            .record(game.keys("Space"), 1)
            .record_wave(&mut game)
            .record(&mut game, 5 * FRAMES_PER_SECOND);
    }
    assert_eq!(game.phase(), Phase::Lost);
    recording.record(&mut game, 10 * FRAMES_PER_SECOND).save("07-the-ford-lost");

    Recording::default()
        .record(home.play("swarm").keys("Space"), 60 * FRAMES_PER_SECOND)
        .save("swarm");
    Recording::default()
        .record(&mut home.play("01-first-light"), 60 * FRAMES_PER_SECOND)
        .save("planning");
}
