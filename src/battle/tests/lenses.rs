//! Each shipped lens, on a plain turret.

use super::*;

const LASER: &str = "cone: 40, pan: 0, bands: [(to: 300, act: Laser(damage: 2, reload: 0.1))]";
const KINDS: &str = r#""walker": (like: "dummy", speed: 100), "puff": (like: "smoker", health: 1, speed: 0),
    "glare": (like: "dummy", eyes: (every: 1, dark: 0.5))"#;

/// Returns the text of a firing range whose turret looks north and is fitted with `lenses`.
fn range_with_lenses(lenses: &[&str], troops: &[(&str, i32, i32)], rest: &str) -> String {
    firing_range(LASER, &format!("sweep: 0, lenses: {lenses:?}"), troops, KINDS, rest)
}

/// Returns the damage that each troop takes in one second, which is ten shots.
fn damage<const N: usize>(lenses: &[&str], troops: [(&str, i32, i32); N], rest: &str) -> [u32; N] {
    let frames = play_level(&range_with_lenses(lenses, &troops, rest), 1.0);
    std::array::from_fn(|troop| damage_to(&frames, troop as u32))
}

#[test]
fn afterglow_keeps_a_mark_for_three_seconds() {
    let frames = play_level(&range_with_lenses(&["afterglow"], &[("walker", 30, 150)], ""), 6.0);
    let last_frame_where =
        |condition: fn(&TraceFrame) -> bool| frames.iter().rposition(condition).unwrap();
    assert_eq!(
        last_frame_where(|frame| frame.troops[0].marked)
            - last_frame_where(|frame| frame.troops[0].seen),
        180
    );
}

#[test]
fn cold_glass_slows_all_that_it_sees() {
    let troops = [("walker", 0, 200), ("walker", 20, 280), ("walker", 200, 200)];
    let frames = play_level(&range_with_lenses(&["cold glass"], &troops, ""), 0.5);
    assert_eq!([0, 1, 2].map(|troop| speed_of(&frames, troop, 20)), [60.0, 60.0, 100.0]);
}

#[test]
fn janus_looks_straight_behind_at_three_fifths_of_the_range() {
    let behind = |x, y| damage(&["janus"], [("dummy", x, y)], "")[0];
    assert_eq!([behind(0, -179), behind(0, -181), behind(100, 0)], [20, 0, 0]);
}

#[test]
fn prism_strikes_the_next_two_closest_at_half_damage() {
    let troops = [("dummy", 0, 250), ("dummy", 0, 100), ("dummy", 20, 150), ("dummy", -20, 200)];
    assert_eq!(damage(&["prism"], troops, ""), [0, 20, 10, 10]);
}

