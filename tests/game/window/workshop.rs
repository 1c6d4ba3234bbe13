//! Tests editing a level in the workshop.

use super::*;

const LEVEL: &str = "assets/levels/classic.ron";

#[test]
#[ignore = "needs Xvfb"]
fn dragging_the_end_of_a_wall_changes_only_its_coordinates_in_the_file() {
    let desktop = Desktop::new();
    let game = desktop.open(&["edit", "classic"]);
    game.hover([245.0, 250.0]);
    game.wait_for_text("behind the wall (200, 140)–(280, 180)");
    game.drag([280.0, 180.0], [331.0, 99.0]);
    game.press_keys("3");
    game.click([100.0, 100.0]);
    assert!(!shows(&game.press_keys("ctrl+z"), "Radius"));
    game.press_keys("1");
    game.click([200.0, 140.0]);
    assert!(
        shows(&game.press_keys("ctrl+z ctrl+y ctrl+s"), "Length"),
        "the wall is still selected"
    );
    // The level is built in, so saving writes a copy to the player's data folder.
    assert_eq!(
        desktop.home.read(&format!("data/{LEVEL}")),
        read_shipped(LEVEL).replace("(280, 180)", "(330, 100)")
    );

    game.press_keys("9");
    assert_eq!(game.click([400.0, 390.0])["summary"]["spawned"], 1);
    assert!(shows(&game.status(), "Troop to drop"));
    // After a mistake, the workshop must fall back to the real level, and not to the copy without
    // waves that it uses for dropped troops.
    game.press_keys("1");
    assert!(shows(&game.drag([250.0, 0.0], [200.0, 140.0]), "on a wall"));
    assert_eq!(game.press_keys("e space")["summary"]["spawned"], 21);
    let back = game.press_keys("e");
    assert!(back["screen"] == "Workshop" && back["walls"][0][1][0] == 330.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn neither_version_is_lost_when_the_file_changes_or_the_author_leaves() {
    let (desktop, original) = (Desktop::new(), read_shipped(LEVEL));
    desktop.home.write(LEVEL, &original);
    let game = desktop.open(&["edit", "classic"]);
    game.drag([280.0, 180.0], [330.0, 100.0]);
    desktop.home.write(LEVEL, original.replace("count: 21", "count: 5"));
    game.click_button("Merge them");
    game.press_keys("ctrl+s");
    let merged = original.replace("count: 21", "count: 5").replace("(280, 180)", "(330, 100)");
    assert_eq!(desktop.home.read(LEVEL), merged);

    game.drag([330.0, 100.0], [340.0, 60.0]);
    let theirs = merged.replace("(200, 140)", "(111, 140)");
    desktop.home.write(LEVEL, &theirs);
    assert!(!shows(&game.wait_for_text("changed on disk"), "Merge"));
    game.press_keys("Escape ctrl+s");
    assert_eq!(desktop.home.read(LEVEL), theirs);
    game.click_button("Save mine");
    assert_eq!(
        [LEVEL, "assets/levels/classic-disk.ron"].map(|name| desktop.home.read(name)),
        [merged.replace("(330, 100)", "(340, 60)"), theirs]
    );

    game.drag([340.0, 60.0], [300.0, 60.0]);
    game.press_keys("Escape Escape");
    game.click_button("Levels");
    assert_eq!(game.click_button("Save and leave")["screen"], "Levels");
    assert!(desktop.home.read(LEVEL).contains("(300, 60)"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_sight_lab_opens_with_its_probe_and_overlays() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "sight-lab"]);
    assert_eq!(game.wait_for_text("seen, in its Laser band")["screen"], "Workshop");
    assert!(shows(&game.drag([260.0, 330.0], [400.0, 150.0]), "outside its cone"));
    assert!(shows(&game.press_keys("period period"), "9000, left"));
    assert!(shows(&game.press_keys("period"), "too close"));
}

#[test]
#[ignore = "needs Xvfb"]
fn objects_and_waves_can_be_pasted_into_another_window() {
    let desktop = Desktop::new();
    let source = desktop.open(&["edit", "classic"]);
    source.click([240.0, 160.0]);
    assert!(shows(&source.press_keys("ctrl+c"), "Copied"));
    let other = Desktop { home: Home::new(), display: desktop.display.clone(), server: None };
    other.home.write("bare.ron", "(size: (1040, 600), waves: [])");
    let destination = other.open(&["edit", "bare.ron"]);
    destination.hover([500.0, 300.0]);
    assert_eq!(
        destination.press_keys("ctrl+v")["walls"],
        serde_json::json!([[[460.0, 280.0], [540.0, 320.0]]])
    );

    destination.click_button("Waves");
    destination.click_button("Add a wave");
    assert!(shows(&destination.press_keys("ctrl+x ctrl+v ctrl+v ctrl+s"), "Wave 2"));
    assert_eq!(other.home.read("bare.ron").matches("marcher").count(), 2);
}
