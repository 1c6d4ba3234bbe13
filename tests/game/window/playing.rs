//! Tests playing levels with the pointer and keys, as a new player would.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn clicking_the_turret_starts_classic_and_r_restarts_it_with_nothing_logged() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "classic"]);
    assert_eq!(game.click([250.0, 100.0])["phase"], "Waiting");
    // Dragging from the turret aims it, and does not start the wave.
    let aimed = game.drag([250.0, 0.0], [150.0, 100.0]);
    assert_eq!(
        (aimed["phase"].as_str(), number(&aimed["turrets"][0]["post"]["facing"])),
        (Some("Waiting"), 135.0)
    );
    assert_eq!(game.click([250.0, 0.0])["phase"], "Running");
    game.wait_until("a kill", |status| number(&status["summary"]["killed"]) > 0.0);
    assert_eq!(game.press_keys("r")["summary"]["ticks"], 0);
    assert_eq!(game.log(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn on_level_01_nothing_moves_until_the_click_and_following_the_hints_wins() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "01-first-light"]);
    sleep(Duration::from_secs(1));
    assert_eq!(game.wait_for_text("Click the turret")["summary"]["ticks"], 0);
    game.click([520.0, 62.0]);
    let first_kill = game.wait_until("a kill", |status| number(&status["summary"]["killed"]) > 0.0);
    assert!(number(&first_kill["summary"]["ticks"]) < 15.0 * 60.0);
    let end = game.win_first_light();
    assert_eq!((&end["phase"], &end["summary"]["medals"]), (&"Won".into(), &3.into()));
    assert!(shows(&end, "Next level"));
}

#[test]
#[ignore = "needs Xvfb"]
fn on_level_03_the_report_blames_the_wall_and_rewinding_lets_the_player_fix_the_leak() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "03-blind-spot"]);
    game.press_keys("1");
    assert!(shows(&game.click([250.0, 250.0]), "Turrets stand on terraces"));
    game.drag([400.0, 290.0], [480.0, 370.0]);
    game.press_keys("1");
    let before = game.drag([400.0, 210.0], [480.0, 290.0]);
    assert_eq!(before["credits"], 0);
    let rehearsed =
        game.wait_until("the rehearsal", |status| status["rehearsal"]["leaked"].as_u64() > Some(0));

    game.click_button("16×");
    let leaked = game.play_wave();
    assert!(
        number(&leaked["summary"]["lives"]) < 10.0
            && leaked["credits"] == 70
            && shows(&leaked, "behind cover")
    );
    for count in ["killed", "leaked"] {
        assert_eq!(leaked["summary"][count], rehearsed["rehearsal"][count]);
    }
    let rewound = game.press_keys("BackSpace");
    assert!(rewound["summary"]["lives"] == 10 && rewound["credits"] == 0);
    assert_eq!(rewound["summary"]["checksum"], before["summary"]["checksum"]);
    assert_eq!(rewound["selected"], before["selected"]);
    assert_eq!(game.press_keys("x 1")["credits"], 100);
    game.drag([640.0, 260.0], [560.0, 370.0]);
    game.wait_until("a rehearsal with no leak", |status| status["rehearsal"]["leaked"] == 0);
    let cleared = game.play_wave();
    assert_eq!((&cleared["wave"], &cleared["summary"]["lives"]), (&2.into(), &10.into()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_battle_played_by_hand_at_mixed_speeds_replays_to_the_same_checksum() {
    let desktop = Desktop::new();
    let level = r#"(size: (800, 500), lives: 99, credits: 600, shop: ["sentry", "hive"], barricades: 1, turrets: [(kind: "sentry", at: (400, 60))],
        waves: [(groups: [(troop: "marcher", count: 9), (troop: "skulker", count: 3)]), (groups: [(troop: "runner", count: 9), (troop: "wasp", count: 5)])])"#;
    desktop.home.write("yard.ron", level);
    let game = desktop.open(&["play", "yard.ron", "--seed", "11"]);
    game.press_keys("4");
    game.drag([300.0, 300.0], [380.0, 340.0]);
    game.press_keys("1");
    game.click([200.0, 100.0]);
    game.press_keys("ctrl+z 5");
    game.click([600.0, 150.0]);
    game.press_keys("space f");
    game.drag([400.0, 60.0], [300.0, 200.0]);
    assert_eq!(game.press_keys("space 1")["paused"], true);
    game.drag([150.0, 150.0], [200.0, 300.0]);
    game.press_keys("t u space f f");
    game.send("click 4");
    game.finish_wave();
    game.press_keys("space f");
    let end = game.finish_wave();
    game.press_keys("ctrl+s");

    let plan = desktop.home.read("data/plans/yard.ron");
    assert!(
        ["Barricade", "hive", "Priority", "Upgrade", "Steer", "Release", "tick: "]
            .iter()
            .all(|expected| plan.contains(expected)),
        "{plan}"
    );
    assert_eq!(end["phase"], "Won");
    assert_eq!(
        desktop.home.json(&["simulate", "yard.ron", "--plan", "data/plans/yard.ron"])["checksum"],
        end["summary"]["checksum"]
    );
    drop(game);
    let replay = desktop.open(&["play", "yard.ron", "--plan", "data/plans/yard.ron"]);
    replay.click_button("16×");
    assert_eq!(
        replay.wait_until("the replay's end", |status| status["phase"] == "Won")["summary"]["checksum"],
        end["summary"]["checksum"]
    );
    replay.wait_for_text("These are not kept");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sandbox_adds_troops_and_drones() {
    let desktop = Desktop::new();
    let game = desktop.open(&["play", "drones"]);
    assert_eq!(game.click_button("Drone")["turrets"][0]["extra_drones"], 1);
    let status = game.press_keys("1 1 1 1 1");
    assert!(status["phase"] == "Running" && number(&status["summary"]["spawned"]) >= 6.0);
}
