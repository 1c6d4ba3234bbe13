//! Files with a wrong name or location are either found anyway, or reported with the fix.

use super::*;

const LEVEL: &str = r#"(size: (400, 300), waves: [(groups: [(troop: "mite")])])"#;

#[test]
fn check_names_each_file_that_is_not_used_and_its_fix() {
    let home = Home::new();
    let cases = [
        ("levels/x.ron.txt", "levels/x.ron.txt", "rename it to x.ron"),
        ("units.ron.txt", "units.ron.txt", "rename it to units.ron"),
        ("levels/hills/units.ron.txt", "levels/hills/units.ron.txt", "rename it to units.ron"),
        ("levels/rivers/rivers/ford.ron", "levels/rivers/rivers", "move it directly into"),
        ("levels/gift.zip", "levels/gift.zip", "unpack it"),
    ];
    for (file, ..) in cases {
        home.write(&format!("assets/{file}"), LEVEL);
    }
    home.write("assets/levels/README.txt", "Nothing is wrong with this.");
    let run = home.run(&["check"]);
    assert_eq!((run.status, run.err.matches("warning:").count()), (0, cases.len()), "{}", run.err);
    for (_, named, fix) in cases {
        let start = format!("warning: assets/{named} is not used");
        assert!(
            run.err
                .split("\n\n")
                .any(|warning| warning.starts_with(&start) && warning.contains(fix)),
            "{named}"
        );
    }
    home.run(&["simulate", "x"]).fails(1, "rename it to x.ron");
    home.run(&["simulate", "ford"]).fails(1, "one folder too deep");
    home.run(&["check", "assets/levels/rivers"]).fails(1, "one folder too deep");
    home.run(&["check", "assets/levels/gift.zip"]).fails(1, "is an archive: unpack it");
}

#[test]
fn units_ron_is_found_in_any_capitals() {
    for name in ["units.ron", "Units.ron", "units.RON"] {
        let home = Home::new();
        let units = |field| format!(r#"(format: 2, troop_kinds: {{"mite": ({field})}})"#);
        home.write(&format!("assets/{name}"), units("health: 71"));
        home.write(&format!("assets/levels/pack/{name}"), units("health: 72"));
        home.write("assets/levels/loose.ron", LEVEL);
        home.write("assets/levels/pack/inside.ron", LEVEL);
        let health = |level| number(&home.json(&["simulate", level])["waves"][0]["health"]);
        assert_eq!(["loose", "inside"].map(health), [71.0, 72.0], "{name}");
        assert_eq!(home.run(&["check"]).status, 0, "{name}");
    }
}

#[test]
fn only_a_close_match_is_suggested_for_an_unknown_field() {
    let report = |field: &str| {
        let text = format!(r#"(size: (9, 9), waves: [], troop_kinds: {{"mite": ({field}: 1)}})"#);
        sightline::Level::parse(&text).unwrap_err().to_string()
    };
    for field in ["bounty", "income", "damage"] {
        assert!(report(field).contains("the choices are `like`, "), "{}", report(field));
    }
    for (field, meant) in [("armor", "armour"), ("helth", "health"), ("colour", "color")] {
        assert!(report(field).contains(&format!("did you mean `{meant}`?")), "{field}");
    }
}
