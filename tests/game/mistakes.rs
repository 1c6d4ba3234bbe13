//! Tests every error that a level's author can get, and the place that it points at.

use sightline::{Level, Plan};

use super::*;

/// Asserts that a small level with these `fields` has exactly one error, which contains all of
/// `words` and points at the `‸`.
#[track_caller]
fn assert_error(fields: &str, words: &[&str]) {
    let size = if fields.contains("size:") { "" } else { "size: (400, 300), " };
    let waves = if fields.contains("waves:") { "" } else { "waves: [], " };
    let column = fields.chars().position(|character| character == '‸').unwrap() + 1;
    let report = Level::parse(&format!("({size}{waves}\n{}\n)", fields.replace('‸', "")))
        .unwrap_err()
        .to_string();
    assert!(
        words.iter().all(|words| report.contains(words))
            && report.contains(&format!("level.ron:2:{column}\n")),
        "{fields}\n{report}"
    );
    assert_eq!(report.matches("error: ").count(), 1, "{report}");
}

#[test]
fn a_report_looks_like_a_compiler_error() {
    let report =
        Level::parse("(\n    size: (400, 300),\n    waves: [(groups: [(troop: \"marchr\")])],\n)")
            .unwrap_err();
    let expected = r#"error: there is no troop kind named "marchr"
 --> level.ron:3:31
  |
3 |     waves: [(groups: [(troop: "marchr")])],
  |                               ^^^^^^^^
  |
  = help: did you mean "marcher"?"#;
    assert_eq!(report.to_string(), expected);
}

