//! A monkey test, which sends random keys, clicks, drags, resizes and file edits to every screen.

use std::collections::BTreeSet;

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;

/// The keys that the monkey presses, as space-separated xdotool names.
const KEYS: &str = "1 2 3 4 5 6 7 8 9 space space Return Escape Escape Tab BackSpace Delete Left Right Up Down b e f g h j k m n p r t u v x y period F3 F6 comma plus minus ctrl+z ctrl+y ctrl+s ctrl+a ctrl+b ctrl+c ctrl+d ctrl+v ctrl+n";
/// The levels that the rounds use in rotation.
const LEVELS: [&str; 3] =
    ["levels/campaign/12-eclipse.ron", "levels/sight-lab.ron", "levels/drones.ron"];

/// A save with one medal. Without a save, the game would open level 01 instead of the title screen.
const SAVE: &str = r#"(format: 2, medals: {"levels/campaign/06-enfilade.ron": 1})"#;
/// The labels of buttons that the monkey does not aim at, because they are meant to end the game or
/// remove a file.
const AVOIDED_BUTTONS: [&str; 4] = ["Quit", "Rename", "Revert", "Move"];
/// A level that is won within seconds, to reach the results screen.
const QUICK_WIN_LEVEL: &str = r#"(size: (300, 200), lives: 5, epilogue: "The end.", turrets: [(kind: "sentry", at: (150, 20), sweep: 0)],
    gates: {"arch": [(150, 150)]}, waves: [(groups: [(troop: "mite", from: "arch")])])"#;
/// A night that is lost within seconds, to reach its final screen.
const QUICK_LOSS_NIGHT: &str =
    r#"(format: 2, size: (300, 60), lives: 1, night: (entrances: [(from: "top", to: "bottom")]))"#;

const MOVES_PER_ROUND: u64 = 60;

/// The screen on which a round of random input begins, and how to reach it.
struct StartingScreen {
    /// The command-line arguments. `LEVEL` stands for the level file that the monkey also edits.
    command: &'static str,
    /// The labels of the buttons to click after launching, in order.
    buttons: &'static [&'static str],
    /// A text that is visible once the screen has been reached.
    shows: &'static str,
}

#[rustfmt::skip]
const STARTING_SCREENS: [StartingScreen; 12] = [
    StartingScreen { command: "play LEVEL", buttons: &[], shows: "Menu" },
    StartingScreen { command: "edit LEVEL", buttons: &[], shows: "Symmetry" },
    StartingScreen { command: "edit LEVEL", buttons: &["Waves"], shows: "Add a wave" },
    StartingScreen { command: "edit LEVEL", buttons: &["Kinds"], shows: "New kind" },
    StartingScreen { command: "play crossroads --wave 3", buttons: &[], shows: "Market" },
    StartingScreen { command: "play lost --seed 1", buttons: &["Start wave", "End it"], shows: "Damage by turret" },
    StartingScreen { command: "play won --seed 1", buttons: &["Start wave"], shows: "The end." },
    StartingScreen { command: "", buttons: &[], shows: "Settings" },
    StartingScreen { command: "", buttons: &["Levels", "Yours"], shows: "Open the folder" },
    StartingScreen { command: "", buttons: &["Nights"], shows: "Tonight" },
StartingScreen { command: "", buttons: &["Nights", "Logbook"], shows: "charms found" },
    StartingScreen { command: "", buttons: &["Settings", "Keys"], shows: "Reset all" },
];

