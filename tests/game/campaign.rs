//! Tests the campaign's balance: every level can be won without losing a life, and punishes the
//! mistake that it teaches about.

use std::sync::{Arc, LazyLock};

use sightline::{Battle, Level, Outcome, Plan, Summary};

use super::*;

/// The file name and the parsed level of each campaign level, in order.
static CAMPAIGN: LazyLock<Vec<(String, Arc<Level>)>> = LazyLock::new(|| {
    let mut paths: Vec<_> = fs::read_dir(shipped("assets/levels/campaign"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    assert_eq!(paths.len(), 20);
    let load = |path: PathBuf| {
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            Arc::new(Level::parse(&fs::read_to_string(path).unwrap()).unwrap()),
        )
    };
    paths.into_iter().map(load).collect()
});

fn act_two() -> &'static [(String, Arc<Level>)] {
    &CAMPAIGN[12..]
}

/// Returns the text of the stored winning plan with the file name `name`.
fn solution(name: &str) -> String {
    read_shipped(&format!("assets/solutions/{name}"))
}

/// Plays `level` with the plan whose text is `plan`, and returns the result.
fn play(level: &Arc<Level>, plan: &str) -> Summary {
    Battle::following(level.clone(), &Plan::parse(plan).unwrap()).run(3600.0).summary()
}

/// Returns the text of `plan` with `change` applied to the number after every occurrence of
/// `field`.
fn adjust_field(plan: &str, field: &str, change: impl Fn(f32) -> f32) -> String {
    let mut parts = plan.split(field);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let (number, rest) = part.split_at(part.find([',', ')']).unwrap());
        format!("{text}{field}{}{rest}", change(number.parse().unwrap()))
    })
}

/// The checksums are compared with a stored file. They are the same in debug and release builds,
/// and change only when a level, its plan, units.ron or the rules change.
#[test]
fn each_stored_plan_earns_three_medals_and_spends_close_to_par() {
    let mut results = String::new();
    for (name, level) in &*CAMPAIGN {
        let summary = play(level, &solution(name));
        assert_eq!(
            (summary.outcome, summary.medals, summary.lives),
            (Outcome::Won, 3, Some(10)),
            "{name}"
        );
        let text = read_shipped(&format!("assets/levels/campaign/{name}"));
        let par: u64 =
            text.split("par: ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        assert!(par * 100 <= summary.spent * 115, "{name}: par {par}, spent {}", summary.spent);
        results += &format!(
            "{name} spent {} killed {} leaked {} checksum {}\n",
            summary.spent, summary.killed, summary.leaked, summary.checksum
        );
    }
    assert_eq!(results, read_shipped("tests/fixtures/campaign-results.txt").replace('\r', ""));
}

#[test]
fn each_stored_plan_still_wins_with_every_facing_five_degrees_off() {
    for (name, level) in &*CAMPAIGN {
        for error in [-5.0, 5.0] {
            assert_eq!(
                play(level, &adjust_field(&solution(name), "facing: ", |facing| facing + error))
                    .outcome,
                Outcome::Won,
                "{name} off by {error}"
            );
        }
    }
}

#[test]
fn each_stored_plan_still_wins_on_two_other_seeds() {
    for (name, level) in &*CAMPAIGN {
        for seed in [101, 102] {
            let plan = Plan::parse(&solution(name)).unwrap().with_seed(seed);
            let outcome = Battle::following(level.clone(), &plan).run(3600.0).summary().outcome;
            assert_eq!(outcome, Outcome::Won, "{name} on seed {seed}");
        }
    }
}

#[test]
fn in_act_two_the_stored_plan_loses_without_its_orders_after_wave_three() {
    for (name, level) in act_two() {
        let is_late = |line: &str| (4..10).any(|wave| line.contains(&format!("(wave: {wave},")));
        let plan =
            Vec::from_iter(solution(name).lines().filter(|line| !is_late(line)).map(String::from));
        let summary = play(level, &plan.join("\n"));
        assert!(summary.outcome == Outcome::Lost && summary.killed > 0, "{name}");
    }
}

/// Each level has a second stored plan, which never buys something that the first buys at least
/// twice.
#[test]
fn each_level_of_act_two_can_also_be_won_with_different_purchases() {
    for (name, level) in act_two() {
        let [first, second] = [solution(name), solution(&name.replace(".ron", "-2.ron"))];
        let purchases = ["\"sentry\"", "\"lance\"", "\"hive\"", "\"mortar\"", "Mirror("];
        let is_dropped = |part| first.matches(part).count() >= 2 && !second.contains(part);
        assert!(purchases.into_iter().any(is_dropped), "{name}");
        assert_eq!(play(level, &second).outcome, Outcome::Won, "{name}");
    }
}

#[test]
fn the_flood_has_1500_troops_at_once_and_over_4000_in_total() {
    let (name, level) = &CAMPAIGN[18];
    let mut battle = Battle::following(level.clone(), &Plan::parse(&solution(name)).unwrap());
    let mut peak = 0;
    while battle.run(1.0).summary().outcome == Outcome::Running {
        let Summary { spawned, killed, leaked, .. } = battle.summary();
        peak = peak.max(spawned - killed - leaked);
    }
    assert!(peak >= 1500 && battle.summary().spawned > 4000, "{peak} at once");
}

#[test]
fn plans_from_the_first_release_are_still_valid_in_act_one() {
    let home = Home::new();
    for (name, _) in &CAMPAIGN[..12] {
        // The extra lives let the battle reach every order. The command fails if any order is
        // refused.
        let level = read_shipped(&format!("assets/levels/campaign/{name}"));
        home.write("level.ron", level.replace("lives: 10", "lives: 9999"));
        let plan = shipped("tests/fixtures/release-1/solutions").join(name);
        let summary = home.json(&["simulate", "level.ron", "--plan", plan.to_str().unwrap()]);
        assert_eq!(summary["outcome"], "won", "{name}");
    }
}

#[test]
fn an_empty_plan_loses_every_level() {
    for (name, level) in &*CAMPAIGN {
        assert_eq!(play(level, "()").outcome, Outcome::Lost, "{name}");
    }
}

/// A comment in each fixture says which mistake it makes. Level 01 has no fixture, because its
/// mistake is to do nothing.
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
            // The command fails if an order is refused, so the whole plan is known to be valid.
            let summary = home.json(&["simulate", name, "--plan", plan.to_str().unwrap()]);
            assert!(number(&summary["lives"]) < 10.0, "{}", plan.display());
        }
    }
}

#[test]
fn every_turret_kind_and_purchase_is_used_by_some_stored_plan() {
    let all: String = CAMPAIGN.iter().map(|(name, _)| solution(name)).collect();
    for kind in [
        "\"sentry\"",
        "\"lance\"",
        "\"beacon\"",
        "\"hive\"",
        "\"mortar\"",
        "Barricade",
        "Mirror",
        "Upgrade",
        "Fit",
    ] {
        assert!(all.contains(kind), "{kind}");
    }
}

#[test]
fn the_mirror_and_lens_levels_leak_with_no_orders_but_not_with_their_plans() {
    for name in ["mirrors", "lenses"] {
        let level = Level::parse(&read_shipped(&format!("assets/levels/{name}.ron"))).unwrap();
        let (level, plan) =
            (level.into(), read_shipped(&format!("tests/fixtures/studies/{name}.ron")));
        assert!(play(&level, "()").leaked > 20, "{name}");
        assert_eq!(play(&level, &plan).leaked, 0, "{name}");
    }
}
