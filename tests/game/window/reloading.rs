//! Tests hot reloading: the game picks up changes to its files while a level is open.

use super::*;

const LEVEL: &str = "assets/levels/classic.ron";

/// Returns the text of the classic level, with the first end of its wall moved to `x`.
fn with_wall_at(x: u32) -> String {
    read_shipped(LEVEL).replace("(200, 140)", &format!("({x}, 140)"))
}

#[test]
#[ignore = "needs Xvfb"]
fn every_way_of_saving_reloads_and_a_broken_file_leaves_the_last_good_level() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.write("older", with_wall_at(140));
    home.write(LEVEL, with_wall_at(100).replace("walls:", "wals:"));
    let game = desktop.open(&["play", "classic"]);
    let wait_for_wall = |x: u32| {
        game.wait_until("the wall to move", |status| {
            status["walls"][0][0][0] == f64::from(x) && !shows(status, "mistake")
        })
    };
    assert!(shows(&game.wait_for_text("classic.ron:11:5"), "did you mean `walls`?"));

    home.write(LEVEL, with_wall_at(100));
    wait_for_wall(100);
    home.write(LEVEL, with_wall_at(110));
    wait_for_wall(110);
    home.write("assets/levels/.tmp", with_wall_at(120));
    fs::rename(home.path("assets/levels/.tmp"), home.path(LEVEL)).unwrap();
    wait_for_wall(120);
    fs::remove_file(home.path(LEVEL)).unwrap();
    sleep(Duration::from_millis(300));
    home.write(LEVEL, with_wall_at(130));
    wait_for_wall(130);
    fs::rename(home.path("older"), home.path(LEVEL)).unwrap();
    wait_for_wall(140);

    home.write(LEVEL, &with_wall_at(150)[..400]);
    game.wait_for_text("the file ends too soon");
    let playing = game.click([250.0, 0.0]);
    assert!(playing["phase"] == "Running" && playing["walls"][0][0][0] == 140.0);
    home.write(LEVEL, with_wall_at(150));
    assert_eq!(wait_for_wall(150)["phase"], "Waiting");
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_units_reloads_them_and_keeps_what_was_built() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "03-blind-spot"]);
    game.press_keys("1");
    game.click([400.0, 290.0]);
    game.press_keys("k");
    desktop.home.write(
        "data/assets/units.ron",
        read_shipped("assets/units.ron").replace("(to: 240,", "(to: 277,"),
    );
    let status = game.wait_for_text("Laser to 277");
    assert_eq!((status["turrets"].as_array().unwrap().len(), &status["credits"]), (2, &100.into()));
}
