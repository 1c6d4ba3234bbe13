//! `check` warns about things that are legal in a file, but almost certainly unintended.

use super::*;

/// Runs `check` on a small level with these fields, and returns its warnings.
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

/// Asserts that `fields` cause exactly one warning, which contains `words` and points at the `‸`.
#[track_caller]
fn assert_warns(fields: &str, words: &str) {
    let column = fields.find('‸').unwrap() + 1;
    let report = warnings(&fields.replace('‸', ""));
    assert!(
        report.contains(words) && report.contains(&format!("odd.ron:2:{column}\n")),
        "{report}"
    );
    assert_eq!(report.matches("warning: ").count(), 1, "{report}");
}

#[track_caller]
fn assert_no_warning(fields: &str) {
    assert_eq!(warnings(fields), "");
}

#[test]
fn warns_of_an_unused_name_that_is_nearly_a_real_one() {
    assert_warns(r#"turret_kinds: {"sentri": ‸(cone: 60)}"#, "did you mean to change \"sentry\"?");
    assert_warns(r#"troop_kinds: {"Wasp": ‸(health: 9, speed: 9)}"#, "change \"wasp\"?");
    assert_warns(r#"gates: {"botom": ‸[(9, 0)]}"#, "change \"bottom\"?");
    assert_no_warning(
        r#"turret_kinds: {"sentry": (cone: 60), "spare": (), "sentry2": (like: "sentry")}"#,
    );
    assert_no_warning(r#"turret_kinds: {"sentri": (cost: 0)}, shop: ["sentri"]"#);
    assert_no_warning(r#"turret_kinds: {"lancer": (), "heir": (like: "lancer")}"#);
}

#[test]
fn warns_of_troops_that_enter_at_their_exit() {
    let group = |fields| format!(r#"waves: [(groups: [{fields}])]"#);
    assert_warns(
        &group(r#"(troop: "mite", from: "left", to: ‸"left")"#),
        "enter and leave at \"left\"",
    );
    assert_warns(&group(r#"‸(troop: "mite", from: "bottom")"#), "leak at once");
    assert_no_warning(&group(r#"(troop: "mite", from: "left", via: ["right"], to: "left")"#));
}

#[test]
fn warns_of_scenery_far_off_the_field() {
    assert_warns("rocks: [‸(at: (2000, 100), radius: 20)]", "this rock is far off the field");
    assert_warns("walls: [‸[(0, -200), (90, -150)]]", "this wall is far off");
    assert_warns("rivers: [‸(area: [(0, 900), (90, 950)])]", "from (0, 0) to (400, 300)");
    assert_no_warning("rocks: [(at: (-30, 9), radius: 20), (at: (900, 150), radius: 510)]");
    assert_no_warning("walls: [[(-900, 99), (90, 99)]]");
}

#[test]
fn warns_of_a_par_above_all_that_can_be_spent() {
    // The last wave's pay comes too late to spend.
    let wave = r#"(pay: 50, groups: [(troop: "mite")])"#;
    assert_warns(&format!("par: ‸151, credits: 100, waves: [{wave}, {wave}]"), "more than 150");
    assert_no_warning(&format!("par: 150, credits: 100, waves: [{wave}, {wave}]"));
}

#[test]
fn warns_of_an_upgrade_that_shortens_the_range() {
    let upgraded = |bands: &str| {
        format!(
            r#"turret_kinds: {{"sentry": (upgrades: [(name: "Hot", cost: 9, bands: {bands})])}}"#
        )
    };
    let laser = |to| format!("(to: {to}, act: Laser(damage: 9, reload: 1))");
    assert_warns(
        &upgraded(&format!("‸[{}]", laser(240))),
        "shortens a sentry's range from 300 to 240",
    );
    assert_warns(
        &upgraded(&format!("‸[{}, (to: 300, act: Watch(mark: 0))]", laser(99))),
        "weapons' range from 240 to 99",
    );
    assert_no_warning(&format!(
        r#"credits: 80, turret_kinds: {{"sentry": (bands: [{}])}}"#,
        laser(400)
    ));
    let inheriting = |credits, mark| {
        let parent = format!(
            r#"like: "sentry", upgrades: [(name: "Hot", cost: 80, bands: [{}])]"#,
            laser(300)
        );
        format!(
            r#"credits: {credits}, turret_kinds: {{"guard": ({parent}), "son": (like: "guard", bands: {mark}[{}])}}"#,
            laser(400)
        )
    };
    assert_warns(&inheriting(80, "‸"), "\"Hot\" shortens a son's range from 400 to 300");
    assert_no_warning(&inheriting(79, ""));
    assert_no_warning(&upgraded(&format!("[{}]", laser(300))));

    let home = Home::new();
    home.write("units.ron", read_shipped("assets/units.ron").replacen("to: 520", "to: 600", 1));
    home.run(&["check", "units.ron"]).fails(0, "shortens a lance's range from 600 to 520");
}

#[test]
fn warns_of_an_old_levels_own_kind_with_the_name_of_a_later_one() {
    assert_warns(r#"troop_kinds: {"brood": ‸(health: 9, speed: 9)}"#, "write `format: 3`");
    assert_no_warning(r#"format: 2, troop_kinds: {"brood": (health: 9, speed: 9)}"#);
    assert_no_warning(r#"troop_kinds: {"brood": (health: 9)}"#);
}

#[test]
fn warns_of_a_mirror_that_lies_on_a_wall() {
    let wall = "walls: [[(100, 99), (300, 99)]]";
    assert_warns(&format!("{wall}, mirrors: [‸[(150, 99), (200, 99)]]"), "reflects nothing");
    assert_no_warning(&format!(
        "{wall}, mirrors: [[(150, 98), (200, 98)], [(300, 99), (340, 99)]]"
    ));
}

#[test]
fn warns_of_a_lens_that_suits_no_turret() {
    let shop = r#"credits: 200, shop: ["sentry"]"#;
    assert_warns(&format!(r#"{shop}, lenses: ["prism", ‸"silvered"]"#), "would do nothing");
    assert_no_warning(&format!(r#"{shop}, lenses: ["prism", "silvered"], spare_mirrors: 1"#));
}

#[test]
fn warns_of_a_mortar_with_nothing_to_see_for_it() {
    assert_warns(r#"credits: 200, shop: ‸["mortar"]"#, "nothing here can see");
    assert_no_warning(r#"credits: 200, shop: ["mortar", "beacon"]"#);
}
