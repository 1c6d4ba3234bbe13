//! Eyes, cover and taunts.

use super::*;

const LASER: &str = "cone: 360, bands: [(to: 300, act: Laser(damage: 1, reload: 0))]";
const KINDS: &str = r#""shield": (like: "bulwark", speed: 0, health: 100000), "weak": (health: 5000, speed: 0),
    "bait": (like: "dummy", taunt: true), "glare": (like: "dummy", eyes: (cone: 60, range: 200, every: 2, dark: 0.5))"#;

#[test]
fn a_troop_behind_a_bulwark_is_safe_from_the_front_and_hit_from_the_side() {
    let front = watch(
        &range(LASER, "priority: Weakest", &[("shield", 0, 100), ("weak", 0, 130)], KINDS, ""),
        1.0,
    );
    assert_eq!((hits_on(&front, 0).len(), hits_on(&front, 1).len()), (60, 0));
    let side = watch(
        &range(LASER, "priority: Weakest", &[("shield", 100, 0), ("weak", 100, 30)], KINDS, ""),
        1.0,
    );
    assert_eq!(hits_on(&side, 1).len(), 60);
}

#[test]
fn two_bulwarks_on_one_spot_are_both_seen() {
    let frames =
        watch(&range(LASER, "", &[("shield", 0, 100), ("shield", 0, 100)], KINDS, ""), 0.02);
    assert!(frames[0].troops.iter().all(|troop| troop.seen));
}

#[test]
fn a_taunt_beats_any_priority_but_only_in_an_attacking_band() {
    let optics = "cone: 360, bands: [(to: 200, act: Laser(damage: 1, reload: 0)), (to: 300, act: Watch(mark: 0))]";
    let target = |distance| {
        watch(
            &range(
                optics,
                "priority: Weakest",
                &[("weak", 0, 50), ("bait", distance, 0)],
                KINDS,
                "",
            ),
            0.02,
        )[0]
        .turrets[0]
            .target
            .unwrap()
            .0
    };
    assert_eq!([target(190), target(210)], [1, 0]);
}

#[test]
fn a_dazzler_darkens_the_turret_that_it_sees_now_and_then() {
    let frames = watch(&range(LASER, "", &[("glare", 0, 150)], KINDS, ""), 4.0);
    let dazzled: Vec<_> =
        frames.iter().filter(|frame| !frame.dazzles.is_empty()).map(|frame| frame.tick).collect();
    assert_eq!(dazzled, [1, 121]);
    assert_eq!(hits_on(&frames, 0), (31..=120).chain(151..=240).collect::<Vec<_>>());
}

#[test]
fn a_dazzler_obeys_the_rules_of_sight() {
    // Out of range, facing away, and behind a wall.
    for (x, y, rest) in [(0, 250, ""), (0, -150, ""), (0, 150, "walls: [[(480, 560), (520, 560)]]")]
    {
        assert!(
            watch(&range(LASER, "", &[("glare", x, y)], KINDS, rest), 1.0)
                .iter()
                .all(|frame| !frame.turrets[0].dark)
        );
    }
}
