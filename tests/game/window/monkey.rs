//! Keys, clicks, drags, resizes and saved files at random, from every screen.

use std::collections::BTreeSet;

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;

const KEYS: &str = "1 2 3 4 5 6 7 8 9 space space Return Escape Escape Tab BackSpace Delete Left Right Up Down b e f g h j k m n p r t u v x y period F3 F6 comma plus minus ctrl+z ctrl+y ctrl+s ctrl+a ctrl+b ctrl+c ctrl+d ctrl+v ctrl+n";
const LEVELS: [&str; 3] =
    ["levels/campaign/12-eclipse.ron", "levels/sight-lab.ron", "levels/drones.ron"];

/// Without a save, the game would open on level 01 and not on its title.
const SAVE: &str = r#"(format: 2, medals: {"levels/campaign/06-enfilade.ron": 1})"#;
/// These rightly end the game or take a file away.
const SPARED: [&str; 4] = ["Quit", "Rename", "Revert", "Move"];
/// A level and a night that reach their last screens in seconds.
const WON_AT_ONCE: &str = r#"(size: (300, 200), lives: 5, epilogue: "The end.", turrets: [(kind: "sentry", at: (150, 20), sweep: 0)],
    gates: {"arch": [(150, 150)]}, waves: [(groups: [(troop: "mite", from: "arch")])])"#;
const LOST_AT_ONCE: &str =
    r#"(format: 2, size: (300, 60), lives: 1, night: (entrances: [(from: "top", to: "bottom")]))"#;

const MOVES_A_ROUND: u64 = 60;

/// Where a round begins.
struct Start {
    /// Its arguments. `LEVEL` is the one that the monkey also writes to.
    command: &'static str,
    buttons: &'static [&'static str],
    /// What is then on screen.
    shows: &'static str,
}

#[rustfmt::skip]
const STARTS: [Start; 11] = [
    Start { command: "play LEVEL", buttons: &[], shows: "Menu" },
    Start { command: "edit LEVEL", buttons: &[], shows: "Symmetry" },
    Start { command: "edit LEVEL", buttons: &["Waves"], shows: "Add a wave" },
    Start { command: "edit LEVEL", buttons: &["Kinds"], shows: "New kind" },
    Start { command: "play crossroads --wave 3", buttons: &[], shows: "Pick one" },
    Start { command: "play lost --seed 1", buttons: &["Start wave", "End it"], shows: "Damage by turret" },
    Start { command: "play won --seed 1", buttons: &["Start wave"], shows: "The end." },
    Start { command: "", buttons: &[], shows: "Settings" },
    Start { command: "", buttons: &["Levels", "Yours"], shows: "Open the folder" },
    Start { command: "", buttons: &["Nights"], shows: "Tonight" },
    Start { command: "", buttons: &["Settings", "Keys"], shows: "Reset all" },
];

/// `SIGHTLINE_MONKEY_MOVES` and `SIGHTLINE_MONKEY_SEED` give a longer run, or another.
#[test]
#[ignore = "needs Xvfb"]
fn a_monkey_breaks_nothing() {
    let desk = Desk::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("SIGHTLINE_MONKEY_SEED", 1));
    let rounds = (setting("SIGHTLINE_MONKEY_MOVES", 0) / MOVES_A_ROUND) as usize;
    desk.home.write("data/save.ron", SAVE);
    for (round, start) in STARTS.iter().cycle().take(rounds.max(STARTS.len())).enumerate() {
        let level = format!("assets/{}", LEVELS[round % LEVELS.len()]);
        desk.home.write(&level, read_shipped(&level));
        desk.home.write("assets/levels/won.ron", WON_AT_ONCE);
        desk.home.write("assets/levels/nights/lost.ron", LOST_AT_ONCE);
        let files_before = files_in(&desk.home.path(""));
        let mut game = start.open(&desk, &level);
        let mut size = (1280, 720);
        for _ in 0..MOVES_A_ROUND {
            meddle(&game, &level, &mut size, &mut random);
            // It may have found Quit, which is no fault.
            if let Some(exit) = game.process.0.try_wait().unwrap() {
                assert!(exit.success(), "round {round}: {}", game.log());
                break;
            }
        }
        sleep(Duration::from_millis(300));
        let has_rebound = || desk.home.read("data/save.ron").contains("keys: {\n");
        if game.process.0.try_wait().unwrap().is_none() {
            // Whatever state it was left in, it still draws, and answers the keys that it has.
            game.resize(1280, 720);
            // This leaves any field or menu that has the keys to itself.
            game.keys("Escape");
            if !has_rebound() {
                game.keys("F1");
                game.wait_for_text("Side panel by keys");
                assert!(!shows(&game.keys("Escape"), "Side panel by keys"), "round {round}");
            }
        }
        assert_eq!(game.log(), "", "round {round}");
        drop(game);
        assert!(files_before.is_subset(&files_in(&desk.home.path(""))), "round {round}");
        assert!(!desk.home.path("data/save-set-aside.ron").exists(), "round {round}");
        if has_rebound() {
            desk.home.write("data/save.ron", SAVE);
        }
    }
}

