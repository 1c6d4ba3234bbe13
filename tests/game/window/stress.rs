//! Stress tests: restarting and reloading many times, and killing the game while it saves.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_hundred_restarts_and_reloads_leak_no_entities_or_assets() {
    let (desktop, level) = (Desktop::new(), "assets/levels/drones.ron");
    desktop.home.write(level, read_shipped(level));
    let game = desktop.open(&["play", "drones"]);
    let counts = || {
        game.press_keys("r");
        let status = game.wait_until("the notices to pass", |status| !shows(status, "Reloaded"));
        [&status["entities"], &status["assets"]].map(number)
    };
    // Warm up before counting, so that every letter that will be drawn is already in the font
    // atlas.
    let cycle = |round: u32| {
        game.xdotool(&["key", "space", "sleep", "0.05", "key", "r", "space"]);
        desktop
            .home
            .write(level, read_shipped(level).replace("(250, 450)", &format!("({round}, 450)")));
        game.wait_until("the reload", |status| status["walls"][0][0][0] == f64::from(round));
    };
    (0..3).for_each(cycle);
    let before = counts();
    (3..103).for_each(cycle);
    assert_eq!(counts(), before);
}

/// Each launch is sent a stream of keys, each of which triggers a save, until it is killed.
/// `SIGHTLINE_KILLS` sets the number of launches.
#[test]
#[ignore = "needs Xvfb"]
fn a_kill_during_saving_never_damages_the_save() {
    let desktop = Desktop::new();
    for kill in 0..env_number("SIGHTLINE_KILLS", 5) {
        let game = desktop.open(&["play", "03-blind-spot"]);
        let facing = |status: &Value| number(&status["turrets"][0]["post"]["facing"]);
        let before = facing(&game.status());
        let mut typist = Command::new("xdotool");
        let _typist = KillOnDrop(
            typist
                .args(["key", "--delay", "5", "--repeat", "400", "Left"])
                .env("DISPLAY", &desktop.display)
                .spawn()
                .unwrap(),
        );
        game.wait_until("a save", |status| {
            facing(status) != before && desktop.home.path("data/save.ron").exists()
        });
        sleep(Duration::from_micros(kill * 7919 % 60_000));
        drop(game);
        assert!(
            desktop.home.read("data/save.ron").ends_with("\n)")
                && !desktop.home.path("data/save-set-aside.ron").exists()
        );
    }
}
