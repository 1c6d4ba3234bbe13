//! Mirrors, glass and hedges.

use super::*;
use crate::battle::aiming::mirror_angle;

/// A narrow laser that does not pan, and fires every tick.
const LASER: &str = "cone: 20, pan: 0, bands: [(to: 300, act: Laser(damage: 1, reload: 0))]";
/// A placement that fixes the turret facing east.
const EAST: &str = "facing: 0, sweep: 0";
/// A mirror 100 units east of the turret, which reflects its view north.
const MIRROR: &str = "mirrors: [[(570, 470), (630, 530)]]";

/// Returns the first frame of a firing range whose turret faces east.
fn first_tick(turret_kind: &str, troops: &[(&str, i32, i32)], rest: &str) -> TraceFrame {
    play_level(&firing_range(turret_kind, EAST, troops, "", rest), 0.02).remove(0)
}

#[test]
fn each_material_blocks_movement_and_sight_as_specified() {
    for (field, blocks_movement, blocks_sight) in [
        ("walls", true, true),
        ("mirrors", true, true),
        ("glass", true, false),
        ("hedges", false, true),
    ] {
        let across = format!("{field}: [[(600, 450), (600, 550)]]");
        assert_eq!(first_tick(LASER, &[("dummy", 200, 0)], &across).hits.is_empty(), blocks_sight);

        let under = format!("{field}: [[(650, 450), (780, 450)]]");
        let frames = play_level(&firing_range("", EAST, &[("marcher", 200, 0)], "", &under), 30.0);
        let path = path_of(&frames, 0);
        assert!(path.last().unwrap().y < 10.0, "{field}");
        assert_eq!(path.iter().any(|at| (at.x - 700.0).abs() > 40.0), blocks_movement, "{field}");
    }
}

#[test]
fn a_mirror_shows_what_lies_round_the_corner_as_far_as_both_legs_reach() {
    let is_hit = |y, rest: &str| !first_tick(LASER, &[("dummy", 100, y)], rest).hits.is_empty();
    assert_eq!([199, 201, -100].map(|y| is_hit(y, MIRROR)), [true, false, false]);
    assert!(!is_hit(100, ""));
    for blocker in ["walls: [[(540, 480), (540, 520)]]", "hedges: [[(580, 560), (620, 560)]]"] {
        assert!(!is_hit(100, &format!("{MIRROR}, {blocker}")), "{blocker}");
    }
    assert!(is_hit(100, &format!("{MIRROR}, glass: [[(580, 560), (620, 560)]]")));
}

#[test]
fn both_faces_reflect_and_light_bounces_only_once() {
    let from_the_back = "mirrors: [[(630, 530), (570, 470)]]";
    assert_eq!(first_tick(LASER, &[("dummy", 100, 100)], from_the_back).hits.len(), 1);
    let two = "mirrors: [[(570, 470), (630, 530)], [(570, 530), (630, 590)]]";
    assert!(!first_tick(LASER, &[("dummy", 160, 60)], two).troops[0].seen);
}

#[test]
fn bands_and_closest_priority_use_the_reflected_path_length() {
    let banded = "cone: 20, pan: 0, bands: [(to: 180, act: Laser(damage: 1, reload: 0)), (to: 300, act: Watch(mark: 0))]";
    let beyond = first_tick(banded, &[("dummy", 100, 90)], MIRROR);
    assert!(beyond.troops[0].seen && beyond.hits.is_empty());

    // The first is 141 away as the crow flies, and 200 by the mirror. The second is 170 away.
    let wide = LASER.replace("cone: 20", "cone: 80");
    let both = first_tick(&wide, &[("dummy", 100, 100), ("dummy", 136, -102)], MIRROR);
    assert!(both.troops.iter().all(|troop| troop.seen));
    assert_eq!(both.turrets[0].target.unwrap().0, 1);
}

#[test]
fn a_sightline_that_can_hurt_a_troop_is_preferred() {
    // The troop is 50 away directly, and 150 by the mirror behind it.
    let turret_kind = "cone: 20, bands: [(to: 100, act: Watch(mark: 0)), (to: 300, act: Laser(damage: 1, reload: 0))]";
    let hits = |rest| first_tick(turret_kind, &[("dummy", 50, 0)], rest).hits.len();
    assert_eq!([hits(""), hits("mirrors: [[(600, 480), (600, 520)]]")], [0, 1]);
}

#[test]
fn a_turret_turns_toward_the_mirror_image() {
    let text = firing_range(LASER, "facing: 0, sweep: 180", &[("dummy", 120, 100)], "", MIRROR);
    let heading = play_level(&text, 0.5).last().unwrap().turrets[0].heading;
    // The image is at (200, 20).
    assert!((heading - 5.71).abs() < 0.01, "{heading}");
}

#[test]
fn a_piercing_shot_bends_and_hits_those_on_both_legs() {
    let lance = LASER.replace("Laser", "Pierce");
    let troops = [("dummy", 50, 0), ("dummy", 100, 80), ("dummy", 100, 190), ("dummy", 100, 220)];
    let hit = |troops: &[_]| {
        Vec::from_iter(first_tick(&lance, troops, MIRROR).hits.iter().map(|hit| hit.troop.0))
    };
    assert_eq!([hit(&troops), hit(&troops[1..])], [vec![0, 1, 2], vec![0, 1]]);
}

#[test]
fn a_dazzler_uses_mirrors_too() {
    // The dazzler looks south.
    let glare = r#""glare": (like: "dummy", eyes: (cone: 20, range: 220))"#;
    let dazzles =
        |rest| play_level(&firing_range(LASER, EAST, &[("glare", 100, 100)], glare, rest), 0.02);
    assert_eq!([MIRROR, ""].map(|rest| dazzles(rest)[0].dazzles.len()), [1, 0]);
}

#[test]
fn a_placed_mirror_at_the_suggested_angle_shows_the_point_until_it_is_dismantled() {
    let text =
        firing_range(LASER, EAST, &[("dummy", 40, -120)], "", "credits: 50, spare_mirrors: 1");
    let angle = mirror_angle(vec2(500.0, 500.0), vec2(600.0, 500.0), vec2(540.0, 380.0)).unwrap();
    let place_mirror = format!("(wave: 1, order: Mirror(at: (600, 500), angle: {angle}))");
    let hits = |orders: &str| {
        hits_on(&record_frames(Battle::following(level(&text), &plan(orders)), 1.0), 0).len()
    };
    assert_eq!(hits(&place_mirror), 60);
    assert_eq!(hits(&format!("{place_mirror}, (wave: 1, order: Dismantle(barricade: 0))")), 0);
}

#[test]
fn a_skulker_keeps_out_of_reflected_light() {
    // The wall has two gaps. The mirror lights the nearer.
    let gap_taken = |mirror: &str| {
        let text = format!(
            r#"(size: (600, 400), walls: [[(0, 200), (270, 200)], [(330, 200), (480, 200)]], {mirror}
                gates: {{"in": [(300, 400)], "out": [(380, 0)]}}, turret_kinds: {{"test": ({LASER})}},
                turrets: [(kind: "test", at: (220, 100), {EAST})],
                waves: [(groups: [(troop: "skulker", from: "in", to: "out")])])"#
        );
        path_of(&play_level(&text, 30.0), 0)
            .into_iter()
            .find(|at| at.y < 200.0)
            .map(|at| at.x > 400.0)
    };
    let hedge = "hedges: [[(280, 80), (320, 120)]],";
    assert_eq!(gap_taken(hedge), Some(false));
    assert_eq!(gap_taken(&hedge.replace("hedges", "mirrors")), Some(true));
}