#[test]
fn misspellings_get_a_suggestion() {
    assert_error("‸wals: []", &["no field `wals`", "did you mean `walls`?"]);
    assert_error("‸Walls: []", &["letter case matters: did you mean `walls`?"]);
    assert_error("‸portals: []", &["the choices are `format`, `name`"]);
    assert_error(
        r#"waves: [(groups: [(troop: "mite", formation: ‸Colum)])]"#,
        &["no formation `Colum`", "did you mean `Column`?"],
    );
    assert_error(
        r#"troop_kinds: {"mite": (gait: ‸fly)}"#,
        &["letter case matters: did you mean `Fly`?"],
    );
    assert_error(
        r#"waves: [(groups: [(troop: "mite", via: ["top", ‸"botom"])])]"#,
        &["no gate named \"botom\"", "did you mean \"bottom\"?"],
    );
    assert_error(
        r#"turrets: [(kind: ‸"Sentry", at: (1, 1))]"#,
        &["letter case matters: did you mean \"sentry\"?"],
    );
    assert_error(r#"shop: [‸"lanse"]"#, &["did you mean \"lance\"?"]);
    assert_error(r#"troop_kinds: {"brute": (like: ‸"marchers")}"#, &["did you mean \"marcher\"?"]);
}

#[test]
fn typing_mistakes_are_named() {
    assert_error("rivers: [(area: [(0, 0), (9, 9)], pace: 0‸,3)]", &["decimal comma"]);
    assert_error("walls: [[(200‸,5, 140), (1, 1)]]", &["decimal comma"]);
    assert_error("credits: 1‸,200,", &["decimal comma"]);
    assert_error("name: ‸“Ford”", &["curly quote"]);
    assert_error("name: ‸'Ford'", &["double quotes"]);
    assert_error("name: ‸Ford", &["expected text in double quotes, found `Ford`"]);
    assert_error("sandbox: ‸True", &["letter case matters"]);
    assert_error("walls: [[(‸−5, 0), (1, 1)]]", &["minus sign"]);
    assert_error("‸# a note", &["comments start with //"]);
    assert_error("lives: 3 ‸credits: 4", &["expected a comma"]);
    assert_error("lives: ‸\"ten\"", &["expected a number"]);
    assert_error("lives: 3, ‸lives: 4", &["`lives` is given twice"]);
    assert_error("rocks: [(at: (1, 1)‸)]", &["`radius` is missing"]);
    assert_error("format: ‸4, portals: []", &["needs a newer Sightline"]);
    assert_error(
        &format!("format: ‸4, waves: [{}]", "(),".repeat(1001)),
        &["needs a newer Sightline"],
    );
    assert!(Level::parse("").unwrap_err().to_string().contains("the file is empty"));
}

#[test]
fn habits_from_other_languages_are_named() {
    assert_error("lives: 3, ‸# a note", &["comments start with //"]);
    assert_error("walls: [ ‸# a note", &["comments start with //"]);
    assert_error("‸-- a note", &["write //"]);
    assert_error("‸/ a note", &["comments start with //"]);
    assert_error("lives: 1‸/2", &["as in 0.5"]);
    assert_error("lives: 3‸;", &["put commas between values"]);
    assert_error("lives ‸= 3", &["write `:`"]);
    assert_error(r#"turret_kinds: {"sentry": (cone: 60‸°)}"#, &["no unit"]);
    assert_error("seed: ‸,", &["expected a value, found `,`"]);
    assert_error("name: ‸river", &["found `river`"]);
    assert_error("‸/* a /* note */", &["this comment is never closed"]);
    assert_error("name: ‸\"Ford”,", &["never closed", "not a curly one"]);
    assert_error(r#"name: "The ‸"Ford"","#, &["for a quote inside text, write \\\""]);
    assert_error("walls: [[(1, 2), (3, 4‸]]]", &["`]` does not close it: write `)`"]);
    assert_error("walls: [[(1, 2), (3, 4)]]‸]", &["this `]` closes nothing"]);
    assert_error("shop: [\"lance\"‸ lives: 3", &["a `]` is missing"]);
    assert_error("walls: [[(1, 2), (3, 4‸, lives: 3", &["a `)` is missing"]);
    assert_error(r#"waves: [(groups: [(troop: "mite", every: 2‸s)])]"#, &["no unit"]);
    for (text, words) in [("size: (9, 9)", "the whole file between"), ("// a", "is empty")] {
        assert!(Level::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
    for top in ["# a note", "#note", "// a note\n  ## another", "#![enable(implicit_some)] # a"] {
        let report = Level::parse(&format!("{top}\n(size: (9, 9), waves: [])")).unwrap_err();
        assert!(report.to_string().contains("comments start with //"), "{report}");
    }
}

#[test]
fn a_value_in_the_wrong_brackets_gets_an_example() {
    let wedge = "`Wedge(side: 20, back: 15)`";
    assert_error(
        r#"waves: [(groups: [(troop: "mite", formation: ‸Wedge)])]"#,
        &["needs values", wedge],
    );
    assert_error(r#"waves: [(groups: [(troop: "mite", formation: Wedge(‸20, 15))])]"#, &[wedge]);
    assert_error(r#"turret_kinds: {"x": (bands: [(to: 9, act: ‸Laser)])}"#, &["`Laser(damage: 2,"]);
    assert_error(
        "walls: [‸(1, 2), (3, 4)]",
        &["square brackets of its own", "`walls: [[(200, 140),"],
    );
    assert_error("walls: [[‸[1, 2], [3, 4]]]", &["`walls: [[(200, 140),"]);
    assert_error("walls: [[(1, 2, ‸3, 4)]]", &["`walls: [[(200, 140),"]);
    assert_error(r#"gates: {"a": ‸(1, 2)}"#, &["a list of one or two points"]);
    assert_error("rivers: [‸[(0, 0), (9, 9)]]", &["`rivers: [(area: ["]);
    assert_error("rocks: [‸at: (1, 2), radius: 3]", &["`rocks: [(at: ("]);
    assert_error("rocks: [(at: ‸[1, 2], radius: 3)]", &["`at: (450, 80)`"]);
    assert_error(r#"shop: ‸"sentry""#, &[r#"`shop: ["sentry", "lance"]`"#]);
    let plan = |order: &str| Plan::parse(&format!("(orders: [(wave: 1, order: {order})])"));
    for order in
        "Build Aim Priority Upgrade Sell Fit Barricade Mirror Flare Dismantle AddTroop AddDrone"
            .split(' ')
    {
        let report = plan(order).unwrap_err().to_string();
        let example = report.split_once("as in `").unwrap().1.trim_end_matches('`');
        assert!(example.starts_with(order) && plan(example).is_ok(), "{report}");
    }
}

#[test]
fn a_mistake_keeps_its_place_however_the_file_is_spelled() {
    assert_error("par: 0xFFFF, seed: 0b1, ‸wals: []", &["no field `wals`"]);
    assert_error("size: (400., .3e3), r#lives: Some(5,), par: ‸-0x1", &["cannot be negative"]);
    assert_error("credits: ‸0xFFFFFFFFFFFF", &["past the limit"]);
    assert_error("format: ‸Some(0x4), portals: []", &["needs a newer Sightline"]);
    assert_error("credits: 0xFF, size: (400, 300‸, lives: 1", &["a `)` is missing"]);
}

#[test]
fn a_closed_route_is_reported_with_its_narrowest_place() {
    let assert_closed = |fields: &str, words: &str| {
        assert_error(&format!(r#"waves: [(groups: [‸(troop: "bulwark")])], {fields}"#), &[words]);
    };
    // Of two gaps side by side, the wider is reported. Of two gaps one after the other, the
    // narrower is.
    let fence = "[(0, 200), (90, 200)], [(100, 200), (290, 200)], [(310, 200), (400, 200)]";
    assert_closed(&format!("walls: [{fence}]"), "narrows to 20 at (300, 200)");
    assert_closed(
        &format!("walls: [{fence}, [(-9, 99), (50, 99)], [(62, 99), (409, 99)]]"),
        "narrows to 12 at (56, 99)",
    );
    assert_closed(
        "walls: [[(0, 99), (200, 99)]], rocks: [(at: (320, 99), radius: 110)]",
        "narrows to 10 at (205, 99)",
    );
    assert_closed("walls: [[(0, 99), (394, 99)]]", "narrows to 6 at (397, 99)");
    assert_closed("terraces: [(area: [(-9, 99), (396, 120)])]", "narrows to 4 at (398, ");
    assert_closed("walls: [[(-9, 99), (409, 99)]]", "the way is sealed at (0, 99)");
    assert_closed("walls: [[(0, 99), (400, 99)]]", "the way is sealed at (0, 99)");
    assert_closed(
        r#"gates: {"bottom": [(200, 99)]}, walls: [[(190, 50), (150, 50), (150, 150), (250, 150), (250, 50), (204, 50)]]"#,
        "narrows to 14 at (197, 50)",
    );
}

#[test]
fn the_narrowest_place_is_found_among_thousands_of_walls() {
    let stubs = (0..20_000).map(|index| (index % 200 * 40 + 9, index / 200 * 36 + 200));
    let stubs: String = stubs.map(|(x, y)| format!("[({x}, {y}), ({}, {y})],", x + 6)).collect();
    let text = format!(
        r#"(size: (8000, 4000), waves: [(groups: [(troop: "marcher")])],
        walls: [{stubs} [(0, 99), (6000, 99)], [(6008, 99), (8000, 99)]])"#
    );
    let report = Level::parse(&text).unwrap_err().to_string();
    assert!(report.contains("narrows to 8 at (6004, 99)"), "{report}");
}

#[test]
fn invalid_values_are_reported_with_their_place() {
    assert_error(r#"troop_kinds: {"mite": (speed: ‸-4)}"#, &["`speed` cannot be negative"]);
    assert_error("rocks: [(at: (1, ‸NaN), radius: 2)]", &["`at` must be a finite number, not NaN"]);
    assert_error("rocks: [(at: (1, 1), radius: ‸1e999)]", &["finite"]);
    assert_error("lives: ‸2.5", &["`lives` must be a whole number"]);
    assert_error("lives: ‸0", &["`lives` must be at least 1"]);
    assert_error(
        r#"turret_kinds: {"x": (bands: [(to: 90, act: Blind), (to: ‸80, act: Blind)])}"#,
        &["further out than 90"],
    );
    assert_error(
        r#"turret_kinds: {"x": (bands: [(to: 90, act: Laser(damage: 1, reload: ‸-1))])}"#,
        &["`reload` cannot be negative"],
    );
    assert_error(r#"turret_kinds: {"x": (color: ‸"purple")}"#, &["not a colour"]);
    assert_error(
        r#"troop_kinds: {"a": (like: "b"), "b": (like: ‸"a")}"#,
        &["`like` goes in a circle: a is like b is like a"],
    );
    assert_error(r#"troop_kinds: {"a": (like: ‸"a")}"#, &["circle"]);
    assert_error(r#"troop_kinds: {"a": ‸(speed: 1)}"#, &["needs `health`"]);
    assert_error("walls: [[(5, 5), ‸(5, 5)]]", &["no length"]);
    assert_error("walls: [‸[(5, 5)]]", &["two or more points"]);
    assert_error("rivers: [(area: [(0, 0), ‸(90, 0), (0, 90), (90, 90)])]", &["crosses itself"]);
    assert_error("terraces: [(area: ‸[(0, 5), (90, 5)])]", &["covers no ground"]);
    assert_error(r#"gates: {"a": [(1, 1)], "a": ‸[(2, 2)]}"#, &["already a gate named \"a\""]);
    assert_error(r#"gates: {"a": [‸(401, 1)]}"#, &["off the field"]);
    assert_error(
        r#"turrets: [(kind: "sentry", at: ‸(10, 301))]"#,
        &["this turret is off the field"],
    );
    assert_error(
        r#"walls: [[(0, 0), (90, 30)]], turrets: [(kind: "sentry", at: ‸(30, 10))]"#,
        &["on a wall"],
    );
    assert_error(
        r#"rocks: [(at: (9, 9), radius: 5)], turrets: [(kind: "sentry", at: ‸(9, 12))]"#,
        &["in a rock"],
    );
    assert_error("rock_fields: [(area: [(100, 100), (150, 150)], count: ‸40)]", &["too small"]);
    assert_error(
        r#"walls: [[(0, 99), (400, 99)]], waves: [(groups: [(troop: "wasp"), ‸(troop: "mite")])]"#,
        &["no way from \"top\" to \"bottom\"", "enters at (0, 300) is shut in"],
    );
    assert_error(
        r#"rocks: [(at: (99, 99), radius: 9)], gates: {"in": [(99, 99)]}, waves: [(groups: [‸(troop: "mite", via: ["left", "in"])])]"#,
        &["from \"left\" to \"in\"", "is in a wall, rock or terrace"],
    );
}

#[test]
fn mistakes_of_optics_and_traits_are_named() {
    let troop = |fields: &str| format!(r#"troop_kinds: {{"mite": ({fields})}}"#);
    assert_error(&troop(r#"splits: ‸(troop: "brood", count: 1)"#), &["could never end"]);
    assert_error(
        &troop(r#"summons: ‸(troop: "mite", count: 1, every: 1, times: 1)"#),
        &["produces more of itself"],
    );
    assert_error(&troop(r#"splits: (troop: ‸"wsap", count: 1)"#), &["did you mean \"wasp\"?"]);
    assert_error(&troop("shy: ‸0"), &["`shy` must be at least 0.001"]);
    assert_error(&troop("shield: ‸361"), &["limit of 360"]);
    assert_error("flare: (pace: ‸0)", &["`pace` must be at least 0.001"]);
    let act = |act: &str| format!(r#"turret_kinds: {{"x": (bands: [(to: 90, act: {act})])}}"#);
    assert_error(&act("Laser(damage: 1, reload: 1, slow: (pace: ‸0))"), &["at least 0.001"]);
    assert_error(&act("Lob(damage: 1, reload: 1, splash: ‸0)"), &["`splash` must be at least 1"]);
    assert_error(r#"lenses: [‸"prizm"]"#, &["did you mean \"prism\"?"]);
    assert_error(r#"lenses: ["prism", ‸"prism"]"#, &["already in this list"]);
    assert_error(
        r#"turrets: [(kind: "sentry", at: (1, 1), lenses: ‸["prism", "janus", "shutter"])]"#,
        &["limit of 2"],
    );
    assert_error(
        r#"lens_kinds: {"x": (bonuses: [(times: 2, when: Narrow(from: 50, to: ‸90))])}"#,
        &["narrower than `from`"],
    );
    assert_error("glass: [‸[(5, 5)]]", &["glass needs two or more points"]);
    assert_error("mirrors: [‸(1, 2), (3, 4)]", &["`mirrors: [[("]);
    assert_error(
        r#"mirrors: [[(0, 0), (90, 30)]], turrets: [(kind: "sentry", at: ‸(30, 10))]"#,
        &["on a mirror"],
    );
    assert_error(
        r#"glass: [[(0, 99), (400, 99)]], waves: [(groups: [‸(troop: "mite")])]"#,
        &["no way"],
    );
    assert_error(
        r#"walls: [[(0, 99), (400, 99)]], waves: [(groups: [‸(troop: "ironclad")])]"#,
        &["an ironclad has no way"],
    );
    assert_error(
        r#"waves: [(groups: ‸[(troop: "brood", count: 150000)])]"#,
        &["with their offspring", "limit of 1,000,000"],
    );
}

#[test]
fn all_mistakes_are_reported_in_one_pass() {
    let text = r#"(size: (400, 300), lives: -1, walls: [[(1, 1)]], turrets: [(kind: "x", at: (999, 0))], waves: [(groups: [(troop: "y", count: 1.5, to: "z")])])"#;
    assert_eq!(Level::parse(text).unwrap_err().to_string().matches("error: ").count(), 7);
}

#[test]
fn each_limit_is_named_with_its_value() {
    assert_error("size: (‸20001, 9)", &["limit of 20,000"]);
    assert_error(
        r#"waves: [(groups: ‸[(troop: "mite", count: 600000), (troop: "mite", count: 400001)])]"#,
        &["limit of 1,000,000"],
    );
    assert_error("rock_fields: ‸[(area: [(0, 0), (9, 9)], count: 20001)]", &["limit of 20,000"]);
    assert_error(
        r#"turret_kinds: {"hive": (drones: (count: 5001))}, turrets: ‸[(kind: "hive", at: (1, 1)), (kind: "hive", at: (9, 1))]"#,
        &["limit of 10,000"],
    );
    for (field, item, count, limit) in [
        ("walls", "[(0, 0), (1, 1), (2, 0)],", 25_001, "50,000"),
        ("turrets", r#"(kind: "hive", at: (1, 1)),"#, 2001, "2,000"),
        ("waves", "(),", 1001, "1,000"),
        ("mirrors", "[(0, 0), (1, 1), (2, 0)],", 501, "1,000"),
    ] {
        assert_error(
            &format!(
                "{field}: [{}{}‸{}]",
                item.repeat(count - 1),
                &item[..item.len() - 2],
                &item[item.len() - 2..]
            ),
            &[&format!("limit of {limit}")],
        );
    }
    let large = format!(
        r#"(size: (9, 9), waves: [(), (groups: [(troop: "mite", count: 2e6)])]) //{}"#,
        "-".repeat(400_000)
    );
    assert!(
        Level::parse(&large)
            .unwrap_err()
            .to_string()
            .ends_with("limit of 1,000,000\n --> level.ron, at waves[1].groups[0].count")
    );
    let home = Home::new();
    home.write("huge.ron", vec![b' '; (8 << 20) + 1]);
    home.run(&["check", "huge.ron"]).fails(1, "limit of 8 MB");
}

#[test]
fn check_warns_of_likely_mistakes_but_still_passes() {
    let home = Home::new();
    let level = r#"(size: (900, 300), shop: ["hive"], turrets: [(kind: "sentry", at: (450, 0)), (kind: "sentry", at: (9, 0)), (kind: "bare", at: (99, 0))],
        turret_kinds: {"bare": ()}, waves: [(groups: [(troop: "mite", formation: Column, respawn: "in")]), ()], gates: {"in": [(450, 300)]})"#;
    home.write("odd.ron", level);
    let run = home.run(&["check", "odd.ron"]);
    for words in [
        "warning: this turret can never see a route\n --> odd.ron:1:78",
        "no `bands`",
        "never comes",
        "no troops",
        "never has more than 0",
    ] {
        run.fails(0, words);
    }
    assert_eq!(run.err.matches("warning: ").count(), 5);
}

#[test]
fn every_shipped_file_passes_without_a_warning() {
    let run = Home::new().run(&["check"]);
    assert_eq!((run.status, run.err.as_str(), run.out.lines().count()), (0, "", 37));
}

#[test]
fn mistakes_in_a_rivers_line_and_in_a_lesson_are_named() {
    assert_error("rivers: [‸(pace: 0.5)]", &["either an `area` or a `line`"]);
    assert_error(
        "rivers: [‸(area: [(0, 0), (9, 9)], line: [(0, 0), (9, 9)])]",
        &["either an `area`"],
    );
    assert_error("rivers: [(area: [(0, 0), (9, 9)], width: ‸5)]", &["only a river with a `line`"]);
    assert_error("rivers: [(line: ‸[(0, 0)])]", &["two or more points"]);
    assert_error("rivers: [(line: [(0, 0), ‸(0, 0)])]", &["repeats the one before"]);
    assert_error("rivers: [(line: [(0, 0), (9, 9)], width: ‸0)]", &["width"]);
    let bends = String::from_iter((0..101).map(|x| format!("({x}, 5), ")));
    assert_error(&format!("rivers: [(line: ‸[{bends}])]"), &["limit of 100"]);
    assert_error(r#"lessons: [(title: "A", turret: ‸0)]"#, &["no such turret"]);
    assert_error(r#"lessons: [(title: "A", probe: ‸(900, 0))]"#, &["off the field"]);
}

/// Asserts what `assert_error` does, for the `effects` of a kind that is like `parent`.
#[track_caller]
fn assert_effect_error(parent: &str, effects: &str, words: &str) {
    let list = match parent {
        "sentry" | "beacon" => "turret_kinds",
        "prism" => "lens_kinds",
        _ => "troop_kinds",
    };
    assert_error(
        &format!(r#"{list}: {{"own": (like: "{parent}", effects: [{effects}])}}"#),
        &[words],
    );
}

#[test]
fn an_effect_that_can_never_fire_is_refused() {
    for (parent, effects, words) in [
        ("sentry", "(on: ‸Death, do: [Pay(credits: 1)])", "a turret never dies"),
        ("mite", "(on: ‸Kill, do: [Pay(credits: 1)])", "a troop kills nothing"),
        ("mite", "(on: ‸WaveEnd, do: [Pay(credits: 1)])", "between waves"),
        ("beacon", "‸(on: Hit, do: [Mark(lasts: 1)])", "lacks the weapon"),
        ("beacon", "‸(change: Damage, times: 2)", "lacks the weapon"),
        ("sentry", "‸(on: Hit)", "does nothing"),
        ("sentry", "‸(change: Damage)", "changes nothing"),
        ("sentry", "‸(when: [Marked])", "either `change` or `on`"),
        ("sentry", "(change: Damage, times: 2, limit: ‸3)", "belongs in an effect with `on`"),
        ("sentry", "(change: Damage, times: 2, when: [Seen, ‸InDark])", "rules out"),
        ("sentry", "(change: Damage, times: 2, when: [‸Boss], unless: [Boss])", "rules out"),
        ("sentry", "(on: WaveEnd, when: [‸Marked], do: [Pay(credits: 1)])", "no troop here"),
        ("sentry", "(on: Every(seconds: 1), do: [‸Mark(lasts: 1)])", "no troop to do this to"),
        ("sentry", "(on: Kill, do: [‸Burn(damage: 1, lasts: 2)])", "gone by then"),
        ("sentry", r#"(on: Hit, do: [‸Become(troop: "mite")])"#, "only a troop"),
        ("sentry", "(change: ‸Speed, times: 2)", "a turret has no `Speed`"),
        ("sentry", "(change: ‸Range, times: 2, when: [Marked])", "between waves"),
        ("sentry", r#"(change: Damage, add: 1, per: Counter(name: ‸"kils"))"#, "nothing adds to"),
        ("sentry", r#"(change: Damage, add: 1, when: [Kind(name: ‸"mitr")])"#, r#"mean "mite""#),
        (
            "mite",
            r#"(on: Death, to: ‸Troops(within: 9), do: [Count(name: "n")])"#,
            "`to` does nothing",
        ),
        ("sentry", "(on: Hit, ‸chance: 0.2, do: [Mark(lasts: 1)])", "`one_in: 5`"),
        ("sentry", "(change: Damage, times: 2, for_every: ‸3)", "has no `per`"),
        ("prism", "‸(change: Cost, times: 0.5)", "already been paid for"),
        ("mite", "(change: ‸Range, times: 2)", "a troop has no `Range`"),
        ("mite", "(change: Speed, times: 2, when: [‸Held(seconds: 1)])", "about a turret"),
        ("wasp", "(change: Speed, times: 2, when: ‸[InRiver])", "never in a river"),
    ] {
        assert_effect_error(parent, effects, words);
    }
}

#[test]
fn loops_of_spawns_and_numbers_past_their_limits_are_refused() {
    for (parent, effects, words) in [
        ("mite", r#"(on: Death, do: [‸Spawn(troop: "own")])"#, "could never end"),
        ("mite", r#"(on: Hit, do: [‸Spawn(troop: "mite")])"#, "`limit`"),
        ("mite", r#"(on: Hit, do: [Become(troop: ‸"orge")])"#, "no troop kind named"),
        ("sentry", "(on: Hit, do: [Push(distance: ‸501)])", "past the limit of 500"),
        ("sentry", "(on: Hit, do: [Stun(lasts: 1, immunity: ‸0)])", "at least 0.1"),
        (
            "sentry",
            "(on: Hit, to: Chain(count: ‸17, within: 9), do: [Mark(lasts: 1)])",
            "limit of 16",
        ),
        ("mite", "(on: Below(health: ‸30), do: [Heal(amount: 1)])", "for 30%, write 0.3"),
        ("sentry", "(change: Damage, times: 150‸%)", "1.5 for 150%"),
        ("sentry", "(change: Damage, times: ‸101)", "past the limit of 100"),
    ] {
        assert_effect_error(parent, effects, words);
    }
    assert_error(
        r#"troop_kinds: {"a": (like: "mite", effects: [(on: Hit, do: [‸Become(troop: "b")])]), "b": (like: "mite", effects: [(on: Hit, do: [Become(troop: "a")])])}"#,
        &["an a leads back to itself"],
    );
    assert_error("bounces: ‸4", &["past the limit of 3"]);
    assert_error("bounces: 2, spare_mirrors: ‸101", &["bounce more than once", "limit of 100"]);
    assert_error(r#"troop_kinds: {"own": (like: "mite", drinks: ‸5)}"#, &["only a flier"]);
}

#[test]
fn a_timed_wall_must_stand_in_some_wave_and_leave_a_way_in_each() {
    let line = "line: [(-5, 150), (405, 150)]";
    let waves = r#"waves: [(groups: [(troop: "wasp")]), (groups: [(troop: "mite")])]"#;
    assert_error(&format!("timed_walls: [‸({line})]"), &["needs a `first_wave`"]);
    assert_error(
        &format!("timed_walls: [({line}, first_wave: 2, last_wave: ‸1)], {waves}"),
        &["never stands"],
    );
    assert_error(
        &format!("timed_walls: [({line}, first_wave: ‸3)], {waves}"),
        &["the last wave is wave 2"],
    );
    let blocked = waves.replace(r#"(troop: "mite")"#, r#"‸(troop: "mite")"#);
    assert_error(
        &format!("timed_walls: [({line}, first_wave: 2)], {blocked}"),
        &["a mite has no way"],
    );
    assert!(
        Level::parse(&format!(
            "(size: (400, 300), timed_walls: [({line}, last_wave: 1)], {waves})"
        ))
        .is_ok()
    );
}

#[test]
fn a_loop_that_is_inherited_is_blamed_on_the_effect_that_makes_it() {
    assert_error(
        r#"troop_kinds: {"big": (like: "mite", effects: [(on: Death, do: [Spawn(troop: "small")])]), "small": ‸(like: "big")}"#,
        &["`effects: []`"],
    );
}
