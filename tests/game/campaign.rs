//! The campaign's balance: every level can be won cleanly, and makes its point.

use std::sync::{Arc, LazyLock};

use sightline::{Battle, Level, Outcome, Plan, Summary};

use super::*;

/// Each level's file name, and the level.
static CAMPAIGN: LazyLock<Vec<(String, Arc<Level>)>> = LazyLock::new(|| {
    let mut paths: Vec<_> = fs::read_dir(shipped("assets/levels/campaign"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    assert_eq!(paths.len(), 12);
    let load = |path: PathBuf| {
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            Arc::new(Level::parse(&fs::read_to_string(path).unwrap()).unwrap()),
        )
    };
    paths.into_iter().map(load).collect()
});

fn solution(name: &str) -> String {
    read_shipped(&format!("assets/solutions/{name}"))
}

fn play(level: &Arc<Level>, plan: &str) -> Summary {
    Battle::following(level.clone(), &Plan::parse(plan).unwrap()).run(3600.0).summary()
}

/// Changes the number after every `field` of a plan.
fn adjust(plan: &str, field: &str, change: impl Fn(f32) -> f32) -> String {
    let mut parts = plan.split(field);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let (number, rest) = part.split_at(part.find([',', ')']).unwrap());
        format!("{text}{field}{}{rest}", change(number.parse().unwrap()))
    })
}

/// The checksums are golden: they hold in debug and release builds alike, and change only when a
/// level, its plan, units.ron or the rules do.
#[test]
fn each_stored_plan_earns_three_medals_and_leaks_nothing() {
    let mut results = String::new();
    for (name, level) in &*CAMPAIGN {
        let summary = play(level, &solution(name));
        assert_eq!(
            (summary.outcome, summary.medals, summary.leaked),
            (Outcome::Won, 3, 0),
            "{name}"
        );
        results += &format!(
            "{name} spent {} killed {} checksum {}\n",
            summary.spent, summary.killed, summary.checksum
        );
    }
    assert_eq!(results, read_shipped("tests/fixtures/campaign-results.txt").replace('\r', ""));
}

#[test]
fn each_stored_plan_still_wins_with_every_facing_five_degrees_off() {
    for (name, level) in &*CAMPAIGN {
        for error in [-5.0, 5.0] {
            assert_eq!(
                play(level, &adjust(&solution(name), "facing: ", |facing| facing + error)).outcome,
                Outcome::Won,
                "{name} off by {error}"
            );
        }
    }
}

#[test]
fn doing_nothing_loses() {
    for (name, level) in &*CAMPAIGN {
        assert_eq!(play(level, "()").outcome, Outcome::Lost, "{name}");
    }
}

/// Each fixture says which mistake it makes. Level 01's is doing nothing.
#[test]
fn each_naive_plan_leaks() {
    let home = Home::new();
    let fixtures: Vec<_> = fs::read_dir(shipped("tests/fixtures/naive"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    for (name, _) in &CAMPAIGN[1..] {
        let plans: Vec<_> = fixtures
            .iter()
            .filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(&name[..2]))
            .collect();
        assert!(!plans.is_empty(), "{name}");
        for plan in plans {
            // The command fails if an order is refused, so each is a plan that really is played.
            let summary = home.json(&["simulate", name, "--plan", plan.to_str().unwrap()]);
            assert!(number(&summary["lives"]) < 10.0, "{}", plan.display());
        }
    }
}

#[test]
fn every_kind_is_in_some_stored_plan() {
    let all: String = CAMPAIGN.iter().map(|(name, _)| solution(name)).collect();
    for kind in ["\"sentry\"", "\"lance\"", "\"beacon\"", "\"hive\"", "Barricade"] {
        assert!(all.contains(kind), "{kind}");
    }
}

#[test]
fn the_studies_of_optics_leak_if_left_alone_and_can_be_held() {
    for name in ["mirrors", "lenses"] {
        let level = Level::parse(&read_shipped(&format!("assets/levels/{name}.ron"))).unwrap();
        let (level, plan) =
            (level.into(), read_shipped(&format!("tests/fixtures/studies/{name}.ron")));
        assert!(play(&level, "()").leaked > 20, "{name}");
        assert_eq!(play(&level, &plan).leaked, 0, "{name}");
    }
}
