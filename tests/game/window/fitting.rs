//! Windows of every size and density.

use super::*;

/// No text is cut at its sides or lies outside the window. A scrolling panel may cut its last line.
#[track_caller]
fn assert_fits(status: &Value, width: f64, what: &str) {
    let shown = Vec::from_iter(texts(status).filter(|text| number(&text["shown"][1]) > 0.0));
    assert!(!shown.is_empty(), "no text in {what}");
    for text in shown {
        let (left, right) = (number(&text["min"][0]), number(&text["max"][0]));
        assert!(
            left >= 0.0 && right <= width && number(&text["shown"][0]) >= right - left - 1.0,
            "{text} in {what}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panels_fit_every_window_at_every_ui_scale() {
    let desk = Desk::new();
    for scale in [80, 100, 150] {
        desk.home.write("data/save.ron", format!("(format: 1, settings: (ui_scale: {scale}))"));
        let game = desk.open(&["play", "12-eclipse", "--wave", "7"]);
        for (width, height) in [(960, 540), (1280, 720), (1000, 1100), (1920, 1080), (2560, 1440)] {
            let what = format!("{width}x{height} at {scale}%");
            let status = game.resize(width, height);
            assert!(
                ["Start wave", "Rewind", "Barricade", "Menu", "Sentry"]
                    .iter()
                    .all(|label| shows(&status, label)),
                "{what}"
            );
            assert_fits(&status, width.into(), &what);
            assert_fits(&game.keys("F1"), width.into(), &what);
            assert_fits(&game.keys("Escape e"), width.into(), &what);
            game.keys("e");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_a_tooltip_and_the_results_fit_a_small_window_and_a_large_one() {
    let desk = Desk::new();
    let level = r#"(size: (300, 99), lives: 9, waves: [(groups: [(troop: "runner")])])"#;
    desk.home.write("yard.ron", level);
    for (width, height) in [(960, 540), (2560, 1440)] {
        let game = desk.open(&["play", "yard.ron"]);
        let assert_shown = |words: &str| {
            game.wait_for_text(words);
            let status = game.settle();
            assert_fits(&status, width.into(), words);
            let text = texts(&status).find(|text| text["text"] == words).unwrap();
            let (top, bottom) = (number(&text["min"][1]), number(&text["max"][1]));
            let is_whole = number(&text["shown"][1]) >= bottom - top - 1.0;
            assert!(is_whole && top >= 0.0 && bottom <= height.into(), "{text}");
        };
        game.resize(width, height);
        game.point_at_text("Runner");
        assert_shown("From top");
        game.play_wave();
        assert_shown("And within par");
        game.press("Levels");
        assert_shown("The Long Way Round");
        game.keys("Escape");
        assert_shown("Quit");
        game.press("Settings");
        assert_shown("Back");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_same_click_hits_the_same_spot_at_any_density() {
    let desk = Desk::new();
    for density in ["1", "1.5", "2"] {
        let game = desk.launch(
            desk.command(&["play", "03-blind-spot"]).env("WINIT_X11_SCALE_FACTOR", density),
        );
        game.keys("1");
        // In logical pixels, and not by way of the game's own idea of where the field is.
        let factor: f64 = density.parse().unwrap();
        game.send(&format!("mousemove {} {}", 400.0 * factor, 380.0 * factor));
        assert_eq!(
            game.send("click 1")["turrets"][1]["post"]["at"],
            serde_json::json!([385.0, 258.0]),
            "{density}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_of_no_size_can_be_restored() {
    let desk = Desk::new();
    let game = desk.open(&["play", "classic"]);
    let before = game.keys("space");
    game.resize(1, 1);
    game.send(&format!("windowunmap {}", game.window));
    game.send(&format!("windowmap {}", game.window));
    assert_eq!(number(&game.resize(1280, 720)["scale"]), number(&before["scale"]));
    game.wait("the battle to go on", |status| number(&status["summary"]["killed"]) > 3.0);
}
