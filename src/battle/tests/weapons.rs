//! Slows, splash and the mortar.

use super::*;

const KINDS: &str =
    r#""walker": (like: "dummy", speed: 100), "flier": (like: "walker", gait: Fly)"#;
const MORTAR: &str = r#"like: "mortar""#;
/// The placement of a turret in the north-west that sees all round.
const SPOTTER: &str = r#"kind: "eye", at: (400, 900)"#;

/// Returns a laser that fires once, does no damage, and slows its target to `pace` for `lasts`
/// seconds.
fn slowing_laser(pace: f32, lasts: f32) -> String {
    format!("Laser(damage: 0, reload: 100, slow: (pace: {pace}, lasts: {lasts}))")
}

#[test]
fn the_strongest_slow_multiplies_with_river_pace_and_a_milder_one_may_outlast_it() {
    // The walker is hit in the outer band, and again as it enters the inner.
    let turret_kind = format!(
        "cone: 360, bands: [(to: 280, act: {}), (to: 400, act: {})]",
        slowing_laser(0.2, 1.0),
        slowing_laser(0.8, 3.0)
    );
    let speeds = |rest| {
        let frames =
            play_level(&firing_range(&turret_kind, "", &[("walker", 0, 300)], KINDS, rest), 4.0);
        [5, 60, 150, 220].map(|index| speed_of(&frames, 0, index))
    };
    assert_eq!(speeds(""), [80.0, 20.0, 80.0, 100.0]);
    let river = "rivers: [(area: [(0, 0), (1000, 1000)], pace: 0.5)]";
    assert_eq!(speeds(river), [40.0, 10.0, 40.0, 50.0]);
}

#[test]
fn splash_hurts_those_near_the_target_once_but_not_through_what_blocks_shots() {
    let turret_kind = "cone: 10, bands: [(to: 300, act: Laser(damage: 7, reload: 9, splash: 30))]";
    let troops = [("dummy", 0, 100), ("dummy", 29, 100), ("dummy", 0, 131), ("dummy", -20, 100)];
    let damage = |field: &str| {
        let rest = format!("{field}: [[(490, 590), (490, 610)]]");
        let frames = play_level(&firing_range(turret_kind, "sweep: 0", &troops, "", &rest), 1.0);
        [0, 1, 2, 3].map(|troop| damage_to(&frames, troop))
    };
    assert_eq!(["walls", "hedges"].map(damage), [[7, 7, 0, 0]; 2]);
    assert_eq!(damage("glass"), [7, 7, 0, 7]);
}

#[test]
fn a_drones_shot_can_slow_and_splash() {
    let hive = "cone: 360, bands: [(to: 300, act: Watch(mark: 0))],
        drones: (count: 1, reload: 100, splash: 40, slow: (pace: 0.5, lasts: 9))";
    let frames = play_level(
        &firing_range(hive, "", &[("walker", 30, 200), ("walker", 50, 200)], KINDS, ""),
        3.0,
    );
    assert_eq!([0, 1].map(|troop| speed_of(&frames, troop, 170)), [50.0; 2]);
}

/// Plays four seconds of a firing range with a mortar, and a second turret that spots for it.
fn play_with_spotter(placement: &str, troops: &[(&str, i32, i32)], rest: &str) -> Vec<TraceFrame> {
    let eye = r#"turret_kinds: {"eye": (cone: 360, bands: [(to: 900, act: Watch(mark: 0))]), "#;
    let text = with_turret(&firing_range(MORTAR, placement, troops, KINDS, rest), SPOTTER);
    play_level(&text.replace("turret_kinds: {", eye), 4.0)
}

#[test]
fn a_mortar_fires_over_walls_at_what_another_eye_sees_and_at_nothing_else() {
    let (troops, wall) = ([("dummy", 0, 300)], "walls: [[(450, 600), (550, 600)]]");
    let alone = play_level(&firing_range(MORTAR, "", &troops, "", ""), 4.0);
    assert!(alone.iter().all(|frame| !frame.troops[0].seen && frame.shells.is_empty()));
    // A shell takes a second.
    assert_eq!(hits_on(&play_with_spotter("", &troops, wall), 0)[0], 61);
}

#[test]
fn a_mortar_keeps_to_its_band_and_its_sweep_and_turns_slowly() {
    let first_hit = |sweep, x, y| {
        let frames = play_with_spotter(&format!("sweep: {sweep}"), &[("dummy", x, y)], "");
        hits_on(&frames, 0).first().copied()
    };
    assert_eq!([first_hit(90, 0, 110), first_hit(90, 0, 490), first_hit(20, 200, 200)], [None; 3]);
    assert!(first_hit(120, 200, 200).unwrap() > first_hit(120, 0, 200).unwrap() + 60);
}

#[test]
fn a_shell_lands_where_its_troop_will_be_and_hurts_all_that_are_there() {
    for kind in ["walker", "flier"] {
        let frames =
            play_with_spotter("", &[(kind, 10, 400), (kind, 40, 400), (kind, 70, 400)], "");
        let landing = frames.iter().position(|frame| !frame.hits.is_empty()).unwrap();
        let to = frames[landing - 1].shells[0].to;
        assert!(to.distance(frames[landing].troops[0].at) < 2.0, "{to}");
        assert_eq!(Vec::from_iter(frames[landing].hits.iter().map(|hit| hit.troop.0)), [0, 1]);
    }
}

#[test]
fn a_rock_does_not_shelter_a_flier_that_is_over_it() {
    let mortar = r#"like: "mortar", cone: 360"#;
    let kinds = r#""hoverer": (like: "dummy", gait: Fly)"#;
    let hits = |rock: &str| {
        let text = firing_range(
            mortar,
            "sweep: 360",
            &[("hoverer", 200, 0), ("dummy", 200, 44)],
            kinds,
            rock,
        );
        // The troops are marked directly, since no spotter can see into a rock.
        let mut battle = Battle::new(level(&text));
        battle.step();
        for mut spotted in
            battle.world.query::<&mut crate::sim::troop::Spotted>().iter_mut(&mut battle.world)
        {
            spotted.marked_until = crate::level::Ticks::from_seconds(60.0);
        }
        let frames = record_frames(battle, 10.0);
        [0, 1].map(|troop| hits_on(&frames, troop).len())
    };
    assert_eq!(hits(""), [5, 5]);
    assert_eq!(hits("rocks: [(at: (700, 500), radius: 30)]"), [5, 0]);
}
