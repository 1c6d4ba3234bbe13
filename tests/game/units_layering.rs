//! A units.ron on disk is applied on top of the built-in one, and files of format 1 keep their own
//! kinds.

use super::*;

const RELEASE_1_UNITS: &str = "tests/fixtures/release-1/units.ron";

/// Simulates a level with these `fields` and `orders` for a minute, using `units` as its units.ron
/// if given, and returns the JSON summary.
#[track_caller]
fn simulate(units: Option<&str>, fields: &str, orders: &str) -> Value {
    let home = Home::new();
    units.into_iter().for_each(|units| home.write("mod/units.ron", units));
    home.write("mod/levels/trial.ron", format!("(size: (400, 400), {fields})"));
    home.write("plan.ron", format!("(orders: [{orders}])"));
    home.json(&["--assets", "mod", "simulate", "trial", "--plan", "plan.ron", "--seconds", "60"])
}

/// Returns a `waves` field that sends one `troop` down the middle of the field.
fn single_troop_wave(troop: &str) -> String {
    format!(r#"waves: [(groups: [(troop: "{troop}", formation: Column)])]"#)
}

#[test]
fn a_file_with_one_number_changes_that_number() {
    let fields =
        format!(r#"credits: 500, shop: ["sentry", "lance"], {}"#, single_troop_wave("marcher"));
    let orders = r#"(wave: 1, order: Build(kind: "sentry", at: (180, 100))),
        (wave: 1, order: Build(kind: "lance", at: (300, 30)))"#;
    let plain = simulate(None, &fields, orders);
    for format in ["", "format: 1,", "format: 2,"] {
        let units = format!(r#"({format} turret_kinds: {{"sentry": (cost: 80)}})"#);
        let cheap = simulate(Some(&units), &fields, orders);
        assert_eq!(
            [&plain, &cheap].map(|summary| number(&summary["spent"])),
            [260.0, 240.0],
            "{format}"
        );
        assert_eq!((number(&cheap["killed"]), &cheap["ticks"]), (1.0, &plain["ticks"]), "{format}");
    }
}

#[test]
fn a_whole_copy_from_the_first_release_still_gets_the_later_kinds() {
    let fields = format!(
        r#"credits: 900, shop: ["sentry", "mortar"], lenses: ["prism"], spare_mirrors: 1, {}"#,
        single_troop_wave("brood")
    );
    let orders = r#"(wave: 1, order: Build(kind: "sentry", at: (180, 100))),
        (wave: 1, order: Build(kind: "mortar", at: (300, 30))),
        (wave: 1, order: Fit(turret: 0, lens: "prism")),
        (wave: 1, order: Mirror(at: (60, 200), angle: 90))"#;
    let summary = simulate(Some(&read_shipped(RELEASE_1_UNITS)), &fields, orders);
    assert_eq!((&summary, number(&summary["spawned"])), (&simulate(None, &fields, orders), 7.0));
}

#[test]
fn a_trait_deleted_from_a_whole_old_copy_stays_deleted() {
    let old = read_shipped(RELEASE_1_UNITS);
    let without = old.replacen("taunt: true,", "", 1);
    // The marcher is closer to the turret, so it survives only if the lure taunts.
    let fields = r#"turrets: [(kind: "sentry", at: (200, 20), sweep: 0)],
        gates: {"near": [(200, 200)], "far": [(200, 250)], "out": [(200, 60)]},
        waves: [(groups: [(troop: "marcher", from: "near", to: "out"),
            (troop: "lure", from: "far", to: "out", pace: 0.1)])]"#;
    let leaked = |units: &str| number(&simulate(Some(units), fields, "")["leaked"]);
    assert_eq!([leaked(&old), leaked(&without)], [1.0, 0.0]);
}

#[test]
fn an_old_level_keeps_its_own_mortar_and_brood() {
    let level = |format: &str, [turret, troop]: [&str; 2]| {
        let fields = format!(
            r#"{format} turrets: [(kind: "{turret}", at: (120, 100))], {},
            turret_kinds: {{"{turret}": (bands: [(to: 300, act: Laser(damage: 9, reload: 0.5))])}},
            troop_kinds: {{"{troop}": (health: 40, speed: 30)}}"#,
            single_troop_wave(troop)
        );
        let summary = simulate(None, &fields, "");
        ["ticks", "spawned", "killed"].map(|key| number(&summary[key]))
    };
    let renamed = level("", ["cannon", "ogre"]);
    assert_eq!(renamed[1..], [1.0, 1.0]);
    assert_eq!(["", "format: 1,"].map(|format| level(format, ["mortar", "brood"])), [renamed; 2]);
    assert_eq!(level("format: 2,", ["cannon", "brood"])[1], 7.0);
}

#[test]
fn a_misspelt_or_unwrapped_change_is_pointed_out() {
    let home = Home::new();
    for (units, status, words) in [
        (r#"(turret_kinds: {"sentyr": (cost: 80)})"#, 0, r#"did you mean to change "sentry"?"#),
        (r#"(lens_kinds: {"prysm": (cost: 10)})"#, 0, r#"did you mean to change "prism"?"#),
        ("// Cheaper.\n\"sentry\": (cost: 80)", 1, r#"`(turret_kinds: {"sentry": (cost: 80)})`"#),
    ] {
        home.write("units.ron", units);
        home.run(&["check", "units.ron"]).fails(status, words);
    }
}
