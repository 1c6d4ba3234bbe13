//! Windows of every size and density.

use super::*;

/// No text is cut at its sides or lies outside the window. A scrolling panel may cut its last line.
#[track_caller]
fn assert_fits(status: &Value, width: f64, what: &str) {
    for text in texts(status).filter(|text| number(&text["shown"][1]) > 0.0) {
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
        for (width, height) in [(960, 540), (1280, 720), (1000, 1100), (1920, 1080)] {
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
            serde_json::json!([393.0, 252.0]),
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
    assert_eq!(game.resize(1280, 720)["scale"], before["scale"]);
    game.wait("the battle to go on", |status| number(&status["summary"]["killed"]) > 3.0);
}