/// Set `SIGHTLINE_MONKEY_MOVES` for a longer run, or `SIGHTLINE_MONKEY_SEED` for a different one.
#[test]
#[ignore = "needs Xvfb"]
fn random_input_never_crashes_the_game_or_loses_a_file() {
    let desktop = Desktop::new();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(env_number("SIGHTLINE_MONKEY_SEED", 1));
    let rounds = (env_number("SIGHTLINE_MONKEY_MOVES", 0) / MOVES_PER_ROUND) as usize;
    desktop.home.write("data/save.ron", SAVE);
    for (round, start) in
        STARTING_SCREENS.iter().cycle().take(rounds.max(STARTING_SCREENS.len())).enumerate()
    {
        let level = format!("assets/{}", LEVELS[round % LEVELS.len()]);
        desktop.home.write(&level, read_shipped(&level));
        desktop.home.write("assets/levels/won.ron", QUICK_WIN_LEVEL);
        desktop.home.write("assets/levels/nights/lost.ron", QUICK_LOSS_NIGHT);
        let files_before = ron_files_in(&desktop.home.path(""));
        let mut game = start.open(&desktop, &level);
        let mut size = (1280, 720);
        for _ in 0..MOVES_PER_ROUND {
            do_random_action(&game, &level, &mut size, &mut rng);
            // The monkey may have chosen Quit by chance, which is not a failure.
            if let Some(exit) = game.process.0.try_wait().unwrap() {
                assert!(exit.success(), "round {round}: {}", game.log());
                break;
            }
        }
        sleep(Duration::from_millis(300));
        let has_rebound = || desktop.home.read("data/save.ron").contains("keys: {\n");
        if game.process.0.try_wait().unwrap().is_none() {
            // Whatever state the game was left in, it must still draw and respond to keys.
            game.resize(1280, 720);
            // Escape leaves any text field or menu that is capturing the keyboard.
            game.press_keys("Escape");
            if !has_rebound() {
                game.press_keys("F1");
                game.wait_for_text("Panels by keys");
                assert!(!shows(&game.press_keys("Escape"), "Panels by keys"), "round {round}");
            }
        }
        assert_eq!(game.log(), "", "round {round}");
        drop(game);
        assert!(files_before.is_subset(&ron_files_in(&desktop.home.path(""))), "round {round}");
        assert!(!desktop.home.path("data/save-set-aside.ron").exists(), "round {round}");
        if has_rebound() {
            desktop.home.write("data/save.ron", SAVE);
        }
    }
}

impl StartingScreen {
    /// Launches the game, and navigates to this screen.
    fn open<'a>(&self, desktop: &'a Desktop, level: &str) -> Game<'a> {
        let arguments = self.command.replace("LEVEL", level);
        let mut command = desktop.command(&Vec::from_iter(arguments.split_whitespace()));
        // An empty PATH stops "Open the folder" from starting a file manager over the window.
        let game = desktop.launch(command.env("PATH", ""));
        game.resize(1280, 720);
        // Dismiss the offer to restore an earlier round's unsaved edits.
        if game.status()["menu"] == true {
            game.press_keys("Escape");
        }
        self.buttons.iter().for_each(|label| drop(game.click_button(label)));
        game.wait_for_text(self.shows);
        game
    }
}

/// Returns every non-empty RON file under `folder`, which covers levels, plans and saves.
fn ron_files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_non_empty_ron = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "ron")
            && path.metadata().unwrap().len() > 0
    };
    paths
        .flat_map(|path| if path.is_dir() { ron_files_in(&path) } else { [path].into() })
        .filter(is_non_empty_ron)
        .collect()
}

/// Performs one random action: a key press, a click, a drag, a resize, or an edit of the file
/// `level`. `size` tracks the size of the window.
fn do_random_action(game: &Game, level: &str, size: &mut (u32, u32), rng: &mut Xoshiro256PlusPlus) {
    let key = KEYS.split(' ').choose(rng).unwrap();
    let mut random_move =
        || format!("mousemove {} {}", rng.random_range(0..size.0), rng.random_range(0..size.1));
    let (here, there) = (random_move(), random_move());
    let action = match rng.random_range(0..100) {
        0..35 => format!("key {key}"),
        // Most buttons are too small to be hit by chance.
        35..55 => format!("{} click 1", move_to_random_text(game, rng).unwrap_or(here)),
        55..70 => format!("{here} click {}", [1, 1, 1, 3, 4, 5].choose(rng).unwrap()),
        70..88 => format!("{here} mousedown 1 {there} sleep 0.05 mouseup 1"),
        88..94 => format!("{here} mousedown 1 {there} sleep 0.05 key {key} mouseup 1"),
        94..97 => {
            *size = (rng.random_range(200..1400), rng.random_range(150..800));
            format!("windowsize {} {} {}", game.window, size.0, size.1)
        }
        _ => {
            let text = read_shipped(level);
            game.desktop.home.write(
                level,
                if rng.random() { text.replace("00,", "10,") } else { text[..300].to_owned() },
            );
            here
        }
    };
    game.xdotool(&action.split(' ').collect::<Vec<_>>());
}

/// Returns the xdotool command that moves the pointer to a random visible text, other than the
/// [`AVOIDED_BUTTONS`].
fn move_to_random_text(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<String> {
    let status = game.status();
    let is_clickable = |text: &&Value| {
        let words = text["text"].as_str().unwrap();
        number(&text["shown"][1]) > 0.0
            && !AVOIDED_BUTTONS.iter().any(|start| words.starts_with(start))
    };
    let [x, y] = text_centre(texts(&status).filter(is_clickable).choose(rng)?);
    Some(format!("mousemove {:.0} {:.0}", x.max(0.0), y.max(0.0)))
}
