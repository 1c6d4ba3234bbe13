//! No command overwrites a file of another sort, or saves a file as something that it is not.

use super::*;

const LEVEL: &str = r#"(size: (99, 99), waves: [(groups: [(troop: "runner")])])"#;

#[test]
fn a_plan_replaces_only_a_plan_and_a_trace_only_a_trace() {
    let home = Home::new();
    home.write("a.ron", LEVEL);
    let solve = |out| home.run(&["solve", "a.ron", "--effort", "0", "--out", out]);
    let trace = |out| home.run(&["simulate", "a.ron", "--trace", out]);
    let save = read_shipped("tests/fixtures/release-2/save.ron");
    for (name, text) in
        [("b.ron", LEVEL), ("save.ron", &save), ("bare.ron", "(format: 2)"), ("notes", "Hi")]
    {
        home.write(name, text);
        solve(name).fails(2, "is not a plan");
        trace(name).fails(2, "is not a trace");
        assert_eq!(home.read(name), text);
    }
    home.write("empty", "");
    for _ in 0..2 {
        assert_eq!([solve("plan.ron").status, trace("empty").status], [0, 0]);
    }
    trace("plan.ron").fails(2, "is not a trace");
    solve("empty").fails(2, "is not a plan");
}

#[test]
fn a_name_that_differs_only_in_capitals_is_taken_in_any_alphabet() {
    let home = Home::new();
    for [first, second] in [["ford", "Ford"], ["брод", "Брод"], ["été", "ÉTÉ"]] {
        assert_eq!(home.run(&["new", first]).status, 0);
        home.run(&["new", second]).fails(1, "already a level");
    }
}

#[test]
fn only_a_level_can_be_copied_as_a_level() {
    let home = Home::new();
    for file in ["units.ron", "nights.ron", "solutions/07-the-ford.ron"] {
        let path = shipped(&format!("assets/{file}"));
        home.run(&["new", "copy", "--from", path.to_str().unwrap()])
            .fails(1, "--from needs a level");
    }
    assert!(!home.path("data/assets").exists());
}
