//! What is legal in a file but surely unmeant.

use super::*;

/// What `check` says of a small level with these fields.
#[track_caller]
fn warnings(fields: &str) -> String {
    let waves = match fields.contains("waves:") {
        true => "",
        false => r#"waves: [(groups: [(troop: "mite")])], "#,
    };
    let home = Home::new();
    home.write("odd.ron", format!("(size: (400, 300), {waves}\n{fields}\n)"));
    let run = home.run(&["check", "odd.ron"]);
    assert_eq!((run.status, run.out.as_str()), (0, "ok  odd.ron\n"), "{}", run.err);
    run.err
}

/// `‸` marks where the one warning must point.
#[track_caller]
fn warns(fields: &str, words: &str) {
    let column = fields.find('‸').unwrap() + 1;
    let report = warnings(&fields.replace('‸', ""));
    assert!(
        report.contains(words) && report.contains(&format!("odd.ron:2:{column}\n")),
        "{report}"
    );
    assert_eq!(report.matches("warning: ").count(), 1, "{report}");
}

#[track_caller]
fn is_silent(fields: &str) {
    assert_eq!(warnings(fields), "");
}

#[test]
fn an_unused_name_that_is_nearly_a_real_one() {
    warns(r#"turret_kinds: {"sentri": ‸(cone: 60)}"#, "did you mean to change \"sentry\"?");
    warns(r#"troop_kinds: {"Wasp": ‸(health: 9, speed: 9)}"#, "change \"wasp\"?");
    warns(r#"gates: {"botom": ‸[(9, 0)]}"#, "change \"bottom\"?");
    is_silent(r#"turret_kinds: {"sentry": (cone: 60), "spare": (), "sentry2": (like: "sentry")}"#);
    is_silent(r#"turret_kinds: {"sentri": (cost: 0)}, shop: ["sentri"]"#);
    is_silent(r#"turret_kinds: {"lancer": (), "heir": (like: "lancer")}"#);
}

#[test]
fn troops_that_enter_at_their_exit() {
    let group = |fields| format!(r#"waves: [(groups: [{fields}])]"#);
    warns(&group(r#"(troop: "mite", from: "left", to: ‸"left")"#), "enter and leave at \"left\"");
    warns(&group(r#"‸(troop: "mite", from: "bottom")"#), "leak at once");
    is_silent(&group(r#"(troop: "mite", from: "left", via: ["right"], to: "left")"#));
}

#[test]
fn scenery_far_off_the_field() {
    warns("rocks: [‸(at: (2000, 100), radius: 20)]", "this rock is far off the field");
    warns("walls: [‸[(0, -200), (90, -150)]]", "this wall is far off");
    warns("rivers: [‸(area: [(0, 900), (90, 950)])]", "from (0, 0) to (400, 300)");
    is_silent("rocks: [(at: (-30, 9), radius: 20), (at: (900, 150), radius: 510)]");
    is_silent("walls: [[(-900, 99), (90, 99)]]");
}

#[test]
fn a_par_above_all_that_can_be_spent() {
    // The last wave's pay comes too late to spend.
    let wave = r#"(pay: 50, groups: [(troop: "mite")])"#;
    warns(&format!("par: ‸151, credits: 100, waves: [{wave}, {wave}]"), "more than 150");
    is_silent(&format!("par: 150, credits: 100, waves: [{wave}, {wave}]"));
}

#[test]
fn an_upgrade_that_shortens_the_range() {
    let upgraded = |bands: &str| {
        format!(
            r#"turret_kinds: {{"sentry": (upgrades: [(name: "Hot", cost: 9, bands: {bands})])}}"#
        )
    };
    let laser = |to| format!("(to: {to}, act: Laser(damage: 9, reload: 1))");
    warns(&upgraded(&format!("‸[{}]", laser(240))), "shortens a sentry's range from 300 to 240");
    warns(
        &upgraded(&format!("‸[{}, (to: 300, act: Watch(mark: 0))]", laser(99))),
        "weapons' range from 240 to 99",
    );
    is_silent(&format!(r#"credits: 80, turret_kinds: {{"sentry": (bands: [{}])}}"#, laser(400)));
    let heir = |credits, mark| {
        let parent = format!(
            r#"like: "sentry", upgrades: [(name: "Hot", cost: 80, bands: [{}])]"#,
            laser(300)
        );
        format!(
            r#"credits: {credits}, turret_kinds: {{"guard": ({parent}), "son": (like: "guard", bands: {mark}[{}])}}"#,
            laser(400)
        )
    };
    warns(&heir(80, "‸"), "\"Hot\" shortens a son's range from 400 to 300");
    is_silent(&heir(79, ""));
    is_silent(&upgraded(&format!("[{}]", laser(300))));

    let home = Home::new();
    home.write("units.ron", read_shipped("assets/units.ron").replacen("to: 520", "to: 600", 1));
    home.run(&["check", "units.ron"]).fails(0, "shortens a lance's range from 600 to 520");
}

#[test]
fn an_old_levels_own_kind_with_the_name_of_a_later_one() {
    warns(r#"troop_kinds: {"brood": ‸(health: 9, speed: 9)}"#, "write `format: 2`");
    is_silent(r#"format: 2, troop_kinds: {"brood": (health: 9, speed: 9)}"#);
    is_silent(r#"troop_kinds: {"brood": (health: 9)}"#);
}

#[test]
fn a_mirror_that_lies_on_a_wall() {
    let wall = "walls: [[(100, 99), (300, 99)]]";
    warns(&format!("{wall}, mirrors: [‸[(150, 99), (200, 99)]]"), "reflects nothing");
    is_silent(&format!("{wall}, mirrors: [[(150, 98), (200, 98)], [(300, 99), (340, 99)]]"));
}

#[test]
fn a_lens_that_suits_no_turret() {
    let shop = r#"credits: 200, shop: ["sentry"]"#;
    warns(&format!(r#"{shop}, lenses: ["prism", ‸"silvered"]"#), "would do nothing");
    is_silent(&format!(r#"{shop}, lenses: ["prism", "silvered"], spare_mirrors: 1"#));
}

#[test]
fn a_mortar_with_nothing_to_see_for_it() {
    warns(r#"credits: 200, shop: ‸["mortar"]"#, "nothing here can see");
    is_silent(r#"credits: 200, shop: ["mortar", "beacon"]"#);
}
