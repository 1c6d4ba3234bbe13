//! Tests the commands: their output, their exit statuses, and where they find files.

use std::process::Stdio;

use serde_json::json;

use super::*;

#[test]
fn simulate_prints_the_documented_keys_and_traces_one_line_per_tick() {
    let home = Home::new();
    let summary = home.json(&["simulate", "classic", "--seconds", "10", "--trace", "trace.jsonl"]);
    for (key, value) in [
        ("level", json!("Classic")),
        ("seed", json!(0)),
        ("outcome", json!("running")),
        ("ticks", json!(600)),
        ("leaked", json!(0)),
        ("lives", json!(null)),
    ] {
        assert_eq!(summary.get(key), Some(&value));
    }
    assert_eq!(summary, home.json(&["simulate", "classic", "--seconds", "10"]));
    let lines: Vec<Value> =
        home.read("trace.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 600);
    assert_eq!(
        lines[0]["troops"][0],
        json!({"id": 0, "kind": "trooper", "at": [250.0, 249.85], "health": 5, "seen": false, "marked": false})
    );
    assert_eq!(
        lines[0]["turrets"],
        json!([{"id": 0, "heading": 91.0, "target": null, "dark": false}])
    );
    assert_eq!(
        (&lines[2]["tick"], &lines[2]["wave"], &lines[2]["hits"][0]["damage"]),
        (&json!(3), &json!(1), &json!(1))
    );
}

#[test]
fn the_trace_reports_drones_and_every_kind_of_hit() {
    let home = Home::new();
    home.json(&["simulate", "bands", "--seconds", "20", "--trace", "bands"]);
    home.json(&["simulate", "drones", "--seconds", "10", "--trace", "drones"]);
    assert!(
        ["laser", "pierce", "scorch"]
            .iter()
            .all(|source| home.read("bands").contains(&format!(r#""by":"{source}""#)))
    );
    assert!(
        [r#""by":"drone","drone":0"#, r#""drones":[{"id":0,"at":["#]
            .iter()
            .all(|expected| home.read("drones").contains(expected))
    );
}

#[test]
fn explain_counts_leaks_by_cause_and_a_lost_battle_exits_successfully() {
    let summary = Home::new().json(&["simulate", "03-blind-spot", "--explain"]);
    assert_eq!(
        (&summary["outcome"], &summary["leak_causes"]),
        (&json!("lost"), &json!({"out_of_sweep": 10}))
    );
}

#[test]
fn look_says_why_a_point_is_not_seen() {
    let view = Home::new().json(&[
        "look", "classic", "--from", "250,0", "--facing", "-270", "--cone", "60", "--range", "300",
        "--to", "245,250", "--to", "-5,0", "--to", "250,301", "--to", "250,9",
    ]);
    let reasons: Vec<_> =
        view["points"].as_array().unwrap().iter().map(|point| point["why"].clone()).collect();
    assert_eq!(reasons, [json!("blocked"), json!("cone"), json!("range"), json!(null)]);
    assert_eq!(view["outline"][0], json!([250.0, 0.0]));
    // The expected area is the whole sector, minus the wedge that the wall spans, plus the triangle
    // between the eye and the wall.
    assert!((view["area"].as_f64().unwrap() / 30_853.0 - 1.0).abs() < 1e-3, "{}", view["area"]);
}

#[test]
fn look_reports_the_path_and_length_of_each_line_of_sight() {
    let home = Home::new();
    home.write("bend.ron", "(size: (400, 400), waves: [], mirrors: [[(170, 70), (230, 130)]])");
    let view = home.json(&[
        "look", "bend.ron", "--from", "100,100", "--facing", "0", "--cone", "20", "--range", "250",
        "--to", "150,100", "--to", "200,220", "--to", "300,100",
    ]);
    let answers = [0, 1, 2].map(|index| {
        let point = &view["points"][index];
        json!([
            point["seen"],
            point["why"],
            point["way"],
            point["distance"].as_f64().map(f64::round)
        ])
    });
    let hidden = json!([false, "blocked", null, null]);
    assert_eq!(
        answers,
        [json!([true, null, "direct", 50.0]), json!([true, null, "mirror", 220.0]), hidden]
    );
    // The far edge of the reflected cone is an arc, 250 units from the eye's mirror image at (200,
    // 0).
    let [corners] = &view["reflections"].as_array().unwrap()[..] else { panic!("{view}") };
    let top =
        corners.as_array().unwrap().iter().map(|corner| number(&corner[1])).fold(0.0, f64::max);
    assert!((top - 250.0).abs() < 0.5, "{top}");
}

#[test]
fn solve_uses_a_mirror_or_a_lens_when_nothing_else_wins() {
    // The exit is in front of the turret, so without a mirror the turret only ever sees the
    // shielded side of the troop.
    let shielded = r#"spare_mirrors: 1, waves: [(groups: [(troop: "shieldman", from: "in", to: "out", pace: 0.5)])]"#;
    let hedged = r#"lenses: ["periscope"], hedges: [[(0, 60), (400, 60)]],
        waves: [(groups: [(troop: "marcher", from: "in", to: "out")])]"#;
    for (fields, order) in [(shielded, "Mirror("), (hedged, "Fit(")] {
        let home = Home::new();
        let level = format!(
            r#"(size: (400, 400), lives: 1, credits: 60, turrets: [(kind: "sentry", at: (200, 40))],
                gates: {{"in": [(200, 300)], "out": [(200, 80)]}}, {fields})"#
        );
        home.write("small.ron", &level);
        let solve = ["solve", "small.ron", "--effort", "0.02"];
        let run = home.run(&solve);
        assert!(run.status == 0 && run.out.contains(order), "{}{}", run.out, run.err);
        home.write("small.ron", level.replace("credits: 60", "credits: 0"));
        home.run(&solve).fails(1, "found no plan");
    }
}

#[test]
fn bad_arguments_exit_with_2_and_a_bad_file_exits_with_1() {
    let home = Home::new();
    home.write("broken.ron", "(size: (1, 2)");
    home.run(&["simulate"]).fails(2, "LEVEL");
    home.run(&["simulate", "classic", "--seconds", "-1"]).fails(2, "0 or more");
    home.run(&["look", "classic", "--from", "1;2"]).fails(2, "comma");
    home.run(&["play", "classic", "--wave", "2"]).fails(2, "no wave 2");
    home.run(&["solve", "03-blind-spot", "--only", "sentri"]).fails(2, "did you mean \"sentry\"?");
    home.run(&["new", "../out"]).fails(2, "plain file name");
    home.run(&["simulate", "clasic"]).fails(1, "did you mean \"classic\"?");
    home.run(&["play", "levels/none.ron"]).fails(1, "cannot read levels/none.ron");
    home.run(&["check", "classic", "broken.ron"]).fails(1, "broken.ron:1:14");
    home.run(&["simulate", "classic", "--trace", "no/such/folder"]).fails(1, "cannot write");
    home.run(&["solve", "classic"]).fails(1, "never ends");
}

#[test]
fn errors_remove_control_characters_from_the_arguments_that_they_quote() {
    let home = Home::new();
    for control in ["\r", "\u{202e}", "\u{1b}[2J", "\u{8}"] {
        for arguments in [
            "a§z",
            "--a§z",
            "check a§z",
            "check --a§z",
            "check a§z/b.ron",
            "simulate classic a§z",
            "simulate classic --json=a§z",
            "simulate classic --seed a§z",
            "simulate classic --plan a§z",
            "simulate classic --trace a§z/b/c",
            "look classic --from a§z",
            "solve 03-blind-spot --only a§z",
            "new a§z",
        ] {
            let arguments = arguments.replace('§', control);
            let run = home.run(&arguments.split(' ').collect::<Vec<_>>());
            let shown = format!("a {}z", control.chars().skip(1).collect::<String>());
            assert!(
                run.status != 0 && run.err.contains(&shown) && !run.err.contains(control),
                "{arguments:?}: {:?}",
                run.err
            );
        }
    }
}

#[test]
fn an_output_never_overwrites_an_input() {
    let home = Home::new();
    home.write("mine.ron", read_shipped("assets/levels/classic.ron"));
    home.run(&["simulate", "mine.ron", "--trace", "./mine.ron"]).fails(2, "overwritten");
    assert_eq!(home.read("mine.ron"), read_shipped("assets/levels/classic.ron"));
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
    drop(reader);
    let run = Run::of(
        home.command(&["look", "classic", "--from", "1,1", "--json"]).stdout(Stdio::from(writer)),
    );
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn with_no_display_play_says_what_to_install() {
    let run = Home::new().run(&["play", "classic"]);
    ["no display", "apt install xvfb", "sightline simulate"]
        .into_iter()
        .for_each(|expected| run.fails(1, expected));
}

#[test]
fn invalid_capture_flags_are_rejected_before_a_window_opens() {
    for (flags, expected) in [
        ("--gif play.png", "must end in .gif"),
        ("--screenshot play.gif", "must end in .png"),
        ("--gif play.gif --screenshot play.png", "cannot be used with"),
        ("--gif play.gif --seconds 0", "above 0, and at most 60"),
        ("--gif play.gif --seconds 61", "above 0, and at most 60"),
        ("--gif play.gif --at -1", "0 or more"),
        ("--screenshot play.png --seconds 2", "cannot be used with"),
        ("--seconds 2", "--gif"),
        ("--at 2", "--screenshot"),
    ] {
        let arguments: Vec<_> = ["play", "classic"].into_iter().chain(flags.split(' ')).collect();
        Home::new().run(&arguments).fails(2, expected);
    }
}

#[test]
fn every_command_has_an_example() {
    for command in ["play", "edit", "check", "simulate", "look", "solve", "new", "export"] {
        assert!(
            Home::new()
                .run(&[command, "--help"])
                .out
                .contains(&format!("\n  sightline {command} ")),
            "{command}"
        );
    }
}

#[test]
fn files_on_disk_take_precedence_over_built_in_files() {
    let home = Home::new();
    let name = |extra_flags: &[&str]| {
        home.json(&[&["simulate", "classic", "--seconds", "0"], extra_flags].concat())["level"]
            .clone()
    };
    assert_eq!(name(&[]), "Classic");
    for folder in ["data/assets", "assets", "elsewhere"] {
        home.write(
            &format!("{folder}/levels/classic.ron"),
            format!(r#"(name: "{folder}", size: (9, 9), waves: [])"#),
        );
        assert_eq!(
            name(if folder == "elsewhere" { &["--assets", "elsewhere"] } else { &[] }),
            folder
        );
    }
    let stored = ["simulate", "01-first-light", "--plan", "assets/solutions/01-first-light.ron"];
    assert_eq!(home.json(&stored)["outcome"], "won");
    home.write("assets/units.ron", "(troop_kinds: {\"x\": (speed: 1)})");
    home.run(&["check"]).fails(1, "units.ron:1:21");
    home.run(&["check", "assets/units.ron", "--assets", "elsewhere"]).fails(1, "needs `health`");
}

#[test]
fn new_writes_a_level_that_plays_and_never_overwrites() {
    let home = Home::new();
    assert!(home.run(&["new", "my level"]).out.contains("sightline play 'my level'"));
    assert_eq!(home.json(&["simulate", "my level"])["outcome"], "won");
    assert_eq!(home.run(&["check", "my level"]).err, "");
    home.run(&["new", "my level", "--from", "classic"]).fails(1, "already");
    home.run(&["new", "classic"]).fails(1, "already");
    home.run(&["new", "copy.ron", "--from", "classic"]);
    let renamed = read_shipped("assets/levels/classic.ron").replace("\"Classic\"", "\"copy\"");
    assert_eq!(home.read("data/assets/levels/copy.ron"), renamed);
    assert_eq!(home.json(&["simulate", "copy", "--seconds", "0"])["level"], "copy");
}

#[test]
fn solve_finds_the_same_winning_plan_from_the_same_seed_with_only_the_kinds_allowed() {
    let home = Home::new();
    let level = r#"(size: (400, 400), lives: 1, credits: 400, shop: ["lance", "sentry"], waves: [(groups: [(troop: "runner", count: 3, every: 2, formation: Column)])])"#;
    home.write("small.ron", level);
    let solve = ["solve", "small.ron", "--only", "sentry", "--seed", "3", "--effort", "0.01"];
    let Run { out: plan, err: progress, .. } = home.run(&solve);
    assert!(progress.contains("best so far: 0 lives lost, 100 spent"), "{progress}");
    assert!(
        plan.contains("can be won, with 1 life and 300 credits to spare")
            && !plan.contains("lance"),
        "{plan}"
    );
    home.run(&[&solve[..], &["--out", "plan.ron"]].concat());
    assert_eq!(home.read("plan.ron"), plan);
    assert_eq!(home.json(&["simulate", "small.ron", "--plan", "plan.ron"])["outcome"], "won");

    home.write("small.ron", level.replace("credits: 400", "credits: 99"));
    home.run(&solve).fails(1, "found no plan");
    home.run(&[&solve[..], &["--only", "hive"]].concat()).fails(1, "does not sell \"hive\"");
    home.run(&["simulate", "small.ron", "--plan", "plan.ron"]).fails(1, "plan.ron:6:");
}
