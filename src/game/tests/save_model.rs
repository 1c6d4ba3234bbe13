//! Model-based tests of saving: random sequences of play and failures, checked against a simple
//! model of what must survive.

use std::fs;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::game::{core::Navigate, save::SaveStore, session::Session};

const WAVES: usize = 3;

fn level_text(name: &str) -> String {
    let waves = r#"(groups: [(troop: "mite", formation: Column)]),"#.repeat(WAVES);
    format!(
        r#"(name: "{name}", size: (200, 120), lives: 9, turrets: [(kind: "sentry", at: (100, 10), sweep: 0)], waves: [{waves}],
        turret_kinds: {{"sentry": (cone: 360)}})"#
    )
}

/// The player's progress on one level.
#[derive(Clone, Debug, Default, PartialEq)]
struct LevelState {
    wave: usize,
    /// Number of times that the turret has been turned.
    turns: u8,
    is_won: bool,
    /// A new name, typed in the workshop and not saved.
    draft: Option<String>,
}

/// One random sequence: the real game, and the model that it must match.
struct Run {
    home: Home,
    game: Game,
    /// The expected state of each of the two levels.
    model: [LevelState; 2],
    /// While writes are failing, the model as it was when they began to fail. Otherwise `None`.
    on_disk: Option<[LevelState; 2]>,
    /// The action and level of each step so far, for failure messages.
    steps: Vec<(u32, usize)>,
}

fn level_path(level: usize) -> String {
    format!("assets/levels/{level}.ron")
}

/// Opens `level` as the Levels screen does, and returns its actual state.
fn open_level(game: &mut Game, home: &Home, level: usize) -> LevelState {
    game.app.world_mut().write_message(Navigate::Level(home.request(&level.to_string()).file));
    game.run_frames(2);
    let (store, key) = (game.resource::<SaveStore>(), &game.resource::<Session>().key);
    let name = |text: &str| text.split('"').nth(1).unwrap().to_owned();
    LevelState {
        wave: game.progress().wave,
        turns: ((game.progress().turrets[0].placement.facing - 90.0) / 5.0) as u8,
        is_won: store.has_won(key),
        draft: store.drafts.get(key).map(|draft| name(&draft.edited)),
    }
}

/// Plays a wave, and updates the expected state to match.
fn play_wave(game: &mut Game, expected: &mut LevelState) {
    game.play_wave();
    expected.wave += 1;
    if expected.wave == WAVES {
        (expected.wave, expected.turns, expected.is_won) = (0, 0, true);
    }
}

impl Run {
    /// Checks `level` against the model, then performs the action numbered `choice` on both.
    fn step(&mut self, choice: u32, level: usize) {
        self.steps.push((choice, level));
        let Self { home, game, model, on_disk, steps } = self;
        assert_eq!(open_level(game, home, level), model[level], "after {steps:?}");
        let expected = &mut model[level];
        match choice {
            0..3 => play_wave(game, expected),
            3 | 4 => expected.turns += u8::from(game.keys("Left").phase() == Phase::Waiting),
            // Whatever is done during a wave that is then left is not kept.
            5 => _ = game.keys("Space Left"),
            6 => (expected.wave, expected.turns) = (game.keys("r r").progress().wave, 0),
            // A trial at another wave, played to its end.
            7 if expected.draft.is_none() && expected.wave + 1 < WAVES => {
                _ = game.keys("e n e Left").play_wave()
            }
            8 => {
                let name = format!("Draft {}", steps.len());
                game.keys("e").press("Level").fill_field("Name", &name);
                expected.draft = Some(name);
                game.run_frames(2).keys("e Left Space");
                // The game would ask before leaving the level, so close the window instead.
                self.relaunch(false);
            }
            9 if expected.draft.take().is_some() => _ = game.keys("e Ctrl+s"),
            10 => {
                let good = home.read(&level_path(level));
                home.write(&level_path(level), &good[..40]);
                play_wave(game.wait_for_text("has a mistake"), expected);
                home.write(&level_path(level), good);
            }
            11 if on_disk.is_none() => {
                game.wait_until_saved();
                set_writable(home, false);
                *on_disk = Some(model.clone());
            }
            11 | 12 => {
                set_writable(home, true);
                *on_disk = None;
            }
            13 if on_disk.is_none() => {
                game.wait_until_saved();
                let mut other = home.start();
                assert_eq!(
                    open_level(&mut other, home, level),
                    *expected,
                    "in a second copy, after {steps:?}"
                );
                play_wave(other.keys("m"), expected);
            }
            14 if on_disk.is_none() => {
                game.wait_until_saved();
                home.write("data/save.ron", "(damaged");
                game.keys("m").wait_until_saved();
            }
            15 => self.relaunch(false),
            16 => self.relaunch(true),
            _ => {}
        }
    }

    /// Ends the game, by a simulated kill if `is_kill`, and starts it again.
    fn relaunch(&mut self, is_kill: bool) {
        if is_kill {
            if self.on_disk.is_none() {
                self.game.wait_until_saved();
            }
            self.game.kill();
            self.model = self.on_disk.clone().unwrap_or(self.model.clone());
        }
        // The file becomes writable just before the end, so only the write at exit can save the
        // queued changes.
        set_writable(&self.home, true);
        self.on_disk = None;
        self.game.app.world_mut().remove_resource::<SaveStore>();
        self.game = self.home.start();
    }
}

fn set_writable(home: &Home, is_writable: bool) {
    let mut permissions = fs::metadata(home.path("data/save.ron")).unwrap().permissions();
    permissions.set_readonly(!is_writable);
    fs::set_permissions(home.path("data/save.ron"), permissions).unwrap();
}

#[test]
fn no_progress_is_lost_in_random_sequences_of_play_and_failures() {
    for seed in 0..std::env::var("SIGHTLINE_SEQUENCES").map_or(3, |count| count.parse().unwrap()) {
        let (home, mut rng) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        (0..2).for_each(|level| home.write(&level_path(level), level_text("Yard")));
        home.write("data/save.ron", "(format: 1)");
        let mut run =
            Run { game: home.start(), home, model: default(), on_disk: None, steps: Vec::new() };
        for _ in 0..30 {
            run.step(rng.random_range(0..17), rng.random_range(0..2));
        }
        run.relaunch(true);
        (0..2).for_each(|level| run.step(u32::MAX, level));
    }
}
