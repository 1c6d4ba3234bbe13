//! The examples in the manual.

use sightline::{Battle, Level, Plan};

use super::*;

const PAGES: [&str; 3] = ["docs/levels.md", "docs/kinds.md", "docs/nights.md"];

fn examples(page: &str) -> Vec<String> {
    read_shipped(page)
        .split("```ron\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// An example that is not a whole file is some of a level's fields.
#[test]
fn every_example_of_a_level_loads_and_plays() {
    let examples = PAGES.map(examples).concat();
    assert!(examples.len() >= 7);
    for example in examples {
        let waves = if example.contains("waves:") || example.contains("night:") {
            ""
        } else {
            r#"waves: [(groups: [(troop: "runner")])],"#
        };
        let text = if example.starts_with('(') {
            example
        } else {
            format!("(size: (1040, 600), {waves}\n{example})")
        };
        let level = Level::parse(&text).unwrap_or_else(|error| panic!("{error}"));
        let end = Battle::new(level).run(120.0).summary();
        assert!(end.killed + end.leaked > 0, "no troop got anywhere in\n{text}");
    }
}

#[test]
fn the_example_plan_fits_its_level() {
    let home = Home::new();
    let [example] = &examples("docs/commands.md")[..] else {
        panic!("there should be one example")
    };
    assert!(Plan::parse(example).is_ok());
    home.write("plan.ron", example);
    assert!(
        home.json(&["simulate", "07-the-ford", "--plan", "plan.ron"])["spent"].as_u64() > Some(0)
    );
}

/// The parser's own list of the fields that it knows, at each place, is checked against the page.
#[test]
fn every_field_is_in_the_reference() {
    let page = PAGES.map(read_shipped).concat();
    let places = [
        "§",
        "rocks: [(§)]",
        "rock_fields: [(§)]",
        "rivers: [(§)]",
        "lessons: [(§)]",
        "turrets: [(§)]",
        "waves: [(§)]",
        "waves: [(groups: [(§)])]",
        "barricade: (§)",
        "flare: (§)",
        "night: (§)",
        "night: (entrances: [(§)])",
        "night: (waves: [(§)])",
        "night: (ranks: [(§)])",
        "night: (bargains: [(§)])",
        r#"night: (groups: {"a": (§)})"#,
        r#"night: (groups: {"a": (escort: (§))})"#,
    ];
    let kinds = [
        r#"turret_kinds: {"a": (§)}"#,
        r#"turret_kinds: {"a": (drones: (§))}"#,
        r#"turret_kinds: {"a": (upgrades: [(§)])}"#,
        r#"troop_kinds: {"a": (§)}"#,
        r#"troop_kinds: {"a": (eyes: (§))}"#,
        r#"troop_kinds: {"a": (smoke: (§))}"#,
        r#"troop_kinds: {"a": (heals: (§))}"#,
        r#"troop_kinds: {"a": (summons: (§))}"#,
        r#"lens_kinds: {"a": (§)}"#,
        r#"lens_kinds: {"a": (fork: (§))}"#,
        r#"lens_kinds: {"a": (slow: (§))}"#,
        r#"lens_kinds: {"a": (bonuses: [(§)])}"#,
    ];
    for place in places.into_iter().chain(kinds) {
        let report = Level::parse(&format!("({})", place.replace('§', "zzzzzzzzz: 1")))
            .unwrap_err()
            .to_string();
        for field in report.split_once("the choices are ").unwrap().1.split(", ") {
            assert!(page.contains(field), "{field} of {place}");
        }
    }
}
