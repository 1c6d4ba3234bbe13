//! Tests packs, and exporting built-in files.

use super::*;

const LEVEL: &str = r#"(size: (400, 300), waves: [(groups: [(troop: "imp", count: 2)])])"#;

/// Returns a units.ron that adds the troop "imp" with this `health`.
fn units(health: u32) -> String {
    format!(r#"(format: 2, troop_kinds: {{"imp": (like: "mite", health: {health})}})"#)
}

/// Returns a home with the packs "north" and "south", whose imps have 11 and 22 health.
fn two_packs() -> Home {
    let home = Home::new();
    for (pack, health) in [("north", 11), ("south", 22)] {
        home.write(&format!("assets/levels/{pack}/units.ron"), units(health));
        home.write(&format!("assets/levels/{pack}/10-last.ron"), LEVEL);
        home.write(&format!("assets/levels/{pack}/2-{pack}.ron"), LEVEL);
    }
    home
}

#[test]
fn a_packs_kinds_override_the_games_only_in_its_own_levels() {
    let home = two_packs();
    let health = |level| number(&home.json(&["simulate", level])["waves"][0]["health"]);
    let names = ["2-north", "south/10-last", "assets/levels/north/10-last.ron"];
    assert_eq!(names.map(health), [22.0, 44.0, 22.0]);
    home.run(&["simulate", "10-last"]).fails(1, "north/10-last, south/10-last");
    home.write("assets/levels/loose.ron", LEVEL);
    home.run(&["simulate", "loose"]).fails(1, "no troop kind named \"imp\"");

    let slow = number(&home.json(&["simulate", "2-north"])["ticks"]);
    home.write("assets/units.ron", r#"(troop_kinds: {"mite": (speed: 900)})"#);
    assert!(number(&home.json(&["simulate", "2-north"])["ticks"]) < slow / 2.0);
    let units = "assets/levels/north/units.ron";
    home.run(&["simulate", "2-north", "--trace", units]).fails(2, "would be overwritten");
}

#[test]
fn check_covers_packs_in_their_order_and_reports_a_broken_units_file_once() {
    let home = two_packs();
    let listed =
        ["units", "2-north", "10-last"].map(|name| format!("ok  assets/levels/north/{name}.ron\n"));
    assert_eq!(home.run(&["check", "north"]).out, listed.concat());
    home.write("assets/levels/south/units.ron", units(0));
    let run = home.run(&["check"]);
    run.fails(1, "2 of ");
    assert!(
        run.out.contains(&listed.concat()) && run.err.matches("south/units.ron:1:").count() == 1
    );

    fs::rename(home.path("assets/levels/north"), home.path("gift")).unwrap();
    assert_eq!(home.run(&["check", "gift"]).out.lines().count(), 3);
}

#[test]
fn new_starts_a_pack() {
    let home = Home::new();
    assert!(home.run(&["new", "classic", "--pack", "mine"]).out.contains("play mine/classic"));
    assert_eq!(home.json(&["simulate", "mine/classic"])["level"], "classic");
    home.run(&["new", "classic", "--pack", "mine"]).fails(1, "already a level");
    home.run(&["new", "units", "--pack", "mine"]).fails(1, "holds its kinds");
    for name in ["con", "NUL.ron", "com1.old"] {
        home.run(&["new", name]).fails(2, "Windows keeps that name");
    }
    for pack in ["campaign", "../up", "Nights", "aux", "dots."] {
        home.run(&["new", "one", "--pack", pack]).fails(2, "--pack");
    }
}

#[test]
fn export_writes_what_is_built_in_and_never_overwrites() {
    let home = Home::new();
    for (name, place) in
        [("units", "units.ron"), ("07-the-ford", "levels/campaign/07-the-ford.ron")]
    {
        let (original, copy) =
            (read_shipped(&format!("assets/{place}")), format!("data/assets/{place}"));
        assert_eq!((home.run(&["export", name]).status, home.read(&copy)), (0, original.clone()));
        home.write(&copy, "mine");
        home.run(&["export", name]).fails(1, "is there already");
        assert_eq!(
            (home.run(&["export", name, "--out", "-"]).out, home.read(&copy)),
            (original, "mine".into())
        );
    }
    home.run(&["export", "clasic"]).fails(1, "did you mean \"classic\"");
}

#[test]
fn a_packs_name_in_other_capitals_is_the_same_pack() {
    let home = two_packs();
    assert_eq!(home.run(&["new", "11-extra", "--pack", "NORTH"]).status, 0);
    assert!(home.path("assets/levels/north/11-extra.ron").exists());
    assert_eq!(fs::read_dir(home.path("assets/levels")).unwrap().count(), 2);
}

#[test]
fn a_pack_outside_the_assets_folder_still_gives_its_kinds_to_its_levels() {
    let home = Home::new();
    home.write("gift/units.ron", units(33));
    home.write("gift/one.ron", LEVEL);
    assert_eq!(number(&home.json(&["simulate", "gift/one.ron"])["waves"][0]["health"]), 66.0);
    let inside = Run::of(home.command(&["check", "one.ron"]).current_dir(home.path("gift")));
    assert_eq!((inside.status, inside.err.as_str()), (0, ""));
}

#[test]
fn a_level_that_is_copied_out_of_its_pack_plays_exactly_as_it_did() {
    let home = two_packs();
    // The level changes a kind of the pack's, and also the kind that one is `like`.
    let level =
        LEVEL.replace("waves", r#"troop_kinds: {"imp": (radius: 9), "mite": (speed: 7)}, waves"#);
    home.write("assets/levels/north/tuned.ron", level);
    for call in [
        &["new", "loose", "--from", "tuned"][..],
        &["new", "southern", "--from", "tuned", "--pack", "south"],
        &["new", "twice", "--from", "southern"],
        &["export", "tuned", "--out", "sent.ron"],
        &["new", "twin", "--from", "tuned", "--pack", "north"],
    ] {
        home.run(call).fails(0, "");
    }
    let outcome = |level| {
        let outcome = home.json(&["simulate", level]);
        (outcome["ticks"].clone(), outcome["waves"].clone())
    };
    for copy in ["loose", "southern", "twice", "sent.ron", "twin"] {
        assert_eq!(outcome(copy), outcome("tuned"), "{copy}");
    }
    assert!(!home.read("assets/levels/north/twin.ron").contains("pack_kinds"));
    home.write("sent.ron", home.read("sent.ron").replace("health: 11", "health: 0"));
    home.run(&["check", "sent.ron"]).fails(1, "health: 0");
}
