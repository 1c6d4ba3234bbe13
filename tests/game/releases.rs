//! Files that were stored with a release still open, and play as they did. Each folder
//! `tests/fixtures/release-N` holds that release's own files, and never changes. Their saves are
//! tested in `src/game/tests/old_saves.rs`.

use super::*;

#[test]
fn the_first_releases_campaign_gives_the_same_results_with_its_plans_and_units() {
    let (home, release) = (Home::new(), shipped("tests/fixtures/release-1"));
    let results = read_shipped("tests/fixtures/release-1/results.txt");
    assert_eq!(results.lines().count(), 12);
    for expected in results.lines() {
        let name = expected.split(' ').next().unwrap();
        let [level, plan] =
            ["levels/campaign", "solutions"].map(|folder| release.join(folder).join(name));
        let [assets, level, plan] = [&release, &level, &plan].map(|path| path.to_str().unwrap());
        let summary = home.json(&["--assets", assets, "simulate", level, "--plan", plan]);
        assert_eq!(
            format!("{name} spent {} killed {}", summary["spent"], summary["killed"]),
            expected
        );
        assert_eq!((number(&summary["medals"]), number(&summary["leaked"])), (3.0, 0.0), "{name}");
    }
}

#[test]
fn the_second_releases_campaign_pack_and_night_give_the_same_results_with_their_plans() {
    let (home, release) = (Home::new(), shipped("tests/fixtures/release-2"));
    let assets = release.to_str().unwrap();
    let results = read_shipped("tests/fixtures/release-2/results.txt");
    assert_eq!(results.lines().count(), 31);
    for expected in results.lines() {
        let [level, plan, ..] = Vec::from_iter(expected.split(' '))[..] else { panic!() };
        let path = format!("{assets}/{plan}");
        let summary = home.json(&["--assets", assets, "simulate", level, "--plan", &path]);
        let (outcome, spent) = (summary["outcome"].as_str().unwrap(), &summary["spent"]);
        let troops = format!("killed {} leaked {}", summary["killed"], summary["leaked"]);
        assert_eq!(format!("{level} {plan} {outcome} spent {spent} {troops}"), expected);
    }
}

#[test]
fn every_level_and_table_of_the_second_release_passes_the_check() {
    let release = shipped("tests/fixtures/release-2");
    let run = Home::new().run(&["--assets", release.to_str().unwrap(), "check"]);
    let passed = run.out.lines().filter(|line| line.contains("release-2")).count();
    assert_eq!((run.status, passed), (0, 38), "{}", run.err);
}