#[test]
fn burning_glass_grows_to_double_as_the_sweep_narrows_and_fractions_carry() {
    let damage = |sweep| {
        let placement = format!(r#"sweep: {sweep}, lenses: ["burning glass"]"#);
        damage_to(
            &play_level(&firing_range(LASER, &placement, &[("dummy", 0, 100)], "", ""), 1.0),
            0,
        )
    };
    assert_eq!([0, 10, 55, 70, 200].map(damage), [40, 40, 25, 20, 20]);
}

#[test]
fn patience_builds_damage_on_one_target_and_resets_on_the_next() {
    let text = range_with_lenses(&["patience"], &[("tough", 0, 100), ("dummy", 0, 200)], "")
        .replace("troop_kinds: {", r#"troop_kinds: {"tough": (health: 300, speed: 0), "#);
    let frames = play_level(&text, 8.0);
    let hits = |troop| {
        let hits = frames.iter().flat_map(|frame| &frame.hits);
        Vec::from_iter(hits.filter(|hit| hit.troop.0 == troop).map(|hit| hit.damage))
    };
    // The first hit on the second target may include a carried fraction, so its second hit is
    // checked.
    assert_eq!([hits(0)[0], *hits(0).last().unwrap(), hits(1)[1]], [2, 6, 2]);
}

#[test]
fn ambush_triples_damage_for_a_moment_after_a_troop_leaves_shadow() {
    let hedge = "hedges: [[(450, 750), (550, 750)]]";
    let frames = play_level(&range_with_lenses(&["ambush"], &[("walker", 0, 350)], hedge), 2.8);
    let hits = Vec::from_iter(frames.iter().flat_map(|frame| &frame.hits).map(|hit| hit.damage));
    assert_eq!([hits[0], hits[9], hits[12]], [6, 6, 2]);
}

#[test]
fn crossfire_needs_another_turret_to_see_it_from_the_side() {
    let damage = |beacon: &str| {
        let text = range_with_lenses(&["crossfire"], &[("dummy", 0, 100)], "");
        let beacon = format!(r#"kind: "beacon", sweep: 0, {beacon}"#);
        damage_to(&play_level(&with_turret(&text, &beacon), 1.0), 0)
    };
    assert_eq!(damage("at: (700, 600), facing: 180"), 30);
    assert_eq!(damage("at: (700, 590), facing: 180"), 20);
    assert_eq!(damage("at: (700, 600), facing: 0"), 20);
}

#[test]
fn long_glass_trades_half_the_cone_for_a_third_more_range() {
    let damage_at = |x, y| damage(&["long glass"], [("dummy", x, y)], "")[0];
    assert_eq!(
        [damage_at(0, 398), damage_at(0, 401), damage_at(17, 100), damage_at(19, 100)],
        [20, 0, 20, 0]
    );
}

#[test]
fn shutter_is_never_dazzled_and_never_dark_after_it_is_aimed() {
    let aim = plan("(wave: 1, tick: 40, order: Aim(turret: 0, facing: 95, sweep: 0))");
    for troop in ["glare", "dummy"] {
        let is_ever_dark = |lenses| {
            let battle =
                Battle::following(level(&range_with_lenses(lenses, &[(troop, 0, 100)], "")), &aim);
            record_frames(battle, 1.0).iter().any(|frame| frame.turrets[0].dark)
        };
        assert!(is_ever_dark(&[]) && !is_ever_dark(&["shutter"]));
    }
}

#[test]
fn periscope_sees_through_hedges_and_smoke_but_no_wall() {
    let line = |field| format!("{field}: [[(450, 550), (550, 550)]]");
    let behind = |field| damage(&["periscope"], [("dummy", 0, 100)], &line(field))[0];
    assert_eq!(["hedges", "walls"].map(behind), [20, 0]);
    let smoked = |lenses| damage(lenses, [("puff", 0, 100), ("dummy", 0, 200)], "")[1];
    assert_eq!([smoked(&[]), smoked(&["periscope"])], [0, 18]);
}

#[test]
fn silvered_resets_its_range_at_a_mirror() {
    // The mirror reflects the turret's view east.
    let mirror = "mirrors: [[(470, 670), (530, 730)]]";
    let damage_at = |lenses, x| damage(lenses, [("dummy", x, 200)], mirror)[0];
    assert_eq!(
        [damage_at(&[], 110), damage_at(&["silvered"], 299), damage_at(&["silvered"], 301)],
        [0, 20, 0]
    );
}

#[test]
fn two_lenses_do_the_same_in_either_order_and_some_do_more_together() {
    let dealt = |lenses: &[&str]| {
        let placement = format!("sweep: 40, lenses: {lenses:?}");
        damage_to(
            &play_level(&firing_range(LASER, &placement, &[("dummy", 0, 100)], "", ""), 6.0),
            0,
        )
    };
    let [long, burning] = ["long glass", "burning glass"];
    assert_eq!(dealt(&[long, burning]), dealt(&[burning, long]));
    assert!(dealt(&[long]) == dealt(&[]) && dealt(&[long, burning]) > dealt(&[burning]));
}
