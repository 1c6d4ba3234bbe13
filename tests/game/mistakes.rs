//! Every message that a level's author can meet, with the place that it points at.

use sightline::{Level, Plan};

use super::*;

/// `‸` marks where the message must point, in some fields of a small level.
#[track_caller]
fn check(fields: &str, words: &[&str]) {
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
fn a_report_reads_like_a_compilers() {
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
    check("‸wals: []", &["no field `wals`", "did you mean `walls`?"]);
    check("‸Walls: []", &["letter case matters: did you mean `walls`?"]);
    check("‸portals: []", &["the choices are `format`, `name`"]);
    check(
        r#"waves: [(groups: [(troop: "mite", formation: ‸Colum)])]"#,
        &["no formation `Colum`", "did you mean `Column`?"],
    );
    check(r#"troop_kinds: {"mite": (gait: ‸fly)}"#, &["letter case matters: did you mean `Fly`?"]);
    check(
        r#"waves: [(groups: [(troop: "mite", via: ["top", ‸"botom"])])]"#,
        &["no gate named \"botom\"", "did you mean \"bottom\"?"],
    );
    check(
        r#"turrets: [(kind: ‸"Sentry", at: (1, 1))]"#,
        &["letter case matters: did you mean \"sentry\"?"],
    );
    check(r#"shop: [‸"lanse"]"#, &["did you mean \"lance\"?"]);
    check(r#"troop_kinds: {"brute": (like: ‸"marchers")}"#, &["did you mean \"marcher\"?"]);
}

#[test]
fn slips_of_typing_are_named() {
    check("rivers: [(area: [(0, 0), (9, 9)], pace: 0‸,3)]", &["decimal comma"]);
    check("walls: [[(200‸,5, 140), (1, 1)]]", &["decimal comma"]);
    check("credits: 1‸,200,", &["decimal comma"]);
    check("name: ‸“Ford”", &["curly quote"]);
    check("name: ‸'Ford'", &["double quotes"]);
    check("name: ‸Ford", &["expected text in double quotes, found `Ford`"]);
    check("sandbox: ‸True", &["letter case matters"]);
    check("walls: [[(‸−5, 0), (1, 1)]]", &["minus sign"]);
    check("‸# a note", &["comments start with //"]);
    check("lives: 3 ‸credits: 4", &["expected a comma"]);
    check("lives: ‸\"ten\"", &["expected a number"]);
    check("lives: 3, ‸lives: 4", &["`lives` is given twice"]);
    check("rocks: [(at: (1, 1)‸)]", &["`radius` is missing"]);
    check("format: ‸3, portals: []", &["needs a newer Sightline"]);
    check(&format!("format: ‸3, waves: [{}]", "(),".repeat(1001)), &["needs a newer Sightline"]);
    assert!(Level::parse("").unwrap_err().to_string().contains("the file is empty"));
}

#[test]
fn habits_from_other_languages_are_named() {
    check("lives: 3, ‸# a note", &["comments start with //"]);
    check("walls: [ ‸# a note", &["comments start with //"]);
    check("‸-- a note", &["write //"]);
    check("‸/ a note", &["comments start with //"]);
    check("lives: 1‸/2", &["as in 0.5"]);
    check("lives: 3‸;", &["put commas between values"]);
    check("lives ‸= 3", &["write `:`"]);
    check(r#"turret_kinds: {"sentry": (cone: 60‸°)}"#, &["no unit"]);
    check("seed: ‸,", &["expected a value, found `,`"]);
    check("name: ‸river", &["found `river`"]);
    check("‸/* a /* note */", &["this comment is never closed"]);
    check("name: ‸\"Ford”,", &["never closed", "not a curly one"]);
    check(r#"name: "The ‸"Ford"","#, &["for a quote inside text, write \\\""]);
    check("walls: [[(1, 2), (3, 4‸]]]", &["`]` does not close it: write `)`"]);
    check("walls: [[(1, 2), (3, 4)]]‸]", &["this `]` closes nothing"]);
    check("shop: [\"lance\"‸ lives: 3", &["a `]` is missing"]);
    check("walls: [[(1, 2), (3, 4‸, lives: 3", &["a `)` is missing"]);
    check(r#"waves: [(groups: [(troop: "mite", every: 2‸s)])]"#, &["no unit"]);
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
    check(r#"waves: [(groups: [(troop: "mite", formation: ‸Wedge)])]"#, &["needs values", wedge]);
    check(r#"waves: [(groups: [(troop: "mite", formation: Wedge(‸20, 15))])]"#, &[wedge]);
    check(r#"turret_kinds: {"x": (bands: [(to: 9, act: ‸Laser)])}"#, &["`Laser(damage: 2,"]);
    check("walls: [‸(1, 2), (3, 4)]", &["square brackets of its own", "`walls: [[(200, 140),"]);
    check("walls: [[‸[1, 2], [3, 4]]]", &["`walls: [[(200, 140),"]);
    check("walls: [[(1, 2, ‸3, 4)]]", &["`walls: [[(200, 140),"]);
    check(r#"gates: {"a": ‸(1, 2)}"#, &["a list of one or two points"]);
    check("rivers: [‸[(0, 0), (9, 9)]]", &["`rivers: [(area: ["]);
    check("rocks: [‸at: (1, 2), radius: 3]", &["`rocks: [(at: ("]);
    check("rocks: [(at: ‸[1, 2], radius: 3)]", &["`at: (450, 80)`"]);
    check(r#"shop: ‸"sentry""#, &[r#"`shop: ["sentry", "lance"]`"#]);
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
    check("par: 0xFFFF, seed: 0b1, ‸wals: []", &["no field `wals`"]);
    check("size: (400., .3e3), r#lives: Some(5,), par: ‸-0x1", &["cannot be negative"]);
    check("credits: ‸0xFFFFFFFFFFFF", &["past the limit"]);
    check("format: ‸Some(0x3), portals: []", &["needs a newer Sightline"]);
    check("credits: 0xFF, size: (400, 300‸, lives: 1", &["a `)` is missing"]);
}

#[test]
fn a_closed_way_is_reported_with_its_narrowest_place() {
    let closed = |fields: &str, words: &str| {
        check(&format!(r#"waves: [(groups: [‸(troop: "bulwark")])], {fields}"#), &[words]);
    };
    // Of two gaps side by side the wider counts, and of two in a row the narrower.
    let fence = "[(0, 200), (90, 200)], [(100, 200), (290, 200)], [(310, 200), (400, 200)]";
    closed(&format!("walls: [{fence}]"), "narrows to 20 at (300, 200)");
    closed(
        &format!("walls: [{fence}, [(-9, 99), (50, 99)], [(62, 99), (409, 99)]]"),
        "narrows to 12 at (56, 99)",
    );
    closed(
        "walls: [[(0, 99), (200, 99)]], rocks: [(at: (320, 99), radius: 110)]",
        "narrows to 10 at (205, 99)",
    );
    closed("walls: [[(0, 99), (394, 99)]]", "narrows to 6 at (397, 99)");
    closed("terraces: [(area: [(-9, 99), (396, 120)])]", "narrows to 4 at (398, ");
    closed("walls: [[(-9, 99), (409, 99)]]", "the way is sealed at (0, 99)");
    closed("walls: [[(0, 99), (400, 99)]]", "the way is sealed at (0, 99)");
    closed(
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
fn mistakes_of_meaning_have_a_place_too() {
    check(r#"troop_kinds: {"mite": (speed: ‸-4)}"#, &["`speed` cannot be negative"]);
    check("rocks: [(at: (1, ‸NaN), radius: 2)]", &["`at` must be a finite number, not NaN"]);
    check("rocks: [(at: (1, 1), radius: ‸1e999)]", &["finite"]);
    check("lives: ‸2.5", &["`lives` must be a whole number"]);
    check("lives: ‸0", &["`lives` must be at least 1"]);
    check(
        r#"turret_kinds: {"x": (bands: [(to: 90, act: Blind), (to: ‸80, act: Blind)])}"#,
        &["further out than 90"],
    );
    check(
        r#"turret_kinds: {"x": (bands: [(to: 90, act: Laser(damage: 1, reload: ‸-1))])}"#,
        &["`reload` cannot be negative"],
    );
    check(r#"turret_kinds: {"x": (color: ‸"purple")}"#, &["not a colour"]);
    check(
        r#"troop_kinds: {"a": (like: "b"), "b": (like: ‸"a")}"#,
        &["`like` goes in a circle: a is like b is like a"],
    );
    check(r#"troop_kinds: {"a": (like: ‸"a")}"#, &["circle"]);
    check(r#"troop_kinds: {"a": ‸(speed: 1)}"#, &["needs `health`"]);
    check("walls: [[(5, 5), ‸(5, 5)]]", &["no length"]);
    check("walls: [‸[(5, 5)]]", &["two or more points"]);
    check("rivers: [(area: [(0, 0), ‸(90, 0), (0, 90), (90, 90)])]", &["crosses itself"]);
    check("terraces: [(area: ‸[(0, 5), (90, 5)])]", &["covers no ground"]);
    check(r#"gates: {"a": [(1, 1)], "a": ‸[(2, 2)]}"#, &["already a gate named \"a\""]);
    check(r#"gates: {"a": [‸(401, 1)]}"#, &["off the field"]);
    check(r#"turrets: [(kind: "sentry", at: ‸(10, 301))]"#, &["this turret is off the field"]);
    check(
        r#"walls: [[(0, 0), (90, 30)]], turrets: [(kind: "sentry", at: ‸(30, 10))]"#,
        &["on a wall"],
    );
    check(
        r#"rocks: [(at: (9, 9), radius: 5)], turrets: [(kind: "sentry", at: ‸(9, 12))]"#,
        &["in a rock"],
    );
    check("rock_fields: [(area: [(100, 100), (150, 150)], count: ‸40)]", &["too small"]);
    check(
        r#"walls: [[(0, 99), (400, 99)]], waves: [(groups: [(troop: "wasp"), ‸(troop: "mite")])]"#,
        &["no way from \"top\" to \"bottom\"", "enters at (0, 300) is shut in"],
    );
    check(
        r#"rocks: [(at: (99, 99), radius: 9)], gates: {"in": [(99, 99)]}, waves: [(groups: [‸(troop: "mite", via: ["left", "in"])])]"#,
        &["from \"left\" to \"in\"", "is in a wall, rock or terrace"],
    );
}

#[test]
fn mistakes_of_optics_and_traits_are_named() {
    let troop = |fields: &str| format!(r#"troop_kinds: {{"mite": ({fields})}}"#);
    check(&troop(r#"splits: ‸(troop: "brood", count: 1)"#), &["could never end"]);
    check(
        &troop(r#"summons: ‸(troop: "mite", count: 1, every: 1, times: 1)"#),
        &["comes of itself"],
    );
    check(&troop(r#"splits: (troop: ‸"wsap", count: 1)"#), &["did you mean \"wasp\"?"]);
    check(&troop("shy: ‸0"), &["`shy` must be at least 0.001"]);
    check(&troop("shield: ‸361"), &["limit of 360"]);
    check("flare: (pace: ‸0)", &["`pace` must be at least 0.001"]);
    let act = |act: &str| format!(r#"turret_kinds: {{"x": (bands: [(to: 90, act: {act})])}}"#);
    check(&act("Laser(damage: 1, reload: 1, slow: (pace: ‸0))"), &["at least 0.001"]);
    check(&act("Lob(damage: 1, reload: 1, splash: ‸0)"), &["`splash` must be at least 1"]);
    check(r#"lenses: [‸"prizm"]"#, &["did you mean \"prism\"?"]);
    check(r#"lenses: ["prism", ‸"prism"]"#, &["already in this list"]);
    check(
        r#"turrets: [(kind: "sentry", at: (1, 1), lenses: ‸["prism", "janus", "shutter"])]"#,
        &["limit of 2"],
    );
    check(
        r#"lens_kinds: {"x": (bonuses: [(times: 2, when: Narrow(from: 50, to: ‸90))])}"#,
        &["narrower than `from`"],
    );
    check("glass: [‸[(5, 5)]]", &["glass needs two or more points"]);
    check("mirrors: [‸(1, 2), (3, 4)]", &["`mirrors: [[("]);
    check(
        r#"mirrors: [[(0, 0), (90, 30)]], turrets: [(kind: "sentry", at: ‸(30, 10))]"#,
        &["on a mirror"],
    );
    check(r#"glass: [[(0, 99), (400, 99)]], waves: [(groups: [‸(troop: "mite")])]"#, &["no way"]);
    check(
        r#"walls: [[(0, 99), (400, 99)]], waves: [(groups: [‸(troop: "ironclad")])]"#,
        &["an ironclad has no way"],
    );
    check(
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
    check("size: (‸20001, 9)", &["limit of 20,000"]);
    check(
        r#"waves: [(groups: ‸[(troop: "mite", count: 600000), (troop: "mite", count: 400001)])]"#,
        &["limit of 1,000,000"],
    );
    check("rock_fields: ‸[(area: [(0, 0), (9, 9)], count: 20001)]", &["limit of 20,000"]);
    check(
        r#"turret_kinds: {"hive": (drones: (count: 5001))}, turrets: ‸[(kind: "hive", at: (1, 1)), (kind: "hive", at: (9, 1))]"#,
        &["limit of 10,000"],
    );
    for (field, item, count, limit) in [
        ("walls", "[(0, 0), (1, 1), (2, 0)],", 25_001, "50,000"),
        ("turrets", r#"(kind: "hive", at: (1, 1)),"#, 2001, "2,000"),
        ("waves", "(),", 1001, "1,000"),
        ("mirrors", "[(0, 0), (1, 1), (2, 0)],", 501, "1,000"),
    ] {
        check(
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
fn check_warns_of_what_is_surely_unmeant_but_passes_it() {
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
    assert_eq!((run.status, run.err.as_str(), run.out.lines().count()), (0, "", 35));
}

#[test]
fn mistakes_in_a_rivers_line_and_in_a_lesson_are_named() {
    check("rivers: [‸(pace: 0.5)]", &["either an `area` or a `line`"]);
    check("rivers: [‸(area: [(0, 0), (9, 9)], line: [(0, 0), (9, 9)])]", &["either an `area`"]);
    check("rivers: [(area: [(0, 0), (9, 9)], width: ‸5)]", &["only a river with a `line`"]);
    check("rivers: [(line: ‸[(0, 0)])]", &["two or more points"]);
    check("rivers: [(line: [(0, 0), ‸(0, 0)])]", &["repeats the one before"]);
    check("rivers: [(line: [(0, 0), (9, 9)], width: ‸0)]", &["width"]);
    let bends = String::from_iter((0..101).map(|x| format!("({x}, 5), ")));
    check(&format!("rivers: [(line: ‸[{bends}])]"), &["limit of 100"]);
    check(r#"lessons: [(title: "A", turret: ‸0)]"#, &["no such turret"]);
    check(r#"lessons: [(title: "A", probe: ‸(900, 0))]"#, &["off the field"]);
}