impl Start {
    fn open<'a>(&self, desk: &'a Desk, level: &str) -> Game<'a> {
        let arguments = self.command.replace("LEVEL", level);
        let mut command = desk.command(&Vec::from_iter(arguments.split_whitespace()));
        // So that "Open the folder" finds no file manager to lay over the window.
        let game = desk.launch(command.env("PATH", ""));
        game.resize(1280, 720);
        // An earlier round's unsaved edits are offered first.
        if game.status()["menu"] == true {
            game.keys("Escape");
        }
        self.buttons.iter().for_each(|label| drop(game.press(label)));
        game.wait_for_text(self.shows);
        game
    }
}

/// Every level, plan and save that is not empty.
fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_kept = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "ron") && path.metadata().unwrap().len() > 0
    };
    paths
        .flat_map(|path| if path.is_dir() { files_in(&path) } else { [path].into() })
        .filter(is_kept)
        .collect()
}

/// One key, click, drag, resize or save of the level's file.
fn meddle(game: &Game, level: &str, size: &mut (u32, u32), random: &mut Xoshiro256PlusPlus) {
    let key = KEYS.split(' ').choose(random).unwrap();
    let mut place = || {
        format!("mousemove {} {}", random.random_range(0..size.0), random.random_range(0..size.1))
    };
    let (here, there) = (place(), place());
    let action = match random.random_range(0..100) {
        0..35 => format!("key {key}"),
        // Most buttons are too small to be hit by chance.
        35..55 => format!("{} click 1", move_to_some_text(game, random).unwrap_or(here)),
        55..70 => format!("{here} click {}", [1, 1, 1, 3, 4, 5].choose(random).unwrap()),
        70..88 => format!("{here} mousedown 1 {there} sleep 0.05 mouseup 1"),
        88..94 => format!("{here} mousedown 1 {there} sleep 0.05 key {key} mouseup 1"),
        94..97 => {
            *size = (random.random_range(200..1400), random.random_range(150..800));
            format!("windowsize {} {} {}", game.window, size.0, size.1)
        }
        _ => {
            let text = read_shipped(level);
            game.desk.home.write(
                level,
                if random.random() { text.replace("00,", "10,") } else { text[..300].to_owned() },
            );
            here
        }
    };
    game.xdotool(&action.split(' ').collect::<Vec<_>>());
}

fn move_to_some_text(game: &Game, random: &mut Xoshiro256PlusPlus) -> Option<String> {
    let status = game.status();
    let is_fair = |text: &&Value| {
        let words = text["text"].as_str().unwrap();
        number(&text["shown"][1]) > 0.0 && !SPARED.iter().any(|start| words.starts_with(start))
    };
    let [x, y] = middle(texts(&status).filter(is_fair).choose(random)?);
    Some(format!("mousemove {:.0} {:.0}", x.max(0.0), y.max(0.0)))
}
