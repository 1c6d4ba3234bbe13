//! Real keyboard layouts, the window's size and rest, and a crash.

use super::*;

/// X's codes for some places on the keyboard, by what a US layout has there.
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
fn each_layouts_keys_do_what_their_hints_say() {
    // The places of its F, Z, S and minus.
    for (layout, [f, z, s, minus]) in [
        (&["us"][..], [F, Z, S, MINUS]),
        (&["fr"], [F, W, S, SIX]),
        (&["ru"], [F, Z, S, MINUS]),
        (&["us", "colemak"], [E, Z, D, MINUS]),
    ] {
        let desk = Desk::new();
        // X goes back to its first layout at a new keyboard's first key.
        let game = desk.open(&["play", "03-blind-spot"]);
        game.keys("shift");
        let mut setxkbmap = Command::new("setxkbmap");
        assert!(setxkbmap.args(layout).env("DISPLAY", &desk.display).status().unwrap().success());
        let with_ctrl = |key| game.send(&format!("keydown 37 key {key} keyup 37"));
        let turrets = |status: Value| status["turrets"].as_array().unwrap().len();

        assert_eq!(game.keys(f)["speed"], 2, "{layout:?}");
        game.keys(ONE);
        assert_eq!(turrets(game.click([400.0, 290.0])), 2, "{layout:?}");
        let whole = number(&game.status()["scale"]);
        let zoomed = game.send("keydown 37 click 4 keyup 37");
        game.send(&format!("keydown {s}"));
        let panned = game.send(&format!("keyup {s}"));
        assert!(
            panned["origin"] != zoomed["origin"] && !shows(&panned, "Restart the level?"),
            "{layout:?}"
        );
        assert!(
            number(&zoomed["scale"]) > whole
                && number(&game.keys(minus)["scale"]) < number(&zoomed["scale"])
        );
        assert!(shows(&with_ctrl(s), "Saved the plan"), "{layout:?}");
        assert_eq!(turrets(with_ctrl(z)), 1, "{layout:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn shift_makes_a_turn_fine_and_no_modifier_sticks() {
    const SHIFT: &str = "50";
    const ALT: &str = "64";
    const COMMA: &str = "59";
    for layout in ["us", "de"] {
        let desk = Desk::new();
        let game = desk.open(&["play", "03-blind-spot"]);
        game.keys("shift");
        let mut setxkbmap = Command::new("setxkbmap");
        assert!(setxkbmap.arg(layout).env("DISPLAY", &desk.display).status().unwrap().success());
        // X reports this release of Alt as one of Meta.
        game.send(&format!("keydown {ALT} keydown {SHIFT} keyup {ALT} keyup {SHIFT}"));
        let facing_after = |turn: &str| {
            game.keys(ONE);
            game.point_at([400.0, 290.0]);
            game.send(turn);
            let facing = number(&game.keys("Return")["turrets"][1]["post"]["facing"]);
            game.keys("x");
            facing
        };
        let fine = facing_after(&format!("keydown {SHIFT} key {COMMA} keyup {SHIFT}"));
        let coarse = facing_after(&format!("key {COMMA}"));
        assert_eq!((coarse - fine).rem_euclid(360.0), 10.0, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_remembers_its_size_has_an_icon_and_rests_while_paused() {
    let desk = Desk::new();
    let game = desk.open(&["play", "classic"]);
    game.resize(1000, 600);
    game.wait("the save", |_| {
        fs::read_to_string(desk.home.path("data/save.ron"))
            .is_ok_and(|it| it.contains("(1000, 600)"))
    });
    drop(game);

    let game = desk.open(&["play", "classic"]);
    assert!(game.xdotool(&["getwindowgeometry", &game.window]).contains("1000x600"));
    let mut xprop = Command::new("xprop");
    xprop.args(["-id", &game.window, "_NET_WM_ICON"]).env("DISPLAY", &desk.display);
    // It is drawn by the renderer, and so takes a few frames.
    let xprop = std::cell::RefCell::new(xprop);
    game.wait("the icon", |_| Run::of(&mut xprop.borrow_mut()).out.contains("64 x 64"));

    assert_eq!(game.keys("space space")["paused"], true);
    sleep(Duration::from_secs(1));
    let before = number(&game.status()["frame"]);
    sleep(Duration::from_secs(2));
    assert!((1.0..=22.0).contains(&(number(&game.status()["frame"]) - before)));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_crash_leaves_a_report_says_where_and_loses_nothing() {
    let desk = Desk::new();
    let mut game = desk.open(&["play", "03-blind-spot"]);
    game.keys("1");
    let built = game.click([400.0, 290.0])["turrets"].take();
    desk.home.write("status.panic", "");
    assert_eq!(game.process.0.wait().unwrap().code(), Some(101));
    assert!(game.log().contains("a report is in data/crash-1.txt"), "{}", game.log());
    assert!(desk.home.read("data/crash-1.txt").contains("a test asked for this"));

    fs::remove_file(desk.home.path("status.panic")).unwrap();
    let game = desk.open(&[]);
    game.wait_for_text("Its report is data/crash-1.txt");
    assert_eq!(game.press("Continue")["turrets"], built);
}
