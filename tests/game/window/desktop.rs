//! Tests how the game works with the desktop: keyboard layouts, the window's size and icon, idling,
//! and crash reports.

use super::*;

// X11 keycodes of physical keys, named after what they type in the US layout.
const ONE: &str = "10";
const SIX: &str = "15";
const MINUS: &str = "20";
const W: &str = "25";
const E: &str = "26";
const S: &str = "39";
const D: &str = "40";
const F: &str = "41";
const Z: &str = "52";

#[test]
#[ignore = "needs Xvfb"]
fn keys_match_their_hints_in_each_keyboard_layout() {
    // Each layout is listed with the keycodes that act as F, Z, S and minus in it.
    for (layout, [f, z, s, minus]) in [
        (&["us"][..], [F, Z, S, MINUS]),
        (&["fr"], [F, W, S, SIX]),
        (&["ru"], [F, Z, S, MINUS]),
        (&["us", "colemak"], [E, Z, D, MINUS]),
    ] {
        let desktop = Desktop::new();
        // X resets the layout when a new keyboard sends its first key, so send one before setting
        // the layout.
        let game = desktop.open(&["play", "03-blind-spot"]);
        game.press_keys("shift");
        let mut setxkbmap = Command::new("setxkbmap");
        assert!(
            setxkbmap.args(layout).env("DISPLAY", &desktop.display).status().unwrap().success()
        );
        let with_ctrl = |key| game.send(&format!("keydown 37 key {key} keyup 37"));
        let turrets = |status: Value| status["turrets"].as_array().unwrap().len();

        assert_eq!(game.press_keys(f)["speed"], 2, "{layout:?}");
        game.press_keys(ONE);
        assert_eq!(turrets(game.click([400.0, 290.0])), 2, "{layout:?}");
        let initial_scale = number(&game.status()["scale"]);
        let zoomed = game.send("keydown 37 click 4 keyup 37");
        game.send(&format!("keydown {s}"));
        let panned = game.send(&format!("keyup {s}"));
        assert!(
            panned["origin"] != zoomed["origin"] && !shows(&panned, "Restart the level?"),
            "{layout:?}"
        );
        assert!(
            number(&zoomed["scale"]) > initial_scale
                && number(&game.press_keys(minus)["scale"]) < number(&zoomed["scale"])
        );
        assert!(shows(&with_ctrl(s), "Saved the plan"), "{layout:?}");
        assert_eq!(turrets(with_ctrl(z)), 1, "{layout:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn shift_turns_in_fine_steps_and_no_modifier_stays_stuck() {
    const SHIFT: &str = "50";
    const ALT: &str = "64";
    const COMMA: &str = "59";
    for layout in ["us", "de"] {
        let desktop = Desktop::new();
        let game = desktop.open(&["play", "03-blind-spot"]);
        game.press_keys("shift");
        let mut setxkbmap = Command::new("setxkbmap");
        assert!(setxkbmap.arg(layout).env("DISPLAY", &desktop.display).status().unwrap().success());
        // X reports this release of Alt as one of Meta.
        game.send(&format!("keydown {ALT} keydown {SHIFT} keyup {ALT} keyup {SHIFT}"));
        let facing_after = |turn: &str| {
            game.press_keys(ONE);
            game.hover([400.0, 290.0]);
            game.send(turn);
            let facing = number(&game.press_keys("Return")["turrets"][1]["post"]["facing"]);
            game.press_keys("x");
            facing
        };
        let fine = facing_after(&format!("keydown {SHIFT} key {COMMA} keyup {SHIFT}"));
        let coarse = facing_after(&format!("key {COMMA}"));
        assert_eq!((coarse - fine).rem_euclid(360.0), 10.0, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_remembers_its_size_has_an_icon_and_draws_few_frames_while_paused() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "classic"]);
    game.resize(1000, 600);
    game.wait_until("the save", |_| {
        fs::read_to_string(desktop.home.path("data/save.ron"))
            .is_ok_and(|save| save.contains("(1000, 600)"))
    });
    drop(game);

    let game = desktop.open(&["play", "classic"]);
    assert!(game.xdotool(&["getwindowgeometry", &game.window]).contains("1000x600"));
    let mut xprop = Command::new("xprop");
    xprop.args(["-id", &game.window, "_NET_WM_ICON"]).env("DISPLAY", &desktop.display);
    // The icon is drawn by the renderer, so it takes a few frames to appear.
    let xprop = std::cell::RefCell::new(xprop);
    game.wait_until("the icon", |_| Run::of(&mut xprop.borrow_mut()).out.contains("64 x 64"));

    assert_eq!(game.press_keys("space space")["paused"], true);
    sleep(Duration::from_secs(1));
    let before = number(&game.status()["frame"]);
    sleep(Duration::from_secs(2));
    assert!((1.0..=22.0).contains(&(number(&game.status()["frame"]) - before)));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_crash_writes_a_report_prints_its_path_and_loses_no_progress() {
    let desktop = Desktop::new();
    let mut game = desktop.open(&["play", "03-blind-spot"]);
    game.press_keys("1");
    let built = game.click([400.0, 290.0])["turrets"].take();
    desktop.home.write("status.panic", "");
    assert_eq!(game.process.0.wait().unwrap().code(), Some(101));
    assert!(game.log().contains("a report is in data/crash-1.txt"), "{}", game.log());
    assert!(desktop.home.read("data/crash-1.txt").contains("a test asked for this"));

    fs::remove_file(desktop.home.path("status.panic")).unwrap();
    let game = desktop.open(&[]);
    game.wait_for_text("Its report is data/crash-1.txt");
    assert_eq!(game.click_button("Continue")["turrets"], built);
}
