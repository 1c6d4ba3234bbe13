//! Rough handling: endless restarts, and kills.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_hundred_restarts_and_reloads_leave_nothing_behind() {
    let (desk, level) = (Desk::new(), "assets/levels/drones.ron");
    desk.home.write(level, read_shipped(level));
    let game = desk.open(&["play", "drones"]);
    let counts = || {
        game.keys("r");
        let status = game.wait("the notices to pass", |status| !shows(status, "Reloaded"));
        [&status["entities"], &status["assets"]].map(number)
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
