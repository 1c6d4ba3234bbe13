//! The workshop's Balance, from nothing and after an edit.

use std::ops::ControlFlow;

use super::*;
use crate::battle::balance::{Balance, BalanceUpdate};

fn balance(fields: &str) -> Balance {
    let level = Level::parse(&format!("(size: (400, 400), lives: 2, {fields})")).unwrap();
    Balance::measure(&Arc::new(level), None, |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn a_level_that_one_turret_holds_gets_a_par_and_a_defence_for_each_wave() {
    let wave = r#"(groups: [(troop: "mite", count: 3, formation: Column, every: 2)])"#;
    let result = balance(&format!(r#"credits: 300, shop: ["sentry"], waves: [{wave}, {wave}]"#));
    assert_eq!(
        (result.lives_lost(), result.peak_spent(), result.suggested_par()),
        (0, 100, Some(110))
    );
    assert!(
        result
            .waves
            .iter()
            .all(|summary| summary.killed == 3 && summary.min_threat_distance > Some(0.0))
    );
    let turret_counts =
        Vec::from_iter(result.defences.iter().map(|defence| (defence.wave, defence.turrets.len())));
    assert_eq!(
        (turret_counts, result.other_seed_losses),
        (vec![(0, 1), (1, 1)], vec![vec![0, 0]; 4])
    );
}

#[test]
fn an_unwinnable_level_is_still_played_to_its_last_wave() {
    let result =
        balance(r#"waves: [(groups: [(troop: "mite", count: 5)]), (groups: [(troop: "mite")])]"#);
    assert_eq!(Vec::from_iter(result.waves.iter().map(|summary| summary.lives_lost)), [5, 1]);
    assert_eq!((result.suggested_par(), result.least_reliable_wave()), (None, 0));
}

/// The turret cannot reach the left of the gate, and the seed decides where the one troop
/// enters.
#[test]
fn a_win_that_depends_on_its_seed_is_detected() {
    let results = (0..12).map(|seed| {
            balance(&format!(
                r#"seed: {seed}, turrets: [(kind: "short", at: (330, 200))], waves: [(groups: [(troop: "mite")])],
                turret_kinds: {{"short": (cone: 360, bands: [(to: 120, act: Laser(damage: 99, reload: 0.1))])}}"#
            ))
        });
    assert!(
        results
            .filter(|result| result.lives_lost() == 0)
            .any(|result| result.total_losses_by_seed().any(|lost| lost > 0))
    );
}

/// Returns a small level with a sentry for sale, and a wave of each of `counts` of mites.
fn mite_level(counts: &[u32], fields: &str) -> Arc<Level> {
    let wave = |count| {
        format!(r#"(groups: [(troop: "mite", count: {count}, formation: Column, every: 2)]),"#)
    };
    let waves = String::from_iter(counts.iter().map(wave));
    level(&format!(
        r#"(size: (400, 400), credits: 300, shop: ["sentry"], waves: [{waves}], {fields})"#
    ))
}

/// Balances `level`, and returns the first verdict, the last, and how many rounds the search took.
fn balance_after(level: &Arc<Level>, earlier: Option<&Balance>) -> (Balance, Balance, usize) {
    let (mut first, mut rounds) = (None, 0);
    let last = Balance::measure(level, earlier, |update| {
        match update {
            BalanceUpdate::BestSoFar(balance) => _ = first.get_or_insert(*balance),
            BalanceUpdate::Staleness(_) => rounds += 1,
        }
        ControlFlow::Continue(())
    });
    (first.unwrap(), last.unwrap(), rounds)
}

#[test]
fn after_an_edit_the_search_starts_from_the_earlier_plan_and_ends_sooner() {
    let (_, earlier, rounds_from_nothing) = balance_after(&mite_level(&[3; 5], ""), None);
    let (first, last, rounds) = balance_after(&mite_level(&[3, 3, 4, 3, 3], ""), Some(&earlier));
    assert_eq!(first.defences, earlier.defences);
    assert_eq!((last.lives_lost(), last.waves[2].killed, last.peak_spent()), (0, 4, 100));
    assert!(2 * rounds <= rounds_from_nothing, "{rounds} and {rounds_from_nothing}");
}

#[test]
fn an_earlier_plan_is_mended_whatever_the_edit_did_to_it() {
    let (_, earlier, _) = balance_after(&mite_level(&[3, 3], ""), None);
    let Vec2 { x, y } = earlier.defences[0].turrets[0].placement.at;
    let edits = [
        mite_level(&[3], ""),
        mite_level(&[3, 3, 3], ""),
        mite_level(&[3, 3], &format!("rocks: [(at: ({x}, {y}), radius: 15)]")),
        mite_level(&[3, 3], r#"troop_kinds: {"mite": (health: 60)}"#),
        mite_level(&[3, 3], r#"turret_kinds: {"sentry": (cost: 130)}"#),
        mite_level(&[3, 3], r#"turrets: [(kind: "beacon", at: (20, 20))]"#),
    ];
    for level in edits {
        let (_, last, _) = balance_after(&level, Some(&earlier));
        let killed = Vec::from_iter(last.waves.iter().map(|wave| wave.killed));
        assert_eq!(killed, vec![3; level.waves.len()], "{}", level.source.text);
    }
}

#[test]
fn only_the_waves_that_an_edit_cannot_have_changed_keep_their_results() {
    let unchanged =
        |counts, fields| mite_level(counts, fields).waves_unchanged_since(&mite_level(&[3, 3], ""));
    assert_eq!(unchanged(&[3, 3], r#"name: "Renamed", par: 100, lives: 1"#), [true, true]);
    assert_eq!(unchanged(&[3, 4, 3], ""), [true, false, false]);
    for edit in [
        "seed: 9",
        "crowd: true",
        "walls: [[(9, 9), (9, 50)]]",
        r#"troop_kinds: {"mite": (speed: 9)}"#,
    ] {
        assert_eq!(unchanged(&[3, 3], edit), [false, false], "{edit}");
    }
}
