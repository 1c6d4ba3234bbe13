//! Tests the layout of the interface at different window sizes, UI scales and pixel densities.

use super::*;

/// Asserts that no visible text is clipped at its sides or extends past the sides of a window of
/// `width`. Vertical clipping is allowed, because a scrolling panel may cut off its last line.
#[track_caller]
fn assert_fits(status: &Value, width: f64, description: &str) {
    let shown = Vec::from_iter(texts(status).filter(|text| number(&text["shown"][1]) > 0.0));
    assert!(!shown.is_empty(), "no text in {description}");
    for text in shown {
        let (left, right) = (number(&text["min"][0]), number(&text["max"][0]));
        assert!(
            left >= 0.0 && right <= width && number(&text["shown"][0]) >= right - left - 1.0,
            "{text} in {description}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_panels_fit_every_window_at_every_ui_scale() {
    let desktop = Desktop::new();
    for scale in [80, 100, 150] {
        desktop.home.write("data/save.ron", format!("(format: 1, settings: (ui_scale: {scale}))"));
        let game = desktop.open(&["play", "12-eclipse", "--wave", "7"]);
        for (width, height) in [(960, 540), (1280, 720), (1000, 1100), (1920, 1080), (2560, 1440)] {
            let description = format!("{width}x{height} at {scale}%");
            let status = game.resize(width, height);
            assert!(
                ["Start wave", "Rewind", "Menu", "Eclipse", "Bulwark"]
                    .iter()
                    .all(|label| shows(&status, label)),
                "{description}"
            );
            assert_fits(&status, width.into(), &description);
            assert_fits(&game.press_keys("k"), width.into(), &description);
            assert_fits(&game.press_keys("F1"), width.into(), &description);
            assert_fits(&game.press_keys("Escape e"), width.into(), &description);
            game.press_keys("e");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menus_a_tooltip_and_the_results_fit_a_small_window_and_a_large_one() {
    let desktop = Desktop::new();
    let level = r#"(size: (300, 99), lives: 9, waves: [(groups: [(troop: "runner")])])"#;
    desktop.home.write("yard.ron", level);
    for (width, height) in [(960, 540), (2560, 1440)] {
        let game = desktop.open(&["play", "yard.ron"]);
        let assert_shown = |words: &str| {
            game.wait_for_text(words);
            let status = game.wait_for_frames();
            assert_fits(&status, width.into(), words);
            let text = texts(&status).find(|text| text["text"] == words).unwrap();
            let (top, bottom) = (number(&text["min"][1]), number(&text["max"][1]));
            let is_whole = number(&text["shown"][1]) >= bottom - top - 1.0;
            assert!(is_whole && top >= 0.0 && bottom <= height.into(), "{text}");
        };
        game.resize(width, height);
        game.hover_text("Runner");
        assert_shown("A leak costs");
        game.play_wave();
        assert_shown("…and keep to the budget");
        game.click_button("Levels");
        assert_shown("The Long Way Round");
        game.press_keys("Escape");
        assert_shown("Quit");
        game.click_button("Settings");
        assert_shown("Back");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_hits_the_same_point_at_any_pixel_density() {
    let desktop = Desktop::new();
    for density in ["1", "1.5", "2"] {
        let game = desktop.launch(
            desktop.command(&["play", "03-blind-spot"]).env("WINIT_X11_SCALE_FACTOR", density),
        );
        game.press_keys("1");
        // Click a fixed point in logical pixels, so that the test does not rely on the game's own
        // report of where the field is.
        let factor: f64 = density.parse().unwrap();
        game.send(&format!("mousemove {} {}", 509.0 * factor, 400.0 * factor));
        assert_eq!(
            game.send("click 1")["turrets"][1]["post"]["at"],
            serde_json::json!([385.0, 258.0]),
            "{density}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_recovers_from_being_shrunk_to_one_pixel_and_hidden() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "classic"]);
    let before = game.press_keys("space");
    game.resize(1, 1);
    game.send(&format!("windowunmap {}", game.window));
    game.send(&format!("windowmap {}", game.window));
    assert_eq!(number(&game.resize(1280, 720)["scale"]), number(&before["scale"]));
    game.wait_until("the battle to go on", |status| number(&status["summary"]["killed"]) > 3.0);
}
