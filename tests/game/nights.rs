//! Tests playing nights from the command line, and the errors for mistakes in a night's tables.

use sightline::Level;

use super::*;

const MAPS: [&str; 5] = ["crossroads", "delta", "old-town", "orangery", "two-valleys"];

/// Asserts that a small level whose `night` has `fields` fails to load, and that its first error
/// contains `expected`. A `‸` in `fields` marks the position that the error must point to.
#[track_caller]
fn assert_night_error(fields: &str, expected: &str) {
    let default_entrances = r#"entrances: [(from: "top", to: "bottom")],"#;
    let entrances = if fields.contains("entrances") { "" } else { default_entrances };
    let text = format!(
        r#"(size: (400, 300), lives: 9, walls: [[(0, 40), (30, 40), (30, 0)]], gates: {{"nook": [(9, 9)]}}, troop_kinds: {{"post": (health: 1, speed: 0)}}, night: ({entrances}
{}))"#,
        fields.replace('‸', "")
    );
    let column = fields.chars().position(|character| character == '‸').unwrap() + 1;
    let report = Level::parse(&text).unwrap_err().to_string();
    let first_error = report.split("\n\nerror").next().unwrap();
    assert!(
        first_error.contains(expected) && first_error.contains(&format!("level.ron:2:{column}\n")),
        "{fields}\n{report}"
    );
}

