//! What `simulate` says of each wave, and starting at a later one.

use serde_json::json;

use super::*;

/// The turret reaches the left road only. It kills a mite there at its first sight, 100 from the end.
const ROADS: &str = r#"(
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

const PLAN: &str = r#"(orders: [
    (wave: 1, order: Build(kind: "sentry", at: (300, 20), facing: 270, sweep: 0)),
    (wave: 1, order: Start),
    (wave: 2, order: Build(kind: "sentry", at: (360, 20), facing: 270, sweep: 0)),
])"#;

fn roads() -> Home {
    let home = Home::new();
    home.write("roads.ron", ROADS);
    home.write("plan.ron", PLAN);
    home
}

#[test]
fn each_wave_is_counted_with_its_offspring_its_nearest_troop_and_its_spend() {
    let home = roads();
    let mut waves = home.json(&["simulate", "roads.ron", "--plan", "plan.ron"])["waves"].take();
    assert!((98.9..=100.0).contains(&number(&waves[0]["nearest"].take())));
    let expected = json!([
        {"wave": 1, "troops": 3, "health": 30, "killed": 3, "leaked": 0, "nearest": null, "spent": 100},
        {"wave": 2, "troops": 7, "health": 90, "killed": 3, "leaked": 4, "nearest": 0.0, "spent": 200},
    ]);
    assert_eq!(waves, expected);
    let plain = home.run(&["simulate", "roads.ron", "--plan", "plan.ron"]).out;
    let rows =
        Vec::from_iter(plain.lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    assert_eq!(
        [&rows[2], &rows[4]],
        ["wave troops health killed leaked nearest spent", "2 7 90 3 4 0 200"]
    );
}

#[test]
fn a_wave_that_is_cut_short_counts_those_still_to_come() {
    let end = roads().json(&["simulate", "roads.ron", "--wave", "2", "--seconds", "1"]);
    let expected = json!([{"wave": 2, "troops": 5, "health": 70, "killed": 0, "leaked": 0, "nearest": 340.0, "spent": 0}]);
    assert_eq!(end["waves"], expected);
}

#[test]
fn a_later_wave_starts_with_what_the_plan_had_built_by_then() {
    let home = roads();
    let [whole, late] = ["1", "2"]
        .map(|it| home.json(&["simulate", "roads.ron", "--plan", "plan.ron", "--wave", it]));
    assert_eq!(late["waves"], json!([whole["waves"][1]]));
    home.run(&["simulate", "roads.ron", "--wave", "3"]).fails(2, "there is no wave 3");
}
