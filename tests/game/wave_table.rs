//! Tests the table of waves that `simulate` prints, and starting at a later wave with `--wave`.

use serde_json::json;

use super::*;

/// A level with two roads, whose turret reaches only the left one. It kills a mite there as soon as
/// it sees it, 100 units from the exit.
const TWO_ROADS: &str = r#"(
    size: (600, 400), credits: 100, shop: ["sentry"],
    gates: {"a": [(100, 400)], "b": [(500, 400)]},
    turrets: [(kind: "post", at: (100, 0))],
    turret_kinds: {"post": (cone: 360, bands: [(to: 100, act: Scorch(damage: 99, reload: 0.01))])},
    troop_kinds: {
        "mite": (health: 10, speed: 60),
        "pod": (like: "mite", health: 30, splits: (troop: "mite", count: 2)),
    },
    waves: [
        (pay: 100, groups: [(troop: "mite", count: 3, from: "a")]),
        (groups: [(troop: "pod", from: "a"), (troop: "mite", count: 4, from: "b", every: 2)]),
    ],
)"#;

/// A plan that spends credits in each wave, on turrets that face away from the troops.
const PLAN: &str = r#"(orders: [
    (wave: 1, order: Build(kind: "sentry", at: (300, 20), facing: 270, sweep: 0)),
    (wave: 1, order: Start),
    (wave: 2, order: Build(kind: "sentry", at: (360, 20), facing: 270, sweep: 0)),
])"#;

fn home_with_level_and_plan() -> Home {
    let home = Home::new();
    home.write("roads.ron", TWO_ROADS);
    home.write("plan.ron", PLAN);
    home
}

#[test]
fn each_wave_reports_its_troops_with_offspring_its_nearest_approach_and_its_spending() {
    let home = home_with_level_and_plan();
    let mut waves = home.json(&["simulate", "roads.ron", "--plan", "plan.ron"])["waves"].take();
    assert!((98.9..=100.0).contains(&number(&waves[0]["nearest"].take())));
    let expected = json!([
        {"wave": 1, "troops": 3, "health": 30, "killed": 3, "leaked": 0, "nearest": null, "spent": 100},
        {"wave": 2, "troops": 7, "health": 90, "killed": 3, "leaked": 4, "nearest": 0.0, "spent": 200},
    ]);
    assert_eq!(waves, expected);
    let text = home.run(&["simulate", "roads.ron", "--plan", "plan.ron"]).out;
    let rows =
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert_eq!(
        [&rows[2], &rows[4]],
        ["wave troops health killed leaked nearest spent", "2 7 90 3 4 0 200"]
    );
}

#[test]
fn an_unfinished_wave_counts_the_troops_that_have_yet_to_spawn() {
    let summary = home_with_level_and_plan().json(&[
        "simulate",
        "roads.ron",
        "--wave",
        "2",
        "--seconds",
        "1",
    ]);
    let expected = json!([{"wave": 2, "troops": 5, "health": 70, "killed": 0, "leaked": 0, "nearest": 340.0, "spent": 0}]);
    assert_eq!(summary["waves"], expected);
}

#[test]
fn a_later_wave_starts_with_what_the_plan_had_built_by_then() {
    let home = home_with_level_and_plan();
    let [from_start, from_second] = ["1", "2"]
        .map(|wave| home.json(&["simulate", "roads.ron", "--plan", "plan.ron", "--wave", wave]));
    assert_eq!(from_second["waves"], json!([from_start["waves"][1]]));
    home.run(&["simulate", "roads.ron", "--wave", "3"]).fails(2, "there is no wave 3");
}