#[test]
fn an_unknown_name_in_a_night_is_reported_at_its_position() {
    assert_night_error(r#"entrances: [(from: ‸"topp", to: "bottom")]"#, "did you mean \"top\"?");
    assert_night_error(r#"groups: {"runer": ‸(weight: 2)}"#, "did you mean \"runner\"?");
    assert_night_error(r#"groups: {"ogre": ‸(price: 2)}"#, "no troop kind named \"ogre\"");
    assert_night_error(
        r#"groups: {"file": (escort: (troop: ‸"lur", one_for: 3))}"#,
        "no troop kind",
    );
    assert_night_error(r#"waves: [(budget: 9, bosses: [‸"Warden"])]"#, "letter case matters");
    assert_night_error(r#"turrets: ["hive", ‸"morter"]"#, "did you mean \"mortar\"?");
    assert_night_error(r#"lenses: [‸"prysm"]"#, "did you mean \"prism\"?");
    assert_night_error(r#"second_kind: ‸"lanse""#, "did you mean \"lance\"?");
    assert_night_error(
        r#"bargains: [(name: "a", credits: 1, joins: (troop: ‸"wosp", count: 1))]"#,
        "\"wasp\"?",
    );
    assert_night_error("‸budgets: 2", "did you mean `budget`?");
}

#[test]
fn a_night_that_cannot_generate_waves_is_reported_at_the_faulty_field() {
    assert_night_error("entrances: ‸[]", "at least one entrance");
    assert_night_error(r#"entrances: [(from: "top", to: ‸"top")]"#, "leave where they enter");
    assert_night_error(r#"entrances: [‸(from: "top", to: "nook")]"#, "has no way from");
    assert_night_error("waves: ‸[]", "at least one wave");
    assert_night_error("waves: [(budget: ‸0)]", "must be at least");
    assert_night_error("waves: [(budget: 9, parts: ‸9)]", "past the limit of 8");
    assert_night_error(
        r#"groups: {"flood": (weight: 0)}, waves: [‸(budget: 9, horde: true)]"#,
        "no group can lead wave 1",
    );
    assert_night_error(r#"groups: {"file": (troop: ‸"post")}"#, "a post never reaches an exit");
    assert_night_error(
        r#"groups: {"file": (formation: ‸Wedge(side: 1, back: 1))}"#,
        "none can be a `Wedge`",
    );
    assert_night_error("ranks: ‸[]", "at least rank 0");
    assert_night_error("candidates: ‸0", "must be at least 1");

    let night = r#"night: (entrances: [(from: "top", to: "bottom")])"#;
    for (fields, expected) in [
        (format!("lives: 1, waves: [], {night}"), "a night draws its own waves"),
        (night.into(), "a night needs `lives`"),
        ("lives: 1, night: ()".into(), "at least one entrance"),
        (String::new(), "either `waves` or a `night`"),
    ] {
        let report = Level::parse(&format!("(size: (99, 99), {fields})")).unwrap_err().to_string();
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn a_mistake_in_a_keeper_a_rank_a_layout_or_the_market_is_reported_at_its_position() {
    for (fields, expected) in [
        (r#"keepers: {"a": (gives: (turrets: [‸"sentri"]))}"#, "did you mean \"sentry\"?"),
        (r#"keepers: {"a": (home: ‸"relai")}"#, "did you mean \"relay\"?"),
        (r#"keepers: {"a": (withholds: [‸"dred"])}"#, "did you mean \"dread\"?"),
        (r#"keepers: {"a": (picture: [Dot(at: (0, 0), size: ‸0)])}"#, "must be at least"),
        (r#"keepers: {"a": (effects: [(change: Damage, times: ‸-1)])}"#, "negative"),
        ("ranks: [(budget: 1, cunning: 1, abreast: ‸9)]", "8"),
        (r#"charms: [‸"blinc"]"#, "did you mean \"blink\"?"),
        ("market: (offers: ‸5)", "4"),
        ("layouts: [(), ‸(walls: [[(0, 150), (400, 150)]])]", "has no way from"),
    ] {
        assert_night_error(fields, expected);
    }
}

#[test]
fn a_packs_own_tables_keeper_and_charm_take_part_in_its_nights_and_no_others() {
    let home = Home::new();
    let in_pack = |name| format!("data/assets/levels/marsh/{name}");
    let charm = "(cost: 0, effects: [(on: WaveEnd, do: [Pay(credits: 7)])])";
    home.write(&in_pack("units.ron"), format!(r#"(charm_kinds: {{"alms": {charm}}})"#));
    let tables =
        r#"(budget: 0.01, charms: ["alms"], keepers: {"reeve": (gives: (turrets: ["hive"]))})"#;
    home.write(&in_pack("nights.ron"), tables);
    home.write(
        &in_pack("01-fen.ron"),
        r#"(size: (400, 300), lives: 999, turrets: [(kind: "sentry", at: (50, 50))],
            night: (entrances: [(from: "top", to: "bottom")], waves: [(budget: 9), (budget: 9)]))"#,
    );
    home.write("plan.ron", "(orders: [(wave: 2, order: Pick(offer: 0))])");
    let summary = home.json(&["simulate", "01-fen", "--keeper", "reeve", "--plan", "plan.ron"]);
    assert_eq!(summary["charms"], serde_json::json!([{"name": "alms", "damage": 0, "credits": 7}]));
    home.run(&["simulate", "delta", "--keeper", "reeve"]).fails(2, "no keeper named");

    home.write(&in_pack("nights.ron"), "(\n    growth: 0.5,\n)");
    home.run(&["check", "marsh"]).fails(1, "nights.ron:2:13");
    home.write(&in_pack("units.ron"), "(charm_kinds: {\n\"alms\": (cost: -1)})");
    home.run(&["check", "marsh"]).fails(1, "units.ron:2:16");
}

#[test]
fn the_players_tables_override_the_built_in_ones_and_a_mistake_in_them_breaks_only_nights() {
    let home = Home::new();
    home.write(
        "data/assets/units.ron",
        r#"(troop_kinds: {"ogre": (health: 9, speed: 200, lives: 7)})"#,
    );
    let groups = r#""marcher": (weight: 0), "file": (weight: 0), "runner": (weight: 0), "mite": (weight: 0), "ogre": (price: 5)"#;
    home.write("data/assets/nights.ron", format!("(groups: {{{groups}}})"));
    let summary = home.json(&["simulate", "delta"]);
    assert_eq!(
        (&summary["outcome"], &summary["cleared"], &summary["score"]),
        (&"lost".into(), &0.into(), &0.into())
    );
    assert_eq!(summary["leaked"], 3);

    home.write("data/assets/nights.ron", "(\n    growth: 0.5,\n)");
    home.run(&["simulate", "delta"]).fails(1, "nights.ron:2:13");
    home.run(&["check"]).fails(1, "nights.ron:2:13");
    assert!(home.json(&["simulate", "01-first-light"]).get("score").is_none());
}

#[test]
fn a_copy_of_each_night_map_is_a_valid_night() {
    let home = Home::new();
    for map in MAPS {
        let copy = format!("my-{map}");
        assert!(home.run(&["new", &copy, "--from", map]).out.contains("nights"));
        let run = home.run(&["check", &copy]);
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

#[test]
fn rank_keeper_and_kind_are_checked_and_are_only_for_nights() {
    let home = Home::new();
    home.run(&["simulate", "delta", "--rank", "11"]).fails(2, "--rank");
    home.run(&["solve", "delta", "--kind", "morter"]).fails(2, "did you mean \"mortar\"?");
    home.run(&["solve", "delta", "--keeper", "pocher"]).fails(2, "did you mean \"poacher\"?");
    home.run(&["solve", "delta", "--keeper", "gunner", "--kind", "hive"])
        .fails(2, "leave out --kind");
    home.run(&["play", "classic", "--rank", "2"]).fails(2, "is not one");
    home.write("plan.ron", "(night: (rank: 11))");
    home.run(&["simulate", "delta", "--plan", "plan.ron"]).fails(1, "plan.ron:1:16");
}

/// The plan stores orders but no waves, so the scout has to choose every wave again.
#[test]
fn the_same_seed_and_orders_give_the_same_night_on_any_number_of_cores() {
    let (home, plan) = (Home::new(), shipped("tests/fixtures/nights/orders-only.ron"));
    let arguments = ["simulate", "crossroads", "--json", "--plan", plan.to_str().unwrap()];
    let expected = read_shipped("tests/fixtures/nights/orders-only.json");
    assert_eq!(home.run(&arguments).out.trim(), expected.trim());
    if cfg!(target_os = "linux") {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
        let core = allowed.split(|character: char| !character.is_ascii_digit()).next().unwrap();
        let mut pinned = home.command_through(&["taskset", "-c", core], &arguments);
        assert_eq!(Run::of(&mut pinned).out.trim(), expected.trim());
    }
}
