//! What was stored with a release still opens, and plays as it did. Each folder of
//! `tests/fixtures/release-N` is that release's own files, and never changes.

use super::*;

#[test]
fn the_first_releases_campaign_plays_by_its_plans_and_units_to_the_same_end() {
    let (home, release) = (Home::new(), shipped("tests/fixtures/release-1"));
    let results = read_shipped("tests/fixtures/release-1/results.txt");
    assert_eq!(results.lines().count(), 12);
    for expected in results.lines() {
        let name = expected.split(' ').next().unwrap();
        let [level, plan] =
            ["levels/campaign", "solutions"].map(|folder| release.join(folder).join(name));
        let [assets, level, plan] = [&release, &level, &plan].map(|path| path.to_str().unwrap());
        let end = home.json(&["--assets", assets, "simulate", level, "--plan", plan]);
        assert_eq!(format!("{name} spent {} killed {}", end["spent"], end["killed"]), expected);
        assert_eq!((number(&end["medals"]), number(&end["leaked"])), (3.0, 0.0), "{name}");
    }
}
