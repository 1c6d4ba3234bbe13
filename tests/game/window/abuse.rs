//! Rough handling.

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

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// `SIGHTLINE_MONKEY_MOVES` and `SIGHTLINE_MONKEY_SEED` give a longer run, or another.
#[test]
#[ignore = "needs Xvfb"]
fn a_monkey_breaks_nothing() {
    let desk = Desk::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("SIGHTLINE_MONKEY_SEED", 1));
    let mut screens = BTreeSet::new();
    // Without a save, the game would open on level 01 and not on its title.
    desk.home
        .write("data/save.ron", r#"(format: 2, medals: {"levels/campaign/06-enfilade.ron": 1})"#);
    for round in 0..setting("SIGHTLINE_MONKEY_MOVES", 600).div_ceil(100).max(6) as usize {
        let level = format!("assets/{}", LEVELS[round % 3]);
        desk.home.write(&level, read_shipped(&level));
        let files_before = files_in(&desk.home.path(""));
        let mut game = match round % 6 {
            0 => desk.open(&["play", &level]),
            1 => desk.open(&["edit", &level]),
            2 => desk.open(&["play", "crossroads"]),
            _ => desk.open(&[]),
        };
        game.resize(1280, 720);
        // An earlier round's unsaved edits are offered first.
        if game.status()["menu"] == true {
            game.keys("Escape");
        }
        let way: &[&str] =
            [&[][..], &[], &[], &["Levels"], &["Nights"], &["Settings", "Keys"]][round % 6];
        way.iter().for_each(|label| drop(game.press(label)));
        let mut size = (1280, 720);
        for _ in 0..100 {
            screens.insert(game.status()["screen"].to_string());
            meddle(&game, &level, &mut size, &mut random);
            // It may have found Quit, which is no fault.
            if let Some(exit) = game.process.0.try_wait().unwrap() {
                assert!(exit.success(), "round {round}: {}", game.log());
                break;
            }
        }
        sleep(Duration::from_millis(300));
        if game.process.0.try_wait().unwrap().is_none() {
            // Whatever state it was left in, it still answers.
            game.resize(1280, 720);
            // The first leaves any field or menu that has the keys to itself.
            game.keys("Escape F1");
            game.wait_for_text("Side panel by keys");
            assert!(!shows(&game.keys("Escape"), "Side panel by keys"), "round {round}");
        }
        assert_eq!(game.log(), "", "round {round}");
        drop(game);
        assert!(files_before.is_subset(&files_in(&desk.home.path(""))), "round {round}");
        assert!(!desk.home.path("data/save-set-aside.ron").exists(), "round {round}");
    }
    assert!(screens.len() >= 5, "{screens:?}");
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
        0..45 => format!("key {key}"),
        45..70 => format!("{here} click {}", [1, 1, 1, 3, 4, 5].choose(random).unwrap()),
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

#[test]
#[ignore = "needs Xvfb"]
fn a_hundred_restarts_and_reloads_leave_nothing_behind() {
    let (desk, level) = (Desk::new(), "assets/levels/drones.ron");
    desk.home.write(level, read_shipped(level));
    let game = desk.open(&["play", "drones"]);
    let counts = || {
        game.keys("r");
        let status = game.wait("the notices to pass", |status| !shows(status, "Reloaded"));
        [status["entities"].clone(), status["assets"].clone()]
    };
    // Once through first, so that every letter that will be drawn is in the font atlas.
    let cycle = |round: u32| {
        game.xdotool(&["key", "space", "sleep", "0.05", "key", "r", "space"]);
        desk.home
            .write(level, read_shipped(level).replace("(250, 450)", &format!("({round}, 450)")));
        game.wait("the reload", |status| status["walls"][0][0][0] == f64::from(round));
    };
    (0..3).for_each(cycle);
    let before = counts();
    (3..103).for_each(cycle);
    assert_eq!(counts(), before);
}

/// Each launch saves as fast as keys arrive, until it is killed. `SIGHTLINE_KILLS` gives more.
#[test]
#[ignore = "needs Xvfb"]
fn a_kill_during_saving_never_damages_the_save() {
    let desk = Desk::new();
    for kill in 0..setting("SIGHTLINE_KILLS", 5) {
        let game = desk.open(&["play", "03-blind-spot"]);
        let facing = |status: &Value| number(&status["turrets"][0]["post"]["facing"]);
        let before = facing(&game.status());
        let mut typist = Command::new("xdotool");
        let _typist = Process(
            typist
                .args(["key", "--delay", "5", "--repeat", "400", "Left"])
                .env("DISPLAY", &desk.display)
                .spawn()
                .unwrap(),
        );
        game.wait("a save", |status| {
            facing(status) != before && desk.home.path("data/save.ron").exists()
        });
        sleep(Duration::from_micros(kill * 7919 % 60_000));
        drop(game);
        assert!(
            desk.home.read("data/save.ron").ends_with("\n)")
                && !desk.home.path("data/save-set-aside.ron").exists()
        );
    }
}
