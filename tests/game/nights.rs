//! Nights from the command line, and the mistakes that their tables can have.

use sightline::Level;

use super::*;

const MAPS: [&str; 5] = ["crossroads", "delta", "old-town", "orangery", "two-valleys"];

/// `‸` marks where the message must point, in the fields of a small level's night.
#[track_caller]
fn check(fields: &str, words: &str) {
    let usual = r#"entrances: [(from: "top", to: "bottom")],"#;
    let entrances = if fields.contains("entrances") { "" } else { usual };
    let text = format!(
        r#"(size: (400, 300), lives: 9, walls: [[(0, 40), (30, 40), (30, 0)]], gates: {{"nook": [(9, 9)]}}, troop_kinds: {{"post": (health: 1, speed: 0)}}, night: ({entrances}
{}))"#,
        fields.replace('‸', "")
    );
    let column = fields.chars().position(|character| character == '‸').unwrap() + 1;
    let report = Level::parse(&text).unwrap_err().to_string();
    let first = report.split("\n\nerror").next().unwrap();
    assert!(
        first.contains(words) && first.contains(&format!("level.ron:2:{column}\n")),
        "{fields}\n{report}"
    );
}

#[test]
fn a_table_that_names_what_does_not_exist_is_refused_at_its_line() {
    check(r#"entrances: [(from: ‸"topp", to: "bottom")]"#, "did you mean \"top\"?");
    check(r#"groups: {"runer": ‸(weight: 2)}"#, "did you mean \"runner\"?");
    check(r#"groups: {"ogre": ‸(price: 2)}"#, "no troop kind named \"ogre\"");
    check(r#"groups: {"file": (escort: (troop: ‸"lur", one_for: 3))}"#, "no troop kind");
    check(r#"waves: [(budget: 9, bosses: [‸"Warden"])]"#, "letter case matters");
    check(r#"turrets: ["hive", ‸"morter"]"#, "did you mean \"mortar\"?");
    check(r#"lenses: [‸"prysm"]"#, "did you mean \"prism\"?");
    check(r#"second_kind: ‸"lanse""#, "did you mean \"lance\"?");
    check(r#"bargains: [(name: "a", credits: 1, joins: (troop: ‸"wosp", count: 1))]"#, "\"wasp\"?");
    check("‸budgets: 2", "did you mean `budget`?");
}

#[test]
fn a_table_that_cannot_make_a_wave_is_refused_at_its_line() {
    check("entrances: ‸[]", "at least one entrance");
    check(r#"entrances: [(from: "top", to: ‸"top")]"#, "leave where they enter");
    check(r#"entrances: [‸(from: "top", to: "nook")]"#, "has no way from");
    check("waves: ‸[]", "at least one wave");
    check("waves: [(budget: ‸0)]", "must be at least");
    check("waves: [(budget: 9, parts: ‸9)]", "past the limit of 8");
    check(
        r#"groups: {"flood": (weight: 0)}, waves: [‸(budget: 9, horde: true)]"#,
        "no group can lead wave 1",
    );
    check(r#"groups: {"file": (troop: ‸"post")}"#, "a post never reaches an exit");
    check(r#"groups: {"file": (formation: ‸Wedge(side: 1, back: 1))}"#, "none can be a `Wedge`");
    check("ranks: ‸[(budget: 1, cunning: 1)]", "one for each rank from 0 to 5");
    check("candidates: ‸0", "must be at least 1");

    let night = r#"night: (entrances: [(from: "top", to: "bottom")])"#;
    for (fields, words) in [
        (format!("lives: 1, waves: [], {night}"), "a night draws its own waves"),
        (night.into(), "a night needs `lives`"),
        ("lives: 1, night: ()".into(), "at least one entrance"),
        (String::new(), "either `waves` or a `night`"),
    ] {
        let report = Level::parse(&format!("(size: (99, 99), {fields})")).unwrap_err().to_string();
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn the_players_tables_lie_over_the_built_in_ones_and_a_mistake_in_them_stops_only_nights() {
    let home = Home::new();
    home.write(
        "data/assets/units.ron",
        r#"(troop_kinds: {"ogre": (health: 9, speed: 200, lives: 7)})"#,
    );
    let groups = r#""marcher": (weight: 0), "file": (weight: 0), "runner": (weight: 0), "mite": (weight: 0), "ogre": (price: 5)"#;
    home.write("data/assets/nights.ron", format!("(groups: {{{groups}}})"));
    let end = home.json(&["simulate", "delta"]);
    assert_eq!(
        (&end["outcome"], &end["cleared"], &end["score"]),
        (&"lost".into(), &0.into(), &0.into())
    );
    assert_eq!(end["leaked"], 3);

    home.write("data/assets/nights.ron", "(\n    growth: 0.5,\n)");
    home.run(&["simulate", "delta"]).fails(1, "nights.ron:2:13");
    home.run(&["check"]).fails(1, "nights.ron:2:13");
    assert!(home.json(&["simulate", "01-first-light"]).get("score").is_none());
}

#[test]
fn a_copy_of_each_map_is_a_night_of_its_own() {
    let home = Home::new();
    for map in MAPS {
        let copy = format!("my-{map}");
        assert!(home.run(&["new", &copy, "--from", map]).out.contains("nights"));
        let run = home.run(&["check", &copy]);
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

#[test]
fn rank_and_kind_are_checked_and_are_only_for_nights() {
    let home = Home::new();
    home.run(&["simulate", "delta", "--rank", "6"]).fails(2, "--rank");
    home.run(&["solve", "delta", "--kind", "morter"]).fails(2, "did you mean \"mortar\"?");
    home.run(&["play", "classic", "--rank", "2"]).fails(2, "is not one");
    home.write("plan.ron", "(night: (rank: 9))");
    home.run(&["simulate", "delta", "--plan", "plan.ron"]).fails(1, "plan.ron:1:16");
}

/// The plan has only orders, so every wave is scouted afresh.
#[test]
fn the_same_seed_and_orders_bring_the_same_night_on_any_number_of_cores() {
    let (home, plan) = (Home::new(), shipped("tests/fixtures/nights/orders-only.ron"));
    let arguments = ["simulate", "crossroads", "--json", "--plan", plan.to_str().unwrap()];
    let golden = read_shipped("tests/fixtures/nights/orders-only.json");
    assert_eq!(home.run(&arguments).out.trim(), golden.trim());
    if cfg!(target_os = "linux") {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
        let core = allowed.split(|it: char| !it.is_ascii_digit()).next().unwrap();
        let mut pinned = home.command_through(&["taskset", "-c", core], &arguments);
        assert_eq!(Run::of(&mut pinned).out.trim(), golden.trim());
    }
}
