//! Editing a level in the window.

use super::*;

const LEVEL: &str = "assets/levels/classic.ron";

#[test]
#[ignore = "needs Xvfb"]
fn dragging_a_walls_end_changes_those_two_numbers_alone() {
    let desk = Desk::new();
    let game = desk.open(&["edit", "classic"]);
    game.point_at([245.0, 250.0]);
    game.wait_for_text("behind the wall (200, 140)–(280, 180)");
    game.drag([280.0, 180.0], [331.0, 99.0]);
    game.keys("3");
    game.click([100.0, 100.0]);
    assert!(!shows(&game.keys("ctrl+z"), "Radius"));
    game.keys("1");
    game.click([200.0, 140.0]);
    assert!(shows(&game.keys("ctrl+z ctrl+y ctrl+s"), "Length"), "the wall is still selected");
    // It was built in, so this is the player's copy.
    assert_eq!(
        desk.home.read(&format!("data/{LEVEL}")),
        read_shipped(LEVEL).replace("(280, 180)", "(330, 100)")
    );

    game.keys("9");
    assert_eq!(game.click([400.0, 390.0])["summary"]["spawned"], 1);
    assert!(shows(&game.status(), "Troop to drop"));
    // A mistake made meanwhile falls back on the real level, not on the one emptied for the drop.
    game.keys("1");
    assert!(shows(&game.drag([250.0, 0.0], [200.0, 140.0]), "on a wall"));
    assert_eq!(game.keys("e space")["summary"]["spawned"], 21);
    let back = game.keys("e");
    assert!(back["screen"] == "Workshop" && back["walls"][0][1][0] == 330.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn neither_version_is_lost_when_the_file_changes_or_the_author_leaves() {
    let (desk, original) = (Desk::new(), read_shipped(LEVEL));
    desk.home.write(LEVEL, &original);
    let game = desk.open(&["edit", "classic"]);
    game.drag([280.0, 180.0], [330.0, 100.0]);
    desk.home.write(LEVEL, original.replace("count: 21", "count: 5"));
    game.press("Merge them");
    game.keys("ctrl+s");
    let merged = original.replace("count: 21", "count: 5").replace("(280, 180)", "(330, 100)");
    assert_eq!(desk.home.read(LEVEL), merged);

    game.drag([330.0, 100.0], [340.0, 60.0]);
    let theirs = merged.replace("(200, 140)", "(111, 140)");
    desk.home.write(LEVEL, &theirs);
    assert!(!shows(&game.wait_for_text("changed on disk"), "Merge"));
    game.keys("Escape ctrl+s");
    assert_eq!(desk.home.read(LEVEL), theirs);
    game.press("Save mine");
    assert_eq!(
        [LEVEL, "assets/levels/classic-disk.ron"].map(|name| desk.home.read(name)),
        [merged.replace("(330, 100)", "(340, 60)"), theirs]
    );

    game.drag([340.0, 60.0], [300.0, 60.0]);
    game.keys("Escape Escape");
    game.press("Levels");
    assert_eq!(game.press("Save and leave")["screen"], "Levels");
    assert!(desk.home.read(LEVEL).contains("(300, 60)"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_sight_lab_opens_with_its_probe_and_overlays() {
    let desk = Desk::new();
    let game = desk.open(&["play", "sight-lab"]);
    assert_eq!(game.wait_for_text("seen, in its Laser band")["screen"], "Workshop");
    assert!(shows(&game.drag([260.0, 330.0], [400.0, 150.0]), "outside its cone"));
    assert!(shows(&game.keys("period period"), "9000, left"));
    assert!(shows(&game.keys("period"), "too close"));
}

#[test]
#[ignore = "needs Xvfb"]
fn things_and_waves_go_through_the_clipboard_to_another_window() {
    let desk = Desk::new();
    let from = desk.open(&["edit", "classic"]);
    from.click([240.0, 160.0]);
    assert!(shows(&from.keys("ctrl+c"), "Copied"));
    let other = Desk { home: Home::new(), display: desk.display.clone(), server: None };
    other.home.write("bare.ron", "(size: (1040, 600), waves: [])");
    let to = other.open(&["edit", "bare.ron"]);
    to.point_at([500.0, 300.0]);
    assert_eq!(to.keys("ctrl+v")["walls"], serde_json::json!([[[460.0, 280.0], [540.0, 320.0]]]));

    to.press("Waves");
    to.press("Add a wave");
    assert!(shows(&to.keys("ctrl+x ctrl+v ctrl+v ctrl+s"), "Wave 2"));
    assert_eq!(other.home.read("bare.ron").matches("marcher").count(), 2);
}
