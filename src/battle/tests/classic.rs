//! Tests of the classic level, and of determinism.

use super::*;
use crate::sim::troop::Troop;

const CLASSIC: &str = include_str!("../../../assets/levels/classic.ron");

#[test]
fn the_first_ticks_of_the_classic_level_are_as_expected() {
    let frames = play_level(CLASSIC, 1.0);
    assert_eq!(frames[0].troops.len(), 21);
    assert_eq!(frames[0].troops[0].at, vec2(250.0, 249.85));
    assert_eq!(frames[0].turrets[0].heading, 91.0);
    let first_dead =
        frames.iter().flat_map(|frame| &frame.troops).find(|troop| troop.health == 0).unwrap();
    assert_eq!(hits_on(&frames, first_dead.id.0), [3, 5, 7, 9, 11]);
}

#[test]
fn the_classic_level_holds_for_ten_minutes() {
    for seed in 0..3 {
        let summary = Battle::following(level(CLASSIC), &Plan::default().with_seed(seed))
            .run(600.0)
            .summary();
        assert!((1450..=1600).contains(&summary.killed), "{summary:?}");
        assert_eq!((summary.leaked, summary.outcome), (0, Outcome::Running));
    }
}

/// A level that mixes many features: every gait, several traits and bands, drones, marks and
/// respawning.
const MIXED_LEVEL: &str = r#"(
    size: (700, 500), seed: 3,
    walls: [[(200, 300), (330, 300)], [(420, 330), (470, 270), (520, 330)]],
    rocks: [(at: (120, 220), radius: 20)], rivers: [(area: [(0, 150), (700, 190), (700, 230), (0, 180)])],
    turrets: [(kind: "sentry", at: (350, 120), priority: First), (kind: "lance", at: (60, 30), facing: 60),
              (kind: "beacon", at: (600, 60), facing: 120), (kind: "hive", at: (450, 100)), (kind: "hive", at: (250, 100))],
    troop_kinds: {"stray": (like: "runner", gait: Wander)},
    waves: [(groups: [
        (troop: "marcher", count: 9, formation: Wedge(side: 20, back: 15), respawn: "top"), (troop: "mite", count: 20, every: 0),
        (troop: "runner", count: 4, spread: true, respawn: "top"), (troop: "skulker", count: 3), (troop: "wasp", count: 4),
        (troop: "stray", count: 2), (troop: "lure"), (troop: "dazzler", count: 2), (troop: "bulwark", count: 2),
    ])],
)"#;

/// A golden test. The expected result changes only when the rules or units.ron do.
#[test]
fn the_mixed_level_matches_its_golden_result() {
    let summary = Battle::new(level(MIXED_LEVEL)).run(30.0).summary();
    assert_eq!(
        (summary.killed, summary.leaked, summary.checksum.as_str()),
        (38, 31, "031744242b78483b")
    );
}

#[test]
fn entity_storage_order_does_not_change_the_result() {
    #[derive(Component)]
    struct Sprite;

    let mut battle = Battle::new(level(MIXED_LEVEL));
    battle.record_leak_causes();
    for _ in 0..30 {
        let mut troops = battle.world.query::<(Entity, &Troop)>();
        let every_other: Vec<_> = troops
            .iter(&battle.world)
            .filter(|(_, troop)| troop.id.0 % 2 == 0)
            .map(|(entity, _)| entity)
            .collect();
        for entity in every_other {
            battle.world.entity_mut(entity).insert(Sprite);
        }
        battle.run(1.0);
    }
    assert_eq!(
        battle.summary().checksum,
        Battle::new(level(MIXED_LEVEL)).run(30.0).summary().checksum
    );
}

#[test]
fn a_seed_changes_the_battle() {
    let checksum = |seed| {
        Battle::following(level(MIXED_LEVEL), &Plan::default().with_seed(seed))
            .run(1.0)
            .summary()
            .checksum
    };
    assert_ne!(checksum(1), checksum(2));
}

#[test]
fn tracing_does_not_change_the_result() {
    let (mut traced, mut untraced) = (Battle::new(level(CLASSIC)), Battle::new(level(CLASSIC)));
    (0..3600).for_each(|_| assert!(traced.step_traced().is_some()));
    assert_eq!(traced.summary(), untraced.run(60.0).summary());
}

#[test]
fn a_long_battle_does_not_accumulate_removed_components() {
    let mut battle = Battle::new(level(CLASSIC));
    assert!(battle.run(60.0).summary().killed > 100);
    let troop = battle.world.component_id::<Troop>().unwrap();
    assert!(battle.world.removed_components().get(troop).unwrap().len() <= 2);
}
